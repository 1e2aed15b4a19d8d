// Penalties and descent work on the terms as they are written. This takes a design there, and their answers back.
import { wide } from "../../numeric/compensated";
import { apply, type Matrix, product } from "../../numeric/matrix";
import { expand, termsInBasis } from "../../solvers/linear/expand";
import { triangleOf } from "../../solvers/linear/factor";
import type { Part } from "../../solvers/linear/folds";
import { sseOf } from "../../solvers/linear/validation";
import type { Sample } from "../solution";
import { chooseForm, curveOf, estimatesOf, notesOn, plainFrames, sseOfCurve } from "./curve";
import { plainTriangle, type Reduced, type Solved, type Task, withOnes } from "./task";

export const hasConstant = ({ design }: Reduced): boolean => design.family.powers.length > 0;

/** The rows, as a `Problem` is made from them. */
export function plainPart(reduced: Reduced, { sample, progress }: Task): Part {
  const { basis } = withOnes(reduced.basis);
  const triangle = hasConstant(reduced) ? reduced.factor.triangle : triangleOf(basis, sample, progress);
  return { upper: plainTriangle(basis, triangle), rowCount: sample.y.length };
}

/** One curve in two ways. */
export interface Coefficients {
  plain: number[];
  inBasis: number[];
}

export function fromPlain({ basis }: Reduced): (plain: number[]) => Coefficients {
  const matrix: Matrix = termsInBasis(basis).slice(0, -1);
  return (plain) => ({ plain, inBasis: apply(matrix, plain) });
}

/**
 * Writes the last of a series of fits, and gives the curve's values at each.
 * With `dropsZeros`, a term that ends at 0 is left out, though the curve keeps it if an earlier fit needs it.
 */
export function writeSeries(
  reduced: Reduced,
  sample: Sample,
  series: Coefficients[],
  { dropsZeros, hasErrors }: { dropsZeros: boolean; hasErrors?: boolean },
): { solved: Solved; values: number[][] } {
  const { design, basis, factor } = reduced;
  const { plain, inBasis } = series.at(-1)!;
  const form = chooseForm(reduced, sample, plain, inBasis.map(wide), sseOf(factor.triangle, inBasis));
  const { frames } = form;
  const values = series.map((each) => (frames ? expand(basis, each.inBasis.map(wide), frames).values : each.plain));

  const usedIn = (fits: number[][]): number[] => {
    const used = design.listed.filter((j) => !dropsZeros || fits.some((fit) => fit[j] !== 0));
    return used.length > 0 ? used : design.listed.slice(0, 1);
  };
  const columns = usedIn(values);
  const rootIn = (at = plainFrames(sample)): Matrix | undefined =>
    hasErrors ? product(expand(basis, inBasis.map(wide), at).matrix, factor.inverse) : undefined;
  const formRoot = rootIn(frames);
  const curveRoot = formRoot && columns.map((j) => formRoot[j]);
  const estimates = estimatesOf(design, plain, usedIn([plain]), rootIn());
  const curve = curveOf(design, form, columns);
  const sse = sseOfCurve(curve, sample);
  const rank = Math.min(estimates.length, factor.kept.length);
  return {
    solved: {
      curve,
      curveRoot,
      estimates,
      sse,
      rank,
      iterations: 1,
      notes: notesOn(form),
      warnings: [],
    },
    values: values.map((fit) => columns.map((j) => fit[j])),
  };
}
