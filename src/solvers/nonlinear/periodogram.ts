// The strongest frequencies in points that need not be evenly spaced: y is put on a fine grid, and transformed.
import { rangeOf } from "./subsample";

const COARSE_CELLS = 2 ** 14;
const MOST_CELLS = 2 ** 22;

/** The step of the even grid that sorted x lie on, gaps and repeats allowed, if there is one. */
function gridStep(sorted: Float64Array): number | undefined {
  const gaps = sorted.subarray(1).map((value, i) => value - sorted[i]);
  const least = gaps.reduce((smallest, gap) => (gap > 0 && gap < smallest ? gap : smallest), Infinity);
  if (least === Infinity || gaps.some((gap) => Math.abs(gap / least - Math.round(gap / least)) > 0.15))
    return undefined;
  return (sorted[sorted.length - 1] - sorted[0]) / gaps.reduce((steps, gap) => steps + Math.round(gap / least), 0);
}

/** The shortest step of x that the rows resolve, and the highest frequency worth trying, in cycles for each step. */
function resolution(x: Float64Array, span: number, sorted: Float64Array): { step: number; highest: number } {
  const step = gridStep(sorted);
  if (step && span / step < 20 * x.length) return { step, highest: 0.5 };
  if (x.length > COARSE_CELLS) return { step: span / (x.length - 1), highest: 0.5 };
  // Uneven rows resolve frequencies above half their mean rate, the more so if they come in bursts.
  const gaps = sorted.subarray(1).map((value, i) => value - sorted[i]);
  const distinct = gaps.filter((gap) => gap > 0).sort();
  const typical = (distinct[distinct.length >> 1] * sorted.length) / x.length;
  return { step: Math.max(typical / 4, span / (4 * COARSE_CELLS)), highest: 0.2 };
}

/**
 * Up to `count` frequencies in cycles per unit of x, strongest first, and none an alias of a lower one.
 * `sorted` is x in order, or a subsample of it.
 */
export function strongestFrequencies(x: Float64Array, y: Float64Array, count: number, sorted = x): number[] {
  const [min, max] = rangeOf(x);
  if (!(max > min)) return [];
  const { step, highest } = resolution(x, max - min, sorted);
  const scan = (cell: number, limit: number): Peak[] => peaksOf(x, y, min, max, cell, limit).slice(0, count);
  const inCycles = (peaks: Peak[]): number[] => peaks.map(({ frequency }) => frequency);
  if ((max - min) / step > 8 * COARSE_CELLS) {
    const peaks = scan((max - min) / (COARSE_CELLS - 2), 0.5);
    if (peaks[0]?.share > 0.3) return inCycles(peaks);
  }
  const usual = scan(Math.max(step, (max - min) / (MOST_CELLS - 2)), highest);
  const finest = Math.max(step / 16, (max - min) / (4 * COARSE_CELLS));
  const explained = usual[0]?.share ?? 0;
  if (highest === 0.5 || explained > 0.6 || finest > step / 2) return inCycles(usual);

  // Uneven rows have no Nyquist limit. Of m frequencies, the best explains about 2·ln(m)/n of pure noise.
  const chance = (2 * Math.log((max - min) / finest)) / x.length;
  const fast = scan(finest, highest).filter(({ share }) => share > Math.max(1.3 * explained, 1.3 * chance));
  return inCycles([...fast, ...usual].slice(0, count));
}

interface Peak {
  frequency: number;
  /** About how much of the variance of y a wave of this frequency explains. */
  share: number;
}

function peaksOf(x: Float64Array, y: Float64Array, min: number, max: number, cell: number, highest: number): Peak[] {
  const cells = Math.round((max - min) / cell) + 1;
  // Padding with zeros samples each peak at several frequencies.
  const size = 2 ** Math.ceil(Math.log2(cells * (cells > 8 * COARSE_CELLS ? 1 : cells > 2048 ? 2 : 4)));
  const real = new Float64Array(size);
  const imaginary = new Float64Array(size);
  let mean = 0;
  let squares = 0;
  for (let i = 0; i < y.length; i++) mean += y[i] / y.length;
  for (let i = 0; i < y.length; i++) {
    real[Math.round((x[i] - min) / cell)] += y[i] - mean;
    squares += (y[i] - mean) * (y[i] - mean);
  }
  transform(real, imaginary);

  const power = (k: number): number => real[k] * real[k] + imaginary[k] * imaginary[k];
  const last = Math.min(Math.floor(highest * size), size / 2);
  let strongest = 0;
  for (let k = 1; k <= last; k++) strongest = Math.max(strongest, power(k));
  const peaks: Peak[] = [];
  for (let k = 1; k <= last; k++) {
    if (power(k) < Math.min(strongest / 2, Math.max(strongest / 1e4, size > 4096 ? 6 * squares : 0))) continue;
    if (power(k) <= power(k - 1) || power(k) < power(k + 1)) continue;
    const [below, top, above] = [k - 1, k, k + 1].map((at) => Math.sqrt(power(at)));
    const vertex = k + (above - below) / (2 * (2 * top - below - above));
    peaks.push({
      frequency: Math.min(vertex, size / 2 - 0.25) / (size * cell),
      share: (2 * top * top) / (y.length * squares),
    });
  }
  return peaks.sort((a, b) => b.share - a.share);
}

/** The discrete Fourier transform in place, for a length that is a power of two. */
function transform(real: Float64Array, imaginary: Float64Array): void {
  const size = real.length;
  // The input is real, so only that half needs putting in bit-reversed order.
  for (let i = 1, j = 0; i < size; i++) {
    let bit = size >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) {
      const held = real[i];
      real[i] = real[j];
      real[j] = held;
    }
  }
  for (let half = 1; half < size; half *= 2) combine(real, imaginary, half);
}

function combine(real: Float64Array, imaginary: Float64Array, half: number): void {
  const turnCos = Math.cos(Math.PI / half);
  const turnSin = Math.sin(Math.PI / half);
  for (let start = 0; start < real.length; start += 2 * half) {
    let cos = 1;
    let sin = 0;
    for (let i = start; i < start + half; i++) {
      const re = cos * real[i + half] - sin * imaginary[i + half];
      const im = cos * imaginary[i + half] + sin * real[i + half];
      real[i + half] = real[i] - re;
      imaginary[i + half] = imaginary[i] - im;
      real[i] += re;
      imaginary[i] += im;
      const turned = cos * turnCos - sin * turnSin;
      sin = cos * turnSin + sin * turnCos;
      cos = turned;
    }
  }
}
