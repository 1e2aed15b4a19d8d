// One curve of a global fit, solved with the shared parameters held.
import type { Table } from "../../data/table";
import { dot } from "../../numeric/matrix";
import { Refusal } from "../../refusal";
import { estimate } from "../estimate";
import { residualsOf } from "../residuals";
import { startingFrom } from "../reweight";
import { solve } from "../routes";
import { jacobianOf, propagate } from "../sensitivity";
import type { Estimate, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";

export interface Held {
  sample: Sample;
  /** The curve's own request, with the shared parameters fixed. */
  spec: FitSpec;
  solution: Solution;
  /** The shared parameters. */
  names: string[];
  values: number[];
  /** The sum of squares that rounding alone explains. */
  noise: number;
}

/** Derivatives by the shared parameters, while the curve's own parameters follow them. */
export interface Slopes {
  /** JᵀJ and Jᵀr of the residuals. */
  normal: number[][];
  gradient: number[];
  ofEstimate(name: string): number[];
  ofCurveValue(index: number): number[];
}

function holding(spec: FitSpec, names: string[], values: number[]): FitSpec {
  const fixed = Object.fromEntries(names.map((name, j) => [name, { fixed: values[j] }]));
  return { ...spec, parameters: { ...spec.parameters, ...fixed } };
}

export function hold(table: Table, request: FitSpec, names: string[], values: number[]): Held {
  const { sample, solution } = estimate(table, holding(request, names, values));
  const noise = sample.y.length * residualsOf(sample, solution).rounding ** 2;
  return { sample, spec: solution.spec, solution, names, values, noise };
}

const weightsOf = ({ solution, sample }: Held): Float64Array | undefined =>
  solution.solvedWith ?? solution.weights ?? sample.weights;

/** The curve at other shared values, under the same weights. Nothing, if the model is undefined there. */
export function refit(curve: Held, values: number[]): (Held & { reweigh(): Held }) | undefined {
  const { sample, names } = curve;
  const spec = holding(curve.spec, names, values);
  const { notes, weights, solvedWith } = curve.solution;
  try {
    const plain = { ...startingFrom(curve.solution, spec), sigma: undefined, scatter: undefined, robust: undefined };
    const moved = { ...curve, spec, values, solution: solve({ ...sample, weights: weightsOf(curve) }, plain) };
    const reweigh = (): Held => {
      const solution = solvedWith ? solve(sample, startingFrom(moved.solution, spec)) : { ...moved.solution, weights };
      return { ...moved, solution: { ...solution, notes } };
    };
    return { ...moved, reweigh };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** By central differences over the given steps, or by one-sided ones at the edge of the model's domain. */
export function slopesOf(curve: Held, steps: number[]): Slopes {
  const pairs = steps.map((step, j) => {
    const [below, above] = [-step, step].map((by) => refit(curve, curve.values.with(j, curve.values[j] + by)) ?? curve);
    return { below: below.solution, above: above.solution, width: above.values[j] - below.values[j] || Infinity };
  });
  const weights = weightsOf(curve);
  const errorsOf = (solution: Solution): Float64Array => residualsOf(curve.sample, solution, weights).scaled;
  const errors = errorsOf(curve.solution);
  const columns = pairs.map(({ below, above, width }) => {
    const from = errorsOf(below);
    return errorsOf(above).map((to, i) => (to - from[i]) / width);
  });

  // The usual covariance is that of the linearised model, in which these columns c are orthogonal to the curve's own
  // Q = √W·J·L. Curvature leaves a part Qᵀc, which is taken out of the columns and out of every slope.
  const { solution, sample } = curve;
  const { curveRoot = [] } = solution;
  const jacobian = jacobianOf(solution, sample.x, weights);
  const overlaps = columns.map((column) =>
    propagate(
      curveRoot,
      jacobian.map((own) => product(own, column)),
    ),
  );
  const slope = (of: (solution: Solution) => number, root: number[] = []): number[] =>
    pairs.map(({ below, above, width }, j) => (of(above) - of(below)) / width + dot(overlaps[j], root));
  const find = ({ estimates, derived }: Solution, name: string): Estimate | undefined =>
    [...estimates, ...derived].find((each) => each.name === name);
  return {
    normal: columns.map((a, j) => columns.map((b, k) => product(a, b) - dot(overlaps[j], overlaps[k]))),
    gradient: columns.map((column) => product(column, errors)),
    ofEstimate: (name) => slope((moved) => find(moved, name)?.value ?? NaN, find(solution, name)?.root),
    ofCurveValue: (index) => slope((moved) => moved.curve.values[index], curveRoot[index]),
  };
}

function product(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
