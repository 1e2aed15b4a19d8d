// The comment above a generated function. Each line starts with our words, so the user's cannot pass for a directive.
import type { Axis, Fit } from "../fit/result";
import { decimal, plainText, print } from "../formula/print";
import type { Curve } from "../formula/tree";
import { showValue, withUnit } from "../notation";
import { DATE_UNIT } from "./formula";
import { commentText, wordsOf } from "./names";
import type { CodeStyle } from "./options";

const LONGEST_MODEL = 84;

const CAUTIONS: Record<string, string> = {
  underdetermined: "other values fit the data just as well",
  "not-converged": "the fit did not converge",
  "no-good-fit": "no model was found that fits the data well",
};

const nameOf = (axis: Axis): string => commentText(axis.name).slice(0, 60);
const rounded = (value: number, digits: number): string => decimal(Number(value.toPrecision(digits)));

function unitOf({ kind, unit = "" }: Axis): string {
  return { number: commentText(unit).slice(0, 20), date: DATE_UNIT, duration: "seconds" }[kind];
}

const labelOf = (axis: Axis): string => withUnit(nameOf(axis), unitOf(axis));

function rangeOf({ kind, min, max }: Axis): string {
  const digits = Math.min(15, 4 + Math.max(0, Math.ceil(Math.log10(Math.max(-min, max) / (max - min))) || 0));
  const write = (value: number): string => showValue(value, kind, () => rounded(value, digits));
  return `${write(min)} to ${write(max)}`;
}

export function docOf(
  fit: Fit,
  args: string[],
  form: CodeStyle["form"],
  single?: { curve: Curve; error: number },
): string[] {
  const { statistics, spec } = fit;
  const inputs = fit.inputs.map((input) => ({ ...input, unit: input.unit ?? spec.units?.x }));
  const output = { ...fit.output, unit: fit.output.unit ?? spec.units?.y };
  const [x, y] = [inputs.map(labelOf), labelOf(output)];
  const summary = {
    curve: `Predicts ${y} from ${x.length > 3 ? `${x.length} inputs` : x.join(", ")}`,
    derivative: `The slope of ${y} against ${x[0]}`,
    inverse: `Finds ${x[0]} from ${y}`,
  }[form ?? "curve"];
  const variables = form === "inverse" ? [wordsOf(inputs[0].name).replaceAll(" ", "_") || "x"] : args;
  const formula = print(fit.curve.expr, plainText, { variables, parameters: fit.curve.names });
  // A centred polynomial has other constants than the formula's.
  const isShown =
    formula.length <= LONGEST_MODEL && (single?.curve ?? fit.curve).names.length === fit.curve.names.length;
  const unit = output.kind === "number" ? unitOf(output) : "seconds";
  return [
    `${summary}${fit.label ? `, for ${commentText(fit.label).slice(0, 60)}` : ""}.`,
    ...(fit.model.id === "formula" && isShown
      ? []
      : [`Model: ${commentText(fit.model.title).slice(0, LONGEST_MODEL)}.`]),
    ...(isShown ? [`Formula: ${commentText(formula)}`] : []),
    ...inputs.map((input, i) => `Range of ${x.length > 3 ? x[i] : nameOf(input)}: ${rangeOf(input)}.`),
    ...(form === "inverse" ? [`Range of ${nameOf(output)}: ${rangeOf(output)}.`] : []),
    `RMSE${form ? " of the curve" : ""}: ${rounded(statistics.rmse, 3)}${unit && ` ${unit}`} over ${statistics.n} points.`,
    ...(single ? [`Single precision adds at most ${rounded(single.error, 2)} over that range.`] : []),
    ...fit.warnings.flatMap(({ code }) => (code in CAUTIONS ? [`Caution: ${CAUTIONS[code]}.`] : [])),
  ];
}
