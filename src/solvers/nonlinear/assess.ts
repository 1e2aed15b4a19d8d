// Whether a fit leaves anything worth searching for.
import type { Problem, Trial } from "./problem";

/** Whether the fit is exact to 10 digits, so that no other can be better in any way that matters. */
export const isExact = ({ total }: Problem, { sse }: Trial): boolean => sse <= 1e-20 * total;

/** Whether the curve explains far more than its parameters could by chance. */
export function isSignificant({ n, total, model }: Problem, { sse }: Trial): boolean {
  return total - sse > ((20 + 8 * model.free.length) * sse) / n;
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
