// Batch gradient descent. The triangle gives the gradient over all the rows, so a step costs the same for any number.
import { apply, norm, zeros } from "../../numeric/matrix";
import type { Progress } from "./basis";
import { gramOf, type Penalty, penaltyOf, type Problem } from "./problem";

export interface DescentOptions {
  rate: number;
  /**
   * Stops after the first step that changes the objective by less. By default, when it has all but stopped changing.
   */
  tolerance?: number;
  penalty?: Penalty;
}

export interface Descent {
  /** The start, the end, and between them iterations about 3% apart: under 400 of a million. */
  history: { iteration: number; loss: number; v: number[] }[];
  stop: "converged" | "step limit" | "diverged";
}

const MOST_STEPS = 1e6;

/** Long lists of terms get fewer steps: as many as take some seconds. */
const MOST_PRODUCTS = 5e9;

/** The largest eigenvalue of the objective's Hessian, by power iteration. Rates below 2 over this are stable. */
export function largestCurvature(problem: Problem, penalty?: Penalty): number {
  const { spreads } = problem;
  const hessian = gramOf(problem).slice(0, -1);
  if (penalty?.kind === "ridge") spreads.forEach((spread, j) => (hessian[j][j] += penalty.strength * spread ** 2));
  let vector = spreads.map((_, j) => 2 + Math.sin(j + 1));
  let curvature = 0;
  for (let iteration = 0; iteration < 2000; iteration++) {
    const previous = curvature;
    const image = apply(hessian, vector);
    const length = norm(image);
    curvature = length / norm(vector);
    if (!(Math.abs(curvature - previous) > 1e-12 * curvature)) break;
    vector = image.map((value) => value / length);
  }
  return curvature;
}

/** From v = 0. With a lasso, each step ends by shrinking v towards zero (the proximal gradient method). */
export function descend(problem: Problem, { rate, tolerance, penalty }: DescentOptions, progress?: Progress): Descent {
  const { spreads } = problem;
  const size = spreads.length;
  const limit = Math.min(MOST_STEPS, Math.ceil(MOST_PRODUCTS / size ** 2));
  const pull = rate * (penalty?.strength ?? 0);
  const decays = spreads.map((spread) => (penalty?.kind === "ridge" ? pull * spread ** 2 : 0));
  const shrinks = spreads.map((spread) => (penalty?.kind === "lasso" ? pull * spread : 0));

  const v = zeros(size);
  const gradient = zeros(size);
  const history = [{ iteration: 0, loss: lossAndGradient(problem, v, gradient), v: v.slice() }];
  const first = history[0].loss;
  let objective = first;
  for (let iteration = 1, nextKept = 1; ; iteration++) {
    for (let j = 0; j < size; j++) {
      const moved = v[j] - rate * gradient[j] - decays[j] * v[j];
      v[j] = moved > shrinks[j] ? moved - shrinks[j] : moved < -shrinks[j] ? moved + shrinks[j] : 0;
    }
    const loss = lossAndGradient(problem, v, gradient);
    const previous = objective;
    objective = loss + penaltyOf(spreads, v, penalty);

    const change = Math.abs(objective - previous);
    const isSettled = tolerance ? change < tolerance : change <= 1e-14 * objective + Number.EPSILON ** 2 * first;
    const stop = !(objective <= 2 * first) ? "diverged" : isSettled ? "converged" : iteration === limit && "step limit";
    if (stop || iteration === nextKept) {
      history.push({ iteration, loss, v: v.slice() });
      nextKept = Math.max(iteration + 1, Math.floor(1.03 * iteration));
    }
    if (stop) return { history, stop };
    if (iteration % 128 === 0) progress?.(iteration / limit);
  }
}

/** Returns J, and writes its gradient Uᵀ(U·v − z)/n. */
function lossAndGradient({ upper, rowCount }: Problem, v: number[], gradient: number[]): number {
  const size = v.length;
  for (let j = 0; j < size; j++) gradient[j] = 0;
  let squares = 0;
  for (let i = 0; i <= size; i++) {
    const row = upper[i];
    let residual = -row[size];
    for (let j = i; j < size; j++) residual += row[j] * v[j];
    squares += residual * residual;
    residual /= rowCount;
    for (let j = i; j < size; j++) gradient[j] += residual * row[j];
  }
  return squares / (2 * rowCount);
}
