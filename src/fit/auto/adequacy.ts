// Whether even the best model is a poor one. Wide scatter alone is no sign of that, and nor is a faint pattern.
import { tQuantile } from "../../numeric/distributions";
import { findOutliers } from "../diagnostics/outliers";
import { findStructure } from "../diagnostics/structure";
import { withErrors } from "../estimate";
import { residualsOf } from "../residuals";
import type { Warning } from "../result";
import type { Sample, Solution } from "../solution";
import type { Trial } from "./trial";

/** A curve that leaves less than this share of the variance is of use, whatever pattern is in the rest. */
const UNEXPLAINED = 0.05;
const FALSE_ALARMS = 1e-3;
/** In units of the scatter there. */
const PLAIN_MISS = 2;
const RUN = 6;
/** In score. */
const FAR_AHEAD = 30;
const STRETCH_ROWS = 12;
const MOST_STRETCHES = 20;

/** The rows are in order of x. */
export function findMisfit(rows: Sample, solution: Solution): Warning[] {
  const residuals = residualsOf(rows, solution);
  if (!(residuals.errorSquares > UNEXPLAINED * residuals.totalSquares)) return [];
  const estimation = withErrors(rows, solution);
  // Outliers have their own warning, and the pattern that they cause is no fault of the model.
  const outliers = findOutliers(estimation, residuals);
  if (outliers.share > 0.75 && !hasRun(outliers.rows)) return [];
  if (!findStructure(estimation, residuals) && !missesAStretch(rows, residuals.scaled)) return [];
  const message =
    `No model fits these data well. This is the best of those tried, but it misses \`${rows.output.name}\` ` +
    "by more than the scatter explains. Type a formula of your own, or fit a part of the range.";
  return [{ code: "no-good-fit", message }];
}

/** Neighbouring outliers are a feature that the curve lacks. */
function hasRun(rows: number[]): boolean {
  return rows.toSorted((a, b) => a - b).some((row, i, sorted) => sorted[i + RUN - 1] === row + RUN - 1);
}

/** A model that cannot be picked may still show how much the winner misses. */
export function findBetter([winner, ...others]: Trial[]): Warning[] {
  const best = others.reduce((a, b) => (b.score < a.score ? b : a), winner);
  const { model, spec, sse } = best.solution;
  if (best.score > winner.score - FAR_AHEAD || sse > winner.solution.sse / 10) return [];
  const message = `No sound model fits these data well. "${model.title}" comes far closer, but was set aside. ${best.setAside}`;
  return [{ code: "no-good-fit", message, remedy: { label: "Use it anyway", spec } }];
}

/** A t test of each run of rows against its own scatter, so that a noisy part hides no miss in a quiet one. */
function missesAStretch({ x: [x], y }: Sample, residuals: Float64Array): boolean {
  const least = Math.max(STRETCH_ROWS, Math.floor(x.length / MOST_STRETCHES));
  const count = x.length / least;
  for (let start = 0, end = least; end <= x.length; start = end, end += least) {
    // Replicates are in order of y, so a cut among them would make a pattern.
    while (x[end] === x[end - 1]) end++;
    const stretch = residuals.subarray(start, end);
    const size = stretch.length;
    const mean = stretch.reduce((sum, value) => sum + value, 0) / size;
    const scatter = Math.sqrt(stretch.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (size - 1));
    const chance = tQuantile(1 - FALSE_ALARMS / (2 * count), size - 1) / Math.sqrt(size);
    // Rows that mostly have one value, such as counts of 0, have no scatter to measure a miss by.
    const hasScatter = new Set(y.subarray(start, end)).size > 2;
    if (hasScatter && Math.abs(mean) > Math.max(chance, PLAIN_MISS) * scatter) return true;
  }
  return false;
}
