// A global fit: curves that have some parameters s in common.
//
// With s held, the curves are separate fits that any route can solve. Gauss–Newton then moves s on the residuals
// of those fits, and how each curve's own values θ follow s completes the covariance: its root is [L, dθ/ds·Lₛ].
import type { Table } from "../../data/table";
import { cholesky, solveCholesky } from "../../numeric/cholesky";
import { dot, indices, norm, solveUpper, transpose, zeroMatrix, zeros, type Matrix } from "../../numeric/matrix";
import { Refusal } from "../../refusal";
import { estimate, withErrors } from "../estimate";
import { describeFit } from "../fit";
import { spreadRows } from "../probes";
import { rebaseRemedies } from "../remedies";
import type { Fit, LossStep, Warning } from "../result";
import type { Estimate, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { listNames } from "../wording";
import { hold, refit, slopesOf, type Held, type Slopes } from "./held";
import { fitEach, type Member, type Outcome } from "./members";

const MAX_ITERATIONS = 100;
const MAX_HALVINGS = 12;
const STARTS = 5;
/** In standard errors: the step that differences are taken over, and a step small enough to stop at. */
const DIFFERENCE_STEP = 1e-3;
const CONVERGED = 1e-6;

export function fitShared(
  table: Table,
  members: Member[],
  share: string[],
  progress: (share: number) => void,
): Outcome<Fit>[] {
  const started = performance.now();
  const names = [...new Set(share)];
  const firstHalf = (done: number): void => progress(done / 2);
  const separate = fitEach(members, firstHalf, (spec, progress) => estimate(table, spec, () => ({ progress })));
  const starts = results(separate).map(({ solution }) => sharedEstimates(solution, names));

  // A curve with too few rows of its own may have enough once the shared values are given.
  const tick = (): void => progress(0.5);
  const attempts = startingValues(starts).map((values) =>
    fitEach(members, tick, (spec) => hold(table, spec, names, values)),
  );
  const outcomes = attempts.reduce((a, b) => (isBetter(results(b), results(a)) ? b : a));
  const optimum = descend(results(outcomes), members[0].spec, (done) => progress((1 + done) / 2));

  const solutions = combine(optimum, starts[0]);
  const fitMs = (performance.now() - started) / solutions.length;
  const fits = optimum.curves.map(({ sample }, i) => describeFit(withErrors(sample, solutions[i]), fitMs));
  return outcomes.map((outcome) => ("result" in outcome ? { label: outcome.label, result: fits.shift()! } : outcome));
}

const results = <Result>(outcomes: Outcome<Result>[]): Result[] =>
  outcomes.flatMap((outcome) => ("result" in outcome ? [outcome.result] : []));

const total = (curves: Held[], of: (curve: Held) => number): number => curves.reduce((sum, c) => sum + of(c), 0);
const totalSse = (curves: Held[]): number => total(curves, ({ solution }) => solution.sse);
const isBetter = (a: Held[], b: Held[]): boolean => (a.length - b.length || totalSse(b) - totalSse(a)) > 0;

function sharedEstimates({ estimates }: Solution, names: string[]): Estimate[] {
  return names.map((name) => {
    const found = estimates.find((estimate) => estimate.name === name);
    if (found?.fixed) throw new Refusal(`\`${name}\` is fixed, so every curve has it already. Fix it or share it.`);
    if (found) return found;
    const known = listNames(estimates.map((estimate) => estimate.name));
    throw new Refusal(`There is no parameter \`${name}\` to share. The model has ${known}.`);
  });
}

/** The median of the separate fits' values, and the values of a few of them. */
function startingValues(starts: Estimate[][]): number[][] {
  const values = starts.map((estimates) => estimates.map(({ value }) => value));
  const median = transpose(values).map((column) => column.sort((a, b) => a - b)[column.length >> 1]);
  return [median, ...spreadRows(values.length, STARTS).map((i) => values[i])];
}

interface Optimum {
  curves: Held[];
  slopes: Slopes[];
  /** R, where RᵀR = JᵀJ. Absent if the data do not determine s. */
  upper?: Matrix;
  degreesOfFreedom: number;
  variance: number;
  steps: LossStep[];
  warnings: Warning[];
}

function descend(start: Held[], { parameters = {} }: FitSpec, progress: (share: number) => void): Optimum {
  let curves = start;
  const { names } = curves[0];
  const rowCount = total(curves, ({ sample }) => sample.y.length);
  const limits = names.map((name) => ({
    min: parameters[name]?.min ?? -Infinity,
    max: parameters[name]?.max ?? Infinity,
  }));
  let differences = curves[0].values.map((value) => 1e-6 * (Math.abs(value) || 1));
  const steps: LossStep[] = [];

  for (let iteration = 0; ; iteration++) {
    progress(iteration / (iteration + 5));
    steps.push({ at: iteration, training: totalSse(curves) / (2 * rowCount) });
    const { values } = curves[0];
    const degreesOfFreedom = rowCount - total(curves, ({ solution }) => solution.rank) - names.length;
    const variance = total(curves, scatterOf) / Math.max(1, degreesOfFreedom);
    const slopes = curves.map((curve) => slopesOf(curve, differences));
    const { normal, gradient } = normalEquations(slopes, names.length);
    const upper = cholesky(normal, 1e-12);

    // A parameter that presses on its bound stays there while the others move.
    const pressed = indices(names.length).filter(
      (j) => values[j] === (gradient[j] > 0 ? limits[j].min : limits[j].max),
    );
    const damped = normal.map((row, j) => row.with(j, row[j] * (pressed.includes(j) ? 1e30 : 1 + 1e-10) || 1));
    const factor = cholesky(damped);
    const step = factor ? solveCholesky(factor, gradient) : zeros(names.length);
    const moved = (share: number): number[] =>
      values.map((value, j) => Math.min(limits[j].max, Math.max(limits[j].min, value - share * step[j])));

    const isConverged = iteration > 0 && dot(step, gradient) <= CONVERGED ** 2 * variance;
    const next = isConverged || iteration === MAX_ITERATIONS ? undefined : searchLine(curves, moved);
    if (!next) {
      const warnings = [
        ...(dot(step, gradient) > 1e-4 * variance + total(curves, ({ noise }) => noise) ? [notConverged(names)] : []),
        ...(upper ? [] : [undetermined(names)]),
        ...pressed.map((j) => atBound(names[j], values[j])),
      ];
      return { curves, slopes, upper, degreesOfFreedom, variance, steps, warnings };
    }
    curves = next;
    differences = differences.map((last, j) => {
      const error = Math.sqrt(variance / normal[j][j]);
      const size = Math.abs(next[0].values[j]);
      return Number.isFinite(error) ? Math.max(DIFFERENCE_STEP * error, 1e-7 * size) || last : last;
    });
  }
}

/** A curve's part of the pooled sum of squares. */
function scatterOf({ sample, solution }: Held): number {
  return solution.variance === undefined ? solution.sse : solution.variance * (sample.y.length - solution.rank);
}

function normalEquations(slopes: Slopes[], size: number): { normal: Matrix; gradient: number[] } {
  const normal = zeroMatrix(size);
  const gradient = zeros(size);
  for (const part of slopes) {
    part.normal.forEach((row, j) => row.forEach((entry, k) => (normal[j][k] += entry)));
    part.gradient.forEach((entry, j) => (gradient[j] += entry));
  }
  return { normal, gradient };
}

/** The curves at the longest of the halved steps that lowers the SSE. */
function searchLine(curves: Held[], moved: (share: number) => number[]): Held[] | undefined {
  for (let halving = 0; halving < MAX_HALVINGS; halving++) {
    const trials = curves.map((curve) => refit(curve, moved(2 ** -halving)));
    if (trials.every((trial) => trial !== undefined) && totalSse(trials) < totalSse(curves)) {
      return trials.map((trial) => trial.reweigh());
    }
  }
  return undefined;
}

/** Each curve's solution, with the pooled variance and the errors that the shared parameters bring. */
function combine(optimum: Optimum, shared: Estimate[]): Solution[] {
  const { curves, slopes, upper, degreesOfFreedom, variance, steps } = optimum;
  const unit = (j: number): number[] => zeros(shared.length).with(j, 1);
  // The columns of Lₛ = R⁻¹.
  const sharedRoot = upper && indices(shared.length).map((j) => solveUpper(upper, unit(j)));

  return curves.map(({ solution, names, spec }, i) => {
    const width = Math.max(
      0,
      ...(solution.curveRoot ?? solution.estimates.map(({ root }) => root ?? [])).map((row) => row.length),
    );
    const widen = (own: number[], slope: number[]): number[] => [
      ...zeros(width).map((_, k) => own[k] ?? 0),
      ...(sharedRoot ?? []).map((column) => dot(slope, column)),
    ];
    const extend = (estimate: Estimate): Estimate => {
      const j = names.indexOf(estimate.name);
      if (j >= 0) return { ...shared[j], value: estimate.value, shared: true, root: sharedRoot && widen([], unit(j)) };
      const root = sharedRoot && estimate.root && widen(estimate.root, slopes[i].ofEstimate(estimate.name));
      return { ...estimate, root, fixed: estimate.fixed && !(root && norm(root) > 0) };
    };
    return {
      ...solution,
      spec,
      estimates: solution.estimates.map(extend),
      derived: solution.derived.map(extend),
      curveRoot: sharedRoot && solution.curveRoot?.map((row, k) => widen(row, slopes[i].ofCurveValue(k))),
      rank: solution.rank + names.length / curves.length,
      degreesOfFreedom,
      variance,
      iterations: steps.length - 1,
      loss: { by: "iteration", steps, chosen: steps.length - 1 },
      notes: [...solution.notes, `The curves share ${listNames(names)}, and one estimate of the scatter.`],
      warnings: [...rebaseRemedies(solution.warnings, solution.spec, spec), ...optimum.warnings],
    };
  });
}

const notConverged = (names: string[]): Warning => ({
  code: "not-converged",
  message: `The shared ${listNames(names)} did not settle, so this may not be the best fit. Share fewer parameters.`,
});

const undetermined = (names: string[]): Warning => ({
  code: "underdetermined",
  message: `The data do not determine the shared ${listNames(names)}: other values fit equally well. Fix one of them.`,
});

const atBound = (name: string, value: number): Warning => ({
  code: "at-bound",
  message: `The shared \`${name}\` stopped at its bound, ${value}. The best fit lies beyond it.`,
});
