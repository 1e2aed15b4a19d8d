import { BLOCK, Kernel } from "./kernel";
import type { Expr } from "./tree";

/** A function that gives the tree's value at every row of the columns x. */
export function compile(expr: Expr): (x: Float64Array[], values?: ArrayLike<number>) => Float64Array {
  const kernel = new Kernel([expr]);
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
