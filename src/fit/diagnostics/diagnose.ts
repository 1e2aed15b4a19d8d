import type { Estimation } from "../estimate";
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
  return [...findLooseParameters(estimation, residuals), ...(isExact ? [] : diagnoseResiduals(estimation, residuals))];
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
