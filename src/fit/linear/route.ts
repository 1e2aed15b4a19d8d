// Models that are sums of terms. First the terms are chosen, then the penalty's strength, and then they are solved for.
import { Refusal } from "../../refusal";
import type { Progress } from "../../solvers/linear/basis";
import type { Axis, LossHistory } from "../result";
import type { Route, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { chooseDegree, givenDegree } from "./degree";
import { explainDependence } from "./dependence";
import { solveByDescent } from "./descent";
import { solveDirect } from "./direct";
import { givenTerms, selectTerms } from "./listed";
import { chooseStrength, pinnedPenalty, solveWithPenalty } from "./penalty";
import { type Choice, omit, reduce, type Reduced, type Solved, type Task } from "./task";

export const fitLinear: Route = (sample, request, monitor) => {
  checkOptions(request);
  checkSize(sample.output);
  const task = { sample, progress: monitor?.progress && inStages(monitor.progress) };
  let choice = chooseTerms(request, task);
  const offered = reduce(choice.design, task);
  if (request.selectTerms) choice = selectTerms(choice, offered, task);
  const reduced = choice.design === offered.design ? offered : reduce(choice.design, task);
  choice = chooseStrength(choice, reduced, task);

  const { solved, spec, loss, isCut } = solveChoice(choice, reduced, task);
  const dependence = explainDependence(offered, solved, isCut, spec, task);
  let history: LossHistory | undefined;
  return {
    spec,
    model: choice.model,
    curve: solved.curve,
    curveRoot: solved.curveRoot,
    path: dependence?.path,
    estimates: solved.estimates,
    derived: [],
    sse: solved.sse,
    rank: solved.rank,
    iterations: solved.iterations,
    notes: [...choice.notes, ...solved.notes],
    warnings: dependence ? [dependence.warning, ...solved.warnings] : solved.warnings,
    get loss() {
      return (history ??= loss());
    },
  } satisfies Solution;
};

const isDescent = ({ solver, rate, tolerance }: FitSpec): boolean =>
  solver === "descent" || (solver === undefined && (rate ?? tolerance) !== undefined);

function checkOptions(spec: FitSpec): void {
  if (spec.logY || spec.parameters) throw new Refusal("A polynomial takes neither log y nor parameter settings.");
  if (spec.solver === "direct" && (spec.rate ?? spec.tolerance) !== undefined) {
    const setting = spec.rate === undefined ? "tolerance" : "learning rate";
    throw new Refusal(`The direct solver has no ${setting}. Choose gradient descent, or remove the ${setting}.`);
  }
  const showsValidation = !isDescent(spec) && (!spec.selectTerms || spec.penalty);
  const validates = spec.penalty?.strength === "auto" || (!spec.terms && degreeOf(spec) === undefined);
  if (spec.holdout !== undefined && !showsValidation && !validates) {
    const method = isDescent(spec) ? "A descent on given terms" : "Term selection, which goes by BIC,";
    throw new Refusal(`${method} has no use for a held-out share. Remove it.`);
  }
}

function checkSize({ name, min, max }: Axis): void {
  const size = Math.max(-min, max);
  if (size === 0 || (size > 1e-145 && size < 1e145)) return;
  throw new Refusal(
    `\`${name}\` is too ${size < 1 ? "small" : "large"} for doubles to hold its squares. Rescale that column.`,
  );
}

function degreeOf({ model = "" }: FitSpec): number | undefined {
  return /^poly\d+$/.test(model) ? Number(model.slice("poly".length)) : undefined;
}

function chooseTerms(spec: FitSpec, task: Task): Choice {
  if (spec.terms) return givenTerms(spec.terms, spec, task);
  const degree = degreeOf(spec);
  return degree === undefined ? chooseDegree(spec, task) : givenDegree(degree, spec, task);
}

function solveChoice(
  { spec, loss }: Choice,
  reduced: Reduced,
  task: Task,
): Pick<Choice, "spec" | "loss"> & { solved: Solved; isCut: boolean } {
  if (isDescent(spec)) {
    // Whatever the held-out rows were to choose is pinned by now.
    const pinned: FitSpec = { ...omit(spec, "holdout"), solver: "descent" };
    const descent = solveByDescent(pinned, reduced, task);
    return { solved: descent.solved, spec: pinned, loss: () => descent.loss, isCut: false };
  }
  const penalty = pinnedPenalty(spec);
  if (penalty) return { solved: solveWithPenalty(penalty, reduced, task), spec, loss, isCut: false };
  const solved = solveDirect(reduced, task);
  return { solved, spec, loss, isCut: solved.rank < reduced.design.terms.length };
}

/** Each pass over the rows counts from 0 again, and their number is not known ahead. Each gets half of what is left. */
function inStages(progress: Progress): Progress {
  let left = 1;
  let previous = 0;
  return (share) => {
    if (share < previous) left /= 2;
    previous = share;
    progress(1 - left * (1 - share / 2));
  };
}
