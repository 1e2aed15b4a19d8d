import { column, dot, type Matrix, norm, solveUpper, zeros } from "../../numeric/matrix";
import type { Basis } from "./basis";
import { rankOf } from "./factor";
import type { Part, Split } from "./folds";

/** Losses are J = SSE/(2n). */
export interface Score {
  /** Of the fit to every row. */
  training: number;
  /** Of each held-out row, under the fit that did not see it. */
  validation: number;
  standardError: number;
}

/** The SSE over the rows of a triangle, with a coefficient for each column but y. */
export function sseOf(upper: Matrix, coefficients: number[]): number {
  return norm(upper.map((row) => row[row.length - 1] - dot(row, coefficients))) ** 2;
}

export const lossOf = ({ upper, rowCount }: Part, coefficients: number[]): number =>
  sseOf(upper, coefficients) / (2 * rowCount);

/** Scores a series of candidates. `fitAll` gives the coefficients of each on some rows. */
export function validate(splits: Split[], whole: Part, fitAll: (part: Part) => number[][]): Score[] {
  const losses = splits.map(({ training, validation }) => fitAll(training).map((fit) => lossOf(validation, fit)));
  const counts = splits.map(({ validation }) => validation.rowCount);
  const held = counts.reduce((sum, count) => sum + count);
  return fitAll(whole).map((fit, candidate) => {
    const each = column(losses, candidate);
    const validation = dot(each, counts) / held;
    // A single split shows no spread of its own, so it is given that of a χ² variable.
    const standardError =
      each.length === 1
        ? validation * Math.sqrt(2 / held)
        : norm(each.map((loss) => loss - validation)) / Math.sqrt(each.length * (each.length - 1));
    return { training: lossOf(whole, fit), validation, standardError };
  });
}

/** The least-squares coefficients when only the first columns are used, for each of several counts. */
export function nestedFits(basis: Basis, triangle: Matrix, counts: number[]): number[][] {
  const { kept, upper } = rankOf(basis, triangle);
  const target = column(upper, kept.length);
  return counts.map((count) => {
    const coefficients = zeros(triangle.length - 1);
    const used = kept.filter((j) => j < count);
    solveUpper(upper, target.slice(0, used.length)).forEach((value, k) => (coefficients[used[k]] = value));
    return coefficients;
  });
}

export const bestScore = (scores: Score[]): number =>
  scores.reduce((best, { validation }, k) => (validation < scores[best].validation ? k : best), 0);

/** The first candidate within one standard error of the best. Differences at the level of rounding do not count. */
export function simplestGoodScore(scores: Score[], whole: Part): number {
  const { validation, standardError } = scores[bestScore(scores)];
  const rounding = (32 * Number.EPSILON) ** 2 * lossOf(whole, []);
  return Math.max(
    0,
    scores.findIndex((score) => score.validation <= validation + standardError + rounding),
  );
}
