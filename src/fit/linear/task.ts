// What the stages of a linear fit hand each other.
import { type Matrix, product } from "../../numeric/matrix";
import { Refusal } from "../../refusal";
import { type Basis, intervalOf, type Progress } from "../../solvers/linear/basis";
import { termsInBasis } from "../../solvers/linear/expand";
import { type Factor, factorise } from "../../solvers/linear/factor";
import type { LossHistory, ModelName } from "../result";
import type { Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import type { Design } from "./terms";

export interface Task {
  sample: Sample;
  progress?: Progress;
}

/** The model, as far as it has been chosen. */
export interface Choice {
  design: Design;
  /** With the choices so far pinned. */
  spec: FitSpec;
  model: ModelName;
  notes: string[];
  /** Validation costs more than the fit, so it waits until it is asked for. */
  loss(): LossHistory;
}

/** A design with the rows reduced to its triangle. */
export interface Reduced {
  design: Design;
  basis: Basis;
  factor: Factor;
}

export type Solved = Pick<
  Solution,
  "curve" | "estimates" | "curveRoot" | "sse" | "rank" | "iterations" | "notes" | "warnings"
>;

export const basisOf = ({ family, others }: Design, { inputs }: Sample): Basis => ({
  family,
  intervals: inputs.map(intervalOf),
  others,
});

export function reduce(design: Design, { sample, progress }: Task): Reduced {
  const basis = basisOf(design, sample);
  const factor = factorise(basis, sample, progress);
  if (!Number.isFinite(factor.triangle.at(-1)!.at(-1)! ** 2)) refuseUndefined(design, sample);
  return { design, basis, factor };
}

/** The triangle of the terms as they are written, from that of their basis. */
export function plainTriangle(basis: Basis, triangle: Matrix): Matrix {
  const plain = product(triangle, termsInBasis(basis));
  if (plain.every((row) => row.every((value) => Math.abs(value) < 1e150))) return plain;
  throw new Refusal("The plain terms are too large for doubles. Lower the degree, or rescale the inputs.");
}

function refuseUndefined({ terms, family, others }: Design, { x, lines, output }: Sample): never {
  others.forEach((other, j) => {
    const line = lines[other(x).findIndex((value) => !Number.isFinite(value))];
    if (line === undefined) return;
    const { text } = terms[family.powers.length + j];
    throw new Refusal(`The term \`${text}\` has no value on line ${line}. Exclude such rows, or change the term.`, {
      line,
    });
  });
  throw new Refusal(`The weighted squares of \`${output.name}\` or of a term are too large for doubles. Rescale them.`);
}

/** The basis with a column of ones, which means and spreads are measured against: its own constant, or one more. */
export function withOnes(basis: Basis): { basis: Basis; onesAt: number } {
  if (basis.family.powers.length > 0) return { basis, onesAt: 0 };
  const ones = ([x]: Float64Array[]): Float64Array => new Float64Array(x.length).fill(1);
  return { basis: { ...basis, others: [...basis.others, ones] }, onesAt: basis.others.length };
}

export function omit(spec: FitSpec, ...keys: (keyof FitSpec)[]): FitSpec {
  const rest = { ...spec };
  for (const key of keys) delete rest[key];
  return rest;
}
