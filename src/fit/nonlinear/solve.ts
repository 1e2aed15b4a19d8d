// Chooses between the user's start and the search, and between x as it is and x counted from its first value.
import { isDetermined, isExact } from "../../solvers/nonlinear/assess";
import { roundingOf, type Run } from "../../solvers/nonlinear/levenberg-marquardt";
import { solveLinear } from "../../solvers/nonlinear/linear";
import {
  completeStart,
  findOptimum,
  finish,
  followStart,
  narrowed,
  type Effort,
} from "../../solvers/nonlinear/optimise";
import type { Problem } from "../../solvers/nonlinear/problem";
import { tidy } from "../../solvers/nonlinear/tidy";
import type { Frame } from "./frames";

export interface Request {
  /** The formula in each frame worth trying, the preferred one first. Later ones are made only if needed. */
  frames: (() => Frame | undefined)[];
  /** NaN where none is given. */
  start: number[];
  /** The start is an earlier optimum, so there is no search. */
  isSettled: boolean;
  guesses: number[][];
  effort: Effort;
}

export interface Outcome extends Frame {
  run: Run;
  /** No other optimum can be much better. */
  isClean?: boolean;
  /** It is the start's optimum, and the search found a better one. */
  isLocal?: boolean;
}

/** Whether doubles hold the curve to many more digits than the data have. */
function isPrecise({ problem, run }: Outcome): boolean {
  const squares = roundingOf(problem, run) ** 2;
  return squares <= 1e-12 * run.sse || squares <= 1e-22 * problem.total;
}

const isFlawed = (outcome: Outcome): boolean => outcome.run.stop !== "converged" || !isPrecise(outcome);

function isBetter(challenger: Outcome, holder: Outcome): boolean {
  if (isFlawed(holder) && !isFlawed(challenger)) return challenger.run.sse < holder.run.sse * (1 + 1e-4);
  return challenger.run.sse < holder.run.sse * (1 - 1e-6) && !isExact(holder.problem, holder.run);
}

/** The best outcome among the frames, stopping at the first that leaves no doubt. */
function inBestFrame({ frames }: Request, solveIn: (problem: Problem) => Partial<Outcome>): Outcome | undefined {
  let best: Outcome | undefined;
  for (const make of frames) {
    if (best?.isClean && !isFlawed(best)) break;
    const frame = make();
    const { run, isClean } = frame ? solveIn(frame.problem) : {};
    const outcome = frame && run && { ...frame, run, isClean };
    if (outcome && (!best || isBetter(outcome, best))) best = outcome;
  }
  return best;
}

const searchFor = (request: Request): Outcome | undefined =>
  inBestFrame(request, (problem) => findOptimum(problem, request.guesses, request.effort));

/** The outcome with other values for the same curve. */
export function restate(outcome: Outcome, values: number[]): Outcome {
  const { problem, run } = outcome;
  const point = problem.model.free.some((j) => values[j] !== run.values[j]) ? problem.linearise(values) : undefined;
  if (!point) return outcome;
  const history = run.history.with(-1, { values, sse: point.sse, rowCount: problem.n });
  return { ...outcome, run: { ...run, ...point, history } };
}

/** The outcome at the optimum next to other values, if that is as good. */
export function moveTo(outcome: Outcome, values: number[]): Outcome {
  const { problem } = outcome;
  const run = finish(problem, { ...outcome.run, values }, "full");
  const isAsGood = run && (run.sse <= outcome.run.sse * (1 + 1e-9) || isExact(problem, run));
  return isAsGood ? restate(outcome, run.values) : outcome;
}

/** A long step can take a width through zero, to the mirror image of the optimum that was meant. */
function withSignsOf(start: number[], outcome: Outcome): Outcome {
  const { problem, run } = outcome;
  const flips = (values: number[]): number => problem.model.nonlinear.filter((j) => start[j] * values[j] < 0).length;
  if (flips(run.values) === 0) return outcome;
  const tidied = tidy(narrowed(problem), run.values);
  return flips(tidied) < flips(run.values) ? moveTo(outcome, tidied) : outcome;
}

/** Undefined if no values were found at which the formula is defined on every row. */
export function solve(request: Request): Outcome | undefined {
  const { frames, start, effort } = request;
  const { free, isLinear } = frames[0]()!.problem.model;
  if (isLinear) return inBestFrame(request, solveLinear);
  if (free.every((j) => Number.isNaN(start[j]))) return searchFor(request);

  const reached = inBestFrame(request, (problem) => {
    if (request.isSettled) return { run: finish(problem, start, effort), isClean: frames.length === 1 };
    const complete = completeStart(problem, start);
    return complete ? followStart(problem, complete, effort) : {};
  });
  const followed = reached && !request.isSettled ? withSignsOf(start, reached) : reached;
  if (followed && (followed.isClean || request.isSettled)) return followed;

  const found = searchFor(request);
  if (!found || (followed && !isBetter(found, followed))) return followed;
  // A start may pick out one of several real features, which the formula cannot all describe.
  const { total } = found.problem;
  const isFeature = followed?.run.stop === "converged" && total - followed.run.sse > (total - found.run.sse) / 15;
  const isRival = isFeature && !found.isClean && found.run.sse > followed.run.sse / 20 && isDetermined(followed.run);
  if (isRival) return { ...followed, isLocal: true };
  const note = "The starting values did not lead to a sound optimum, so the search took over.";
  return { ...found, notes: [...found.notes, note] };
}
