// Models that are sums of terms. First the terms are chosen, then the penalty's strength, and then they are solved for.
import { call, variable } from "../../formula/tree";
import type { Progress } from "../../solvers/linear/basis";
import { fitEquation } from "../nonlinear/route";
import { applyLeft } from "../nonlinear/sides";
import type { Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { curveOf } from "./curve";
import { chooseDegree, givenDegree } from "./degree";
import { explainDependence } from "./dependence";
import { solveByDescent } from "./descent";
import { solveDirect } from "./direct";
import { givenTerms, selectTerms } from "./listed";
import { checkOptions, checkSize, degreeOf, isConstrained, isDescent } from "./options";
import { chooseStrength, pinnedPenalty, solveWithPenalty } from "./penalty";
import { type Choice, omit, reduce, type Reduced, type Solved, type Task } from "./task";

const LOG_Y = call("log", variable(0));

export const fitLinear: Route = (rows, spec, monitor) => {
  checkOptions(spec);
  const sample = spec.logY ? applyLeft(rows, LOG_Y, spec) : rows;
  checkSize(sample.output);
  const task = { sample, progress: monitor?.progress && inStages(monitor.progress) };
  const choice = chooseTerms(spec, task);
  const solution = isConstrained(spec) ? fitConstrained(choice, task) : fitFreely(choice, task);
  return spec.logY ? fromLogarithm(solution, sample) : solution;
};

function fitFreely(offer: Choice, task: Task): Solution {
  let choice = offer;
  const offered = reduce(choice.design, task);
  if (choice.spec.selectTerms) choice = selectTerms(choice, offered, task);
  const reduced = choice.design === offered.design ? offered : reduce(choice.design, task);
  choice = chooseStrength(choice, reduced, task);

  const { solved, spec, loss, isCut } = solveChoice(choice, reduced, task);
  const dependence = explainDependence(offered, solved, isCut, spec, task);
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
    loss,
  };
}

/** Fixed values and bounds are the business of the route for formulas. */
function fitConstrained({ design, spec, model, notes }: Choice, { sample, progress }: Task): Solution {
  const { expr, names } = curveOf(design, { values: [] }, design.listed);
  const asFormula = omit(spec, "terms", "logY", "holdout");
  const solution = fitEquation(sample, { right: expr, parameters: names }, asFormula, { model }, { progress });
  solution.estimates.forEach((estimate, k) => (estimate.term = design.terms[design.listed[k]].text));
  for (const { remedy } of solution.warnings) if (remedy) remedy.spec = { ...spec, ...remedy.spec };
  return { ...solution, spec: omit(spec, "holdout"), notes: [...notes, ...solution.notes] };
}

/** The terms were fitted to log(y), so the curve is their exponential. */
function fromLogarithm(solution: Solution, { output, weights }: Sample): Solution {
  const { curve, model, notes } = solution;
  return {
    ...solution,
    model: { ...model, title: `${model.title}, for log(y)` },
    curve: { ...curve, expr: call("exp", curve.expr) },
    sides: { left: LOG_Y, right: curve.expr },
    weights,
    notes: [...notes, `The terms add up to the logarithm of \`${output.name}\`, and the error is minimised there.`],
  };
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
