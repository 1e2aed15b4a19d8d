import { compile } from "../formula/compile";
import type { Sample, Solution } from "./solution";

export interface Residuals {
  /** The curve at each row, in the units of y. */
  fitted: Float64Array;
  /** y, or the left side of the formula where it has one. */
  observed: Float64Array;
  weights?: Float64Array;
  /** The error in `observed`, over its σ. */
  scaled: Float64Array;
  /** Σ`scaled`². */
  errorSquares: number;
  /** The same sum for the weighted mean in place of the curve. */
  totalSquares: number;
  /** The size of `scaled` that rounding alone explains. */
  rounding: number;
}

export function residualsOf(
  sample: Sample,
  solution: Solution,
  weights = solution.weights ?? sample.weights,
): Residuals {
  const { curve, sides } = solution;
  const fitted = compile(curve.expr)(sample.x, curve.values);
  const observed = sides ? compile(sides.left)([sample.y], []) : sample.y;
  const expected = sides ? compile(sides.right)(sample.x, curve.values) : fitted;
  const n = observed.length;

  // Offsets from the first row keep the sums exact for a constant y.
  const origin = observed[0];
  const scaled = new Float64Array(n);
  let weightSum = 0;
  let offsetSum = 0;
  let errorSquares = 0;
  for (let i = 0; i < n; i++) {
    const weight = weights ? weights[i] : 1;
    const error = weights ? Math.sqrt(weight) * (observed[i] - expected[i]) : observed[i] - expected[i];
    scaled[i] = error;
    errorSquares += error * error;
    weightSum += weight;
    offsetSum += weight * (observed[i] - origin);
  }
  const meanOffset = offsetSum / weightSum;
  let totalSquares = 0;
  for (let i = 0; i < n; i++) {
    const deviation = observed[i] - origin - meanOffset;
    totalSquares += (weights ? weights[i] : 1) * deviation * deviation;
  }
  const size = Math.hypot(Math.sqrt(totalSquares), Math.sqrt(weightSum) * (origin + meanOffset)) / Math.sqrt(n);
  return { fitted, observed, weights, scaled, errorSquares, totalSquares, rounding: 64 * Number.EPSILON * size };
}
