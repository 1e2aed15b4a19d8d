/** A small dense matrix, by rows. Plain arrays, because typed ones cost more to allocate than a small fit takes. */
export type Matrix = number[][];

export function zeros(length: number): number[] {
  const vector: number[] = [];
  for (let i = 0; i < length; i++) vector.push(0);
  return vector;
}

export function zeroMatrix(rows: number, columns = rows): Matrix {
  const matrix: Matrix = [];
  for (let i = 0; i < rows; i++) matrix.push(zeros(columns));
  return matrix;
}

/** Long columns of zeros. They share one allocation, which costs as much as hundreds of products. */
export function tallColumns(count: number, height: number): Float64Array[] {
  const cells = new Float64Array(count * height);
  return indices(count).map((j) => cells.subarray(j * height, (j + 1) * height));
}

/** 0, 1, … `length` − 1. */
export function indices(length: number): number[] {
  const list: number[] = [];
  for (let i = 0; i < length; i++) list.push(i);
  return list;
}

/** Over the length of `b`. */
export function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let i = 0; i < b.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Whether a sum of squares has neither overflowed nor lost digits to underflow. */
export const isSafeSquare = (sum: number): boolean => sum > 1e-280 && sum < 1e280;

export function norm(vector: number[]): number {
  const sum = dot(vector, vector);
  return isSafeSquare(sum) ? Math.sqrt(sum) : Math.hypot(...vector);
}

export const column = (matrix: Matrix, j: number): number[] => matrix.map((row) => row[j]);

export const transpose = (matrix: Matrix): Matrix => (matrix[0] ?? []).map((_, j) => column(matrix, j));

/** A·v, over as many columns as `vector` has entries. */
export const apply = (matrix: Matrix, vector: number[]): number[] => matrix.map((row) => dot(row, vector));

/** A·B, over as many columns of A as B has rows. Zeros in A cost nothing. */
export function product(a: Matrix, b: Matrix): Matrix {
  const result = zeroMatrix(a.length, b[0]?.length ?? 0);
  for (let i = 0; i < a.length; i++) {
    const target = result[i];
    for (let k = 0; k < b.length; k++) {
      const factor = a[i][k];
      const source = b[k];
      if (factor !== 0) for (let j = 0; j < source.length; j++) target[j] += factor * source[j];
    }
  }
  return result;
}

/** Solves R·x = b, with the leading block of an upper triangle that matches b. */
export function solveUpper(upper: Matrix, b: number[]): number[] {
  const x = b.slice();
  for (let i = x.length - 1; i >= 0; i--) {
    const row = upper[i];
    let sum = x[i];
    for (let j = i + 1; j < x.length; j++) sum -= row[j] * x[j];
    x[i] = sum / row[i];
  }
  return x;
}

/** Solves Rᵀ·x = b, likewise. */
export function solveUpperTransposed(upper: Matrix, b: number[]): number[] {
  const x = b.slice();
  for (let i = 0; i < x.length; i++) {
    const row = upper[i];
    x[i] /= row[i];
    for (let j = i + 1; j < x.length; j++) x[j] -= row[j] * x[i];
  }
  return x;
}
