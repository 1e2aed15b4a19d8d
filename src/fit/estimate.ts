// The lean first stage of a fit: from the table to the parameters and their errors.
import type { Table } from "../data/table";
import { norm } from "../numeric/matrix";
import { Refusal } from "../refusal";
import { chooseColumns } from "./columns";
import type { Parameter } from "./result";
import { solve } from "./routes";
import { selectRows } from "./rows";
import type { Estimate, Monitor, Sample, Solution } from "./solution";
import { isSeries, type FitSpec } from "./spec";

export interface Estimation {
  sample: Sample;
  solution: Solution;
  degreesOfFreedom: number;
  /** s, which turns the solution's roots into errors. Absent when nothing is left to estimate it from. */
  scale?: number;
  /** Without their intervals. */
  parameters: Parameter[];
}

export function estimate(table: Table, request: FitSpec, monitorFor?: (sample: Sample) => Monitor): Estimation {
  if (isSeries(request))
    throw new Refusal("This asks for several curves where one is needed. Choose one group and one y.");
  if (request.absoluteSigma && request.sigma === undefined) {
    throw new Refusal("Absolute sigmas need a sigma column. Choose the column that holds each y's standard deviation.");
  }
  const spec = { ...request, ...chooseColumns(table, request) };
  const sample = selectRows(table, spec);
  return withErrors(sample, solve(sample, spec, monitorFor?.(sample)));
}

export function withErrors(sample: Sample, solution: Solution): Estimation {
  const degreesOfFreedom = solution.degreesOfFreedom ?? sample.y.length - solution.rank;
  let scale: number | undefined;
  if (solution.spec.absoluteSigma) scale = 1;
  else if (degreesOfFreedom > 0) scale = Math.sqrt(solution.variance ?? solution.sse / degreesOfFreedom);
  const parameters = solution.estimates.map((estimate) => toParameter(estimate, scale));
  return { sample, solution, degreesOfFreedom, scale, parameters };
}

export function toParameter(estimate: Estimate, scale: number | undefined): Parameter {
  const { name, value, root, fixed, shared, term } = estimate;
  const parameter: Parameter = { name, value };
  if (root && scale !== undefined && !fixed) {
    const standardError = scale * norm(root);
    if (Number.isFinite(standardError)) parameter.standardError = standardError;
  }
  if (fixed) parameter.fixed = true;
  if (shared) parameter.shared = true;
  if (term !== undefined) parameter.term = term;
  return parameter;
}
