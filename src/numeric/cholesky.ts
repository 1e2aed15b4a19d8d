import { type Matrix, solveUpper, solveUpperTransposed } from "./matrix";

/**
 * The upper triangle R with RᵀR = A, read from the upper half of A's leading block of `size`.
 * Undefined if a pivot is not above `tolerance` times its diagonal entry: A is then not positive definite.
 */
export function cholesky(matrix: Matrix, tolerance = 0, size = matrix.length): Matrix | undefined {
  const upper: Matrix = [];
  for (let i = 0; i < size; i++) {
    const row = matrix[i].slice(0, size);
    for (let k = 0; k < i; k++) {
      const above = upper[k];
      const factor = above[i];
      for (let j = i; j < size; j++) row[j] -= factor * above[j];
      row[k] = 0;
    }
    if (!(row[i] > tolerance * matrix[i][i] && row[i] < Infinity)) return undefined;
    const scale = 1 / Math.sqrt(row[i]);
    for (let j = i; j < size; j++) row[j] *= scale;
    upper.push(row);
  }
  return upper;
}

/** Solves RᵀR·x = b. */
export const solveCholesky = (upper: Matrix, b: number[]): number[] =>
  solveUpper(upper, solveUpperTransposed(upper, b));
