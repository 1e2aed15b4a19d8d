import type { Estimation } from "../estimate";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";
import { findLooseParameters } from "./determination";
import { findOutliers } from "./outliers";
import { findStructure } from "./structure";

/** Residuals this far below the spread of y are the rounding of a table printed to six digits. */
const PRINTED_PRECISION = 1e-5;

/** What the residuals and the errors say against the fit. */
export function diagnose(estimation: Estimation, residuals: Residuals): Warning[] {
  const { errorSquares, totalSquares, rounding, scaled } = residuals;
  const isExact = errorSquares <= Math.max(PRINTED_PRECISION ** 2 * totalSquares, scaled.length * rounding ** 2);
  const loose = findLooseParameters(estimation, residuals);
  if (isExact) return loose;
  const outliers = findOutliers(estimation, residuals);
  return [...loose, ...outliers, ...findStructure(estimation, residuals)];
}
