import { describe, expect, test } from "vitest";
import { fit } from "../../../src/fit/fit";
import { codesOf, points, tableOf } from "./generated";

const fitPoints = (columns, spec) => fit(tableOf(columns), { x: ["x"], y: ["y"], ...spec });
const line = (x) => 3 + 2 * x;

describe("a good fit shows no warning", () => {
  test.each([
    [{ model: "poly1" }, (x) => 2 * x, 0.5],
    [{ model: "poly2", scatter: "proportional" }, (x) => 1 + x * x, (y) => y / 10],
    [{ formula: "a*exp(-k*x) + c" }, (x) => 5 * Math.exp(-x / 2), 0.1],
  ])("%j", (spec, curve, noise) => {
    const sizes = [8, 12, 30, 100, 1000].flatMap((n) => Array(20).fill(n));
    const alarms = sizes.flatMap((n, seed) => codesOf(fitPoints(points(curve, n, noise, seed), spec)));
    expect(alarms.length, `${alarms}`).toBeLessThanOrEqual(2);
  });

  test("among 200,000 rows", () => {
    expect(codesOf(fitPoints(points(line, 200_000, 1), { model: "poly1" }))).toEqual([]);
  });

  test("when replicates are listed in rising order", () => {
    const { y } = points(() => 0, 200, 1);
    const x = y.map((_, i) => Math.floor(i / 50));
    const sorted = [0, 1, 2, 3].flatMap((k) => y.slice(50 * k, 50 * k + 50).sort((a, b) => a - b));
    expect(codesOf(fitPoints({ x, y: sorted }, { model: "poly1" }))).toEqual([]);
  });

  test.each([{}, { robust: true }, { scatter: "proportional" }])("when it is exact, with %j", (options) => {
    const result = fitPoints(points(line, 30, 0), { model: "poly2", ...options });
    expect(result.warnings).toEqual([]);
    expect(result.statistics).toMatchObject({ r2: 1 });
    expect(result.statistics.aicc).toBeUndefined();
  });

  test("when the only error is that of six printed digits", () => {
    const { x, y } = points(Math.exp, 200, 0);
    expect(codesOf(fitPoints({ x, y: y.map((value) => +value.toPrecision(6)) }, { formula: "a*exp(b*x)" }))).toEqual(
      [],
    );
  });
});

test("a constant y has no R², and two points have no errors", () => {
  expect(fitPoints({ x: [1, 2, 3, 4], y: [0.1, 0.1, 0.1, 0.1] }, { model: "poly1" }).statistics.r2).toBeUndefined();
  const { parameters, noise } = fitPoints({ x: [1, 2], y: [3, 5] }, { model: "poly1" });
  expect([noise, ...parameters.map(({ standardError }) => standardError)]).toEqual([undefined, undefined, undefined]);
});

describe("outliers", () => {
  test.each([
    ["one among ten", 10, [4]],
    ["one at the end, which pulls the line to itself", 10, [9]],
    ["several that hide each other", 40, [3, 11, 19, 24, 33]],
    ["one row in a hundred", 50_000, Array.from({ length: 500 }, (_, i) => 100 * i + 7)],
  ])("%s", (_, n, rows) => {
    const { x, y } = points(line, n, 0.1);
    for (const row of rows) y[row] += 5;
    const { warnings, statistics } = fitPoints({ x, y }, { model: "poly1" });
    expect(statistics.n).toBe(n);
    expect(warnings).toMatchObject([{ code: "outliers", lines: rows.map((row) => row + 2) }]);

    const mended = fitPoints({ x, y }, warnings[0].remedy.spec);
    expect(mended.warnings).toEqual([]);
    expect(mended.parameters.map(({ value }) => value)).toEqual([expect.closeTo(3, 0.5), expect.closeTo(2, 1)]);
  });

  test("a robust fit passes through exact data around them", () => {
    const { x, y } = points(line, 20, 0);
    const { parameters } = fitPoints({ x, y: y.with(3, 100).with(15, -7) }, { model: "poly1", robust: true });
    expect(parameters.map(({ value }) => value)).toEqual([expect.closeTo(3, 9), expect.closeTo(2, 9)]);
  });
});

test.each([
  ["a bend", 15, (x) => x + (x * x) / 10],
  ["a fast ripple", 600, (x) => x + Math.sin(30 * x) / 5],
  ["a bend among many rows", 100_000, (x) => x + (x * x) / 100],
])("%s is structure that a line misses", (_, n, curve) => {
  expect(codesOf(fitPoints(points(curve, n, 0.05), { model: "poly1" }))).toEqual(["residual-structure"]);
});

test("scatter that grows is named, not taken for outliers, and its remedy works", () => {
  const data = points(
    (x) => 1 + x * x,
    300,
    (y) => y / 10,
  );
  const { warnings } = fitPoints(data, { model: "poly2" });
  expect(warnings).toMatchObject([{ code: "uneven-scatter", remedy: { spec: { scatter: "proportional" } } }]);
  expect(fitPoints(data, warnings[0].remedy.spec).warnings).toEqual([]);
});

test("a saturation that the data never approach is poorly determined", () => {
  const data = points((x) => (100 * x) / (100 + x), 12, 0.3, 3);
  const [warning] = fitPoints(data, { formula: "top*x/(half + x)" }).warnings;
  expect(warning).toMatchObject({ code: "poorly-determined", message: expect.stringContaining("`half`") });
});

test("terms that nearly repeat each other are poorly determined", () => {
  const result = fitPoints(points(line, 30, 0.5), { terms: ["1", "x", "sin(x/50)"] });
  expect(codesOf(result)).toEqual(["poorly-determined"]);
});

test.each([
  [{ scatter: "sqrt" }, /line 2 is negative/],
  [{ absoluteSigma: true }, /sigma column/],
  [{ scatter: "sqrt", sigma: "x" }, /not both/],
])("%j is refused", (options, message) => {
  expect(() => fitPoints({ x: [1, 2, 3, 4], y: [-1, 1, 2, 4] }, { model: "poly1", ...options })).toThrow(message);
});

test("a robust fit of clean data with sigmas and a left side stays near the plain one", () => {
  const { x, y } = points(
    (x) => Math.exp(x / 2),
    200,
    (y) => y / 50,
  );
  const data = { x, y, sigma: x.map((at) => Math.exp(at / 2) / 50) };
  const [plain, robust] = [false, true].map((robust) =>
    fitPoints(data, { formula: "log(y) = a + b*x", sigma: "sigma", robust }),
  );
  expect(robust.spec.sigma).toBe("sigma");
  expect(robust.parameters[1].standardError / plain.parameters[1].standardError).toBeCloseTo(1, 0.8);
});

test("the weights of a robust fit settle, however few the rows", () => {
  const fits = Array.from({ length: 300 }, (_, seed) =>
    fitPoints(points(line, 12, 0.3, seed), { model: "poly1", robust: true }),
  );
  expect(fits.flatMap(codesOf)).not.toContain("not-converged");
});
