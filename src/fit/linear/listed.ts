// Lists of terms: taken whole, or reduced to those that the data support.
import { column, dot, indices, zeros } from "../../numeric/matrix";
import { sizeOf } from "../../solvers/linear/basis";
import { splitRows } from "../../solvers/linear/folds";
import { solve } from "../../solvers/linear/least-squares";
import { selectColumns } from "../../solvers/linear/subsets";
import { nestedFits, validate } from "../../solvers/linear/validation";
import type { LossHistory } from "../result";
import type { FitSpec } from "../spec";
import { basisOf, type Choice, omit, plainTriangle, type Reduced, type Task, withOnes } from "./task";
import { type Design, designOf, listedDesign, type Term } from "./terms";

const modelOf = (count: number): Choice["model"] => ({ id: "terms", title: count === 1 ? "1 term" : `${count} terms` });

export function givenTerms(texts: string[], spec: FitSpec, task: Task): Choice {
  const { inputs, output } = task.sample;
  const design = listedDesign(
    texts,
    inputs.map(({ name }) => name),
    output.name,
  );
  return { design, spec, model: modelOf(texts.length), notes: [], loss: () => besideTheMean(design, spec, task) };
}

function besideTheMean(design: Design, spec: FitSpec, { sample, progress }: Task): LossHistory {
  const { basis, onesAt } = withOnes(basisOf(design, sample));
  const { splits, whole } = splitRows(basis, sample, spec.holdout, progress);
  const scores = validate(splits, whole, ({ upper }) => {
    const ones = column(upper, onesAt);
    const mean = dot(column(upper, sizeOf(basis)), ones) / dot(ones, ones);
    return [zeros(sizeOf(basis)).with(onesAt, mean), ...nestedFits(basis, upper, [design.terms.length])];
  });
  const labels = ["Mean alone", modelOf(design.terms.length).title];
  const steps = scores.map(({ training, validation }, at) => ({ at, label: labels[at], training, validation }));
  return { by: "candidate", steps, chosen: 1 };
}

export function selectTerms(offer: Choice, { design, basis, factor }: Reduced, { sample, progress }: Task): Choice {
  const rowCount = sample.y.length;
  const prefixes = indices(factor.kept.length).map((k) => ({
    columns: factor.kept.slice(0, k + 1),
    sse: solve(factor, k + 1).sse,
  }));
  if (prefixes.length === 0) return offer;
  const part = { upper: plainTriangle(basis, factor.triangle), rowCount };
  const { subsets, best, isExact } = selectColumns(part, prefixes, progress && (() => progress(1)));

  const termsOf = (columns: number[]): Term[] => columns.map((j) => design.terms[j]).sort((a, b) => a.place - b.place);
  const specOf = (columns: number[]): FitSpec => ({
    ...omit(offer.spec, "model", "selectTerms"),
    terms: termsOf(columns).map(({ text }) => text),
  });
  const count = best.columns.length;
  const search = isExact
    ? "No other set has a lower BIC."
    : "They have the lowest BIC found; there are too many sets to try them all.";
  return {
    design: designOf(termsOf(best.columns)),
    spec: specOf(best.columns),
    model: modelOf(count),
    notes: [...offer.notes, `The data support ${count} of the ${design.terms.length} terms. ${search}`],
    loss: () => ({
      by: "terms",
      steps: subsets
        .slice(0, 2 * count + 10)
        .map(({ columns, sse }) => ({ at: columns.length, training: sse / (2 * rowCount), spec: specOf(columns) })),
      chosen: count - 1,
    }),
  };
}
