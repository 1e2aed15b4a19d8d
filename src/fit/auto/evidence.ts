// How much the rows can tell, where that is less than their number suggests or more than a subsample shows.
import { indices } from "../../numeric/matrix";
import type { Residuals } from "../residuals";
import type { Sample } from "../solution";

const LEAST_SHARE = 0.2;
/** In standard deviations of a correlation that is due to chance. */
const SIGNIFICANT = 3;

/** Residuals that follow their neighbours with the correlation ρ are worth (1 − ρ)/(1 + ρ) as many independent ones. */
export function independentShare(x: Float64Array, { scaled }: Residuals): number {
  let products = 0;
  let squares = 0;
  for (let i = 0; i < x.length; i++) {
    squares += scaled[i] * scaled[i];
    // Replicates are in order of y, which would pass for correlation.
    if (x[i] > x[i - 1]) products += scaled[i] * scaled[i - 1];
  }
  const correlation = products / squares;
  if (!(correlation > SIGNIFICANT / Math.sqrt(x.length))) return 1;
  return Math.max((1 - correlation) / (1 + correlation), LEAST_SHARE);
}

/** The means of `count` runs of rows that are in order of x. They show a faint shape that single rows drown in noise. */
export function averaged(rows: Sample, count: number): Sample {
  const { x, y, weights, lines } = rows;
  const startOf = (run: number): number => Math.floor((run * y.length) / count);
  const sums = (of: (row: number) => number): Float64Array =>
    Float64Array.from(indices(count), (run) => {
      let sum = 0;
      for (let row = startOf(run); row < startOf(run + 1); row++) sum += (weights?.[row] ?? 1) * of(row);
      return sum;
    });
  const totals = sums(() => 1);
  const means = (column: Float64Array): Float64Array =>
    sums((row) => column[row]).map((sum, run) => (totals[run] > 0 ? sum / totals[run] : column[startOf(run)]));
  return {
    ...rows,
    x: [means(x[0])],
    y: means(y),
    weights: totals,
    lines: Uint32Array.from(totals, (_, run) => lines[startOf(run)]),
  };
}
