import { expect, test } from "vitest";
import { leastSquares } from "../../../../src/solvers/linear/least-squares";

const x = Float64Array.from({ length: 21 }, (_, i) => 1000 + i);
const powers = [0, 1, 2, 3].map((k) => x.map((v) => v ** k));

test("recovers exact coefficients from nearly parallel columns and large residuals", () => {
  // A sixth difference is orthogonal to every cubic.
  const stencil = [1, -6, 15, -20, 15, -6, 1];
  const y = x.map((v, i) => 7 - 5 * v + 3 * v ** 2 + v ** 3 + 1000 * stencil[i % 7]);
  const { coefficients, sse } = leastSquares(powers, y);
  expect(coefficients).toEqual([7, -5, 3, 1].map((value) => expect.closeTo(value, 11)));
  expect(sse / (3 * 924e6)).toBeCloseTo(1, 12);
});

test("gives a weighted mean and its variance, and drops a dependent column", () => {
  const columns = [Float64Array.of(1, 1), Float64Array.of(2, 2)];
  const { coefficients, kept, root, sse } = leastSquares(columns, Float64Array.of(0, 4), Float64Array.of(3, 1));
  expect(kept).toEqual([0]);
  expect([...coefficients, Math.abs(root[0][0]), sse]).toEqual(
    [1, 0, 0.5, 12].map((value) => expect.closeTo(value, 14)),
  );
});
