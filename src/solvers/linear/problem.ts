// What ridge, lasso and descent minimise: J = ‖U·v − z‖²/(2n) + the penalty on each vⱼ·spreadⱼ.
import { column, dot, indices, type Matrix, norm, product, transpose } from "../../numeric/matrix";
import { withoutColumn } from "../../numeric/qr";
import type { Part } from "./folds";
import { lossOf } from "./validation";

export interface Penalty {
  kind: "ridge" | "lasso";
  strength: number;
}

export interface Problem extends Part {
  /** The population standard deviation of each column. The constant's is 0, so it is not penalised. */
  spreads: number[];
  /** From v to the coefficients of the columns as they were given. */
  restore(v: number[]): number[];
}

/**
 * The columns as they are. Spreads are measured against a column of ones: the first if the model has a constant, and
 * otherwise an extra one before y, which is no part of the problem.
 */
export function rawProblem({ upper, rowCount }: Part, hasConstant: boolean): Problem {
  const onesAt = hasConstant ? 0 : upper.length - 2;
  const ones = column(upper, onesAt);
  const spreadOf = (values: number[]): number => {
    const mean = dot(values, ones) / dot(ones, ones);
    const spread = norm(values.map((value, i) => value - mean * ones[i])) / norm(ones);
    return spread > 1e-13 * Math.abs(mean) ? spread : 0;
  };
  return {
    upper: hasConstant ? upper : withoutColumn(upper, onesAt),
    rowCount,
    spreads: indices(upper.length - (hasConstant ? 1 : 2)).map((j) => spreadOf(column(upper, j))),
    restore: (v) => v,
  };
}

/** The same problem in columns of mean square 1, which are first centred if there is a constant to take their means. */
export function scaledProblem(part: Part, hasConstant: boolean): Problem {
  const { upper, rowCount, spreads } = rawProblem(part, hasConstant);
  const size = spreads.length;
  const isCentred = (j: number): boolean => hasConstant && j > 0 && j < size;
  const means = spreads.map((_, j) => (isCentred(j) ? upper[0][j] / upper[0][0] : 0));
  const centred: Matrix = upper.with(
    0,
    upper[0].map((value, j) => (isCentred(j) ? 0 : value)),
  );
  const scales = spreads.map((spread, j) => {
    const length = isCentred(j) && spread === 0 ? 0 : norm(column(centred, j));
    return length > 0 ? Math.sqrt(rowCount) / length : 0;
  });
  return {
    upper: centred.map((row) => row.map((value, j) => value * (scales[j] ?? 1))),
    rowCount,
    spreads: spreads.map((spread, j) => spread * scales[j]),
    restore(v) {
      const coefficients = v.map((value, j) => value * scales[j]);
      coefficients[0] -= dot(means, coefficients);
      return coefficients;
    },
  };
}

export function penaltyOf(spreads: number[], v: number[], penalty?: Penalty): number {
  if (!penalty) return 0;
  let sum = 0;
  for (let j = 0; j < v.length; j++) {
    const w = v[j] * spreads[j];
    sum += penalty.kind === "ridge" ? (w * w) / 2 : Math.abs(w);
  }
  return penalty.strength * sum;
}

export const objectiveOf = (problem: Problem, v: number[], penalty?: Penalty): number =>
  lossOf(problem, v) + penaltyOf(problem.spreads, v, penalty);

/** UᵀU/n, with y as its last row and column. */
export function gramOf({ upper, rowCount }: Part): Matrix {
  return product(transpose(upper), upper).map((row) => row.map((value) => value / rowCount));
}
