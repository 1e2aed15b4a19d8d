// Whether a fit leaves anything worth searching for.
import { apply, dot } from "../../numeric/matrix";
import type { Point, Problem, Trial } from "./problem";

/** Whether the fit is exact to 10 digits, so that no other can be better in any way that matters. */
export const isExact = ({ total }: Problem, { sse }: Trial): boolean => sse <= 1e-20 * total;

/** Whether the curve explains far more than its parameters could by chance. */
export function isSignificant({ n, total, model }: Problem, { sse }: Trial): boolean {
  return total - sse > ((20 + 8 * model.free.length) * sse) / n;
}

export const isDetermined = ({ upper, lengths }: Point): boolean =>
  lengths.every((length, k) => Math.abs(upper[k][k]) > 1e-9 * length);

/**
 * Whether the rows hold an optimum so firmly that more rows would only refine it: three errors away, the model is
 * still nearly linear. A faint peak on a subsample is not, and may well be noise.
 */
export function isFirm(problem: Problem, point: Point): boolean {
  if (!isDetermined(point)) return false;
  const { values, sse, lengths, upper } = point;
  const scatter = Math.sqrt(sse / problem.n);
  const change = lengths.map((length, k) => (k < problem.model.linearCount ? 0 : (3 * scatter) / length));
  const moved = problem.linearise(problem.moved(values, change));
  if (!moved || !lengths.every((length, k) => Math.abs(moved.lengths[k] / length - 1) < 0.15)) return false;
  const effect = apply(upper, change);
  return Math.abs(moved.sse - sse - dot(effect, effect)) <= dot(effect, effect) / 2 || isExact(problem, point);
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
