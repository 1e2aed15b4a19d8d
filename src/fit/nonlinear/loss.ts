import type { Iterate, Run } from "../../solvers/nonlinear/levenberg-marquardt";
import type { Problem } from "../../solvers/nonlinear/problem";
import type { LossHistory, LossStep } from "../result";

/** Steps taken on a subsample are measured again on every row, up to this many rows in all. */
const MOST_MEASURED = 3_000_000;

/** The descent that found the optimum or, where none was needed, the mean alone beside the fit. */
export function lossOf(
  problem: Problem,
  run: Run,
  complete: (values: number[]) => number[],
  isQuick: boolean,
): LossHistory {
  const { model, n } = problem;
  if (model.isLinear) {
    const steps = [
      { at: 0, label: "mean alone", training: problem.total / (2 * n) },
      { at: 1, label: "formula", training: run.sse / (2 * n) },
    ];
    return { by: "candidate", steps, chosen: 1 };
  }

  let allowance = isQuick ? 0 : MOST_MEASURED;
  function sseOf({ values, sse, rowCount }: Iterate): number {
    if (rowCount === n) return sse;
    return (allowance -= n) < 0 ? NaN : (problem.linearise(values)?.sse ?? NaN);
  }
  const steps = run.history
    .map((iterate, at): LossStep => ({ at, training: sseOf(iterate) / (2 * n), values: complete(iterate.values) }))
    .filter(({ training }) => !Number.isNaN(training));
  return { by: "iteration", steps, chosen: steps.length - 1 };
}
