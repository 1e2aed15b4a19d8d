// The comment above a generated function. Each line starts with our words, so the user's cannot pass for a directive.
import type { Axis, Fit } from "../fit/result";
import { decimal, plainText, print } from "../formula/print";
import { DATE_UNIT } from "./formula";
import { commentText } from "./names";
import type { CodeStyle } from "./options";

const LONGEST_MODEL = 90;

const CAUTIONS: Record<string, string> = {
  underdetermined: "other values fit the data just as well",
  "not-converged": "the fit did not converge",
};

const nameOf = (axis: Axis): string => commentText(axis.name).slice(0, 60);
const rounded = (value: number, digits: number): string => decimal(Number(value.toPrecision(digits)));

function unitOf({ kind, unit = "" }: Axis): string {
  return { number: commentText(unit).slice(0, 20), date: DATE_UNIT, duration: "seconds" }[kind];
}

function labelOf(axis: Axis): string {
  const [name, unit] = [nameOf(axis), unitOf(axis)];
  return unit && !name.includes(`(${unit})`) && !name.includes(`[${unit}]`) ? `${name} (${unit})` : name;
}

function rangeOf({ kind, min, max }: Axis): string {
  const digits = Math.min(15, 4 + Math.max(0, Math.ceil(Math.log10(Math.max(-min, max) / (max - min))) || 0));
  const write = (value: number): string =>
    kind === "date"
      ? new Date(value * 1000).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "")
      : rounded(value, digits);
  return `${write(min)} to ${write(max)}`;
}

export function docOf(fit: Fit, args: string[], form: CodeStyle["form"], singleError?: number): string[] {
  const { inputs, output, statistics } = fit;
  const [x, y] = [inputs.map(labelOf), labelOf(output)];
  const summary = {
    curve: `Predicts ${y} from ${x.length > 3 ? `${x.length} inputs` : x.join(", ")}`,
    derivative: `The slope of ${y} against ${x[0]}`,
    inverse: `Finds ${x[0]} from ${y}`,
  }[form ?? "curve"];
  const variables = form === "inverse" ? ["x"] : args;
  const formula = print(fit.curve.expr, plainText, { variables, parameters: fit.curve.names });
  const isShown = formula.length <= LONGEST_MODEL && fit.model.title !== formula;
  const unit = output.kind === "number" ? unitOf(output) : "seconds";
  return [
    `${summary}${fit.label ? `, for ${commentText(fit.label).slice(0, 60)}` : ""}.`,
    `Model: ${commentText(fit.model.title).slice(0, LONGEST_MODEL)}${isShown ? `, ${commentText(formula)}` : ""}.`,
    ...inputs.map((input, i) => `Range of ${x.length > 3 ? x[i] : nameOf(input)}: ${rangeOf(input)}.`),
    `RMSE: ${rounded(statistics.rmse, 3)}${unit && ` ${unit}`} over ${statistics.n} points.`,
    ...(singleError === undefined ? [] : [`Single precision adds at most ${rounded(singleError, 2)} over that range.`]),
    ...fit.warnings.flatMap(({ code }) => (code in CAUTIONS ? [`Caution: ${CAUTIONS[code]}.`] : [])),
  ];
}
