// Reduces any number of rows to the triangle of √W·[basis | y]. Every method after this works on the triangle alone.
import { cholesky } from "../../numeric/cholesky";
import {
  apply,
  dot,
  isSafeSquare,
  tallColumns,
  type Matrix,
  solveUpper,
  solveUpperTransposed,
  zeroMatrix,
  zeros,
} from "../../numeric/matrix";
import { absorbRows, type Rank, RANK_TOLERANCE, revealRank } from "../../numeric/qr";
import { type Basis, fillColumns, forEachBlock, type Progress, type Rows, sizeOf } from "./basis";
import { sumMoments } from "./moments";

export interface Factor extends Rank {
  /** Of every column, kept or not. */
  triangle: Matrix;
  /** The share of its error that a solve with this triangle leaves behind. */
  contraction: number;
}

/** Up to this many rows, the last digits are worth their cost. */
export const FEW_ROWS = 2000;

export function factorise(basis: Basis, rows: Rows, progress?: Progress): Factor {
  const fast = byMoments(basis, rows, progress);
  if (fast) return fast;
  const triangle = byReflections(basis, rows, progress);
  const rank = rankOf(basis, triangle);
  return { ...rank, triangle, contraction: Number.EPSILON * rank.condition };
}

export function triangleOf(basis: Basis, rows: Rows, progress?: Progress): Matrix {
  return byMoments(basis, rows, progress)?.triangle ?? byReflections(basis, rows, progress);
}

export function rankOf({ family, intervals }: Basis, triangle: Matrix): Rank {
  // A relation between inputs holds only as well as doubles hold the inputs themselves.
  let tolerance = RANK_TOLERANCE;
  if (intervals.length > 1) {
    for (const { centre, scale } of intervals) tolerance += 4 * Number.EPSILON * Math.abs(centre * scale);
  }
  const sizes = family.powers.map(() => Math.abs(triangle[0][0]));
  return revealRank(triangle, triangle.length - 1, tolerance, sizes);
}

/** The normal equations: fast, but they square the condition number, so they are left when that is large. */
function byMoments(basis: Basis, rows: Rows, progress?: Progress): Factor | undefined {
  const size = sizeOf(basis);
  if (rows.y.length < size) return undefined;
  let coefficients = zeros(size);
  coefficients[0] = rows.y[0];
  let sums = sumMoments(basis, rows, coefficients, progress);
  const upper = sums && cholesky(sums.gram);
  if (!sums || !upper) return undefined;

  for (const row of upper) row.push(0);
  upper.push(zeros(size + 1));
  const { kept, inverse, condition } = rankOf(basis, upper);
  const contraction = Number.EPSILON * condition ** 2;
  if (kept.length < size || contraction > (rows.y.length <= FEW_ROWS ? 1e-10 : 1e-6)) return undefined;

  // The SSE is what the fit leaves of the squares. If that is a small difference, sum the residuals themselves.
  let explained = solveUpperTransposed(upper, sums.gradient);
  if (contraction * dot(explained, explained) > 1e-10 * (sums.squares - dot(explained, explained))) {
    coefficients = solveUpper(upper, explained).map((step, j) => step + coefficients[j]);
    sums = sumMoments(basis, rows, coefficients, progress)!;
    explained = solveUpperTransposed(upper, sums.gradient);
  }
  if (!isSafeSquare(sums.squares) && sums.squares !== 0) return undefined;
  const subtracted = apply(upper, coefficients);
  for (let i = 0; i < size; i++) upper[i][size] = subtracted[i] + explained[i];
  upper[size][size] = Math.sqrt(Math.max(0, sums.squares - dot(explained, explained)));
  return { kept, upper, inverse, condition, triangle: upper, contraction };
}

function byReflections(basis: Basis, rows: Rows, progress?: Progress): Matrix {
  const size = sizeOf(basis);
  const upper = zeroMatrix(size + 1);
  let columns: Float64Array[] = [];
  forEachBlock(rows, progress, ({ x, y, weights }) => {
    if (columns[0]?.length !== y.length) columns = tallColumns(size + 1, y.length);
    fillColumns(basis, x, columns);
    columns[size].set(y);
    if (weights) {
      const roots = weights.map(Math.sqrt);
      for (const column of columns) for (let i = 0; i < roots.length; i++) column[i] *= roots[i];
    }
    absorbRows(upper, columns);
  });
  return upper;
}
