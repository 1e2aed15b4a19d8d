import { expect, test } from "vitest";
import { extentOf, thin } from "../../../src/host/worker/thinning";

function thinned(x, y, viewport = {}) {
  const points = { x, y, lines: Uint32Array.from(x.keys()) };
  return thin(points, { x: extentOf([x]), y: extentOf([y]) }, viewport);
}

const x = Float64Array.from({ length: 200_000 }, (_, i) => i);

test("a dense line shrinks to its pixels, and every outlier stays", () => {
  const outliers = [7, 99_999, 199_998];
  const { lines } = thinned(
    x,
    x.map((value) => (outliers.includes(value) ? -50_000 : value)),
  );
  expect(lines.length).toBeLessThan(1000);
  expect([...lines]).toEqual(expect.arrayContaining(outliers));
});

test("zooming in brings back every row in view, and no others", () => {
  expect([...thinned(x, x, { x: [999.5, 1100] }).x]).toEqual([...x.subarray(1000, 1101)]);
});

test("a log axis keeps its zeros and its small values apart", () => {
  expect([
    ...thinned(
      x,
      x.map(() => 1),
      { logX: true },
    ).x.subarray(0, 5),
  ]).toEqual([0, 1, 2, 3, 4]);
});
