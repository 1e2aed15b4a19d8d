// Rosner's generalised ESD test on deleted residuals: one outlier cannot hide another, nor pull the curve to itself.
import { tQuantile } from "../../numeric/distributions";
import { dot, transpose } from "../../numeric/matrix";
import type { Estimation } from "../estimate";
import { robustScale } from "../median";
import { spreadRows, takeRows } from "../probes";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";
import { jacobianOf, propagate } from "../sensitivity";
import { listLines } from "../../notation";

/** The chance that normal scatter has any row flagged at the first deletion. */
const FALSE_ALARMS = 0.001;
/** With this many rows for each parameter, no row has enough leverage to matter. */
const ROWS_WITHOUT_LEVERAGE = 200;

interface Outliers {
  rows: number[];
  /** The share of the SSE that would go with them. */
  share: number;
}

export function outlierWarning({ sample, solution }: Estimation, rows: number[]): Warning {
  const lines = [...new Set(Uint32Array.from(rows, (row) => sample.lines[row]).sort())];
  const subject = rows.length > 1 ? `${rows.length} points lie` : "One point lies";
  return {
    code: "outliers",
    message: `${subject} much farther from the curve than the rest (${listLines(lines)}). Nothing was dropped: check the data, exclude what is wrong, or fit robustly.`,
    lines,
    count: rows.length,
    remedy: { label: "Fit robustly", spec: { ...solution.spec, robust: true } },
  };
}

/** Deletes the suspects one by one, worst first. The outliers are all up to the last that fails Student's test. */
export function findOutliers(estimation: Estimation, residuals: Residuals): Outliers {
  const { scaled } = residuals;
  const n = scaled.length;
  const freedom = Math.floor(n - estimation.solution.rank);
  const suspects = suspectRows(scaled, estimation.solution.rank).slice(0, freedom < 3 ? 0 : Math.ceil(freedom / 5));
  if (suspects.length === 0 || estimation.solution.spec.robust) return { rows: [], share: 0 };

  const savings = deletionSavings(scaled, suspects, leverageVectors(estimation, residuals, suspects));
  const limit = (deleted: number): number => -tQuantile(FALSE_ALARMS / (2 * n), freedom - deleted);
  const lowestLimit = limit(1);
  const floor = n * residuals.rounding ** 2;
  let rest = residuals.errorSquares;
  const scores = savings.map((saving, k) => {
    rest -= saving;
    return saving <= floor ? 0 : Math.sqrt((saving * (freedom - k - 1)) / Math.max(rest, floor));
  });
  const last = scores.findLastIndex((score, k) => score > lowestLimit && score > limit(k + 1));
  const saved = savings.slice(0, last + 1).reduce((sum, saving) => sum + saving, 0);
  return { rows: suspects.slice(0, last + 1), share: saved / residuals.errorSquares };
}

/** The rows that stand out at all, farthest first. The largest of n normal values is near √(2·ln n). */
function suspectRows(scaled: Float64Array, rank: number): number[] {
  const n = scaled.length;
  const cut = 0.8 * Math.sqrt(2 * Math.log(n)) * robustScale(takeRows(scaled, spreadRows(n)), rank);
  const rows: number[] = [];
  for (let i = 0; i < n; i++) if (Math.abs(scaled[i]) > cut) rows.push(i);
  return rows.sort((a, b) => Math.abs(scaled[b]) - Math.abs(scaled[a]));
}

/** Those rows of Q = √W·J·L, whose columns are orthonormal. A row's squared length is its leverage. */
function leverageVectors({ sample, solution }: Estimation, { weights }: Residuals, rows: number[]): number[][] {
  const { curveRoot, rank } = solution;
  if (!curveRoot || sample.y.length > ROWS_WITHOUT_LEVERAGE * rank) return [];
  const x = sample.x.map((column) => takeRows(column, rows));
  const jacobian = jacobianOf(solution, x, weights && takeRows(weights, rows));
  return transpose(jacobian.map((column) => [...column])).map((row) => propagate(curveRoot, row));
}

/** How much the SSE of the linearised model falls as each row in turn is deleted: r²/(1 − h), with both updated. */
function deletionSavings(scaled: Float64Array, rows: number[], vectors: number[][]): number[] {
  if (vectors.length === 0) return rows.map((row) => scaled[row] ** 2);
  // (QᵀQ)⁻¹ over the rows that remain, kept by Sherman–Morrison, and how far the solution has moved.
  const inverse = vectors[0].map((_, j, all) => all.map((_, k) => Number(j === k)));
  const moved = vectors[0].map(() => 0);
  return vectors.map((q, i) => {
    const pull = inverse.map((row) => dot(row, q));
    const freeShare = 1 - dot(pull, q);
    if (!(freeShare > 1e-6)) return 0;
    const error = scaled[rows[i]] + dot(moved, q);
    pull.forEach((entry, j) => {
      moved[j] += (entry * error) / freeShare;
      pull.forEach((other, k) => (inverse[j][k] += (entry * other) / freeShare));
    });
    return (error * error) / freeShare;
  });
}
