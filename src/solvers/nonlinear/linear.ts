// A formula that is linear in all its parameters needs neither a start nor a search.
import { compile } from "../../formula/compile";
import { differentiate } from "../../formula/differentiate";
import { rewrite } from "../../formula/structure";
import { isNumber, number } from "../../formula/tree";
import { leastSquares } from "../linear/least-squares";
import { descend, type Run } from "./levenberg-marquardt";
import type { Problem } from "./problem";

export function solveLinear(problem: Problem): { run?: Run; isClean: boolean } {
  const { model, task, rows } = problem;
  const { expr, free } = model;
  const values = task.limits.map(() => 0);
  if (problem.isBounded || free.length === 0) {
    const start = problem.project(values);
    return {
      run: start && descend(problem, start.values, { tolerance: 1e-11, maxIterations: 100, isNear: true }),
      isClean: true,
    };
  }

  const columns = free.map((index) => compile(differentiate(expr, { kind: "parameter", index }))(rows.x));
  const offset = rewrite(expr, (node) => (node.kind === "parameter" ? number(0) : node));
  const y = isNumber(offset, 0) ? rows.y : compile(offset)(rows.x).map((value, i) => rows.y[i] - value);
  if (![...columns, y].every(isFinite)) return { isClean: false };
  const { coefficients, kept, sse } = leastSquares(columns, y, rows.weights, task.tick);
  free.forEach((j, k) => (values[j] = coefficients[k]));
  const point = problem.linearise(values);
  const history = [values.map(() => 0), values].map((each) => ({ values: each, sse, rowCount: problem.n }));
  return { run: point && { ...point, sse, stop: "converged", history }, isClean: kept.length === free.length };
}

function isFinite(column: Float64Array): boolean {
  let zero = 0;
  for (let i = 0; i < column.length; i++) zero += column[i] * 0;
  return zero === 0;
}
