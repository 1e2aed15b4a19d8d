// Intervals, correlations, and what the bands are drawn from.
import { tQuantile } from "../numeric/distributions";
import { toParameter, type Estimation } from "./estimate";
import { orderedRows } from "./probes";
import type { Fit, Noise, Parameter } from "./result";
import { scatterPower } from "./reweight";
import type { Estimate, Sample } from "./solution";

/** The 97.5% point of the normal distribution, for errors that are known and not estimated. */
const NORMAL_COVERAGE = 1.959963984540054;
const SIGMA_KNOTS = 32;

type Uncertainty = Pick<Fit, "parameters" | "derived" | "correlations" | "covarianceRoot" | "noise">;

export function uncertaintyOf(estimation: Estimation): Uncertainty {
  const { solution, scale } = estimation;
  const noise = noiseOf(estimation);
  const report = (estimate: Estimate): Parameter => withInterval(toParameter(estimate, scale), estimate, noise);
  const covarianceRoot = noise && solution.curveRoot?.map((row) => row.map((entry) => entry * noise.scale));
  return {
    parameters: solution.estimates.map(report),
    derived: solution.derived.filter(({ value }) => Number.isFinite(value)).map(report),
    correlations: correlationsOf(solution.estimates),
    covarianceRoot: covarianceRoot?.flat().every(Number.isFinite) ? covarianceRoot : undefined,
    noise,
  };
}

function noiseOf({ sample, solution: { spec }, scale, degreesOfFreedom }: Estimation): Noise | undefined {
  if (scale === undefined) return undefined;
  return {
    scale,
    power: sample.weights ? 0 : scatterPower(spec),
    sigmas: sigmaKnots(sample),
    coverageFactor: spec.absoluteSigma ? NORMAL_COVERAGE : tQuantile(0.975, degreesOfFreedom),
  };
}

/** The root mean square σ of each run of neighbouring rows. */
function sigmaKnots({ x: [x], weights }: Sample): Noise["sigmas"] {
  if (!weights) return undefined;
  const rows = orderedRows(x);
  const knots: [number, number][] = [];
  for (let start = 0, end; start < rows.length; start = end) {
    end = Math.min(rows.length, start + Math.ceil(rows.length / SIGMA_KNOTS));
    while (end < rows.length && x[rows[end]] === x[rows[end - 1]]) end++;
    const run = rows.slice(start, end);
    const mean = (of: (row: number) => number): number => run.reduce((sum, row) => sum + of(row), 0) / run.length;
    knots.push([mean((row) => x[row]), Math.sqrt(mean((row) => 1 / weights[row]))]);
  }
  return knots;
}

function withInterval(parameter: Parameter, { isScale }: Estimate, noise: Noise | undefined): Parameter {
  const { value, standardError } = parameter;
  if (standardError === undefined || !noise) return parameter;
  const reach = noise.coverageFactor * standardError;
  // The error of ln θ is that of θ over θ.
  const factor = Math.exp(reach / value);
  const interval: [number, number] =
    isScale && value > 0 ? [value / factor, value * factor] : [value - reach, value + reach];
  return interval.every(Number.isFinite) ? { ...parameter, interval } : parameter;
}

/** The cosines between the rows of L. A parameter with no error is uncorrelated with the others. */
function correlationsOf(estimates: Estimate[]): number[][] | undefined {
  const directions = estimates.map(({ root = [], fixed }) => {
    const length = Math.hypot(...root);
    return !fixed && length > 0 && length < Infinity ? root.map((entry) => entry / length) : undefined;
  });
  if (!directions.some(Boolean)) return undefined;
  const cosine = (a?: number[], b?: number[]): number =>
    a && b ? a.reduce((sum, entry, k) => sum + entry * (b[k] ?? 0), 0) : 0;
  return directions.map((a, i) => directions.map((b, j) => (i === j ? 1 : Math.max(-1, Math.min(1, cosine(a, b))))));
}
