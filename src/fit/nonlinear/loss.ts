import { totalSquares } from "../../solvers/nonlinear/assess";
import type { Run } from "../../solvers/nonlinear/levenberg-marquardt";
import type { Problem } from "../../solvers/nonlinear/problem";
import type { LossHistory } from "../result";

/** The descent that found the optimum or, where none was needed, the mean alone beside the fit. */
export function lossOf({ model, rows, n }: Problem, run: Run, complete: (values: number[]) => number[]): LossHistory {
  if (model.isLinear) {
    const steps = [
      { at: 0, label: "mean alone", training: totalSquares(rows) / (2 * n) },
      { at: 1, label: "formula", training: run.sse / (2 * n) },
    ];
    return { by: "candidate", steps, chosen: 1 };
  }
  const steps = run.history.map(({ values, sse, rowCount }, at) => {
    const step = { at, training: sse / (2 * rowCount), values: complete(values) };
    return rowCount < n ? { ...step, label: `on ${rowCount} of the rows` } : step;
  });
  return { by: "iteration", steps, chosen: steps.length - 1 };
}
