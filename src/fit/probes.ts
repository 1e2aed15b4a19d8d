// A bounded number of rows that stand for them all, so that checks cost the same at any size.
import { indices } from "../numeric/matrix";
import type { Sample } from "./solution";

const PROBES = 200;
const SURVEYED_ROWS = 4096;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One row from each of `count` equal runs, at a varying place so that no period in the data is aliased. */
export function spreadRows(rowCount: number, count = SURVEYED_ROWS): number[] {
  if (rowCount <= count) return indices(rowCount);
  const rows: number[] = [];
  for (let run = 0, start = 0; run < count; run++) {
    const end = Math.floor(((run + 1) * rowCount) / count);
    const turns = run * GOLDEN_RATIO;
    rows.push(start + Math.floor((turns - Math.floor(turns)) * (end - start)));
    start = end;
  }
  return rows;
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
