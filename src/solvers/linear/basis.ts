// The columns that a linear model is solved in. Powers of x are nearly parallel, so a family of monomials is replaced
// by the Chebyshev polynomials that span the same curves:
// T₀ = 1, T₁ = t, Tₖ = 2t·Tₖ₋₁ − Tₖ₋₂, with t in [−1, 1].
import {
  addMultiple,
  addProducts,
  productError,
  sumError,
  wide,
  type WideArray,
  wideArrays,
} from "../../numeric/compensated";
import type { Family } from "./monomials";

export interface Rows {
  x: Float64Array[];
  y: Float64Array;
  weights?: Float64Array;
}

/** t = (x − centre)·scale. */
export interface Interval {
  centre: number;
  scale: number;
}

export interface Basis {
  family: Family;
  /** One for each input. */
  intervals: Interval[];
  /** The columns that follow the family's, as they are. */
  others: ((x: Float64Array[]) => Float64Array)[];
}

/** Called often during long work, with the share done. */
export type Progress = (share: number) => void;

export function intervalOf({ min, max }: { min: number; max: number }): Interval {
  return { centre: min / 2 + max / 2, scale: max > min ? 2 / (max - min) : 1 };
}

export const sizeOf = (basis: Basis): number => basis.family.powers.length + basis.others.length;

export function sliceRows({ x, y, weights }: Rows, start: number, end: number): Rows {
  return {
    x: x.map((input) => input.subarray(start, end)),
    y: y.subarray(start, end),
    weights: weights?.subarray(start, end),
  };
}

/** Few enough rows that their columns stay in the processor's cache. */
const BLOCK_ROWS = 1024;

export function forEachBlock(rows: Rows, progress: Progress | undefined, visit: (block: Rows) => void): void {
  const count = rows.y.length;
  if (count <= BLOCK_ROWS) return visit(rows);
  for (let start = 0; start < count; start += BLOCK_ROWS) {
    progress?.(start / count);
    visit(sliceRows(rows, start, start + BLOCK_ROWS));
  }
}

/** Writes the basis into the first of `columns`. */
export function fillColumns({ family, intervals, others }: Basis, x: Float64Array[], columns: Float64Array[]): void {
  family.recurrences.forEach((recurrence, j) => {
    const target = columns[j];
    if (!recurrence) return void target.fill(1);
    const { centre, scale } = intervals[recurrence.input];
    const input = x[recurrence.input];
    const previous = columns[recurrence.previous];
    if (recurrence.before === undefined) {
      for (let i = 0; i < target.length; i++) target[i] = (input[i] - centre) * scale * previous[i];
    } else {
      const before = columns[recurrence.before];
      for (let i = 0; i < target.length; i++) target[i] = 2 * (input[i] - centre) * scale * previous[i] - before[i];
    }
  });
  others.forEach((other, j) => columns[family.powers.length + j].set(other(x)));
}

/** The same columns, with the family's to twice the digits. */
export function wideColumns(basis: Basis, { x, y }: Rows): WideArray[] {
  const { family, intervals, others } = basis;
  const columns = wideArrays(sizeOf(basis) + intervals.length, y.length);
  const t = columns.splice(sizeOf(basis));
  intervals.forEach((interval, input) => fillWideInput(t[input], x[input], interval));
  family.recurrences.forEach((recurrence, j) => {
    if (!recurrence) return void columns[j].hi.fill(1);
    const { input, previous, before } = recurrence;
    addProducts(columns[j], t[input], columns[previous], before === undefined ? 1 : 2);
    if (before !== undefined) addMultiple(columns[j], columns[before], wide(-1));
  });
  others.forEach((other, j) => columns[family.powers.length + j].hi.set(other(x)));
  return columns;
}

function fillWideInput({ hi, lo }: WideArray, x: Float64Array, { centre, scale }: Interval): void {
  for (let i = 0; i < x.length; i++) {
    const offset = x[i] - centre;
    hi[i] = offset * scale;
    lo[i] = productError(offset, scale, hi[i]) + sumError(x[i], -centre, offset) * scale;
  }
}
