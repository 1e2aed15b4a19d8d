import { expect, test } from "vitest";
import { areaUnder, extremes, slopeAt, solveFor } from "../../../src/fit/analyse";
import { fit } from "../../../src/fit/fit";
import { predict } from "../../../src/fit/predict";
import { points, tableOf } from "./generated";

const exactFit = (formula, curve) => fit(tableOf(points(curve, 200, 0)), { formula });
const near = (values) => values.map((value) => expect.closeTo(value, 7));
const places = (found) => found.map(({ x }) => x);
const { PI } = Math;

test("every crossing and turning point of a sine", () => {
  const sine = exactFit("a*sin(x)", Math.sin);
  expect(places(solveFor(sine, 0.5))).toEqual(near([1, 5, 13, 17].map((k) => (k * PI) / 6)));
  expect(places(solveFor(sine, 0))).toEqual(near([0, PI, 2 * PI, 3 * PI]));
  expect(solveFor(sine, 1 - 1e-10)).toHaveLength(4);
  expect(solveFor(sine, 2)).toEqual([]);
  expect(places(extremes(sine))).toEqual(near([PI / 2, (3 * PI) / 2, (5 * PI) / 2]));
  expect(extremes(sine).map(({ kind }) => kind)).toEqual(["maximum", "minimum", "maximum"]);
  expect([areaUnder(sine, 0, PI).value, areaUnder(sine, PI, 0).value, slopeAt(sine, PI).value]).toEqual(
    near([2, -2, -1]),
  );
});

test("a pole is no crossing and no extreme, and has no area", () => {
  const odd = exactFit("a/(x - 5.01)", (x) => 1 / (x - 5.01));
  expect(solveFor(odd, 0)).toEqual([]);
  expect(places(solveFor(odd, 2))).toEqual(near([5.51]));
  expect(() => areaUnder(odd)).toThrow(/pole/);
  const even = exactFit("a/(x - 5.01)^2", (x) => (x - 5.01) ** -2);
  expect(extremes(even).filter(({ kind }) => kind === "maximum")).toEqual([]);
});

test("a corner is an extreme, and a root at the edge has an area", () => {
  const corner = exactFit("a*abs(x - 3.3)", (x) => Math.abs(x - 3.3));
  expect(extremes(corner)).toMatchObject([
    { kind: "minimum", x: expect.closeTo(3.3, 9), atEdge: false },
    { kind: "maximum", x: 10, atEdge: true },
  ]);
  expect(areaUnder(exactFit("a*sqrt(x)", Math.sqrt), 0, 9).value).toBeCloseTo(18, 7);
});

test("a line that may be level puts no bounds on x", () => {
  const level = fit(tableOf({ x: [1, 2, 3, 4, 5], y: [1, 3, 1, 3, 2] }), { model: "poly1" });
  expect(solveFor(level, 2)).toEqual([{ x: expect.closeTo(3, 9) }]);
});

test("a band that spans a pole of the left side is absent", () => {
  const result = fit(
    tableOf(
      points(
        (x) => 1 / (11 - x),
        20,
        (y) => y / 20,
      ),
    ),
    { formula: "1/y = a + b*x" },
  );
  expect(predict(result, [5]).prediction).toHaveLength(2);
  expect(predict(result, [10.9]).prediction).toBeUndefined();
});

test("the intervals hold the truth 95% of the time", () => {
  const curve = (x) => 2 + x * x;
  const noise = (y) => y / 10;
  let [confident, predicted] = [0, 0];
  for (let seed = 0; seed < 600; seed++) {
    const result = fit(tableOf(points(curve, 15, noise, seed)), { model: "poly2", scatter: "proportional" });
    const { confidence, prediction } = predict(result, [10]);
    const [, next] = points(curve, 2, noise, seed + 1000).y;
    confident += confidence[0] < curve(10) && curve(10) < confidence[1];
    predicted += prediction[0] < next && next < prediction[1];
  }
  for (const count of [confident, predicted]) expect(Math.abs(count / 600 - 0.95)).toBeLessThan(0.025);
});
