// Fits an equation, typed or from the library.
import { parseEquation, type Equation } from "../../formula/parse";
import { mapLeaves, number, type Expr } from "../../formula/tree";
import { Refusal } from "../../refusal";
import type { Effort } from "../../solvers/nonlinear/optimise";
import { Problem } from "../../solvers/nonlinear/problem";
import { inOrder } from "../../solvers/nonlinear/subsample";
import { checkSize } from "../linear/options";
import type { ModelName } from "../result";
import type { Estimate, Monitor, Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { clamp, constraintsOf } from "./constraints";
import { errorsAt } from "./errors";
import { framesOf, shiftAdvice } from "./frames";
import { lossOf } from "./loss";
import { findRedundancy } from "./redundancy";
import { checkFormula, checkOptions, checkRows, productNotes, refuseUndefined } from "./refusals";
import { spaceOf } from "./sides";
import { moveTo, restate, solve } from "./solve";
import { isAtBound, warningsOf } from "./warnings";

export interface EquationOptions {
  model: ModelName;
  /** Parameters that stay above 0. */
  positive?: string[];
  /** Candidates for the search. Linear parameters need no value, and other missing ones are drawn. */
  guesses?: Record<string, number>[];
  /** `quick` is for ranking: only the guesses are tried, if there are any, and the last digits are left. */
  effort?: Effort;
  /** An earlier solution's `curve.values`. There is then no search. */
  starts?: number[];
  /** The standard values for the same curve. */
  standardise?(values: number[]): number[];
}

/** Up to this many rows are put in order, so that any order gives the same bits. */
const SORTED_ROWS = 1000;

export const fitFormula: Route = (sample, spec, monitor) => {
  const { formula = "", model = "formula", units } = spec;
  if (model !== "formula" && model !== "auto") throw new Refusal(`Give a formula or the model "${model}", not both.`);
  if (units?.x ?? units?.y) throw new Refusal("Units are for library models. A formula takes the columns as they are.");
  const equation = parseEquation(formula, {
    inputs: sample.inputs.map(({ name }) => name),
    output: sample.output.name,
  });
  checkFormula(formula, equation, sample);
  const solution = fitEquation(sample, equation, spec, { model: { id: "formula", title: "Formula" } }, monitor);
  solution.notes.push(...productNotes(formula, equation, sample));
  return solution;
};

export function fitEquation(
  sample: Sample,
  equation: Equation,
  spec: FitSpec,
  options: EquationOptions,
  monitor?: Monitor,
): Solution {
  checkOptions(spec);
  const { parameters: names, right } = equation;
  const { effort = "full", guesses = [], starts } = options;
  const { limits, fixed, start, notes } = constraintsOf(names, spec, options.positive);
  const free = names.filter((_, j) => fixed[j] === undefined);
  checkRows(sample, free);
  const space = spaceOf(sample, equation, spec);
  checkSize(space.sample.output);
  const rows = sample.y.length <= SORTED_ROWS ? inOrder(space.sample) : space.sample;

  // How much work lies ahead is not known, so the share done only approaches 1.
  let ticks = 0;
  const tick = (): void => monitor?.progress?.(++ticks / (ticks + 200));
  const problemOf = (tree: Expr): Problem =>
    new Problem({ expr: withFixed(space.toFitted(tree), fixed), limits, tick }, rows);
  const frames = framesOf(right, sample.inputs[0], problemOf);
  const advice = (): string => shiftAdvice(spec.formula, right, sample.inputs[0]);
  let outcome = solve({
    frames,
    start: starts?.map((value, j) => clamp(value, limits[j])) ?? start,
    isSettled: starts !== undefined,
    guesses: guesses.map((guess) => names.map((name, j) => clamp(guess[name] ?? NaN, limits[j]))),
    effort,
  });
  if (!outcome) refuseUndefined(sample, frames[0]()!.problem, advice());

  const complete = (values: number[]): number[] => values.map((value, j) => fixed[j] ?? (value || 0));
  const standard = options.standardise?.(complete(outcome.run.values));
  if (standard?.every((value, j) => value === (fixed[j] ?? clamp(value, limits[j]))))
    outcome = restate(outcome, standard);

  const isQuick = effort === "quick";
  let errors = errorsAt(outcome.problem, outcome.run);
  const redundancy = isQuick ? undefined : findRedundancy(outcome, errors.dependent);
  // Redundant parameters drift to absurd sizes, unless one is held.
  if (redundancy?.plainValues && Number.isNaN(start[redundancy.index])) {
    outcome = moveTo(outcome, redundancy.plainValues);
    errors = errorsAt(outcome.problem, outcome.run);
  }

  const { problem, run } = outcome;
  const values = complete(run.values);
  const warnings = warningsOf({ ...outcome, errors, names, spec, redundancy });
  if (warnings.length > 0 && outcome.right === right) warnings[0].message += advice();
  const estimates = names.map((name, j): Estimate => {
    if (fixed[j] !== undefined) return { name, value: values[j], fixed: true };
    const hasError = errors.root[j].some(Boolean) && !isAtBound(outcome, j) && !errors.dependent.flat().includes(j);
    return { name, value: values[j], root: hasError ? errors.root[j] : undefined, isScale: limits[j].isPositive };
  });
  const { expr, sides, weights, notes: aboutSides } = space.describe(outcome.right);
  return {
    spec,
    model: options.model,
    curve: { expr, names, values },
    curveRoot: errors.root,
    sides,
    weights,
    estimates,
    derived: [],
    sse: run.sse,
    rank: errors.rank,
    iterations: run.history.length - 1,
    notes: [...aboutSides, ...notes, ...outcome.notes],
    warnings,
    loss: () => lossOf(problem, run, complete, isQuick),
  };
}

function withFixed(expr: Expr, fixed: (number | undefined)[]): Expr {
  if (fixed.every((value) => value === undefined)) return expr;
  return mapLeaves(expr, (leaf) => {
    const value = leaf.kind === "parameter" ? fixed[leaf.index] : undefined;
    return value === undefined ? leaf : number(value);
  });
}
