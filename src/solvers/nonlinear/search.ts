// Finds the optimum without starting values: many descents, each from the best of a batch of drawn candidates.
import { isExact, isSignificant, leavesNoise } from "./assess";
import { descend, resume, type Run } from "./levenberg-marquardt";
import type { Problem, Trial } from "./problem";
import { Proposer } from "./proposals";

const SCOUTING = { tolerance: 1e-2, maxIterations: 25, project: true };
const SETTLING = { tolerance: 1e-3, maxIterations: 150, project: true };
/** A few seconds' worth. It is counted and not timed, so that a fit does not depend on the machine. */
const MOST_WORK = 6e9;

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
  const share = Math.max(effort, 0.2);
  const workLimit = problem.work + share * MOST_WORK;
  const screen = (candidates: number[][], count = 1): Trial[] =>
    candidates
      .flatMap((values) => problem.project(values) ?? [])
      .sort((a, b) => a.sse - b.sse)
      .slice(0, count);

  /** Descends from each trial, and says whether that found a clearly better optimum. */
  function attempt(trials: Trial[]): boolean {
    const before = best?.sse ?? Infinity;
    for (const { values } of trials) {
      let run = descend(problem, values, SCOUTING);
      const deservesMore = effort > 0 && run?.stop === "limit" && run.sse < 2 * before && model.free.length < 20;
      if (deservesMore) run = resume(problem, run!, SETTLING);
      // An equal optimum is the same curve, and a converged one is worth a little SSE.
      const margin = run?.stop !== "converged" && best?.stop === "converged" ? 1e-4 : 1e-3 / n;
      if (run && run.sse < (best?.sse ?? Infinity) * (1 - margin)) best = run;
    }
    return best !== undefined && best.sse < before * (1 - 0.1 / n);
  }

  /** How many more descents may fail before the best is taken for the optimum. */
  function patience(): number {
    if (model.isLinear || (best && isExact(problem, best))) return 0;
    // Among few rows, a wrong curve's residuals can pass for noise.
    const isTestable = n >= 20 + 5 * model.free.length;
    const isConvincing =
      isTestable && best?.stop === "converged" && isSignificant(problem, best) && leavesNoise(problem, best);
    const dimensions = Math.min(model.nonlinear.length, 8);
    return share * (isConvincing ? 2 + 4 * dimensions : 20 + 20 * dimensions);
  }

  const isComplete = (values: number[]): boolean => model.nonlinear.every((j) => !Number.isNaN(values[j]));
  attempt(screen(guesses.filter(isComplete), effort > 0 ? 3 : 2));
  if (effort === 0 && best) return best;

  const proposer = new Proposer(problem, whole);
  const partial = guesses.filter((values) => !isComplete(values));
  if (partial.length > 0) attempt(screen(proposer.fresh(partial), 2));
  if (effort === 0 && best) return best;

  function propose(round: number): Trial[] {
    if (proposer.hasManyTerms && round % 4 === 0) {
      return (best && round % 12 < 8 ? [best] : screen(proposer.fresh())).map((trial) => proposer.sweep(trial));
    }
    const isFresh = model.nonlinear.length === 1 || (round % 2 === 0 && !proposer.hasManyTerms);
    return screen(best && !isFresh ? proposer.near(best) : proposer.fresh());
  }
  for (let round = 0, left = patience(); left > 0 && round < 600 && problem.work < workLimit; round++) {
    left = attempt(propose(round)) ? patience() : left - 1;
  }
  return best;
}
