import { memoize } from "../../formula/memoize";
import { indices, type Matrix } from "../../numeric/matrix";

/** Adds AᵀA, over the first n rows of A's columns, to the upper half of `sums`. */
export type AddGram = (sums: Matrix, columns: Float64Array[], n: number) => void;

/** One unrolled loop keeps every sum in a register and reads each column once. */
export const gramFor = memoize((count: number): AddGram => {
  const columns = indices(count);
  const pairs = columns.flatMap((j) => columns.slice(j).map((k) => [j, k]));
  const source = [
    ...columns.map((j) => `const c${j} = columns[${j}];`),
    ...pairs.map(([j, k]) => `let s${j}_${k} = 0;`),
    "for (let i = 0; i < n; i++) {",
    ...columns.map((j) => `const v${j} = c${j}[i];`),
    ...pairs.map(([j, k]) => `s${j}_${k} += v${j} * v${k};`),
    "}",
    ...pairs.map(([j, k]) => `sums[${j}][${k}] += s${j}_${k};`),
  ];
  return new Function("sums", "columns", "n", source.join("\n")) as AddGram;
});
