import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { fit } from "../../../src/fit/fit";
import { predict } from "../../../src/fit/predict";
import { seededRandom } from "../../../src/numeric/random";
import { fitPoints, spaced } from "../models/points";

const { exp, sin, log, log2, PI } = Math;
const bell = (x, center, sigma) => exp(-((x - center) ** 2) / (2 * sigma ** 2));
const codes = ({ warnings }) => warnings.map(({ code }) => code);

function noisy(curve, size) {
  const { normal } = seededRandom(3);
  return (x) => curve(x) + size * normal();
}

describe("finds the model that made the data", () => {
  test.each([
    ["poly1", (x) => 2 - x],
    ["poly3", (x) => 1 + 10 * (x - 0.1) * (x - 0.5) * (x - 0.9)],
    ["logarithmic", (x) => 2 + 0.3 * log(x)],
    ["decay", (x) => 1 + exp(-5 * x)],
    ["michaelis-menten", (x) => x / (0.1 + x)],
    ["broken-line", (x) => 2 - Math.abs(x - 0.4)],
    ["step", (x) => (x < 0.4 ? 1 : 1.3)],
    ["lorentzian", (x) => 1 + 1 / (1 + ((x - 0.4) / 0.05) ** 2)],
    ["gaussian2", (x) => 1 + bell(x, 0.4, 0.05) + 0.6 * bell(x, 0.55, 0.04)],
    ["damped-sine", (x) => exp(-3 * x) * sin(50 * x)],
  ])("%s", (id, curve) => {
    const y = noisy((x) => curve(x / 300), 0.01);
    const result = fitPoints(spaced(3, 300, 150), (x) => 1e-5 * y(x));
    expect(result.model.id).toBe(id);
    expect(result.warnings).toEqual([]);
  });

  test.each([
    ["a narrow peak", "gaussian", noisy((x) => bell(x, 37, 0.02), 0.05)],
    ["a peak below the noise", "gaussian", noisy((x) => 0.7 * bell(x, 37, 5), 1)],
    ["a fast wave", "sine", noisy((x) => sin(123.4 * x), 0.3)],
  ])("among many rows: %s", (_, id, y) => {
    const result = fitPoints(spaced(0, 100, 30_000), y);
    expect([result.model.id, result.statistics.n]).toEqual([id, 30_000]);
  });
});

test.each([
  ["two points", [1, 2], [4, 7], "poly1"],
  ["three points", [1, 2, 3], [7.1, 8.9, 11.3], "poly1"],
  ["four exact points", [1, 2, 3, 4], [2, 4, 8, 16], "exponential"],
  ["five exact points", [0, 1, 2, 3, 4], [2, 0, -4, -4, 6], "poly3"],
  ["a constant", [1, 2, 3, 4, 5, 6], [3.3, 3.3, 3.3, 3.3, 3.3, 3.3], "poly0"],
  ["replicates at two places", [1, 1, 1, 2, 2, 2], [3.1, 2.9, 3, 5.1, 4.8, 5], "poly1"],
])("%s", (_, x, y, id) => {
  const result = fitPoints(x, (_, i) => y[i]);
  expect([result.model.id, codes(result)]).toEqual([id, []]);
});

test("timings are fitted by relative error, and the pinned spec gives the same fit", () => {
  const sizes = spaced(4, 20, 17).map((power) => 2 ** power);
  const factors = sizes.map(noisy(() => 1, 0.05));
  const seconds = (n, i) => 1e-8 * n * log2(n) * factors[i];
  const result = fitPoints(sizes, seconds);
  expect(result.spec).toMatchObject({ model: "n-log-n", scatter: "proportional" });
  expect(result.notes.join()).toMatch(/in proportion to `y` is likelier/);
  expect(fitPoints(sizes, seconds, result.spec).parameters).toEqual(result.parameters);
});

test("constant scatter is kept where it is likelier, though y spans decades", () => {
  const result = fitPoints(spaced(0, 6, 60), noisy(exp, 0.1));
  expect(result.spec).toMatchObject({ model: "exponential", scatter: "constant" });
});

test("given sigmas say which rows to believe", () => {
  const { normal } = seededRandom(2);
  const rows = spaced(0, 5, 60).map((x, i) => [x, 1 + 3 * exp(-x), i % 2 ? 3 : 0.01]);
  const text = ["x,y,s", ...rows.map(([x, y, sigma]) => [x, y + sigma * normal(), sigma])].join("\n");
  expect(fit(readTable(text), { x: ["x"], y: ["y"], sigma: "s" }).model.id).toBe("decay");
});

test("a trend with a season forecasts", () => {
  const [START, YEAR] = [1e9, 365.25 * 86400];
  const level = (t, years = (t - START) / YEAR) =>
    350 + years + 0.03 * years ** 2 + 3 * sin(2 * PI * years) + sin(4 * PI * years + 1);
  const result = fitPoints(spaced(START, START + 20 * YEAR, 241), noisy(level, 0.3));
  expect(result.model.id).toBe("trend-season");
  expect(predict(result, [START + 22.3 * YEAR]).y).toBeCloseTo(level(START + 22.3 * YEAR), 0);
});

test("the columns' names settle a near tie", () => {
  const x = [0.02, 0.02, 0.06, 0.06, 0.1, 0.1, 0.2, 0.2, 0.5, 0.5, 1, 1];
  const rates = x.map(noisy((at) => 205 + 38 * log(at), 12));
  const pick = (names) => fitPoints(x, (_, i) => rates[i], names).model.id;
  expect(pick({})).toBe("logarithmic");
  expect(pick({ x: ["conc"], y: ["rate"] })).toMatch(/michaelis-menten|hill/);
});

test("a pole inside the data or a peak on one outlier is set aside", () => {
  const line = noisy((x) => 3 + x / 2, 0.01);
  const { model, ranking } = fitPoints(spaced(1, 20, 20), (x, i) => line(x) + (i === 12 ? 3 : 0));
  expect(model.id).toBe("poly1");
  expect(ranking.find(({ model }) => model.id === "gaussian-slope").setAside).toMatch(/one or two points/);
  const both = fitPoints(spaced(-5, 5, 20), (x) => 1 / x).ranking;
  expect(both.find(({ model }) => model.id === "reciprocal").setAside).toMatch(/pole/);
});

describe("says when nothing fits well", () => {
  const x = spaced(0, 10, 200);
  test("for a shape that no model has", () => {
    expect(
      codes(
        fitPoints(
          x,
          noisy((at) => sin(at * at), 0.05),
        ),
      ),
    ).toContain("no-good-fit");
  });

  test.each([
    ["wide scatter", noisy((at) => at, 3)],
    ["nothing but noise", noisy(() => 5, 1)],
    ["an outlier", noisy((at) => (at === x[90] ? 60 : at), 0.1)],
  ])("but not for %s", (_, y) => expect(codes(fitPoints(x, y))).not.toContain("no-good-fit"));
});

test("shows true answers on the way, and each candidate's spec takes it", () => {
  const x = spaced(0, 10, 80);
  const y = x.map(noisy((at) => 1 + bell(at, 4, 0.7), 0.02));
  const shown = [];
  const result = fitPoints(x, (_, i) => y[i], {}, { interim: (each) => shown.push(each) });
  expect([shown[0].model.id, shown.at(-1).model.id]).toEqual([expect.stringMatching(/^poly/), "gaussian"]);
  for (const each of shown) {
    const sse = x.reduce((sum, at, i) => sum + (predict(each, [at]).y - y[i]) ** 2, 0);
    expect(each.statistics.sse).toBeCloseTo(sse, 9);
  }
  const [best, second] = result.ranking;
  expect([best.model.id, best.deficit, result.loss.by]).toEqual(["gaussian", 0, "iteration"]);
  expect(fitPoints(x, (_, i) => y[i], second.spec).model).toEqual(second.model);
});

test("the order of the rows changes nothing", () => {
  const x = spaced(0, 10, 1500);
  const y = x.map(noisy((at) => 1 + exp(-at), 0.05));
  const scores = ({ ranking }) => ranking.map(({ model, deficit }) => [model.id, deficit]);
  expect(scores(fitPoints(x.toReversed(), (_, i) => y.at(-1 - i)))).toEqual(scores(fitPoints(x, (_, i) => y[i])));
});

test("with a penalty it is the polynomial by validation", () => {
  const result = fitPoints(spaced(0, 3, 40), noisy(exp, 0.1), { penalty: { kind: "ridge", strength: 1e-3 } });
  expect([result.model.id, result.ranking]).toEqual([expect.stringMatching(/^poly\d/), undefined]);
});

test("finds a wave that is far faster than its uneven rows", () => {
  const { uniform } = seededRandom(5);
  const x = Array.from({ length: 80 }, () => 900 * uniform());
  const { model, parameters } = fitPoints(
    x,
    noisy((at) => sin((2 * PI * at) / 3.672), 0.1),
  );
  expect(model.id).toBe("sine");
  expect(1 / parameters.find(({ name }) => name === "frequency").value).toBeCloseTo(3.672, 2);
});

test("says when a far closer model was set aside, and offers it", () => {
  const { warnings } = fitPoints(
    spaced(-2, 2, 40),
    noisy((x) => 1 / x, 0.05),
  );
  expect(warnings[0]).toMatchObject({ code: "no-good-fit", message: expect.stringContaining("pole") });
  expect(warnings[0].remedy.spec.model).toBe("reciprocal");
});
