// Requests that a formula cannot meet, each with its cause.
import { compile } from "../../formula/compile";
import { findFunction } from "../../formula/functions";
import type { Equation } from "../../formula/parse";
import { hasParameter, hasVariable, subtrees } from "../../formula/structure";
import { tokenize } from "../../formula/tokens";
import { Refusal } from "../../refusal";
import { typicalValues } from "../../solvers/nonlinear/draw";
import { narrowed } from "../../solvers/nonlinear/optimise";
import type { Problem } from "../../solvers/nonlinear/problem";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";
import { listNames } from "../../notation";

const linearOnly = {
  terms: "A list of terms",
  penalty: "A ridge or lasso penalty",
  selectTerms: "Term selection",
  rate: "A learning rate",
  tolerance: "A descent's tolerance",
  holdout: "A held-out share",
} satisfies Partial<Record<keyof FitSpec, string>>;

export function checkOptions(spec: FitSpec): void {
  const key = (Object.keys(linearOnly) as (keyof typeof linearOnly)[]).find((each) => (spec[each] ?? false) !== false);
  const option = spec.solver === "descent" ? "Gradient descent" : key && linearOnly[key];
  if (option)
    throw new Refusal(`${option} is for polynomials and terms, not for a formula or a library model. Remove it.`);
}

/** The formula with each name replaced. */
export function respell(formula: string, replace: (name: string, asTyped: string) => string | undefined): string {
  return tokenize(formula).reduceRight((text, { kind, text: name, position }) => {
    const typed = kind === "quoted" ? `\`${name}\`` : name;
    const spelling = (kind === "name" || kind === "quoted") && text.startsWith(typed, position) && replace(name, typed);
    return spelling ? text.slice(0, position) + spelling + text.slice(position + typed.length) : text;
  }, formula);
}

/** The formula with `ax` as `a*x` and `sinx` as `sin(x)`, for those of the given parameters that end in an input. */
function takenApart(formula: string, parameters: string[], { inputs }: Sample): string {
  const names = ["x", ...inputs.map(({ name }) => name)];
  return respell(formula, (name) => {
    const input = parameters.includes(name) && names.find((each) => name.endsWith(each));
    if (!input) return undefined;
    const stem = name.slice(0, -input.length);
    if (findFunction(stem)) return `${stem}(${input})`;
    return /\^[-\s]*$/.test(formula.slice(0, formula.indexOf(name))) ? `(${stem}*${input})` : `${stem}*${input}`;
  });
}

/** `bx` beside a true variable is a lawful name, but more often a product. */
export function productNotes(formula: string, { parameters }: Equation, sample: Sample): string[] {
  const suspects = parameters.filter((name) => /^[a-z]x$/i.test(name));
  if (suspects.length === 0) return [];
  return [
    `\`${suspects[0]}\` is read as one parameter. For a product, type \`${takenApart(formula, suspects, sample)}\`.`,
  ];
}

export function checkFormula(formula: string, { right, parameters }: Equation, sample: Sample): void {
  if (formula.includes("~") && (parameters.length === 0 || /\bI\(/.test(formula))) {
    throw new Refusal("Write out the parameters, as in `a + b*x`, or give R's terms as a list of terms: `1, x, x^2`.");
  }
  if (hasVariable(right) || right.kind === "parameter") return;
  const { inputs } = sample;
  const suggestion = takenApart(formula, parameters, sample);
  const advice =
    suggestion === formula
      ? `Write \`x\` or a column's name, such as \`${inputs[0].name}\`, where the input belongs.`
      : `Did you mean \`${suggestion}\`?`;
  throw new Refusal(`The formula has no variable. ${advice}`);
}

export function checkRows({ y }: Sample, free: string[]): void {
  if (y.length >= free.length) return;
  throw new Refusal(
    `The ${free.length} parameters ${listNames(free)} need at least ${free.length} points, but there ` +
      `${y.length === 1 ? "is" : "are"} only ${y.length}. Add points, fix a parameter, or take a simpler model.`,
  );
}

/** Names the row on which the formula is most often undefined. */
export function refuseUndefined({ x, inputs, lines }: Sample, problem: Problem, advice: string): never {
  const { expr } = problem.task;
  const failures = new Float64Array(lines.length);
  const count = (values: Float64Array, weight: number): void =>
    values.forEach((value, i) => (failures[i] += Number.isFinite(value) ? 0 : weight));
  const curve = compile(expr);
  for (const values of typicalValues(narrowed(problem), 8)) count(curve(x, values), 1);
  // A part without parameters, such as log(x), is the likeliest cause.
  for (const part of subtrees(expr)) if (part.kind === "call" && !hasParameter(part)) count(compile(part)(x), 0.01);
  const row = failures.reduce((worst, each, i) => (each > failures[worst] ? i : worst), 0);
  if (failures[row] < 1)
    throw new Refusal(`The formula's values are too large for doubles. Rescale the columns.${advice}`);
  const where = inputs.map(({ name }, i) => `\`${name}\` is ${x[i][row]}`).join(" and ");
  throw new Refusal(
    `The formula is undefined on line ${lines[row]}, where ${where}, for all the parameter values that were tried. ` +
      `Look for a division by zero, or a log, root or power of a negative number; or exclude such rows.${advice}`,
    { line: lines[row] },
  );
}
