import type { Peak } from "../../models/model";

const PEAKS_EACH_WAY = 3;

/** The most prominent peaks and dips of points sorted by x. */
export function findPeaks(x: Float64Array, y: Float64Array): [peaks: Peak[], dips: Peak[]] {
  const median = y.toSorted()[y.length >> 1];
  const towards = (sign: number): Peak[] => {
    const heights = y.map((value) => sign * (value - median));
    return Array.from({ length: PEAKS_EACH_WAY }, () => takePeak(x, heights)).flat();
  };
  return [towards(1), towards(-1)];
}

/** Finds the most prominent peak and flattens it, so that the next call finds another. */
function takePeak(x: Float64Array, heights: Float64Array): Peak[] {
  const last = x.length - 1;
  const sums = new Float64Array(x.length + 1);
  for (let i = 0; i <= last; i++) sums[i + 1] = sums[i] + heights[i];

  // A run of w rows stands out from noise as its sum over √w.
  let best = { prominence: 0, start: 0, rows: 0 };
  for (let rows = 1; rows <= x.length / 2; rows = Math.ceil(rows * 1.5)) {
    const scale = 1 / Math.sqrt(rows);
    for (let start = 0; start + rows <= x.length; start++) {
      const prominence = (sums[start + rows] - sums[start]) * scale;
      if (prominence > best.prominence) best = { prominence, start, rows };
    }
  }
  if (best.rows === 0) return [];

  const reach = best.rows >> 3;
  const smoothed = (i: number): number => {
    const [from, to] = [Math.max(i - reach, 0), Math.min(i + reach, last) + 1];
    return (sums[to] - sums[from]) / (to - from);
  };
  let top = best.start;
  for (let i = top; i < best.start + best.rows; i++) if (smoothed(i) > smoothed(top)) top = i;
  const walk = (direction: number, share: number): number => {
    let i = top;
    while (x[i + direction] !== undefined && (smoothed(i) > share * smoothed(top) || x[i] === x[top])) i += direction;
    return i;
  };
  const width = x[walk(1, 0.5)] - x[walk(-1, 0.5)];
  heights.fill(0, walk(-1, 0.25), walk(1, 0.25) + 1);
  return [{ center: x[top], width }];
}
