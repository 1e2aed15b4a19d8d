import fc from "fast-check";
import { expect, test } from "vitest";
import { cholesky, solveCholesky } from "../../../src/numeric/cholesky";
import { productError, sumError } from "../../../src/numeric/compensated";
import { tQuantile } from "../../../src/numeric/distributions";
import { product, transpose } from "../../../src/numeric/matrix";
import { revealRank, triangulate, withoutColumn } from "../../../src/numeric/qr";
import { seededRandom } from "../../../src/numeric/random";

const gram = (matrix) => product(transpose(matrix), matrix);
const closeTo = (matrix) => matrix.map((row) => row.map((value) => expect.closeTo(value, 10)));

function randomMatrix(rows, columns) {
  const { normal } = seededRandom(rows);
  return Array.from({ length: rows }, () => Array.from({ length: columns }, normal));
}

test("rounding errors are exact, as whole numbers show", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), fc.maxSafeInteger(), (a, b) => {
      expect(BigInt(a * b) + BigInt(productError(a, b, a * b))).toBe(BigInt(a) * BigInt(b));
      expect(BigInt(a * b + b) + BigInt(sumError(a * b, b, a * b + b))).toBe(BigInt(a * b) + BigInt(b));
    }),
    { seed: 1 },
  );
});

test("Cholesky factors and solves, and declines what is not positive definite", () => {
  const upper = cholesky([
    [4, 2],
    [2, 10],
  ]);
  expect(upper).toEqual(
    closeTo([
      [2, 1],
      [0, 3],
    ]),
  );
  expect([solveCholesky(upper, [8, 22])]).toEqual(closeTo([[1, 2]]));
  expect(
    cholesky([
      [1, 2],
      [2, 1],
    ]),
  ).toBeUndefined();
});

test.each([3, 20])("a triangle stands in for %d rows, stacked or with a column removed", (rows) => {
  const matrix = randomMatrix(rows, 7);
  const upper = triangulate(matrix.slice(2), triangulate(matrix.slice(0, 2)));
  expect(gram(upper)).toEqual(closeTo(gram(matrix)));
  expect(gram(withoutColumn(upper, 2))).toEqual(closeTo(gram(matrix.map((row) => row.toSpliced(2, 1)))));
});

test("the rank keeps early columns, whatever their scales", () => {
  const matrix = randomMatrix(10, 3).map(([a, b, c]) => [1e200 * a, 1e-200 * b, a - b, 0, c]);
  expect(revealRank(triangulate(matrix)).kept).toEqual([0, 1, 4]);
});

test("t quantiles match their closed forms", () => {
  expect(tQuantile(0.975, 1)).toBeCloseTo(Math.tan(0.475 * Math.PI), 10);
  expect(tQuantile(0.975, 2)).toBeCloseTo(0.95 / Math.sqrt(2 * 0.975 * 0.025), 10);
});

test("neighbouring seeds begin far apart", () => {
  const firsts = Array.from({ length: 200 }, (_, seed) => seededRandom(seed).below(4));
  expect(new Set(firsts)).toEqual(new Set([0, 1, 2, 3]));
});
