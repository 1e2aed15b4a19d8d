// M-estimation. Both tuning constants keep 95% of the efficiency of least squares on normal scatter.
import type { Residuals } from "./residuals";
import type { Sample, Solution } from "./solution";
import { listLines } from "../notation";

/** The weight ψ(u)/u of a residual that is u standard deviations from the curve. */
export type Influence = (u: number) => number;

const HUBER_CORNER = 1.345;
/** Beyond this many standard deviations, the bisquare gives a row no weight. */
const BISQUARE_REACH = 4.685;
/** Stands in for a weight of zero, which a solver could not divide by. */
const NO_WEIGHT = 1e-30;

export const huber: Influence = (u) => Math.max(NO_WEIGHT, Math.min(1, HUBER_CORNER / Math.abs(u)));

export const bisquare: Influence = (u) => {
  const inside = Math.max(0, 1 - (u / BISQUARE_REACH) * (u / BISQUARE_REACH));
  return Math.max(NO_WEIGHT, inside * inside);
};

export function robustWeights({ scaled, weights }: Residuals, scale: number, influence: Influence): Float64Array {
  const result = new Float64Array(scaled.length);
  for (let i = 0; i < result.length; i++) result[i] = influence(scaled[i] / scale) * (weights ? weights[i] : 1);
  return result;
}

/**
 * The s² for which s²·(JᵀWJ)⁻¹ is the covariance of a bisquare fit. It is Huber's estimate
 * K²·σ²·Σψ²/(n − p)/mean(ψ′)²·(JᵀJ)⁻¹, with JᵀWJ/mean(w) for JᵀJ so that ignored rows lend no precision.
 */
export function robustVariance(residuals: Float64Array, scale: number, parameterCount: number): number {
  const n = residuals.length;
  let psiSquares = 0;
  let slopes = 0;
  let slopeSquares = 0;
  let weights = 0;
  for (let i = 0; i < n; i++) {
    const u = residuals[i] / scale;
    if (Math.abs(u) >= BISQUARE_REACH) continue;
    const weight = bisquare(u);
    const t = (u / BISQUARE_REACH) * (u / BISQUARE_REACH);
    const slope = (1 - t) * (1 - 5 * t);
    psiSquares += u * weight * u * weight;
    slopes += slope;
    slopeSquares += slope * slope;
    weights += weight;
  }
  const meanSlope = slopes / n;
  const correction = 1 + (parameterCount / n) * (slopeSquares / n / meanSlope ** 2 - 1);
  return ((correction * scale) / meanSlope) ** 2 * (psiSquares / (n - parameterCount)) * (weights / n);
}

/** Says which rows the fit ignores. */
export function robustNote({ lines }: Sample, { solvedWith, weights }: Solution): string {
  const ignored = lines.filter((_, i) => solvedWith && solvedWith[i] <= NO_WEIGHT * (weights?.[i] ?? 1)).sort();
  const outcome = ignored.length > 0 ? `, and ${listLines([...new Set(ignored)])} not at all` : "";
  return `Fitted robustly: points far from the curve count for less${outcome}.`;
}
