// Least squares in one solve, with its errors.
import { wide } from "../../numeric/compensated";
import { product } from "../../numeric/matrix";
import { Refusal } from "../../refusal";
import { expand } from "../../solvers/linear/expand";
import { lacksDigits, refine, solve, withoutNoise } from "../../solvers/linear/least-squares";
import type { Sample } from "../solution";
import {
  chooseForm,
  curveOf,
  estimatesOf,
  negligibleRounding,
  notesOn,
  plainFrames,
  scatterOf,
  sseOfCurve,
} from "./curve";
import { reduce, type Reduced, type Solved, type Task } from "./task";
import { designOf } from "./terms";

/** Terms that the data or doubles cannot determine are left out, the last first. The rest then have no true errors. */
export function solveDirect(reduced: Reduced, task: Task): Solved {
  const columns = usableColumns(reduced, task.sample);
  const { terms } = reduced.design;
  if (columns.length === terms.length) return solveFullRank(reduced, task);
  if (columns.length === 0) throw new Refusal("Every term is zero on every row, so there is nothing to fit.");
  const solved = solveDirect(reduce(designOf(columns.map((j) => terms[j])), task), task);
  return { ...solved, curveRoot: undefined, estimates: solved.estimates.map((each) => ({ ...each, root: undefined })) };
}

function usableColumns(reduced: Reduced, sample: Sample): number[] {
  const { design, basis, factor } = reduced;
  const { kept, condition } = factor;
  if (kept.length < design.terms.length) {
    // In a full polynomial, a multiple of a dependent term is dependent, whatever rounding makes of it.
    const isSound = (j: number): boolean => design.family.divisors[j].every((i) => kept.includes(i));
    return design.degree === undefined ? kept : kept.filter(isSound);
  }
  if (condition * 3 ** Math.max(0, ...design.family.degrees) < 1e9) return kept;

  // Wild swings between the points can take coefficients that cancel beyond what doubles hold.
  const holds = (count: number): boolean => {
    const { coefficients, sse } = solve(factor, count);
    const padded = kept.map((j) => coefficients[j] ?? wide(0));
    const { rounding } = chooseForm(reduced, sample, expand(basis, padded, plainFrames(sample)).values, padded, sse);
    const scatter = scatterOf(reduced, sse);
    return (
      rounding <=
      Math.max(0.05 * scatter, 1e-6 * (sample.output.max - sample.output.min), negligibleRounding(sample, 0))
    );
  };
  let count = kept.length;
  while (count > 1 && !holds(count)) count--;
  return kept.slice(0, count);
}

function solveFullRank(reduced: Reduced, { sample, progress }: Task): Solved {
  const { design, basis, factor } = reduced;
  let optimum = solve(factor);
  let expansion = expand(basis, optimum.coefficients, plainFrames(sample));
  const root = product(expansion.matrix, factor.inverse);
  if (lacksDigits(optimum, expansion.values, root, sample.y.length)) {
    optimum = refine(basis, sample, factor, optimum, progress);
    expansion = expand(basis, optimum.coefficients, plainFrames(sample));
  }
  const plain = withoutNoise(optimum, expansion.values, root);

  const form = chooseForm(reduced, sample, plain, optimum.coefficients, optimum.sse);
  const curve = curveOf(design, form, design.listed);
  const formRoot = form.frames
    ? product(expand(basis, optimum.coefficients, form.frames).matrix, factor.inverse)
    : root;
  const curveRoot = design.listed.map((j) => formRoot[j]);
  // The form bounds the rounding of the family alone. Other terms can cancel only if they are nearly parallel.
  const othersCancel = design.others.length > 0 && factor.condition > 1e6;
  const isExact = !othersCancel && form.rounding <= negligibleRounding(sample, scatterOf(reduced, optimum.sse));
  const fitsInDoubles = plain.every(Number.isFinite);
  return {
    curve,
    curveRoot,
    estimates: fitsInDoubles
      ? estimatesOf(design, plain, design.listed, root)
      : curve.names.map((name, k) => ({ name, value: curve.values[k], root: curveRoot[k] })),
    sse: isExact ? optimum.sse : sseOfCurve(curve, sample),
    rank: design.terms.length,
    iterations: 1,
    notes: fitsInDoubles
      ? notesOn(form)
      : ["The plain coefficients are too large for doubles, so those of the formula are listed."],
    warnings: [],
  };
}
