import { differentiate } from "../formula/differentiate";
import type { Expr } from "../formula/tree";

/** The derivative of the tree by each of its parameters. */
export function gradientOf(expr: Expr, parameterCount: number): Expr[] {
  return Array.from({ length: parameterCount }, (_, index) => differentiate(expr, { kind: "parameter", index }));
}

/** Lᵀ·g. Its length is the standard error of a quantity with gradient g, where L·Lᵀ is the covariance. */
export function propagate(root: number[][], gradient: number[]): number[] {
  const result: number[] = [];
  root.forEach((row, j) =>
    row.forEach((entry, k) => (result[k] = (result[k] ?? 0) + (entry === 0 ? 0 : entry * gradient[j]))),
  );
  return result;
}
