// A few rows that stand for many. The choice depends on the rows' values alone, never on their order.
import { indices } from "../../numeric/matrix";
import type { Rows } from "../linear/basis";

const MOST_BINS = 16_384;
/** Runs of bins. Each has a share of the rows, and gives one point of the baseline. */
const STRETCHES = 64;
const LEAST_DRAWN = 4000;

function take(column: Float64Array, chosen: ArrayLike<number>): Float64Array {
  const taken = new Float64Array(chosen.length);
  for (let i = 0; i < taken.length; i++) taken[i] = column[chosen[i]];
  return taken;
}

export function takeRows({ x, y, weights }: Rows, chosen: number[]): Rows {
  return { x: x.map((column) => take(column, chosen)), y: take(y, chosen), weights: weights && take(weights, chosen) };
}

/** Puts row numbers in order of x, and then of the other columns. */
export function sortRows({ x, y, weights }: Rows, chosen: number[]): number[] {
  const columns = [...x, y, weights ?? y];
  return chosen.sort((a, b) => {
    for (const column of columns) if (column[a] !== column[b]) return column[a] < column[b] ? -1 : 1;
    return 0;
  });
}

export function inOrder(rows: Rows): Rows {
  const [x] = rows.x;
  let sorted = 1;
  while (sorted < x.length && x[sorted - 1] < x[sorted]) sorted++;
  return sorted >= x.length ? rows : takeRows(rows, sortRows(rows, indices(x.length)));
}

export function rangeOf(column: Float64Array): [min: number, max: number] {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < column.length; i++) {
    if (column[i] < min) min = column[i];
    if (column[i] > max) max = column[i];
  }
  return [min, max];
}

/**
 * About `size` row numbers, in order of x. They are irregularly spaced, so no frequency is aliased. Most follow the
 * density of the rows; the rest go to sparse stretches, and to wherever y stands out from its surroundings.
 */
export function chooseRows(rows: Rows, size: number): number[] {
  const { y } = rows;
  if (y.length <= size) return sortRows(rows, indices(y.length));
  let draw = draws.get(rows);
  if (!draw || draw.size < size) draws.set(rows, (draw = drawFrom(rows, Math.max(size, LEAST_DRAWN))));
  const chosen: number[] = [];
  draw.tickets.forEach((ticket, row) => ticket < size && chosen.push(row));
  return sortRows(rows, chosen);
}

/** The rows of a subsample of this size, each with the least size of one that holds it. */
interface Draw {
  size: number;
  tickets: Map<number, number>;
}

/** A fit takes subsamples of several sizes, and one draw serves them all. */
const draws = new WeakMap<Rows, Draw>();

function drawFrom({ x: [x], y }: Rows, size: number): Draw {
  const binCount = STRETCHES * Math.min(MOST_BINS / STRETCHES, Math.ceil(y.length / (4 * STRETCHES)));
  const [min, max] = rangeOf(x);
  const scale = (binCount * (1 - 1e-12)) / (max - min || 1);
  const counts = new Float64Array(binCount);
  const means = new Float64Array(binCount);
  tally(x, y, min, scale, counts, means);
  return { size, tickets: drawRows(x, y, min, max, scale, chancesOf(counts, means, y.length), size) };
}

/** The mean of the rows in each of `count` equal stretches of the one input: few rows, with all of the evidence. */
export function averageRows({ x: [x], y, weights }: Rows, count: number): Rows {
  const [min, max] = rangeOf(x);
  const scale = (count * (1 - 1e-12)) / (max - min || 1);
  const [totals, xSums, ySums] = [0, 1, 2].map(() => new Float64Array(count));
  for (let i = 0; i < y.length; i++) {
    const bin = ((x[i] - min) * scale) | 0;
    const weight = weights ? weights[i] : 1;
    totals[bin] += weight;
    xSums[bin] += weight * (x[i] - min);
    ySums[bin] += weight * y[i];
  }
  const means = {
    x: [xSums.map((sum, bin) => min + sum / totals[bin])],
    y: ySums.map((sum, bin) => sum / totals[bin]),
  };
  return takeRows(
    { ...means, weights: totals },
    indices(count).filter((bin) => totals[bin] > 0),
  );
}

function tally(
  x: Float64Array,
  y: Float64Array,
  min: number,
  scale: number,
  counts: Float64Array,
  means: Float64Array,
): void {
  for (let i = 0; i < y.length; i++) {
    const bin = ((x[i] - min) * scale) | 0;
    counts[bin]++;
    means[bin] += y[i];
  }
  for (let bin = 0; bin < counts.length; bin++) means[bin] /= counts[bin];
}

/** Each row's lot is a hash of its bits. The two ends always win. */
function drawRows(
  x: Float64Array,
  y: Float64Array,
  min: number,
  max: number,
  scale: number,
  chances: Float64Array,
  size: number,
): Draw["tickets"] {
  const xBits = new Int32Array(x.buffer, x.byteOffset, 2 * x.length);
  const yBits = new Int32Array(y.buffer, y.byteOffset, 2 * y.length);
  const mix = (hash: number, bits: number): number => Math.imul(hash ^ (hash >>> 15) ^ bits, 0x2c1b3c6d);
  const tickets = new Map<number, number>();
  let first = -1;
  let last = -1;
  for (let i = 0; i < y.length; i++) {
    const hash = mix(mix(mix(mix(mix(1, xBits[2 * i]), xBits[2 * i + 1]), yBits[2 * i]), yBits[2 * i + 1]), 0);
    const lot = (hash >>> 2) * 2 ** -30;
    const chance = chances[((x[i] - min) * scale) | 0];
    if (lot < size * chance) tickets.set(i, lot / chance);
    if (x[i] === min && (first < 0 || y[i] < y[first])) first = i;
    if (x[i] === max && (last < 0 || y[i] > y[last])) last = i;
  }
  return tickets.set(first, 0).set(last, 0);
}

/** Of the values that are not NaN. */
function median(values: Float64Array): number {
  const known = values.filter((value) => !Number.isNaN(value)).sort();
  return known[known.length >> 1] ?? NaN;
}

/** The chance that a row of each bin is chosen, for each row that is wanted. */
function chancesOf(counts: Float64Array, means: Float64Array, rowCount: number): Float64Array {
  const width = counts.length / STRETCHES;
  const stretch = (values: Float64Array, k: number): Float64Array => values.subarray(k * width, (k + 1) * width);
  const levels = indices(STRETCHES).map((k) => median(stretch(means, k)));
  const totals = indices(STRETCHES).map((k) => stretch(counts, k).reduce((a, b) => a + b));

  // How far each bin's mean lies outside the levels around it, in units of one row's scatter.
  const excess = new Float64Array(counts.length);
  const jitter = new Float64Array(Math.min(counts.length - 1, 1000));
  for (let k = 0; k < STRETCHES; k++) {
    const around = [levels[k - 2], levels[k - 1], levels[k + 1], levels[k + 2]].filter(Number.isFinite);
    const [low, high] = [Math.min(...around), Math.max(...around)];
    // The top of a broad hump, or the end of a slope, lies a little outside too.
    const ordinary = (high - low) * (around.length < 4 ? 2 : 0.4);
    for (let bin = k * width; bin < (k + 1) * width && around.length > 0; bin++) {
      const beyond = Math.max(low - means[bin], means[bin] - high);
      // A spike on a steep slope stays within the levels, but not in line with the bins near it.
      const spike =
        bin >= 4 && bin + 4 < means.length ? Math.abs(means[bin] - (means[bin - 4] + means[bin + 4]) / 2) : 0;
      excess[bin] = (beyond > ordinary ? beyond : 0.75 * spike) * Math.sqrt(counts[bin]) || 0;
    }
  }
  for (let i = 0; i < jitter.length; i++) {
    const bin = Math.floor((i * (counts.length - 1)) / jitter.length);
    jitter[i] = Math.abs(means[bin + 1] - means[bin]) / Math.sqrt(1 / counts[bin] + 1 / counts[bin + 1]);
  }
  // The median of |z| is 0.67, so this is 4σ.
  const threshold = 6 * median(jitter) || 0;
  let totalExcess = 0;
  for (let bin = 0; bin < excess.length; bin++) totalExcess += excess[bin] *= Number(excess[bin] > threshold);

  return counts.map((count, bin) => {
    const sparse = 1 / (STRETCHES * totals[Math.floor(bin / width)]);
    const standing = excess[bin] / (totalExcess * count) || 0;
    return 0.7 / rowCount + 0.15 * sparse + 0.25 * standing;
  });
}
