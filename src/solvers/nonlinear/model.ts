// A formula made ready for least squares: its linear parameters found, and kernels for its derivatives.
import { differentiate } from "../../formula/differentiate";
import { Kernel } from "../../formula/kernel";
import { memoize } from "../../formula/memoize";
import {
  hasParameter,
  hasVariable,
  indicesIn,
  jumpParameters,
  JUMPS,
  linearParameters,
  rewrite,
  uses,
} from "../../formula/structure";
import { call, divide, multiply, number, subtract, variable, type Expr } from "../../formula/tree";
import { WAVES } from "./roles";

export interface Model {
  expr: Expr;
  /** The parameters in the tree, the linear ones first. Columns of derivatives are in this order. */
  free: number[];
  linearCount: number;
  nonlinear: number[];
  isLinear: boolean;
  /** Parameters that move a jump in the curve, which derivatives do not see. */
  jumps: number[];
  /** Whether the curve has neither corners nor jumps. */
  isSmooth: boolean;
  hasWave: boolean;
  /** Costly functions of the inputs alone. Kernels read them as variables, after the inputs, y and √weight. */
  precomputed: Expr[];
  /** The weighted derivative by each free parameter, and then the weighted residual. */
  jacobian: Kernel;
  /** The same for the linear parameters alone, where they are all 0. */
  basis: Kernel;
}

const ARITHMETIC = ["+", "-", "*", "/", "neg"];

/** Math.pow is three times slower than exp and log together, and log x need be taken only once. */
function withoutPow(node: Expr): Expr {
  if (node.kind !== "call" || node.operator !== "^") return node;
  const [base, exponent] = node.args;
  if (exponent.kind !== "number") {
    return hasParameter(exponent) ? call("exp", multiply(exponent, call("log", base))) : node;
  }
  const raised = (degree: number): Expr =>
    degree >= 1 ? multiply(raised(degree - 1), base) : degree > 0 ? call("sqrt", base) : number(1);
  const size = Math.abs(exponent.value);
  if (size > 8 || !Number.isInteger(2 * size)) return node;
  return exponent.value > 0 ? raised(size) : divide(number(1), raised(size));
}

export const prepareModel = memoize((expr: Expr, inputCount: number, isWeighted: boolean): Model => {
  const linear = linearParameters(expr);
  const free = [...new Set([...linear, ...indicesIn(expr, "parameter")])];

  const precomputed: Expr[] = [];
  const done = new Map<Expr, Expr>();
  function precompute(node: Expr): Expr {
    if (node.kind !== "call") return node;
    if (!done.has(node)) {
      const isCostly = !ARITHMETIC.includes(node.operator) && hasVariable(node) && !hasParameter(node);
      const column = (): Expr => variable(inputCount + Number(isWeighted) + precomputed.push(node));
      done.set(node, isCostly ? column() : call(node.operator, ...node.args.map(precompute)));
    }
    return done.get(node)!;
  }
  const fast = precompute(rewrite(expr, withoutPow));

  const kernelOf = (slopesOf: Expr, parameters: number[], curve: Expr): Kernel => {
    const slopes = parameters.map((index) => differentiate(slopesOf, { kind: "parameter", index }));
    const columns = [...slopes, subtract(variable(inputCount), curve)];
    return new Kernel(isWeighted ? columns.map((column) => multiply(column, variable(inputCount + 1))) : columns);
  };
  const offset = rewrite(fast, (node) => (node.kind === "parameter" && linear.includes(node.index) ? number(0) : node));
  return {
    expr,
    free,
    linearCount: linear.length,
    nonlinear: free.slice(linear.length),
    isLinear: linear.length === free.length,
    jumps: jumpParameters(expr),
    isSmooth: !uses(expr, [...JUMPS, "min", "max", "abs"]),
    hasWave: uses(expr, WAVES),
    precomputed,
    jacobian: kernelOf(fast, free, fast),
    basis: kernelOf(fast, linear, offset),
  };
});
