import { expect, test } from "vitest";
import { formulaText } from "../../../src/codegen/formula";
import { bell, fitTo, points } from "./support";

const { exp, log } = Math;
const decay = points((x) => 3 * exp(-x / 2) + 1, [0, 10]);
const few = { x: [1, 2, 3, 4, 5, 6], y: [2.1, 3.9, 8.3, 15.8, 33, 63], s: [0.2, 0.3, 0.5, 1, 2, 3] };

/** The textbook weighted line. */
function line(x, y, w = x.map(() => 1)) {
  const mean = (f) => x.reduce((sum, _, i) => sum + w[i] * f(i), 0) / w.reduce((a, b) => a + b);
  const [mx, my] = [mean((i) => x[i]), mean((i) => y[i])];
  const slope = mean((i) => (x[i] - mx) * (y[i] - my)) / mean((i) => (x[i] - mx) ** 2);
  return { slope, intercept: my - slope * mx };
}

test("values and errors agree with SciPy's curve_fit", () => {
  const { value, error } = fitTo(few, "a*exp(b*x)", { sigma: "s" });
  const found = [value.a, value.b, error.a, error.b];
  const scipy = [1.03024212, 0.687241167, 0.0352757295, 0.00770506569];
  scipy.forEach((expected, i) => expect(found[i] / expected).toBeCloseTo(1, 6));
});

test("a left side and logY both fit the logarithm, and their curves give y", () => {
  const { slope, intercept } = line(few.x, few.y.map(log));
  for (const { at, notes } of [fitTo(few, "log(y) = a + b*x"), fitTo(few, "a*exp(b*x)", { logY: true })]) {
    expect(at(2.5)).toBeCloseTo(exp(intercept + 2.5 * slope), 9);
    expect(notes.join()).toMatch(/not in `y` itself/);
  }
});

test("a sigma of y is carried into the left side", () => {
  const weights = few.y.map((y, i) => (y / few.s[i]) ** 2);
  const { slope } = line(few.x, few.y.map(log), weights);
  expect(fitTo(few, "log(y) = a + b*x", { sigma: "s" }).value.b).toBeCloseTo(slope, 12);
});

test.each([
  ["t", { max: 1.5 }, 1.5],
  ["c", { min: 1.2, max: 5, start: 0 }, 1.2],
])("a bound on %s gives the fit with it fixed there", (name, bound, at) => {
  const bounded = fitTo(decay, "a*exp(-x/t) + c", { parameters: { [name]: bound } });
  const fixed = fitTo(decay, "a*exp(-x/t) + c", { parameters: { [name]: { fixed: at } } });
  expect(bounded.value[name]).toBe(at);
  expect(bounded.value.a).toBeCloseTo(fixed.value.a, 9);
  expect(bounded.codes).toContain("at-bound");
  expect(bounded.error[name]).toBeUndefined();
  expect(fixed.statistics.degreesOfFreedom).toBe(98);
});

test("a formula with nothing left to fit is evaluated", () => {
  const { statistics } = fitTo({ x: [1, 2], y: [3, 6] }, "a*x + 1", { parameters: { a: { fixed: 2 } } });
  expect(statistics.sse).toBe(1);
});

test.each([
  ["d + a*exp(b*x + c)", /`a` and `c`.*Fix `c` at 0/],
  ["a*b*exp(-x/t) + c", /`a` and `b`.*Fix `b` at 1/],
  ["a + b*x + c", /`a` and `c`.*Fix `c` at 0/],
])("%s names its redundant parameters, and the remedy costs nothing", (formula, message) => {
  const { warnings, statistics, error, value } = fitTo(decay, formula);
  expect(warnings[0]).toMatchObject({ code: "underdetermined", message: expect.stringMatching(message) });
  expect(error.a).toBeUndefined();
  expect(Math.abs(value.a)).toBeLessThan(5);
  const mended = fitTo(decay, formula, warnings[0].remedy.spec);
  expect(mended.codes).not.toContain("underdetermined");
  expect(mended.statistics.sse / statistics.sse).toBeCloseTo(1, 9);
});

test("an optimum at infinity is never shown as a good fit", () => {
  const { codes } = fitTo(
    points((x) => 2 * x, [0, 10], 50, 0),
    "a*(1 - exp(-k*x))",
  );
  expect(codes.join()).toMatch(/not-converged|poorly-determined/);
});

test.each([
  ["ax^2+bx+c", {}, /Did you mean `a\*x\^2\+b\*x\+c`/],
  ["a + b*log(x)", {}, /undefined on line 2, where `x` is 0/],
  ["a*exp(b*x)/(x - 10)", {}, /undefined on line 101/],
  ["log(y - 2) = a*x", {}, /left side is undefined on line 2\d/],
  ["sin(y) = a*x", {}, /cannot be solved for `y`/],
  ["log(y) = a*x", { logY: true }, /already has a left side/],
  ["a*x", { parameters: { b: { start: 1 } } }, /no parameter `b`/],
  ["a*x", { parameters: { a: { min: 2, max: 1 } } }, /above its upper bound/],
  ["a*x", { penalty: { kind: "ridge", strength: 1 } }, /ridge or lasso/],
  ["a*x", { solver: "descent" }, /Gradient descent/],
  ["a*x", { holdout: 0.2 }, /held-out/],
])("%s with %j is refused", (formula, spec, message) => {
  expect(() => fitTo(decay, formula, spec)).toThrow(message);
});

test("fewer points than parameters are refused", () => {
  expect(() => fitTo({ x: [1, 2], y: [1, 4] }, "a*x^b + c")).toThrow(/3 parameters.*only 2/);
});

test("a width that starts positive ends positive, however far off its peak starts", () => {
  const peak = points((x) => 0.4 * bell(x, 451, 4), [400, 500], 100, 0.002);
  for (const m of [420, 440, 470, 480, 490, 500]) {
    const parameters = { a: { start: 1 }, s: { start: 10 }, m: { start: m } };
    expect(fitTo(peak, "a/s*exp(-0.5*((x - m)/s)^2)", { parameters }).value.s).toBeCloseTo(4, 1);
  }
});

test("the printed formula puts every row on the same side of a jump as the fit does", () => {
  const data = points((x) => (x < 4.0317 ? 1 : 3), [0, 10], 5000, 0.1);
  const edge = Number(/x < ([\d.]+)/.exec(formulaText(fitTo(data, "x < c ? a : b")))[1]);
  expect(data.x.filter((x) => x < edge)).toEqual(data.x.filter((x) => x < 4.0317));
});

test("a rate that is well known is not called loose, though x is far from 0", () => {
  const { warnings } = fitTo(
    points((x) => 2 ** ((x - 1970) / 2), [1970, 1990], 40, 5),
    "a*2^(x/T)",
  );
  expect(warnings.map(({ message }) => message).join()).not.toContain("`T`");
});

test("exact values saved to four digits raise no warning", () => {
  const { x, y } = points((x) => 3 * exp(0.7 * x), [0, 10], 100, 0);
  expect(fitTo({ x, y: y.map((value) => Number(value.toPrecision(4))) }, "a*exp(b*x)").codes).toEqual([]);
});

test.each([
  ["y ~ x", /list of terms/],
  ["a*sinx + b", /`a\*sin\(x\) \+ b`/],
  ["a*e^-kx", /`a\*e\^-\(k\*x\)`/],
])("%s is refused with what was meant", (formula, advice) => expect(() => fitTo(few, formula)).toThrow(advice));
