import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { fit } from "../../../src/fit/fit";
import { predict } from "../../../src/fit/predict";
import { fitSeries, seriesSpec } from "../../../src/fit/series";
import { codesOf, points, tableOf } from "./generated";

const grouped = (groups, extra = []) => {
  const rows = Object.entries(groups).flatMap(([name, { x, y }]) => x.map((at, i) => `${name},${at},${y[i]}`));
  return readTable(["kind,x,y", ...rows, ...extra].join("\n"));
};
const byKind = { x: ["x"], y: ["y"], group: "kind" };
const valuesOf = (fits, name) => fits.map(({ parameters }) => parameters.find((each) => each.name === name).value);
const lines = { a: points((x) => 1 + 2 * x, 12, 0.01), b: points((x) => 5 + 3 * x, 12, 0.01, 2) };

test("each group is fitted as if alone, and nothing is lost in silence", () => {
  const table = grouped(lines, ["lonely,1,1", ",2,2"]);
  const fits = fitSeries(table, { ...byKind, model: "poly1" });
  expect(fits.map(({ label }) => label)).toEqual(["a", "b"]);
  expect(fits[1].curve).toEqual(fit(tableOf(lines.b), { model: "poly1" }).curve);
  expect(fit(table, fits[1].spec).curve).toEqual(fits[1].curve);
  expect(fits[0].warnings).toMatchObject([
    { code: "group-failed", message: expect.stringContaining("`lonely`") },
    { code: "skipped-rows", lines: [27] },
  ]);
});

test("several y columns give a curve each, or one as replicates", () => {
  const table = tableOf({ x: lines.a.x, first: lines.a.y, second: lines.b.y });
  const spec = { x: ["x"], y: ["first", "second"], model: "poly1" };
  expect(valuesOf(fitSeries(table, spec), "c1")).toEqual([expect.closeTo(2, 2), expect.closeTo(3, 2)]);
  expect(valuesOf(fitSeries(table, { ...spec, replicates: true }), "c1")).toEqual([expect.closeTo(2.5, 2)]);
  expect(() => fit(table, spec)).toThrow(/several curves/);
});

test("under Auto, a curve that a line would fit takes the model that the others need", () => {
  const saturating = (half, seed) => points((x) => (10 * x) / (half + x), 30, 0.05, seed);
  const table = grouped({ slow: saturating(150, 1), medium: saturating(3, 2), fast: saturating(1, 3) });
  const fits = fitSeries(table, byKind);
  expect(fits.map(({ model }) => model.id)).toEqual(Array(3).fill("michaelis-menten"));
  expect(seriesSpec(fits)).toMatchObject({ ...byKind, model: "michaelis-menten" });
  expect(fits[1].ranking[0].spec).toEqual(seriesSpec(fits));
});

test("a remedy is for the whole series", () => {
  const table = grouped({ ...lines, b: { ...lines.b, y: lines.b.y.with(5, -90) } });
  const [, { warnings }] = fitSeries(table, { ...byKind, formula: "a + b*x", share: ["b"] });
  expect(
    fitSeries(table, warnings.find(({ code }) => code === "outliers").remedy.spec).map(({ spec }) => spec.robust),
  ).toEqual([true, true]);
});

test.each([{}, { robust: true }, { scatter: "proportional" }])("parallel lines, with %j", (options) => {
  const table = grouped({ a: points((x) => 1 + 2 * x, 20, 0.01), b: points((x) => 9 + 2 * x, 20, 0.01, 2) });
  const fits = fitSeries(table, { ...byKind, model: "poly1", share: ["c1"], ...options });
  const [first, second] = valuesOf(fits, "c1");
  expect([first, second]).toEqual([expect.closeTo(2, 2), first]);
  expect(fits[0].parameters[1]).toMatchObject({ shared: true, standardError: expect.closeTo(0.0006, 3) });
  expect(fits.flatMap(codesOf)).not.toContain("not-converged");
});

test("sharing lets a short curve be fitted, and a derived quantity keeps its error", () => {
  const decay = (height, n) => points((x) => 1 + height * Math.exp(-x / 3), n, 0.01);
  const fits = fitSeries(grouped({ long: decay(5, 20), short: decay(8, 2) }), {
    ...byKind,
    model: "decay",
    share: ["k"],
  });
  expect(valuesOf(fits, "k")).toEqual([expect.closeTo(1 / 3, 2), expect.closeTo(1 / 3, 2)]);
  const [k, halfLife] = [
    fits[1].parameters.find(({ shared }) => shared),
    fits[1].derived.find(({ name }) => /half/i.test(name)),
  ];
  expect(halfLife.standardError / halfLife.value).toBeCloseTo(k.standardError / k.value, 6);
});

test("a shared parameter keeps to its bound", () => {
  const fits = fitSeries(grouped(lines), {
    ...byKind,
    formula: "a + b*x",
    share: ["b"],
    parameters: { b: { max: 2.2 } },
  });
  expect(valuesOf(fits, "b")).toEqual([2.2, 2.2]);
  expect(codesOf(fits[0])).toContain("at-bound");
});

test.each([
  [{ group: "x", x: ["row"] }, /more than 100 curves/],
  [{ share: ["slope"] }, /no parameter `slope`.*`c0` and `c1`/],
  [{ group: undefined, share: ["c1"] }, /several curves/],
])("%j is refused", (options, message) => {
  const table = grouped({ a: points(Math.sin, 101, 0), b: points(Math.cos, 101, 0) });
  expect(() => fitSeries(table, { ...byKind, model: "poly1", ...options })).toThrow(message);
});

test("a dose of zero, where the chain rule fails for a shallow curve, has its band and can be shared over", () => {
  const response = (half, seed) => points((x) => 10 / (1 + (x / half) ** 0.7), 30, 0.05, seed);
  const fits = fitSeries(grouped({ a: response(1, 1), b: response(2, 2) }), {
    ...byKind,
    model: "4pl",
    share: ["hill"],
  });
  expect(fits.flatMap(codesOf)).toEqual([]);
  expect(predict(fits[0], [0]).confidence).toEqual(
    fits[0].parameters.find(({ name }) => name === "E0").interval.map((end) => expect.closeTo(end, 8)),
  );
});
