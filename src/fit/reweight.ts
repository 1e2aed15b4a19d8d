// Scatter that grows with y, and robust fitting: both by solving again with weights taken from the last curve.
import { Refusal } from "../refusal";
import { robustScale } from "./median";
import { rebaseRemedies } from "./remedies";
import { residualsOf } from "./residuals";
import { bisquare, huber, robustNote, robustVariance, robustWeights, type Influence } from "./robust";
import type { Monitor, Route, Sample, Solution } from "./solution";
import { choosesModel, isLinear, type FitSpec } from "./spec";

/** Weights can swing back and forth for ever. After so many rounds they move ever less, and the robust scale stays. */
const FREE_ROUNDS = 15;

/** Weights have settled when a round moves the curve by less than `tolerance` of the scatter. */
interface Patience {
  tolerance: number;
  rounds: number;
}
const FULLY: Patience = { tolerance: 1e-7, rounds: 200 };
/** Enough to rank a model, or to start from. */
export const ROUGHLY: Patience = { tolerance: 1e-2, rounds: 30 };

/** The power of y that the standard deviation of y is proportional to. */
export function scatterPower({ scatter = "constant" }: FitSpec): number {
  return { constant: 0, sqrt: 0.5, proportional: 1 }[scatter];
}

/** The same route, honouring `spec.scatter` and `spec.robust`. */
export function reweighted(route: Route, patience = FULLY): Route {
  return (sample, spec, monitor) => {
    const power = scatterPower(spec);
    if (power === 0 && !spec.robust) return route(sample, spec, monitor);
    if (power > 0) checkScatter(sample);

    // Fits on the way to the settled weights are not what was asked for, so none is shown.
    const quiet = { progress: monitor?.progress };
    const weights = power > 0 ? scatterWeights(sample.y, sample.y, power) : sample.weights;
    let chosen = route({ ...sample, weights }, spec, quiet);
    let settled = settle(route, sample, chosen, patience, quiet);
    if (choosesModel(spec)) {
      // The first choice was made with the wrong weights.
      const again = { ...spec, scatter: chosen.spec.scatter, sigma: undefined };
      chosen = route({ ...sample, weights: settled.solvedWith }, again, quiet);
      settled = settle(route, sample, { ...chosen, weights: settled.weights }, patience, quiet);
    }
    const pinned = { ...chosen.spec, sigma: spec.sigma };
    const ofChoice = chosen.warnings.filter(({ code }) => code === "no-good-fit");
    return {
      ...settled,
      spec: pinned,
      warnings: [...rebaseRemedies(settled.warnings, settled.spec, pinned), ...ofChoice],
      loss: choosesModel(spec) ? chosen.loss : settled.loss,
      ranking: chosen.ranking,
      notes: [...chosen.notes, ...(spec.robust ? [robustNote(sample, settled)] : [])],
    };
  };
}

function checkScatter({ y, output, lines, weights }: Sample): void {
  if (weights) throw new Refusal("A sigma column already says how the scatter varies. Use it or a scatter, not both.");
  if (output.min < 0 && output.max > 0) {
    const line = lines[y.findIndex((value) => value < 0)];
    throw new Refusal(
      `Scatter can grow with \`${output.name}\` only if that keeps one sign, but line ${line} is negative. Use constant scatter.`,
      { line },
    );
  }
}

/** 1/|level|^(2·power). A curve that dips far below every y is held up, or one row would take all the weight. */
function scatterWeights(levels: Float64Array, y: Float64Array, power: number): Float64Array {
  let smallest = Infinity;
  for (let i = 0; i < y.length; i++) if (y[i] !== 0) smallest = Math.min(smallest, Math.abs(y[i]));
  const floor = smallest === Infinity ? 1 : levels === y ? smallest : smallest / 10;
  const weights = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) {
    const level = Math.max(Math.abs(levels[i]), floor);
    weights[i] = 1 / (power === 1 ? level * level : level);
  }
  return weights;
}

/** Keeps the model of `first`, and solves until the weights and the curve agree. */
function settle(route: Route, sample: Sample, first: Solution, patience: Patience, monitor: Monitor): Solution {
  const { spec } = first;
  const power = sample.weights ? 0 : scatterPower(spec);
  if (power > 0 && first.sides) {
    throw new Refusal(
      "A left side such as `log(y)` already sets how the scatter varies. Use constant scatter with it.",
    );
  }
  let solution = first;
  let solvedWith: Float64Array | undefined;
  let residuals = residualsOf(sample, first);
  let levels = residuals.fitted;
  let scale = 0;

  const converge = ({ tolerance, rounds }: Patience, influence?: Influence): boolean => {
    for (let round = 0; round < rounds; round++) {
      monitor.progress?.(round / (round + 5));
      if (power > 0) {
        const { fitted } = residuals;
        const pace = FREE_ROUNDS / (FREE_ROUNDS + round);
        levels = round < FREE_ROUNDS ? fitted : levels.map((level, i) => level + pace * (fitted[i] - level));
        residuals = residualsOf(sample, solution, scatterWeights(levels, sample.y, power));
      }
      const { scaled, weights, rounding, errorSquares } = residuals;
      if (!influence) scale = Math.sqrt(errorSquares / scaled.length);
      else if (round < FREE_ROUNDS || power > 0)
        scale = Math.max(robustScale(scaled, solution.rank), rounding, Number.MIN_VALUE);
      solvedWith = influence ? robustWeights(residuals, scale, influence) : weights;
      // These weights are of the left side already, so the route must not take them for sigmas of y.
      solution = route({ ...sample, weights: solvedWith }, { ...startingFrom(solution, spec), sigma: undefined });
      residuals = residualsOf(sample, solution, weights);
      if (rootMeanSquareChange(scaled, residuals.scaled) <= tolerance * scale + rounding) return true;
    }
    return false;
  };

  // Huber's loss has one minimum, which starts the bisquare near the right one of its many.
  if (spec.robust) converge(ROUGHLY, huber);
  const converged = converge(patience, spec.robust ? bisquare : undefined);

  const warnings = [...solution.warnings];
  if (!converged) {
    const message = `The weights were still changing after ${patience.rounds} rounds, so this may not be the best fit.`;
    warnings.push({ code: "not-converged", message });
  }
  const variance = spec.robust ? robustVariance(residuals.scaled, scale, solution.rank) : undefined;
  return { ...solution, weights: residuals.weights, solvedWith, variance, warnings };
}

/** The spec with the solution's values as starts, which spares a nonlinear route its search. */
export function startingFrom({ estimates }: Solution, spec: FitSpec): FitSpec {
  if (isLinear(spec)) return spec;
  const starts = estimates
    .filter(({ fixed, value }) => !fixed && Number.isFinite(value))
    .map(({ name, value }) => [name, { ...spec.parameters?.[name], start: value }]);
  return { ...spec, parameters: { ...spec.parameters, ...Object.fromEntries(starts) } };
}

function rootMeanSquareChange(before: Float64Array, after: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < before.length; i++) squares += (after[i] - before[i]) * (after[i] - before[i]);
  return Math.sqrt(squares / before.length);
}
