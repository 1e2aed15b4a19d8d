import { compile } from "../formula/compile";
import { differentiate } from "../formula/differentiate";
import type { Estimation } from "./estimate";
import type { Residuals } from "./residuals";
import type { Statistics } from "./result";

export function statisticsOf(estimation: Estimation, residuals: Residuals): Statistics {
  const { sample, solution, degreesOfFreedom } = estimation;
  const { fitted, errorSquares, totalSquares } = residuals;
  const { y } = sample;
  const n = y.length;
  let squares = 0;
  let largestResidual = 0;
  for (let i = 0; i < n; i++) {
    const error = Math.abs(y[i] - fitted[i]);
    squares += error * error;
    if (error > largestResidual) largestResidual = error;
  }
  const r2 = 1 - errorSquares / totalSquares;
  return {
    n,
    sse: solution.sse,
    rmse: Math.sqrt(squares / n),
    r2: totalSquares > 0 ? (Math.abs(r2) < 1e-13 ? 0 : r2) : undefined,
    degreesOfFreedom,
    largestResidual,
    ...informationCriteria(estimation, residuals),
  };
}

/** From the whole normal likelihood of y itself, so they compare across weightings and left sides. */
function informationCriteria({ sample, solution }: Estimation, residuals: Residuals): Pick<Statistics, "aicc" | "bic"> {
  const { spec, sides, rank } = solution;
  const { errorSquares, weights, rounding } = residuals;
  const n = sample.y.length;
  const isUnbounded = !spec.absoluteSigma && (n <= rank || Math.sqrt(errorSquares / n) <= rounding);
  // One curve of a global fit has no likelihood of its own.
  const isPart = solution.degreesOfFreedom !== undefined;
  if (spec.robust || isPart || isUnbounded) return {};

  // −2·ln L. An estimated variance counts as one more parameter.
  const k = spec.absoluteSigma ? rank : rank + 1;
  let deviance = n * Math.log(2 * Math.PI) + (spec.absoluteSigma ? errorSquares : n * (Math.log(errorSquares / n) + 1));
  if (weights) deviance -= sumOfLogs(weights);
  if (sides) {
    const stretch = compile(differentiate(sides.left, { kind: "variable", index: 0 }));
    deviance -= 2 * sumOfLogs(stretch([sample.y], []));
  }
  if (!Number.isFinite(deviance)) return {};
  return { aicc: n > k + 1 ? deviance + (2 * k * n) / (n - k - 1) : undefined, bic: deviance + k * Math.log(n) };
}

function sumOfLogs(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += Math.log(Math.abs(values[i]));
  return sum;
}
