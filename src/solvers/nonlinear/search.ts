// Finds the optimum without starting values: many descents, each from the best of a batch of drawn candidates.
import { hasParameter, subtrees, termsOf, indicesIn } from "../../formula/structure";
import { isExact, isSignificant, leavesNoise } from "./assess";
import { Drawer } from "./draw";
import type { Leftover } from "./landscape";
import { descend, resume, type Run } from "./levenberg-marquardt";
import { strongestFrequencies } from "./periodogram";
import type { Problem, Trial } from "./problem";

const BATCH = 40;
const SCOUTING = { tolerance: 1e-2, maxIterations: 25, project: true };
const SETTLING = { tolerance: 1e-3, maxIterations: 150, project: true };

export interface Plan {
  /** Candidates to try first, with NaN for each value that is to be drawn or solved for. */
  guesses: number[][];
  /** A descent to improve on. */
  best?: Run;
  /** Multiplies the number of descents. At 0, only the guesses are tried, if any will do. */
  effort: number;
  /** The same task on every row, where frequencies are looked for. */
  whole: Problem;
}

/** The problem's rows are in order of x. Undefined if the formula was undefined at every candidate. */
export function search(problem: Problem, { guesses, best, effort, whole }: Plan): Run | undefined {
  const { model, n } = problem;
  const nonlinear = model.free.slice(model.linearCount);
  const blank = problem.task.limits.map(() => NaN);

  /** Descends from the best few candidates, and says whether that found a clearly better optimum. */
  function attempt(candidates: number[][], descents = 1): boolean {
    const trials = candidates.flatMap((values) => problem.project(values) ?? []).sort((a, b) => a.sse - b.sse);
    const before = best?.sse ?? Infinity;
    for (const { values } of trials.slice(0, descents)) {
      let run = descend(problem, values, SCOUTING);
      if (run?.stop === "limit" && effort > 0 && run.sse < 2 * before) run = resume(problem, run, SETTLING);
      // An equal optimum is the same curve, and a converged one is worth a little SSE.
      const margin = run?.stop !== "converged" && best?.stop === "converged" ? 1e-4 : 1e-3 / n;
      if (run && run.sse < (best?.sse ?? Infinity) * (1 - margin)) best = run;
    }
    return best !== undefined && best.sse < before * (1 - 0.1 / n);
  }

  const isComplete = (values: number[]): boolean => nonlinear.every((j) => !Number.isNaN(values[j]));
  attempt(guesses.filter(isComplete), effort > 0 ? 3 : 2);
  if (effort === 0 && best) return best;

  const drawer = new Drawer(problem);
  const { land } = drawer;
  const batch = (from: () => number[]): number[][] => Array.from({ length: BATCH }, () => drawer.complete(from()));
  const pick = <T>(choices: T[]): T => choices[Math.floor(land.between(0, choices.length))];
  const components = componentsOf(problem, nonlinear);
  const everything = leftoverOf(problem, whole);
  let remainder = best && leftoverOf(problem, whole, best);

  /** Candidates that keep most of the best optimum: this finds a second peak or wave, and steps over small ridges. */
  function variations({ values }: Run): number[][] {
    if (land.chance(model.isSmooth ? 0.15 : 0.4)) {
      const reach = land.logBetween(0.02, 1);
      const blend = (drawn: number[]): number[] =>
        values.map((value, j) => value + reach * land.between(0, 1) * (drawn[j] - value));
      return batch(() => blank)
        .map(blend)
        .slice(0, BATCH / 4);
    }
    const loose = [...pick(components), ...(land.chance(0.4) ? pick(components) : [])];
    const kept = values.map((value, j) => (loose.includes(j) ? NaN : value));
    return batch(() => kept).slice(0, land.chance(0.3) ? 3 : BATCH);
  }

  land.focusOn(everything);
  const partial = guesses.filter((values) => !isComplete(values));
  if (
    partial.length > 0 &&
    attempt(
      batch(() => pick(partial)),
      2,
    )
  )
    remainder = leftoverOf(problem, whole, best);
  if (effort === 0 && best) return best;

  const patience = (): number => {
    if (model.isLinear || (best && isExact(problem, best))) return 0;
    const isConvincing = best?.stop === "converged" && isSignificant(problem, best) && leavesNoise(problem, best);
    return Math.max(effort, 0.2) * (isConvincing ? 2 + 4 * nonlinear.length : 20 + 20 * Math.min(nonlinear.length, 8));
  };
  for (let round = 0, left = patience(); left > 0 && round < 600; round++, left--) {
    const isFresh = !best || nonlinear.length === 1 || round % 2 === 0;
    land.focusOn(remainder && !isFresh && land.chance(0.75) ? remainder : everything);
    // A small batch is less greedy, so it reaches other basins.
    if (attempt(isFresh ? batch(() => blank).slice(0, round % 6 === 4 ? 4 : BATCH) : variations(best!))) {
      remainder = leftoverOf(problem, whole, best);
      left = patience() + 1;
    }
  }
  return best;
}

/** Sets of parameters that are worth drawing again together: each alone, and those of each term of a sum. */
function componentsOf({ model }: Problem, nonlinear: number[]): number[][] {
  const terms = subtrees(model.expr).flatMap((node) => termsOf(node).filter(({ expr }) => hasParameter(expr)));
  const sets = terms.map(({ expr }) => indicesIn(expr, "parameter").filter((j) => nonlinear.includes(j)));
  const proper = sets.filter((set) => set.length > 0 && set.length < nonlinear.length);
  const distinct = [...new Map(proper.map((set) => [set.toSorted().join(), set])).values()];
  return [...nonlinear.map((j) => [j]), ...distinct.flatMap((set) => set.slice(1).flatMap(() => [set, set, set]))];
}

/** The residuals of a trial or, without one, y about its median. */
function leftoverOf(problem: Problem, whole: Problem, trial?: Trial): Leftover {
  const { x, y } = problem.rows;
  const median = y.toSorted()[y.length >> 1];
  const frequencies: number[][] = [];
  return {
    residuals: trial ? problem.residuals(trial.values) : y.map((value) => value - median),
    frequencies: (input) =>
      (frequencies[input] ??= strongestFrequencies(
        whole.rows.x[input],
        trial ? whole.residuals(trial.values) : whole.rows.y,
        8,
        x[input].toSorted(),
      )),
  };
}
