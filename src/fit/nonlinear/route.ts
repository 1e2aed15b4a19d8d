// Fits an equation, typed or from the library.
import { parseEquation, type Equation } from "../../formula/parse";
import { mapLeaves, number, type Expr } from "../../formula/tree";
import { Refusal } from "../../refusal";
import { totalSquares } from "../../solvers/nonlinear/assess";
import type { Iterate } from "../../solvers/nonlinear/levenberg-marquardt";
import { narrowed, type Effort } from "../../solvers/nonlinear/optimise";
import { Problem } from "../../solvers/nonlinear/problem";
import { takeRows, chooseRows } from "../../solvers/nonlinear/subsample";
import type { Estimate, Monitor, Route, Sample, Solution } from "../solution";
import type { LossHistory, ModelName } from "../result";
import type { FitSpec } from "../spec";
import { clamp, constraintsOf } from "./constraints";
import { errorsAt } from "./errors";
import { checkHasVariable, checkOptions, checkRows, refuseUndefined, respell } from "./refusals";
import { isShiftable, remoteness, shifted } from "./shift";
import { spaceOf } from "./sides";
import { restate, solve } from "./solve";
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
  checkHasVariable(formula, equation, sample);
  return fitEquation(sample, equation, spec, { model: { id: "formula", title: "Formula" } }, monitor);
};

export function fitEquation(
  sample: Sample,
  equation: Equation,
  spec: FitSpec,
  options: EquationOptions,
  monitor?: Monitor,
): Solution {
  checkOptions(spec);
  const { parameters: names } = equation;
  const { effort = "full", guesses = [] } = options;
  const constraints = constraintsOf(names, spec, options.positive);
  const { limits, fixed } = constraints;
  checkRows(
    sample,
    equation.right,
    names.filter((_, j) => fixed[j] === undefined),
  );
  const space = spaceOf(sample, equation, spec);
  const rows =
    sample.y.length <= SORTED_ROWS ? takeRows(space.sample, chooseRows(space.sample, SORTED_ROWS)) : space.sample;

  let ticks = 0;
  const tick = (): void => monitor?.progress?.(++ticks / (ticks + 200));
  const problemOf = (right: Expr): Problem => {
    const expr = mapLeaves(space.toFitted(right), (leaf) => {
      const value = leaf.kind === "parameter" ? fixed[leaf.index] : undefined;
      return value === undefined ? leaf : number(value);
    });
    return new Problem({ expr, limits, tick }, rows);
  };

  const [axis] = sample.inputs;
  const plain = problemOf(equation.right);
  const moved = shifted(equation.right, number(axis.min));
  let other: Problem | undefined | null = null;
  const shiftedFrame = (): Problem | undefined =>
    other === null ? (other = isShiftable(plain, axis.min) ? problemOf(moved) : undefined) : other;
  const isLinear = plain.model.linearCount === plain.model.free.length;
  const isFar = remoteness(axis) > (axis.kind === "date" ? 2 : 1000);
  const frames =
    isFar && !isLinear
      ? [() => shiftedFrame() ?? plain]
      : remoteness(axis) > 2 && moved !== equation.right
        ? [() => plain, shiftedFrame]
        : [() => plain];

  const outcome = solve({
    frames,
    start: options.starts?.map((value, j) => clamp(value, limits[j])) ?? constraints.start,
    isSettled: options.starts !== undefined,
    guesses: guesses.map((guess) => names.map((name, j) => clamp(guess[name] ?? NaN, limits[j]))),
    effort,
  });
  const isShifted = outcome !== undefined && outcome.problem !== plain;
  const advice =
    isFar && !isShifted && spec.formula && moved !== equation.right ? shiftAdvice(spec.formula, sample) : "";
  if (!outcome) refuseUndefined(sample, narrowed(plain), advice);

  const complete = (values: number[]): number[] => values.map((value, j) => fixed[j] ?? (value || 0));
  const standard = options.standardise?.(complete(outcome.run.values));
  const isAllowed = standard?.every((value, j) => value === (fixed[j] ?? clamp(value, limits[j])));
  if (standard && isAllowed) outcome.run = restate(outcome, standard);

  const { problem, run } = outcome;
  const values = complete(run.values);
  const errors = errorsAt(problem, run);
  const warnings = warningsOf({ ...outcome, errors, names, spec, isQuick: effort === "quick" });
  if (advice && warnings.length > 0) warnings[0].message += advice;
  const hasError = (j: number): boolean =>
    errors.root[j].some(Boolean) && !isAtBound(outcome, j) && !errors.dependent.some((set) => set.includes(j));
  const estimates = names.map((name, j): Estimate => {
    if (fixed[j] !== undefined) return { name, value: values[j], fixed: true };
    return { name, value: values[j], root: hasError(j) ? errors.root[j] : undefined, isScale: limits[j].isPositive };
  });

  const { expr, sides, weights, notes } = space.describe(isShifted ? moved : equation.right);
  notes.push(...constraints.notes);
  if (isShifted)
    notes.push(
      `\`${axis.name}\` is far from 0, so it is counted from ${axis.min}. The parameters are those of the formula as shown.`,
    );
  if (outcome.start === "replaced")
    notes.push("The starting values did not lead to a sound optimum, so the search took over.");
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
    loss: isLinear ? besideMean(problem, run.sse) : byIteration(run.history, problem.n, complete),
    notes,
    warnings,
  };
}

function shiftAdvice(formula: string, { inputs: [{ name, min }] }: Sample): string {
  const typed = respell(formula, (each) => {
    const quoted = /^[\p{L}_][\p{L}\d_]*$/u.test(each) ? each : `\`${each}\``;
    return each === name || each === "x" ? `(${quoted} ${min < 0 ? "+" : "-"} ${Math.abs(min)})` : undefined;
  });
  return ` \`${name}\` is far from 0. To count it from its first value, type \`${typed}\`.`;
}

function byIteration(history: Iterate[], n: number, complete: (values: number[]) => number[]): LossHistory {
  const steps = history.map(({ values, sse, rowCount }, at) => ({
    at,
    training: sse / (2 * rowCount),
    values: complete(values),
    ...(rowCount < n && { label: `on ${rowCount} of the rows` }),
  }));
  return { by: "iteration", steps, chosen: steps.length - 1 };
}

function besideMean({ rows, n }: Problem, sse: number): LossHistory {
  const steps = [
    { at: 0, label: "mean alone", training: totalSquares(rows) / (2 * n) },
    { at: 1, label: "formula", training: sse / (2 * n) },
  ];
  return { by: "candidate", steps, chosen: 1 };
}
