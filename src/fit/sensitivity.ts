import { compile } from "../formula/compile";
import { differentiate } from "../formula/differentiate";
import type { Expr } from "../formula/tree";
import type { Solution } from "./solution";

/** The derivative of the tree by each of its parameters. */
export function gradientOf(expr: Expr, parameterCount: number): Expr[] {
  return Array.from({ length: parameterCount }, (_, index) => differentiate(expr, { kind: "parameter", index }));
}

/** Where a curve is finite and the chain rule gives 0·∞, as at a dose of zero, it is flat in that parameter. */
export const orFlat = (derivative: number): number => (Number.isNaN(derivative) ? 0 : derivative);

/** The columns of √W·J, in the space that was fitted. */
export function jacobianOf({ curve, sides }: Solution, x: Float64Array[], weights?: Float64Array): Float64Array[] {
  return gradientOf(sides?.right ?? curve.expr, curve.values.length).map((derivative) => {
    const column = compile(derivative)(x, curve.values);
    for (let i = 0; i < column.length; i++) column[i] = orFlat(column[i]) * (weights ? Math.sqrt(weights[i]) : 1);
    return column;
  });
}

/** Lᵀ·g. Its length is the standard error of a quantity with gradient g, where L·Lᵀ is the covariance. */
export function propagate(root: number[][], gradient: number[]): number[] {
  const result: number[] = [];
  root.forEach((row, j) =>
    row.forEach((entry, k) => (result[k] = (result[k] ?? 0) + (entry === 0 ? 0 : entry * gradient[j]))),
  );
  return result;
}
