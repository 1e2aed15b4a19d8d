// Gauss–Newton on the shared parameters s, over the residuals of the curves as fitted with s held.
import { cholesky, solveCholesky } from "../../numeric/cholesky";
import { dot, indices, zeroMatrix, zeros, type Matrix } from "../../numeric/matrix";
import type { LossStep, Warning } from "../result";
import type { FitSpec } from "../spec";
import { listNames } from "../../notation";
import { refit, slopesOf, type Held, type Slopes } from "./held";

const MAX_ITERATIONS = 100;
const MAX_HALVINGS = 12;
/** In standard errors: the step that differences are taken over, and a step small enough to stop at. */
const DIFFERENCE_STEP = 1e-3;
const CONVERGED = 1e-6;

const total = (curves: Held[], of: (curve: Held) => number): number => curves.reduce((sum, c) => sum + of(c), 0);
export const totalSse = (curves: Held[]): number => total(curves, ({ solution }) => solution.sse);

export interface Optimum {
  curves: Held[];
  slopes: Slopes[];
  /** R, where RᵀR = JᵀJ. Absent if the data do not determine s. */
  upper?: Matrix;
  degreesOfFreedom: number;
  variance: number;
  steps: LossStep[];
  warnings: Warning[];
}

export function descend(start: Held[], { parameters = {} }: FitSpec, progress: (share: number) => void): Optimum {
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
