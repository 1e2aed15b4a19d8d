// Parameters that the data barely constrain. A large relative error is not enough: a good intercept of 0 ± 0.1 has one.
import { compile } from "../../formula/compile";
import type { Estimation } from "../estimate";
import { spreadRows, takeRows } from "../probes";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";
import { listNames } from "../../notation";

/**
 * Moves each parameter alone by its standard error, both ways. It is loose if the curve bends more than it moves,
 * so that the error itself means little, or if its sign is in doubt while its term could swamp the data.
 */
export function findLooseParameters({ sample, solution, scale }: Estimation, residuals: Residuals): Warning[] {
  const { curve, curveRoot, sides, spec, warnings } = solution;
  const isSaid = warnings.some(({ code }) => code === "underdetermined" || code === "poorly-determined");
  // A polynomial is wanted for its curve, which is sound even where its coefficients are not.
  if (!curveRoot || !scale || isSaid || solution.model.id.startsWith("poly")) return [];

  const rows = spreadRows(sample.y.length, 1024);
  const x = sample.x.map((column) => takeRows(column, rows));
  const weights = residuals.weights && takeRows(residuals.weights, rows);
  const kernel = compile(sides?.right ?? curve.expr);
  const centre = kernel(x, curve.values);
  const [{ min, max }] = sample.inputs;
  const swamping = Math.max(residuals.totalSquares / 4, residuals.errorSquares) / sample.y.length;

  const loose = curve.names.filter((_, j) => {
    const value = curve.values[j];
    const error = scale * Math.hypot(...(curveRoot[j] ?? []));
    // A rate far from x = 0, or a sawtooth's period, is well known even if the curve is very sensitive to it.
    const tight = Math.max(1e-6 * Math.abs(value), 0.01 * Math.min(Math.abs(value), max - min));
    if (!(error > tight) || error === Infinity) return error === Infinity;
    const [below, above] = [value - error, value + error].map((moved) => kernel(x, curve.values.with(j, moved)));
    const { shift, bend, variation } = response(below, centre, above, weights);
    const isNonlinear = bend > shift / 4 && bend > residuals.rounding ** 2;
    const doubt = solution.estimates[j]?.isScale ? 2 : 0.5;
    return isNonlinear || (error > doubt * Math.abs(value) && variation > swamping);
  });
  if (loose.length === 0) return [];

  const advice = spec.terms
    ? "Their terms vary together: drop one, or add points that tell them apart."
    : `Add points where ${loose.length > 1 ? "they shape" : "it shapes"} the curve, fix a value that you know, or take a simpler model.`;
  return [
    {
      code: "poorly-determined",
      message: `The data barely constrain ${listNames(loose)}: very different values fit almost as well. ${advice}`,
      remedy: spec.terms && { label: "Select terms", spec: { ...spec, selectTerms: true } },
    },
  ];
}

/** Weighted mean squares of the odd part of the change, of its even part, and of the odd part about its mean. */
function response(
  below: Float64Array,
  centre: Float64Array,
  above: Float64Array,
  weights?: Float64Array,
): { shift: number; bend: number; variation: number } {
  let shift = 0;
  let bend = 0;
  let shiftSum = 0;
  let weightSum = 0;
  for (let i = 0; i < centre.length; i++) {
    // A row where the formula becomes undefined says nothing either way.
    if (Number.isNaN(above[i] + below[i])) continue;
    const weight = weights ? weights[i] : 1;
    const odd = (above[i] - below[i]) / 2;
    const even = (above[i] + below[i]) / 2 - centre[i];
    if (!Number.isFinite(odd * odd)) return { shift: 0, bend: Infinity, variation: Infinity };
    shift += weight * odd * odd;
    bend += weight * even * even;
    shiftSum += weight * odd;
    weightSum += weight;
  }
  const n = centre.length;
  return { shift: shift / n, bend: bend / n, variation: (shift - (shiftSum * shiftSum) / weightSum) / n };
}
