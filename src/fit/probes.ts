// A bounded number of rows that stand for them all, so that checks cost the same at any size.
import type { Sample } from "./solution";

const PROBES = 200;
const SURVEYED_ROWS = 4096;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One row from each of `count` equal runs, at a varying place so that no period in the data is aliased. */
export function spreadRows(rowCount: number, count = SURVEYED_ROWS): number[] {
  if (rowCount <= count) return Array.from({ length: rowCount }, (_, row) => row);
  return Array.from({ length: count }, (_, run) => {
    const start = Math.floor((run * rowCount) / count);
    const end = Math.floor(((run + 1) * rowCount) / count);
    return start + Math.floor(((run * GOLDEN_RATIO) % 1) * (end - start));
  });
}

/** The spread rows, by rising key. */
export function orderedRows(keys: Float64Array): number[] {
  return spreadRows(keys.length).sort((a, b) => keys[a] - keys[b]);
}

export function takeRows(values: Float64Array, rows: number[]): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

/** The inputs of rows spaced evenly by rank along the first input, and of the rows where any column is extreme. */
export function probesOf({ x, y, inputs, output }: Sample): number[][] {
  const ordered = orderedRows(x[0]);
  const rows = new Set(spreadRows(ordered.length, PROBES).map((rank) => ordered[rank]));
  const columns = [...x, y];
  [...inputs, output].forEach(({ min, max }, k) => rows.add(columns[k].indexOf(min)).add(columns[k].indexOf(max)));
  return [...rows]
    .filter((row) => row >= 0)
    .map((row) => x.map((column) => column[row]))
    .sort((a, b) => a[0] - b[0]);
}
