import type { Estimation } from "../estimate";
import { spreadRows } from "../probes";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";
import { findLooseParameters } from "./determination";
import { findOutliers, outlierWarning } from "./outliers";
import { findGrowingScatter } from "./scatter";
import { findStructure, SIGNIFICANT } from "./structure";

/** Residuals this far below the spread of y are the rounding of a table printed to six digits. */
const PRINTED_PRECISION = 1e-5;
/** Less evidence of growing scatter will do when the alternative is to call some rows outliers. */
const LIKELY = 2;
/** Outliers that make this share of the SSE pull the curve, and any pattern may be their doing. */
const DOMINANT = 0.9;

/** What the errors and the residuals say against the fit. */
export function diagnose(estimation: Estimation, residuals: Residuals): Warning[] {
  const { errorSquares, totalSquares, rounding, scaled } = residuals;
  const isExact = errorSquares <= Math.max(PRINTED_PRECISION ** 2 * totalSquares, scaled.length * rounding ** 2);
  const found = isExact ? [] : diagnoseResiduals(estimation, residuals);
  const isRounded = found.length > 0 && isRounding(estimation.sample.y, residuals.fitted);
  return [...findLooseParameters(estimation, residuals), ...(isRounded ? [] : found)];
}

/** Whether y misses the curve by little more than saving it to a few digits did. Rounding has the variance step²/12. */
function isRounding(y: Float64Array, fitted: Float64Array): boolean {
  const spread = spreadRows(y.length).map((row) => y[row]);
  const digits = Math.max(...spread.map((value) => value.toExponential().replace(/e.*|\D/g, "").length));
  if (digits < 3 || digits > 8) return false;
  const stepOf = (value: number): number => 10 ** (Math.floor(Math.log10(Math.abs(value))) - digits + 1);
  const variance = spread.reduce((sum, value) => sum + stepOf(value) ** 2 / 12, 0) / spread.length;
  return y.reduce((sum, value, row) => sum + (value - fitted[row]) ** 2, 0) <= 2 * variance * y.length;
}

/** A wrong shape, growing scatter and outliers each look like the others, so the likelier cause is named. */
function diagnoseResiduals(estimation: Estimation, residuals: Residuals): Warning[] {
  const { rows, share } = findOutliers(estimation, residuals);
  if (share > DOMINANT) return [outlierWarning(estimation, rows)];
  let outliers = rows;
  const structure = findStructure(estimation, residuals);
  const warnings = structure ? [structure] : [];

  const growth = structure ? undefined : findGrowingScatter(estimation, residuals);
  if (growth && growth.score > (outliers.some(growth.explains) ? LIKELY : SIGNIFICANT)) {
    warnings.push(growth.warning);
    outliers = outliers.filter((row) => !growth.explains(row));
  }
  return outliers.length > 0 ? [outlierWarning(estimation, outliers), ...warnings] : warnings;
}
