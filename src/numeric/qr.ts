// A = QR without Q: the square upper triangle R has RᵀR = AᵀA, so it stands in for A however many rows A has.
import { indices, isSafeSquare, type Matrix, norm, tallColumns, transpose, zeroMatrix, zeros } from "./matrix";

/**
 * Adds rows to the matrix that `upper` stands for, by Householder reflections. The rows come as columns, and are
 * overwritten.
 */
export function absorbRows(upper: Matrix, columns: Float64Array[]): void {
  for (let j = 0; j < columns.length; j++) {
    const v = columns[j];
    let height = v.length;
    while (height > 0 && v[height - 1] === 0) height--;
    if (height === 0) continue;

    // H = I − τ·(1, v)(1, v)ᵀ takes (R[j][j], column j) to (β, 0).
    const row = upper[j];
    const length = Math.hypot(row[j], tallNorm(v, height));
    if (length < 1e-300) continue;
    const beta = row[j] > 0 ? -length : length;
    const tau = (beta - row[j]) / beta;
    const scale = 1 / (row[j] - beta);
    for (let i = 0; i < height; i++) v[i] *= scale;
    row[j] = beta;

    let k = j + 1;
    for (; k + 4 <= columns.length; k += 4) reflectFour(v, height, tau, row, columns, k);
    for (; k < columns.length; k++) reflectOne(v, height, tau, row, columns, k);
  }
}

function tallNorm(v: Float64Array, height: number): number {
  let sum = 0;
  for (let i = 0; i < height; i++) sum += v[i] * v[i];
  return isSafeSquare(sum) ? Math.sqrt(sum) : v.reduce((length, value) => Math.hypot(length, value), 0);
}

function reflectOne(
  v: Float64Array,
  height: number,
  tau: number,
  row: number[],
  columns: Float64Array[],
  k: number,
): void {
  const a = columns[k];
  let sum = row[k];
  for (let i = 0; i < height; i++) sum += v[i] * a[i];
  sum *= tau;
  row[k] -= sum;
  for (let i = 0; i < height; i++) a[i] -= sum * v[i];
}

/** Four sums that do not wait for each other run twice as fast as one after another. */
function reflectFour(
  v: Float64Array,
  height: number,
  tau: number,
  row: number[],
  columns: Float64Array[],
  k: number,
): void {
  const [a, b, c, d] = [columns[k], columns[k + 1], columns[k + 2], columns[k + 3]];
  let [sa, sb, sc, sd] = [row[k], row[k + 1], row[k + 2], row[k + 3]];
  for (let i = 0; i < height; i++) {
    const vi = v[i];
    sa += vi * a[i];
    sb += vi * b[i];
    sc += vi * c[i];
    sd += vi * d[i];
  }
  row[k] -= sa *= tau;
  row[k + 1] -= sb *= tau;
  row[k + 2] -= sc *= tau;
  row[k + 3] -= sd *= tau;
  for (let i = 0; i < height; i++) {
    const vi = v[i];
    a[i] -= sa * vi;
    b[i] -= sb * vi;
    c[i] -= sc * vi;
    d[i] -= sd * vi;
  }
}

/** The triangle of a small matrix, stacked under `above` if that is given. */
export function triangulate(matrix: Matrix, above: Matrix = zeroMatrix(matrix[0].length)): Matrix {
  const upper = above.map((row) => row.slice());
  const columns = tallColumns(upper.length, matrix.length);
  matrix.forEach((row, i) => row.forEach((value, j) => (columns[j][i] = value)));
  absorbRows(upper, columns);
  return upper;
}

/** The triangle of the same matrix without one column, by Givens rotations. */
export function withoutColumn(upper: Matrix, dropped: number): Matrix {
  const rows = upper.map((row) => row.toSpliced(dropped, 1));
  for (let j = dropped; j < rows.length - 1; j++) {
    const top = rows[j];
    const bottom = rows[j + 1];
    const length = norm([top[j], bottom[j]]);
    if (length === 0) continue;
    const cos = top[j] / length;
    const sin = bottom[j] / length;
    for (let k = j; k < top.length; k++) {
      const rotated = cos * top[k] + sin * bottom[k];
      bottom[k] = cos * bottom[k] - sin * top[k];
      top[k] = rotated;
    }
    bottom[j] = 0;
  }
  rows.pop();
  return rows;
}

export interface Rank {
  /** The columns that are not combinations of earlier ones. */
  kept: number[];
  /** The triangle of the kept columns, followed by those that were not examined. */
  upper: Matrix;
  /** R⁻¹ of the kept columns. */
  inverse: Matrix;
  /** Their condition number once scaled to unit length, to within a factor of their count. */
  condition: number;
}

/** Columns that cancel to this share of their length are dependent, as far as doubles can tell. */
export const RANK_TOLERANCE = 1e-12;

/**
 * Examines the first `count` columns in order, and drops each that would take the condition number past 1/`tolerance`.
 * Unlike pivoting, this prefers early columns, such as low powers. A column that is shorter than its
 * entry in `sizes` is taken to have cancelled from that size already.
 */
export function revealRank(
  triangle: Matrix,
  count = triangle.length,
  tolerance = RANK_TOLERANCE,
  sizes: number[] = [],
): Rank {
  let upper = triangle;
  let condition = 1;
  const kept = indices(count);
  const lengths: number[] = [];
  const inverseColumns: Matrix = [];
  for (let j = 0; j < kept.length;) {
    // Column j of R⁻¹ is the combination of columns 0 to j that has unit length.
    const entries = zeros(j + 1);
    const combination = zeros(count);
    combination[j] = 1 / upper[j][j];
    for (let k = 0; k <= j; k++) entries[k] = upper[k][j];
    for (let k = 0; k < j; k++) {
      const factor = entries[k] * combination[j];
      const earlier = inverseColumns[k];
      for (let i = 0; i <= k; i++) combination[i] -= factor * earlier[i];
    }
    lengths[j] = Math.max(norm(entries), sizes[kept[j]] ?? 0);
    let cancellation = 0;
    for (let i = 0; i <= j; i++) cancellation += Math.abs(combination[i]) * lengths[i];

    if (cancellation * tolerance < 1) {
      condition = Math.max(condition, cancellation);
      inverseColumns.push(combination);
      j++;
    } else {
      upper = withoutColumn(upper, j);
      kept.splice(j, 1);
    }
  }
  return { kept, upper, inverse: transpose(inverseColumns).slice(0, kept.length), condition };
}
