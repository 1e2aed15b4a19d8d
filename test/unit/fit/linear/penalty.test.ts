import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../../src/numeric/random";
import reference from "./reference.json";
import { expectDigits, range, solve, sseOf, valuesOf } from "./support";

const { columns, powers, ridge, ridgeWithoutConstant, values } = reference.surface;
const penalised = (kind, strength, more = {}) => ({ model: "poly3", penalty: { kind, strength }, ...more });

describe("ridge", () => {
  test("matches NumPy's closed form, and shows no errors", () => {
    const fit = solve(columns, penalised("ridge", 0.01));
    expectDigits(valuesOf(fit), ridge, 10);
    expectDigits([fit.sse], [sseOf(fit.curve, columns)], 10);
    expect([fit.curveRoot, ...fit.estimates.map(({ root }) => root)].some(Boolean)).toBe(false);
  });

  test("scales by the spread even without a constant", () => {
    const fit = solve(columns, penalised("ridge", 0.01, { model: undefined, terms: ["x", "z", "x^2"] }));
    expectDigits(valuesOf(fit), ridgeWithoutConstant, 10);
  });

  test("of strength 0 is least squares", () =>
    expectDigits(valuesOf(solve(columns, penalised("ridge", 0))), values, 12));

  test("is tried weak enough for powers of a date", () => {
    const { normal } = seededRandom(1);
    const dated = { time: range(60, (i) => 1.7e9 + 600 * i), y: range(60, (i) => (i / 10) ** 2 + 0.1 * normal()) };
    expect(sseOf(solve(dated, penalised("ridge", "auto")).curve, dated)).toBeLessThan(60 * 0.12 ** 2);
  });
});

describe("lasso", () => {
  const mean = (list) => list.reduce((a, b) => a + b) / list.length;
  const alongALine = { ...columns, z: columns.x.map((v) => v + 3) };

  test.each(
    [1e-5, 1e-3, 0.05, 1, 100].flatMap((strength) => [
      [strength, columns],
      [strength, alongALine],
    ]),
  )("meets the conditions for an optimum at strength %d", (strength, { x, z, y }) => {
    const { estimates } = solve({ x, z, y }, penalised("lasso", strength));
    const terms = powers.map(([i, j]) => x.map((v, row) => v ** i * z[row] ** j));
    const coefficients = terms.map((_, j) => estimates.find(({ name }) => name === `c${j}`)?.value ?? 0);
    const residuals = y.map((value, row) => terms.reduce((rest, term, j) => rest - coefficients[j] * term[row], value));
    terms.forEach((term, j) => {
      const threshold = strength * Math.sqrt(mean(term.map((v) => (v - mean(term)) ** 2)));
      const pull = mean(term.map((v, row) => v * residuals[row]));
      if (coefficients[j] === 0) expect(Math.abs(pull)).toBeLessThan(threshold + 1e-10);
      else expect(pull).toBeCloseTo(threshold * Math.sign(coefficients[j]), 9);
    });
  });
});

describe.each(["ridge", "lasso"])("%s", (kind) => {
  test("takes the strength that validates best, and pins it", () => {
    const { loss, spec, sse } = solve(columns, penalised(kind, "auto"));
    const chosen = loss.steps[loss.chosen];
    expect(chosen.validation).toBe(Math.min(...loss.steps.map((step) => step.validation)));
    expect(spec.penalty).toEqual({ kind, strength: chosen.at });
    expectDigits([80 * chosen.training, solve(columns, spec).sse], [sse, sse], 8);
  });

  test("chooses the same fit whatever the size of the sigmas", () => {
    const withSigma = (sigma) => solve({ ...columns, sigma: range(40, () => sigma) }, penalised(kind, "auto"));
    expectDigits(valuesOf(withSigma(1e-6)), valuesOf(withSigma(1)), 6);
  });

  test("shows a given strength among the others", () => {
    const { loss } = solve(columns, penalised(kind, 0.0123));
    expect(loss.steps[loss.chosen].at).toBe(0.0123);
  });

  test.each([undefined, 0.05])("is reached by descent too, at the rate %s", (rate) => {
    const options = penalised(kind, 0.05, { model: undefined, terms: ["1", "x", "z", "x^2", "x^3"] });
    const direct = valuesOf(solve(columns, options));
    expectDigits(valuesOf(solve(columns, { ...options, solver: "descent", rate })), direct, 3);
  });
});
