import { BLOCK, Kernel } from "./kernel";
import { call, isNumber, type Expr } from "./tree";

/** Math.pow is many times slower than a product, and no more exact for a square. */
function withSquares(expr: Expr): Expr {
  if (expr.kind !== "call") return expr;
  const args = expr.args.map(withSquares);
  return expr.operator === "^" && isNumber(args[1], 2) ? call("*", args[0], args[0]) : call(expr.operator, ...args);
}

/** A function that gives the tree's value at every row of the columns x. */
export function compile(expr: Expr): (x: Float64Array[], values?: ArrayLike<number>) => Float64Array {
  const kernel = new Kernel([withSquares(expr)]);
  return (x, values = []) => {
    const result = new Float64Array(x[0].length);
    kernel.setParameters(values);
    for (let start = 0; start < result.length; start += BLOCK) {
      const block = x.map((column) => column.subarray(start, start + BLOCK));
      kernel.run(block, block[0].length);
      result.set(kernel.outputs[0].subarray(0, block[0].length), start);
    }
    return result;
  };
}
