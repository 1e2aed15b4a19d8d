// Scatter that grows with y, in a fit that took it to be constant.
import type { Estimation } from "../estimate";
import { robustScale } from "../median";
import { orderedRows, takeRows } from "../probes";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";

/** The scatter of the highest third of the rows must be this many times that of the lowest. */
const NOTICEABLE = 2.5;
/** No row of normal scatter is likely to be this many standard deviations out, even among millions. */
const FAR = 5.5;

export interface Growth {
  /** How many standard deviations from chance it is. */
  score: number;
  /** Whether it accounts for this row's residual. */
  explains(row: number): boolean;
  warning: Warning;
}

/** By ranks and medians, so that outliers do not pass for it. */
export function findGrowingScatter({ sample, solution }: Estimation, residuals: Residuals): Growth | undefined {
  const { fitted, scaled, weights } = residuals;
  const { spec, sides } = solution;
  if (weights || sides || sample.output.min < 0) return undefined;
  const rows = orderedRows(fitted).filter((row) => fitted[row] > 0);
  const third = Math.floor(rows.length / 3);
  if (third < 3) return undefined;
  const [low, high] = [rows.slice(0, third), rows.slice(-third)];
  const spread = (part: number[]): number => robustScale(takeRows(scaled, part), 0);
  const ratio = spread(high) / spread(low);
  if (!(ratio > NOTICEABLE)) return undefined;

  const growth = Math.log(ratio) / Math.log(fitted[high[third >> 1]] / fitted[low[third >> 1]]);
  const [scatter, power, how] =
    growth > 0.7 ? (["proportional", 1, "in proportion to y"] as const) : (["sqrt", 0.5, "as √y"] as const);
  const relative = (row: number): number => Math.abs(scaled[row]) / fitted[row] ** power;
  const usual = robustScale(Float64Array.from(rows, relative), 0);
  return {
    score: rankCorrelation(rows.map((row) => Math.abs(scaled[row]))) * Math.sqrt(rows.length - 1),
    explains: (row) => relative(row) < FAR * usual && fitted[row] > 0,
    warning: {
      code: "uneven-scatter",
      message: `The scatter grows with \`${sample.output.name}\`, so the high values rule the fit and the intervals are off. Weight for scatter that grows ${how}.`,
      remedy: { label: "Weight the fit", spec: { ...spec, scatter } },
    },
  };
}

/** Spearman's ρ between the values and their places. */
function rankCorrelation(values: number[]): number {
  const n = values.length;
  const places = values.map((_, place) => place).sort((a, b) => values[a] - values[b]);
  return 1 - (6 * places.reduce((sum, place, rank) => sum + (place - rank) ** 2, 0)) / (n * (n * n - 1));
}
