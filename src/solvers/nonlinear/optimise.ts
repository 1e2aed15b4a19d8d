// From a start or from none, to the optimum on every row. Few rows do the travelling, and all of them the last steps.
import { indices } from "../../numeric/matrix";
import { isDetermined, isFirm, isSignificant, leavesNoise } from "./assess";
import { settleJumps } from "./jumps";
import { descend, resume, type Run } from "./levenberg-marquardt";
import { Problem } from "./problem";
import { search } from "./search";
import { averageRows, chooseRows, sortRows, takeRows } from "./subsample";
import { tidy } from "./tidy";

/** Rows that a search works on. It takes more only while these leave it in doubt. */
const SEARCH_ROWS = 400;
const GROWTH = 10;
const CARRYING_ON = { tolerance: 0.1, maxIterations: 30, project: true };

export type Effort = "quick" | "full";

/** The same task on about `size` rows, in order of x. */
export const narrowed = ({ task, rows }: Problem, size = SEARCH_ROWS): Problem =>
  new Problem(task, takeRows(rows, chooseRows(rows, size)));

/** Likewise, without a look at every row. Irregular strides alias no frequency. */
function thinned(whole: Problem, size: number): Problem {
  if (whole.n <= size) return whole;
  const chosen = indices(size).map((i) => Math.floor(((i + ((i * i * 0.618034) % 1)) * whole.n) / size));
  return new Problem(whole.task, takeRows(whole.rows, sortRows(whole.rows, chosen)));
}

/** Small problems get every digit. Among many rows, each costs a pass and is far below the standard error. */
function toleranceFor(n: number, effort: Effort): number {
  return effort === "quick" ? 1e-2 : n <= 2000 ? 2e-11 : Math.min(1e-12 * n * n, 1e-3);
}

/** Plain steps cost one pass each. Projection takes over if they are slow. */
function converge(problem: Problem, from: Run | number[], tolerance: number, effort: Effort): Run | undefined {
  const plain = { tolerance, maxIterations: effort === "quick" ? 8 : 20 };
  let run = Array.isArray(from) ? descend(problem, from, plain) : resume(problem, from, { ...plain, isNear: true });
  if (run?.stop !== "converged") {
    const maxIterations =
      effort === "quick" ? 20 : Math.ceil(Math.min(500, 30 + 5e8 / (problem.n * problem.model.free.length ** 2)));
    const projected = { tolerance, maxIterations, project: true };
    run = run
      ? (resume(problem, run, projected) ?? run)
      : descend(problem, Array.isArray(from) ? from : from.values, projected);
  }
  return run && problem.model.jumps.length > 0 ? settleJumps(problem, run, plain) : run;
}

/** The optimum on some of the rows, if it can be trusted to lie next to the optimum on all. */
function rehearse(few: Problem, from: Run | number[]): Run | undefined {
  const run = converge(few, from, 0.1, "quick");
  return run?.stop === "converged" && isFirm(few, run) ? run : undefined;
}

/** Converges on every row, after a rehearsal on a share of them if there are very many. */
export function finish(whole: Problem, from: Run | number[], effort: Effort): Run | undefined {
  const tolerance = toleranceFor(whole.n, effort);
  const rehearsal = whole.n > 100_000 ? rehearse(thinned(whole, Math.round(whole.n / 50)), from) : undefined;
  return (rehearsal && converge(whole, rehearsal, tolerance, effort)) ?? converge(whole, from, tolerance, effort);
}

/** The start with its missing values filled in, if the formula can be defined there. */
export function completeStart(whole: Problem, start: number[]): number[] | undefined {
  const { free, linearCount } = whole.model;
  const missing = free.findLastIndex((j) => Number.isNaN(start[j]));
  if (missing < 0) return start;
  const few = narrowed(whole);
  return (missing < linearCount ? few.project(start) : search(few, { guesses: [start], effort: 0, whole }))?.values;
}

/** The optimum that a start leads to, and whether it is so plainly good that no search need confirm it. */
export function followStart(whole: Problem, start: number[], effort: Effort): { run?: Run; isClean: boolean } {
  const few = thinned(whole, SEARCH_ROWS);
  const isGood = (problem: Problem, run?: Run): run is Run => {
    if (run?.stop !== "converged" || !isDetermined(run)) return false;
    // A wave of the wrong frequency leaves residuals that look like noise.
    if (problem.model.hasWave) return run.sse < problem.total / 2 && leavesNoise(few, run);
    return isSignificant(problem, run) && leavesNoise(few, run);
  };
  if (whole.n > 4 * SEARCH_ROWS) {
    const rehearsal = rehearse(few, start);
    const run = isGood(few, rehearsal) ? finish(whole, rehearsal, effort) : undefined;
    if (run?.stop === "converged" && run.sse / whole.n < (2 * rehearsal!.sse) / few.n) return { run, isClean: true };
  }
  const run = finish(whole, start, effort);
  // A start that was already at the optimum, as in reweighting, was chosen with care.
  const wasThere = run?.stop === "converged" && run.history[0].sse < 1.2 * run.sse && run.sse < whole.total / 2;
  return { run, isClean: wasThere || isGood(whole, run) };
}

/** A faint feature is lost in a subsample's noise, but shows in local means of all the rows. */
function searchAverages(whole: Problem, run: Run): Run {
  const means = new Problem(whole.task, averageRows(whole.rows, Math.min(SEARCH_ROWS, Math.round(whole.n / 4))));
  const before = means.n > 4 * whole.model.free.length ? resume(means, run, CARRYING_ON) : undefined;
  const after = before && search(means, { guesses: [], best: before, effort: 0.4, whole: means });
  if (!after || after === before) return run;
  const sseOf = ({ values }: Run): number => whole.project(values)?.sse ?? Infinity;
  return sseOf(after) < sseOf(run) ? after : run;
}

/** The best optimum that the search finds, on every row. `isClean` says that it leaves only noise. */
export function findOptimum(whole: Problem, guesses: number[][], effort: Effort): { run?: Run; isClean: boolean } {
  const first = narrowed(whole, Math.max(SEARCH_ROWS, 25 * whole.model.free.length));
  const firstEffort = effort === "full" ? 1 : guesses.length > 0 ? 0 : 0.2;
  let run = search(first, { guesses, effort: firstEffort, whole });
  if (effort === "quick") return { run: run && finish(whole, run, effort), isClean: false };

  let problem = first;
  const isClean = (): boolean => run !== undefined && isSignificant(problem, run) && leavesNoise(problem, run);
  const searchAmong = (size: number): void => {
    problem = narrowed(whole, size);
    run = run && resume(problem, run, CARRYING_ON);
    if (!isClean()) run = search(problem, { guesses, best: run, effort: 0.2, whole });
  };
  function finished(): Run | undefined {
    run &&= { ...run, values: tidy(problem, run.values) };
    return run && finish(whole, run, effort);
  }

  if (run && first.n < whole.n) {
    searchAmong(GROWTH * SEARCH_ROWS);
    if (run && whole.rows.x.length === 1 && !whole.model.hasWave) run = searchAverages(whole, run);
    else if (run && problem.n < whole.n && !isSignificant(problem, run)) searchAmong(GROWTH ** 2 * SEARCH_ROWS);
  }
  let optimum = finished();
  // A row outside the subsample may lie outside the formula's domain.
  if (run && !optimum) {
    searchAmong(whole.n);
    optimum = finished();
  }
  // The last steps may have taken a width through zero.
  if (whole.model.nonlinear.some((j) => optimum && optimum.values[j] < 0 && run!.values[j] > 0)) {
    run = optimum;
    optimum = finished() ?? optimum;
  }
  return { run: optimum, isClean: isClean() };
}
