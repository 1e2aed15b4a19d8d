// A bounded number of rows that stand for them all, so that checks cost the same at any size.
import { compile } from "../formula/compile";
import { indices } from "../numeric/matrix";
import type { Estimation } from "./estimate";
import type { Residuals } from "./residuals";
import { isLinear } from "./spec";

const PROBES = 200;
const STRETCHES = 64;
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

/** The inputs of rows spaced evenly by rank along the first input, of those at an extreme, and of the sensitive. */
export function probesOf(estimation: Estimation, residuals: Residuals): number[][] {
  const { x, y, inputs, output } = estimation.sample;
  const ordered = orderedRows(x[0]);
  const rows = new Set(spreadRows(ordered.length, PROBES).map((rank) => ordered[rank]));
  const columns = [...x, y];
  [...inputs, output].forEach(({ min, max }, k) => rows.add(columns[k].indexOf(min)).add(columns[k].indexOf(max)));
  if (y.length > PROBES && !isLinear(estimation.solution.spec)) {
    for (const row of sensitiveRows(estimation, residuals)) rows.add(row);
  }
  return [...rows]
    .filter((row) => row >= 0)
    .map((row) => x.map((column) => column[row]))
    .sort((a, b) => a[0] - b[0]);
}

/** In each stretch of x, the rows that rise and fall most when the parameters are nudged. No narrow peak slips by. */
function sensitiveRows({ sample, solution, scale = 0 }: Estimation, { fitted, totalSquares }: Residuals): number[] {
  const { curve, curveRoot = [] } = solution;
  const nudge = Math.max(scale / 10, 1e-6 * Math.sqrt(totalSquares / fitted.length));
  const values = curve.values.map(
    (value, j) => value + nudge * (curveRoot[j] ?? []).reduce((sum, entry, k) => sum + entry * (k % 2 ? -1 : 1), 0),
  );
  const change = compile(curve.expr)(sample.x, values);
  const [[x], [{ min, max }]] = [sample.x, sample.inputs];
  const [rising, falling] = [new Int32Array(STRETCHES).fill(-1), new Int32Array(STRETCHES).fill(-1)];
  for (let row = 0; row < x.length; row++) {
    change[row] -= fitted[row];
    const k = Math.min(STRETCHES - 1, Math.floor((STRETCHES * (x[row] - min)) / (max - min || 1)));
    if (rising[k] < 0 || change[row] > change[rising[k]]) rising[k] = row;
    if (falling[k] < 0 || change[row] < change[falling[k]]) falling[k] = row;
  }
  return [...rising, ...falling];
}
