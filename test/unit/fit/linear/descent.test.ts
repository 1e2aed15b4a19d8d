import { expect, test } from "vitest";
import reference from "./reference.json";
import { codesOf, expectDigits, range, solve, sseOf, valuesOf } from "./support";

const x = range(20, (i) => -2 + i / 5);
const columns = { x, y: x.map((v, i) => 2 + 3 * v + 2 * v * v + Math.sin(7 * i)) };

/** Gradient descent as a textbook writes it, over the rows. */
function textbook(rate, tolerance) {
  const residuals = (c) => x.map((v, i) => c[0] + c[1] * v + c[2] * v * v - columns.y[i]);
  const loss = (c) => residuals(c).reduce((sum, r) => sum + r * r, 0) / 40;
  const path = [[0, 0, 0]];
  do {
    const errors = residuals(path.at(-1));
    path.push(path.at(-1).map((c, k) => c - (rate * errors.reduce((sum, r, i) => sum + r * x[i] ** k, 0)) / 20));
  } while (Math.abs(loss(path.at(-1)) - loss(path.at(-2))) >= tolerance);
  return path;
}

test("takes the steps that a textbook takes", () => {
  const path = textbook(0.009, 2.5e-6);
  const fit = solve(columns, { model: "poly2", solver: "descent", rate: 0.009, tolerance: 2.5e-6 });
  expect(fit.iterations).toBe(path.length - 1);
  expectDigits(valuesOf(fit), path.at(-1), 11);
  for (const { at, values } of fit.loss.steps.slice(1)) expectDigits(values, path[at], 11);
  expect(fit.warnings).toEqual([]);
});

test.each(["years", "milliseconds", "weighted"])("converges without a rate, and plays back truly: %s", (name) => {
  const { columns, degree, sse } = reference.polynomials[name];
  const fit = solve(columns, { model: `poly${degree}`, solver: "descent" });
  expectDigits([fit.sse], [sse], 8);
  for (const { values, training } of fit.loss.steps) {
    expectDigits([sseOf({ ...fit.curve, values }, columns)], [2 * columns.y.length * training], 7);
  }
});

test("refuses a rate that diverges, with one that is just stable", () => {
  const withRate = (rate) => () => solve(columns, { model: "poly2", solver: "descent", rate });
  expect(withRate(5)).toThrow("largest stable rate for this data is 0.507");
  expect(codesOf(withRate(0.507)())).toEqual([]);
  expect(withRate(0.508)).toThrow("diverges");
});

test("says when it stops well above the optimum, with a remedy that works", () => {
  const fit = solve(columns, { model: "poly2", solver: "descent", rate: 0.001, tolerance: 0.01 });
  expect(fit.warnings[0].message).toMatch(/well above/);
  expect(fit.estimates[0].root).toBeUndefined();
  expect(codesOf(solve(columns, fit.warnings[0].remedy.spec))).toEqual([]);
});

test("stops at a million steps, with a short history", () => {
  const fit = solve(columns, { model: "poly2", solver: "descent", rate: 1e-7 });
  expect(fit.warnings[0].message).toMatch(/did not converge/);
  expect(fit.loss.steps.at(-1).at).toBe(1e6);
  expect(fit.loss.steps.length).toBeLessThan(500);
});
