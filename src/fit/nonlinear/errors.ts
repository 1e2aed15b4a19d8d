// What the Jacobian at the optimum says: the covariance, and which parameters only repeat others.
import { column, type Matrix, solveUpper, zeros } from "../../numeric/matrix";
import { revealRank, triangulate } from "../../numeric/qr";
import { isExact } from "../../solvers/nonlinear/assess";
import type { Point, Problem } from "../../solvers/nonlinear/problem";
import { DEPENDENT } from "../../solvers/nonlinear/step";

/** On exact data, a parameter that runs off to infinity is stopped only by rounding, at about this point. */
const HALF_THE_DIGITS = 3e-8;

export interface Errors {
  /** By parameter number: its row of L, where s²·L·Lᵀ is the covariance. Zero for one that is held or dropped. */
  root: Matrix;
  rank: number;
  /** Each set of parameters that can change together without changing the curve. Its last one was dropped. */
  dependent: number[][];
}

export function errorsAt(problem: Problem, point: Point): Errors {
  const { model, task } = problem;
  const { upper, lengths } = point;
  const { free, jumps } = model;
  const rank = revealRank(upper, free.length, DEPENDENT);
  const isRunaway = rank.condition > 1 / HALF_THE_DIGITS && !model.isLinear && isExact(problem, point);
  const { kept, inverse } = isRunaway ? revealRank(upper, free.length, HALF_THE_DIGITS) : rank;
  const root = task.limits.map(() => zeros(kept.length));
  kept.forEach((k, i) => (root[free[k]] = inverse[i]));

  // A jump's position has no slope, and yet the data determine it.
  const isJump = (k: number): boolean => lengths[k] === 0 && jumps.includes(free[k]);
  const dropped = [...free.keys()].filter((k) => !kept.includes(k) && !isJump(k));
  const dependent = dropped.map((k) => {
    const earlier = kept.filter((other) => other < k);
    const pair = triangulate(upper.map((row) => [...earlier, k].map((other) => row[other])));
    const amounts = solveUpper(pair, column(pair, earlier.length).slice(0, -1));
    const partners = earlier.filter((other, i) => Math.abs(amounts[i]) * lengths[other] > 1e-5 * lengths[k]);
    return [...partners, k].map((each) => free[each]);
  });
  return { root, rank: free.length - dropped.length, dependent };
}
