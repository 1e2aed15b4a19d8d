// Chooses digits by evaluating the rounded curve against the fitted one.
import type { Fit } from "../fit/result";
import { compile } from "../formula/compile";
import { jumpParameters } from "../formula/structure";
import type { Curve } from "../formula/tree";

/** The error that printing may add, as a share of the RMSE. */
export const FORMULA_SHARE = 1e-2;
export const CODE_SHARE = 1e-6;

/** The relative error that counts as rounding, which is all that an exact fit can be held to. */
const ROUNDING = 2 ** -46;
const ALL_DIGITS = 17;
/** Past this many values they share one count of digits, since trimming each costs their number squared. */
const MOST_TRIMMED_SINGLY = 64;

/** The inputs at which a printed curve is checked, as columns: the probes and, along one input, the gaps between. */
export function checkpoints({ probes, inputs }: Fit, steps = 64): Float64Array[] {
  if (inputs.length !== 1) return inputs.map((_, i) => Float64Array.from(probes, (probe) => probe[i]));
  const [{ min, max }] = inputs;
  const between = Array.from({ length: steps }, (_, i) => min + ((i + 0.5) / steps) * (max - min));
  // Probes crowd around a narrow peak, whose flanks lie between them.
  const flanks = probes.slice(1).flatMap(([x], i) => [1 / 3, 2 / 3].map((share) => x + share * (probes[i][0] - x)));
  return [Float64Array.from([...probes.flat(), ...flanks, ...between])];
}

/** The error allowed at each value. Where y spans decades the RMSE speaks for the large values only, so it is scaled. */
function tolerances({ output, statistics }: Fit, exact: Float64Array, share: number): Float64Array {
  const [smallest, largest] = [Math.abs(output.min), Math.abs(output.max)].sort((a, b) => a - b);
  const atLargest = Math.max(share * statistics.rmse, ROUNDING * largest);
  const spansDecades = output.min * output.max > 0 && largest >= 100 * smallest;
  if (!spansDecades) return exact.map(() => atLargest);
  return exact.map((y) => atLargest * Math.min(1, (10 * Math.max(Math.abs(y), smallest)) / largest));
}

const round = (value: number, digits: number): number => (digits > 0 ? Number(value.toPrecision(digits)) : 0);

/** A test of whether values for `expr`, some form of the fitted curve, keep it within `share` of the RMSE. */
export function faithfulness(fit: Fit, expr: Curve["expr"], share: number): (values: number[]) => boolean {
  const x = checkpoints(fit);
  const exact = compile(fit.curve.expr)(x, fit.curve.values).slice();
  const allowed = tolerances(fit, exact, share);
  const curveAt = compile(expr);
  return (values) =>
    curveAt(x, values).every((y, i) => Math.abs(y - exact[i]) <= allowed[i] || !Number.isFinite(exact[i]));
}

/** `curve`, some form of the fitted one, with the fewest digits that keep it within `share` of the RMSE. */
export function shorten(fit: Fit, curve: Curve, share: number): Curve {
  const holds = faithfulness(fit, curve.expr, share);
  const fixed = new Set(fit.parameters.filter((parameter) => parameter.fixed).map(({ value }) => value));
  // A jump that moved past a row would go unseen between the checkpoints.
  for (const j of jumpParameters(curve.expr)) fixed.add(curve.values[j]);
  const rounded = (i: number, digits: number): number =>
    fixed.has(curve.values[i]) ? curve.values[i] : round(curve.values[i], digits);
  const allRounded = (digits: number): number[] => curve.values.map((_, i) => rounded(i, digits));

  let shared = 1;
  while (shared < ALL_DIGITS && !holds(allRounded(shared))) shared++;
  let values = allRounded(shared);
  if (values.length > MOST_TRIMMED_SINGLY) return { ...curve, values };

  // Only in an exact fit is a negligible value a true zero.
  const isExact = fit.statistics.rmse <= ROUNDING * Math.max(-fit.output.min, fit.output.max);
  for (const i of values.keys()) {
    for (let digits = isExact ? 0 : 1; digits < shared; digits++) {
      const trial = values.with(i, rounded(i, digits));
      if (!holds(trial)) continue;
      values = trial;
      break;
    }
  }
  return { ...curve, values };
}
