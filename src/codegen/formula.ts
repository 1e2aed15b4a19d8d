// The fitted formula for people to read: as text that can be typed back, and as LaTeX.
import type { Fit } from "../fit/result";
import { plainText, print } from "../formula/print";
import { hasVariable, rewrite, subtrees } from "../formula/structure";
import { add, call, isNumber, multiply, negate, number, variable, withValues, type Expr } from "../formula/tree";
import { showValue, withUnit } from "../notation";
import { inline } from "./definitions";
import { faithfulness, FORMULA_SHARE, shorten } from "./digits";
import { latex, latexName } from "./latex";

export const DATE_UNIT = "seconds since 1970-01-01 UTC";

const SPECIAL_WORDS = "e pi π in to mod not xor end true false null undefined NaN Infinity ln pow fabs".split(" ");

const isPlain = (name: string): boolean =>
  /^[a-zα-ω][\wα-ω]{0,23}$/i.test(name) && !SPECIAL_WORDS.includes(name) && !Object.hasOwn(plainText.rules, name);

/** What a formula calls the columns: their own names where those are plain, and otherwise x and y. */
export function symbols({ inputs, output }: Fit): { x: string[]; y: string } {
  const names = [...inputs, output].map(({ name }) => name);
  const symbol = (name: string, standIn: string): string => {
    if (isPlain(name)) return name;
    return names.includes(standIn) ? symbol(name, `${standIn}_`) : standIn;
  };
  return {
    x: inputs.map(({ name }, i) => symbol(name, inputs.length > 1 ? `x${i + 1}` : "x")),
    y: symbol(output.name, "y"),
  };
}

/** What the formula alone does not say: the column behind each stand-in, and a unit, and the origin of a date. */
export function formulaLegend(fit: Fit): { symbol: string; meaning: string }[] {
  const { x, y } = symbols(fit);
  return [...fit.inputs, fit.output].flatMap(({ name, kind, unit: own }, i) => {
    const symbol = x[i] ?? y;
    const unit = {
      number: withUnit(name, own) === name ? "" : `in ${own}`,
      date: `in ${DATE_UNIT}`,
      duration: "in seconds",
    }[kind];
    const meaning = [symbol === name ? "" : name, unit].filter(Boolean).join(", ");
    return meaning ? [{ symbol, meaning }] : [];
  });
}

/** Drops the terms whose coefficient is zero. */
export function withoutZeros(expr: Expr): Expr {
  if (expr.kind !== "call") return expr;
  const args = expr.args.map(withoutZeros);
  const [a, b] = args;
  if (!args.some((arg) => isNumber(arg, 0))) return call(expr.operator, ...args);
  if (expr.operator === "+" || expr.operator === "-") return add(a, expr.operator === "+" ? b : negate(b));
  return expr.operator === "*" ? multiply(a, b) : call(expr.operator, ...args);
}

/** The fitted curve with its values in place, in as few digits as it needs. */
const numericCurve = (fit: Fit, expr = fit.curve.expr): Expr =>
  withoutZeros(withValues(shorten(fit, { ...fit.curve, expr }, FORMULA_SHARE)));

/** Few calculators have sigmoid or erfc, so text does without them wherever that loses nothing. */
function portable(fit: Fit): Expr {
  const expr = inline(fit.curve.expr, (operator) => operator === "sigmoid");
  const withErf = (node: Expr): Expr => {
    if (node.kind !== "call") return node;
    const args = node.args.map(withErf);
    return node.operator === "erfc" ? call("-", number(1), call("erf", ...args)) : call(node.operator, ...args);
  };
  return faithfulness(fit, withErf(expr), FORMULA_SHARE / 100)(fit.curve.values) ? withErf(expr) : expr;
}

export function formulaText(fit: Fit): string {
  const { x, y } = symbols(fit);
  // x1 and x2 would be read back as parameters, so several inputs keep their names, in backticks.
  const variables = fit.inputs.map(({ name }, i) =>
    x.length > 1 && x[i] !== name && !/[`\p{C}\p{Zl}\p{Zp}]/u.test(name) ? `\`${name}\`` : x[i],
  );
  const right = print(numericCurve(fit, portable(fit)), plainText, { variables, parameters: [] });
  const dates = variables.filter((_, i) => fit.inputs[i].kind === "date");
  return `${y} = ${right}${dates.length > 0 ? `  # ${dates.join(", ")} in ${DATE_UNIT}` : ""}`;
}

function latexEquation(fit: Fit, right: Expr, left?: Expr): string {
  const { x, y } = symbols(fit);
  const parameters = fit.curve.names.map(latexName);
  const leftText = left ? print(left, latex, { variables: [latexName(y)], parameters }) : latexName(y);
  return `${leftText} = ${print(right, latex, { variables: x.map(latexName), parameters })}`;
}

export const formulaLatex = (fit: Fit): string => latexEquation(fit, numericCurve(fit));

/** The number that a node subtracts from the input, if that is all it does. */
function originIn(node: Expr): number | undefined {
  if (node.kind !== "call" || node.args[0].kind !== "variable" || node.args[1]?.kind !== "number") return undefined;
  return node.operator === "-" ? node.args[1].value : node.operator === "+" ? -node.args[1].value : undefined;
}

/** The formula beside its legend. A date that is always counted from one origin is written t, and the legend says so. */
export function typesetFormula(fit: Fit): { latex: string; legend: ReturnType<typeof formulaLegend> } {
  const { x, y } = symbols(fit);
  const [{ name, kind }, another] = fit.inputs;
  const origin = subtrees(fit.curve.expr)
    .map(originIn)
    .find((each) => each !== undefined);
  const counting = (leaf: Expr) => (node: Expr) => (originIn(node) === origin ? leaf : node);
  if (kind !== "date" || another || y === "t" || !origin || hasVariable(rewrite(fit.curve.expr, counting(number(1))))) {
    return { latex: formulaLatex(fit), legend: formulaLegend(fit) };
  }
  const elapsed = rewrite(numericCurve(fit), counting(variable(0)));
  return {
    latex: `${latexName(y)} = ${print(elapsed, latex, { variables: ["t"], parameters: [] })}`,
    legend: [
      { symbol: "t", meaning: `${name}, in seconds since ${showValue(origin, kind).replace("T", " ")} UTC` },
      ...formulaLegend(fit).filter(({ symbol }) => symbol !== x[0]),
    ],
  };
}

/** The model with its parameters' names, in the space that it was fitted in: how a typed formula was read. */
export const modelLatex = (fit: Fit): string => latexEquation(fit, fit.sides?.right ?? fit.curve.expr, fit.sides?.left);
