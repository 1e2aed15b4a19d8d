// One curve of a global fit, solved with the shared parameters held.
import type { Table } from "../../data/table";
import { Refusal } from "../../refusal";
import { estimate } from "../estimate";
import { residualsOf } from "../residuals";
import { startingFrom } from "../reweight";
import { solve } from "../routes";
import type { Sample, Solution } from "../solution";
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

const weightsOf = ({ solution, sample }: Held): Float64Array | undefined => solution.solvedWith ?? sample.weights;

/** The curve at other shared values, under the same weights. Nothing, if the model is undefined there. */
export function refit(curve: Held, values: number[]): (Held & { reweigh(): Held }) | undefined {
  const { sample, names } = curve;
  const spec = holding(curve.spec, names, values);
  const { notes } = curve.solution;
  try {
    const plain = { ...startingFrom(curve.solution, spec), scatter: undefined, robust: undefined };
    const moved = { ...curve, spec, values, solution: solve({ ...sample, weights: weightsOf(curve) }, plain) };
    const reweigh = (): Held => {
      const solution = curve.solution.solvedWith ? solve(sample, startingFrom(moved.solution, spec)) : moved.solution;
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
  const slope = (of: (solution: Solution) => number): number[] =>
    pairs.map(({ below, above, width }) => (of(above) - of(below)) / width);

  const weights = weightsOf(curve);
  const errorsOf = (solution: Solution): Float64Array => residualsOf(curve.sample, solution, weights).scaled;
  const errors = errorsOf(curve.solution);
  const columns = pairs.map(({ below, above, width }) => {
    const from = errorsOf(below);
    return errorsOf(above).map((to, i) => (to - from[i]) / width);
  });
  const product = (a: Float64Array, b: Float64Array): number => a.reduce((sum, entry, i) => sum + entry * b[i], 0);
  return {
    normal: columns.map((a) => columns.map((b) => product(a, b))),
    gradient: columns.map((column) => product(column, errors)),
    ofEstimate: (name) =>
      slope(({ estimates, derived }) => [...estimates, ...derived].find((each) => each.name === name)?.value ?? NaN),
    ofCurveValue: (index) => slope((solution) => solution.curve.values[index]),
  };
}
