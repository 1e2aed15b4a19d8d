import { expect, test } from "vitest";
import { evaluate } from "../../../src/formula/evaluate";
import { seededRandom } from "../../../src/numeric/random";
import { bell, fitTo, points } from "./support";

const { exp, sin, PI } = Math;
const GAUSSIAN = "c + a*exp(-(x-m)^2/(2*s^2))";
const EPOCH = 1.7e9;
const near = (found, truth, share) =>
  Object.entries(truth).forEach(([name, value]) => expect(Math.abs(found[name] / value - 1), name).toBeLessThan(share));

test.each([
  ["a*exp(-x/t) + c", (x) => 3e7 * exp(-x / 2e-9) + 1e7, [0, 1e-8], { a: 3e7, t: 2e-9, c: 1e7 }],
  [GAUSSIAN, (x) => 2 - 5 * bell(x, 5430, 6), [5000, 5600], { c: 2, a: -5, m: 5430, s: 6 }],
  ["a*sin(w*x + p)", (x) => 2 * sin(2.9 * x - 2), [0, 99], { a: 2, w: 2.9, p: -2 }],
  ["a/(1 + (m/x)^h)", (x) => 4 / (1 + (30 / x) ** 2.5), [0, 200], { a: 4, m: 30, h: 2.5 }],
  ["a*(t - x)^b", (x) => 3 * (10.5 - x) ** 0.35, [0, 10], { a: 3, t: 10.5, b: 0.35 }],
  ["a*exp(-exp(k)*x)", (x) => 3 * exp(-x / 1000), [0, 3000], { a: 3, k: -Math.log(1000) }],
])("%s recovers exact values, in their usual signs", (formula, curve, range, truth) => {
  const { value, codes } = fitTo(points(curve, range, 100, 0), formula);
  near(value, truth, 1e-9);
  expect(codes).toEqual([]);
});

test("a jump is placed between the right two rows", () => {
  const { value, codes } = fitTo(
    points((x) => (x < 1234.5 ? 1 : 2), [0, 4999], 5000),
    "x < m ? a : b",
  );
  expect(Math.ceil(value.m)).toBe(1235);
  expect(codes).toEqual([]);
});

test.each([
  ["a narrow peak", GAUSSIAN, (x) => 1 + 2 * bell(x, 61_234, 8), { m: 61_234, s: 8 }],
  ["a faint peak", GAUSSIAN, (x) => 1 + 0.02 * bell(x, 30_000, 3000), { m: 30_000 }],
  ["a high frequency", "a*sin(w*x + p)", (x) => sin(2.345 * x + 1), { w: 2.345, p: 1 }],
])("%s is found among many rows, and fitted on all of them", (_, formula, curve, truth) => {
  const data = points(curve, [0, 99_999], 100_000, 0.1);
  const { value, statistics, at } = fitTo(data, formula);
  near(value, truth, 0.05);
  expect(statistics.sse / data.y.reduce((sum, y, i) => sum + (y - at(data.x[i])) ** 2, 0)).toBeCloseTo(1, 9);
});

test.each([200, 5000])("the order of %i rows does not matter", (n) => {
  const { x, y } = points((x) => bell(x, 3, 0.5) + bell(x, 6, 1), [0, 10], n, 0.05);
  const { uniform } = seededRandom(1);
  const order = x.map((_, i) => [uniform(), i]).sort(([a], [b]) => a - b);
  const formula = "a*exp(-((x-m)/s)^2) + b*exp(-((x-n)/w)^2)";
  const shuffled = fitTo({ x: order.map(([, i]) => x[i]), y: order.map(([, i]) => y[i]) }, formula);
  near(shuffled.value, fitTo({ x, y }, formula).value, 1e-12);
});

test.each([
  ["a*exp(b*x)", (t) => 2 * exp(t / 900)],
  ["a*sin(w*x + p) + c", (t) => sin(t / 50) + 3],
  ["a*exp(-b*exp(-k*x))", (t) => 5 * exp(-8 * exp(-t / 500))],
  ["a*exp(-((x-m)/s)^2) + b*exp(-x/t)", (t) => bell(t, 2000, 100) + 3 * exp(-t / 1000)],
  ["a + b*x + c*x^2 + d*x^3", (t) => 1 + (t / 2000) ** 3],
])("%s works on timestamps", (formula, curve) => {
  const { at, notes, codes } = fitTo(
    points((x) => curve(x - EPOCH), [EPOCH, EPOCH + 3600]),
    formula,
  );
  for (const t of [100, 2000, 3500]) expect(at(EPOCH + t)).toBeCloseTo(curve(t), 1);
  expect(notes.join()).toMatch(/counted from 1700000000/);
  expect(codes).toEqual([]);
});

test("x is not shifted where that would change the formula, or is not needed", () => {
  const line = fitTo(
    points((x) => (x - EPOCH) / 1000, [EPOCH, EPOCH + 3600]),
    "a + b*x",
  );
  near(line.value, { a: -EPOCH / 1000 }, 0.01);
  near(
    fitTo(
      points((x) => 1e-20 * exp(x / 40), [1990, 2020]),
      "a*exp(b*x)",
    ).value,
    { a: 1e-20 },
    0.1,
  );
  const rise = points((x) => 1 - exp((EPOCH - x) / 900), [EPOCH, EPOCH + 3600]);
  const [warning] = fitTo(rise, "a*(1 - exp(-k*x))").warnings;
  expect(warning.message).toContain("a*(1 - exp(-k*(x - 1700000000)))");
});

test("a start that leads to a sound optimum is kept, and one that does not is replaced", () => {
  const peaks = points((x) => bell(x, 3, 0.3) + 0.6 * bell(x, 7, 0.3), [0, 10]);
  const lesser = fitTo(peaks, GAUSSIAN, { parameters: { m: { start: 7.1 } } });
  expect(lesser.value.m).toBeCloseTo(7, 1);
  const { remedy } = lesser.warnings.find(({ code }) => code === "local-optimum");
  expect(fitTo(peaks, GAUSSIAN, remedy.spec).value.m).toBeCloseTo(3, 1);

  const parameters = { a: { start: 1 }, w: { start: 1 }, p: { start: 0 } };
  const wave = fitTo(
    points((x) => sin(2 * PI * x), [0, 20], 200),
    "a*sin(w*x + p)",
    { parameters },
  );
  expect(wave.value.w).toBeCloseTo(2 * PI, 2);
  expect(wave.notes.join()).toMatch(/search took over/);
});

test.each([100, 3000])("each step of the loss history is the loss of its values on all %i rows", (n) => {
  const data = points((x) => 1 + 2 * bell(x, 4, 1), [0, 10], n);
  const { loss, curve, statistics } = fitTo(data, GAUSSIAN);
  expect(loss.steps.length).toBeGreaterThan(2);
  for (const { training, values } of loss.steps) {
    const sse = data.y.reduce((sum, y, i) => sum + (y - evaluate(curve.expr, [data.x[i]], values)) ** 2, 0);
    expect(training / (sse / (2 * n))).toBeCloseTo(1, 9);
  }
  expect(loss.steps[loss.chosen]).toMatchObject({ training: statistics.sse / (2 * n), values: curve.values });
});

test("progress can cancel a search", () => {
  const progress = () => {
    throw new Error("cancelled");
  };
  expect(() => fitTo(points(sin, [0, 50], 400), GAUSSIAN, {}, { progress })).toThrow("cancelled");
});
