import type { Table } from "../data/table";
import { compile } from "../formula/compile";
import type { Fit } from "./result";
import { selectRows } from "./rows";
import type { Sample } from "./solution";

export interface FittedRows {
  sample: Sample;
  fitted: Float64Array;
  /** y less the curve. */
  residuals: Float64Array;
}

/** The rows that a fit used, with the curve's value at each. */
export function fittedRows(table: Table, { spec, curve }: Fit): FittedRows {
  const sample = selectRows(table, spec);
  const fitted = compile(curve.expr)(sample.x, curve.values);
  const residuals = new Float64Array(fitted.length);
  for (let i = 0; i < fitted.length; i++) residuals[i] = sample.y[i] - fitted[i];
  return { sample, fitted, residuals };
}
