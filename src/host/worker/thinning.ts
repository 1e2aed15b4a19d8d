import type { Extent, Interval, Points, Viewport } from "../../protocol";

/** Up to this many points are all drawn, whatever the viewport. */
const FEW = 4000;
/** Cells smaller than a drawn point, on a plot of the usual size. */
const COLUMNS = 400;
const ROWS = 240;

export function extentOf(arrays: Float64Array[]): Extent {
  let [min, max, minPositive] = [Infinity, -Infinity, Infinity];
  for (const values of arrays) {
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value < min && value > -Infinity) min = value;
      if (value > max && value < Infinity) max = value;
      if (value > 0 && value < minPositive) minPositive = value;
    }
  }
  if (min > max) return { min: 0, max: 0 };
  return minPositive < Infinity ? { min, max, minPositive } : { min, max };
}

/** The cell of a value, from 1 to `count`, or outside that. Cell 0 holds what a log axis shows beside it. */
function cellFinder(extent: Extent, range: Interval | undefined, isLog: boolean, count: number): (v: number) => number {
  const warp = isLog ? Math.log : (value: number): number => value;
  const [low, high] = (range ?? [isLog ? (extent.minPositive ?? 1) : extent.min, extent.max]).map(warp);
  const density = high > low ? (count - 1) / (high - low) : 0;
  return (value) => {
    if (isLog && value <= 0) return 0;
    const offset = (warp(value) - low) * density;
    return offset >= 0 ? 1 + Math.floor(offset) : -1;
  };
}

function pick({ x, y, lines, errors }: Points, rows: number[]): Points {
  const from = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[row]);
  return { x: from(x), y: from(y), lines: Uint32Array.from(rows, (row) => lines[row]), errors: errors && from(errors) };
}

/** Keeps one point in each occupied cell of the viewport, so that a lone outlier is never lost. */
export function thin(points: Points, extents: { x: Extent; y: Extent }, viewport: Viewport): Points {
  const { x, y } = points;
  if (x.length <= FEW) return pick(points, [...x.keys()]);
  const columnOf = cellFinder(extents.x, viewport.x, viewport.logX ?? false, COLUMNS);
  const rowOf = cellFinder(extents.y, viewport.y, viewport.logY ?? false, ROWS);
  const taken = new Uint8Array((COLUMNS + 1) * (ROWS + 1));
  const kept: number[] = [];
  for (let i = 0; i < x.length; i++) {
    const column = columnOf(x[i]);
    const row = rowOf(y[i]);
    if (column < 0 || column > COLUMNS || row < 0 || row > ROWS) continue;
    const cell = row * (COLUMNS + 1) + column;
    if (!taken[cell]) kept.push(i);
    taken[cell] = 1;
  }
  return pick(points, kept);
}
