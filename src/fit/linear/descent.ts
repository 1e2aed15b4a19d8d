// Gradient descent as the user asks for it: with their rate on the plain terms, or with a safe one on scaled terms.
import { wide } from "../../numeric/compensated";
import { Refusal } from "../../refusal";
import { descend, type Descent, largestCurvature } from "../../solvers/linear/descent";
import { expand } from "../../solvers/linear/expand";
import { solve } from "../../solvers/linear/least-squares";
import { solvePenalised } from "../../solvers/linear/penalised";
import { objectiveOf, type Penalty, type Problem, rawProblem, scaledProblem } from "../../solvers/linear/problem";
import type { LossHistory, Warning } from "../result";
import type { FitSpec } from "../spec";
import { plainFrames } from "./curve";
import { PENALTY_NOTE, pinnedPenalty } from "./penalty";
import { type Coefficients, fromPlain, hasConstant, plainPart, writeSeries } from "./plain";
import { omit, type Reduced, type Solved, type Task } from "./task";

/** A descent that ends further than this above the least loss is reported. */
const WELL_ABOVE = 0.1;

export function solveByDescent(spec: FitSpec, reduced: Reduced, task: Task): { solved: Solved; loss: LossHistory } {
  const penalty = pinnedPenalty(spec);
  const { problem, convert } = problemFor(spec, reduced, task);
  const curvature = largestCurvature(problem, penalty);
  // A quarter of the largest stable rate: no direction overshoots, and there are steps to watch.
  const rate = spec.rate ?? 0.5 / (curvature || 1);
  if (!(rate * curvature < 2)) refuseRate(rate, curvature);
  const descent = descend(problem, { rate, tolerance: spec.tolerance, penalty }, task.progress);
  if (descent.stop === "diverged") refuseRate(rate, curvature);

  const { history } = descent;
  const series = history.map(({ v }) => convert(problem.restore(v)));
  const last = history.at(-1)!;
  const least = leastObjective(penalty, reduced, task);
  const excess = objectiveOf(problem, last.v, penalty) - least;
  const isShort = excess > WELL_ABOVE * least + 1e-10 * varianceOf(problem, reduced) + 1e-24 * history[0].loss;
  // The errors of least squares are true only where the descent is within a standard error of it.
  const hasErrors = !penalty && reduced.factor.kept.length === last.v.length && excess <= least / problem.rowCount;
  const { solved, values } = writeSeries(reduced, task.sample, series, {
    dropsZeros: penalty?.kind === "lasso",
    hasErrors,
  });
  const notes = [...solved.notes];
  if (spec.rate === undefined) notes.push(`The descent ran on scaled terms, at the rate ${rate.toPrecision(3)}.`);
  if (penalty) notes.push(PENALTY_NOTE);
  return {
    solved: {
      ...solved,
      iterations: last.iteration,
      notes,
      warnings: isShort || descent.stop === "step limit" ? [shortfall(descent, least + excess, least, spec)] : [],
    },
    loss: {
      by: "iteration",
      steps: history.map(({ iteration, loss }, k) => ({ at: iteration, training: loss, values: values[k] })),
      chosen: history.length - 1,
    },
  };
}

function problemFor(
  spec: FitSpec,
  reduced: Reduced,
  task: Task,
): { problem: Problem; convert: (coefficients: number[]) => Coefficients } {
  if (spec.rate !== undefined || pinnedPenalty(spec) || !hasConstant(reduced)) {
    const problemOf = spec.rate === undefined ? scaledProblem : rawProblem;
    return { problem: problemOf(plainPart(reduced, task), hasConstant(reduced)), convert: fromPlain(reduced) };
  }
  // Scaling alone leaves the powers of a year nearly parallel, and a descent on them would never arrive.
  const { basis, factor } = reduced;
  const frames = plainFrames(task.sample);
  return {
    problem: scaledProblem({ upper: factor.triangle, rowCount: task.sample.y.length }, true),
    convert: (inBasis) => ({ plain: expand(basis, inBasis.map(wide), frames).values, inBasis }),
  };
}

function refuseRate(rate: number, curvature: number): never {
  if (!Number.isFinite(curvature))
    throw new Refusal("These terms are too large for any learning rate. Leave the rate empty.");
  const step = 10 ** (Math.floor(Math.log10(2 / curvature)) - 2);
  const stable = Number(((Math.ceil(2 / curvature / step) - 1) * step).toPrecision(3));
  throw new Refusal(
    `The descent diverges at the learning rate ${rate}. The largest stable rate for this data is ${stable}. ` +
      "Choose a smaller one, or leave the rate empty for a safe one.",
  );
}

function leastObjective(penalty: Penalty | undefined, reduced: Reduced, task: Task): number {
  if (!penalty) return solve(reduced.factor).sse / (2 * task.sample.y.length);
  const problem = scaledProblem(plainPart(reduced, task), hasConstant(reduced));
  return objectiveOf(problem, solvePenalised(problem, penalty.kind, [penalty.strength])[0], penalty);
}

/** The loss of the constant alone, or of nothing where there is no constant. */
const varianceOf = ({ rowCount }: Problem, reduced: Reduced): number =>
  solve(reduced.factor, Number(hasConstant(reduced))).sse / (2 * rowCount);

function shortfall({ history, stop }: Descent, reached: number, least: number, spec: FitSpec): Warning {
  const steps = history.at(-1)!.iteration.toLocaleString("en");
  const losses = `Its loss is ${Number(reached.toPrecision(4))}, and the least possible is ${Number(least.toPrecision(4))}.`;
  const hasSettings = spec.rate !== undefined || spec.tolerance !== undefined;
  return {
    code: "not-converged",
    message:
      stop === "step limit"
        ? `The descent did not converge within its limit of ${steps} steps. ${losses}`
        : `The descent slowed to its tolerance after ${steps} steps, well above the optimum. ${losses}`,
    remedy:
      hasSettings && !spec.penalty
        ? { label: "Use a safe rate and tolerance", spec: { ...omit(spec, "rate", "tolerance"), solver: "descent" } }
        : { label: "Solve directly", spec: omit(spec, "solver", "rate", "tolerance") },
  };
}
