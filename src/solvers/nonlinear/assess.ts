// Whether a fit leaves anything worth searching for.
import type { Rows } from "../linear/basis";
import type { Problem, Trial } from "./problem";

/** The SSE of the weighted mean. */
export function totalSquares({ y, weights }: Rows): number {
  let weightSum = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    const offset = y[i] - y[0];
    weightSum += weight;
    sum += weight * offset;
    squares += weight * offset * offset;
  }
  return Math.max(0, squares - (sum * sum) / weightSum);
}

/** Whether the fit is exact to 10 digits, so that no other can be better in any way that matters. */
export const isExact = ({ rows }: Problem, { sse }: Trial): boolean => sse <= 1e-20 * totalSquares(rows);

/** Whether the curve explains far more than its parameters could by chance. */
export function isSignificant({ n, rows, model }: Problem, { sse }: Trial): boolean {
  return totalSquares(rows) - sse > ((20 + 8 * model.free.length) * sse) / n;
}

/** Whether neighbouring residuals are as unrelated as noise is. The problem's rows are in order of x. */
export function leavesNoise(problem: Problem, trial: Trial): boolean {
  const residuals = problem.residuals(trial.values);
  let products = 0;
  let squares = residuals[0] * residuals[0];
  for (let i = 1; i < residuals.length; i++) {
    products += residuals[i] * residuals[i - 1];
    squares += residuals[i] * residuals[i];
  }
  return Math.abs(products) <= (2.5 * squares) / Math.sqrt(problem.n) || isExact(problem, trial);
}
