// Splits rows for validation by their values alone, so that their order in the file does not matter.
import { indices, type Matrix, zeroMatrix } from "../../numeric/matrix";
import { triangulate } from "../../numeric/qr";
import { type Basis, type Progress, type Rows, sizeOf, sliceRows } from "./basis";
import { triangleOf } from "./factor";
import { leaveOneOut } from "./leave-one-out";

/** Some rows, as their triangle. */
export interface Part {
  upper: Matrix;
  rowCount: number;
}

export interface Split {
  training: Part;
  validation: Part;
}

export const FOLDS = 10;
const MOST_SORTED_ROWS = 5000;

/** Its multiples, modulo 1, are evenly spread and never fall into step with a grid. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One split for each fold, or a single one that holds out a share of the rows; and all the rows together. */
export function splitRows(
  basis: Basis,
  rows: Rows,
  holdout?: number,
  progress?: Progress,
): { splits: Split[]; whole: Part } {
  const count = rows.y.length;
  const partCount = holdout === undefined ? Math.min(FOLDS, count) : 2;
  const columns = [...rows.x, rows.y, ...(rows.weights ? [rows.weights] : [])];
  const lots = count <= MOST_SORTED_ROWS ? lotsByRank(columns) : lotsByHash(columns);
  const held = holdout && Math.min(Math.max(holdout, 1 / count), 1 - 1 / count);
  const partOf = new Uint8Array(count);
  for (let row = 0; row < count; row++) partOf[row] = held ? Number(lots[row] > held) : lots[row] * partCount;

  const parts = deal(rows, partOf, partCount).map((part, k) => ({
    upper: triangleOf(basis, part, progress && ((share) => progress((k + share) / partCount))),
    rowCount: part.y.length,
  }));
  const merge = (a: Part, b: Part): Part => {
    progress?.(1);
    return { upper: a.rowCount ? triangulate(b.upper, a.upper) : b.upper, rowCount: a.rowCount + b.rowCount };
  };
  const splits: Split[] = [];
  leaveOneOut(parts, { upper: zeroMatrix(sizeOf(basis) + 1), rowCount: 0 }, merge, (training, validation) => {
    if (validation.rowCount > 0) splits.push({ training, validation });
  });
  const [first] = splits;
  return { splits: held ? [first] : splits, whole: merge(first.training, first.validation) };
}

/** A lot in (0, 1) for each row. They are equally spaced, and rows that are neighbours by value draw distant ones. */
function lotsByRank(columns: Float64Array[]): Float64Array {
  const count = columns[0].length;
  const sorted = indices(count).sort((a, b) => {
    for (const values of columns) if (values[a] !== values[b]) return values[a] - values[b];
    return 0;
  });
  const lots = new Float64Array(count);
  let stride = Math.round(GOLDEN * count);
  while (commonDivisor(stride, count) > 1) stride++;
  sorted.forEach((row, rank) => (lots[row] = ((((count >> 1) + rank * stride) % count) + 0.5) / count));
  return lots;
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Lots without sorting. Copies of a row are found in a hash table, and draw successive lots. */
function lotsByHash(columns: Float64Array[]): Float64Array {
  const count = columns[0].length;
  const hashes = new Int32Array(count);
  for (const values of columns) {
    const words = new Int32Array(values.buffer, values.byteOffset, 2 * count);
    for (let row = 0; row < count; row++) hashes[row] = mix(mix(hashes[row] ^ words[2 * row]) ^ words[2 * row + 1]);
  }
  const lots = new Float64Array(count);
  for (let row = 0; row < count; row++) lots[row] = (hashes[row] >>> 0) / 2 ** 32;
  if (isRising(columns[0])) return lots;

  const mask = 2 ** Math.ceil(Math.log2(2 * count)) - 1;
  const latest = new Int32Array(mask + 1).fill(-1);
  const isCopy = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((values) => values[a] === values[b]);
  for (let row = 0; row < count; row++) {
    let slot = hashes[row] & mask;
    while (latest[slot] >= 0 && !isCopy(latest[slot], row)) slot = (slot + 1) & mask;
    if (latest[slot] >= 0) lots[row] = (lots[latest[slot]] + GOLDEN) % 1;
    latest[slot] = row;
  }
  return lots;
}

function isRising(values: Float64Array): boolean {
  for (let row = 1; row < values.length; row++) if (values[row] <= values[row - 1]) return false;
  return true;
}

/** Lets each bit of a word affect all the others. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

function deal({ x, y, weights }: Rows, partOf: Uint8Array, partCount: number): Rows[] {
  const starts = new Int32Array(partCount + 1);
  for (let row = 0; row < partOf.length; row++) starts[partOf[row] + 1]++;
  for (let k = 0; k < partCount; k++) starts[k + 1] += starts[k];
  const regroup = (values: Float64Array): Float64Array => {
    const next = starts.slice();
    const grouped = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) grouped[next[partOf[row]]++] = values[row];
    return grouped;
  };
  const grouped = { x: x.map(regroup), y: regroup(y), weights: weights && regroup(weights) };
  return indices(partCount).map((k) => sliceRows(grouped, starts[k], starts[k + 1]));
}
