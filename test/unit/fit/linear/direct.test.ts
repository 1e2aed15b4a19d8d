import { describe, expect, test } from "vitest";
import { evaluate } from "../../../../src/formula/evaluate";
import { someLeaf } from "../../../../src/formula/tree";
import { seededRandom } from "../../../../src/numeric/random";
import reference from "./reference.json";
import { codesOf, errorsOf, expectDigits, mapColumns, range, solve, sseOf, termsOf, valuesOf } from "./support";

describe("least squares", () => {
  test.each(Object.entries(reference.polynomials))("matches 200-digit arithmetic: %s", (_, expected) => {
    const { columns, degree, values, errors, sse } = expected;
    const fit = solve(columns, { model: `poly${degree}` });
    expectDigits(valuesOf(fit), values, 11);
    expectDigits(errorsOf(fit, columns.y.length), errors, 9);
    expectDigits([fit.sse, sseOf(fit.curve, columns)], [sse, sse], 6);
    expect(fit.warnings).toEqual([]);
  });

  test.each(Object.entries(reference.polynomials))(
    "gives the same fit for many copies of the rows: %s",
    (_, expected) => {
      const copies = mapColumns(expected.columns, (values) => range(200).flatMap(() => values));
      const fit = solve(copies, { model: `poly${expected.degree}` });
      valuesOf(fit).forEach((value, k) =>
        expect(Math.abs(value - expected.values[k])).toBeLessThan(1e-5 * expected.errors[k]),
      );
      expectDigits([fit.sse], [200 * expected.sse], 7);
    },
  );

  test("fits a surface by total degree, or by its terms in any order", () => {
    const { columns, powers, values, errors } = reference.surface;
    const fit = solve(columns, { model: "poly3" });
    expectDigits(valuesOf(fit), values, 12);
    expectDigits(errorsOf(fit, 40), errors, 10);
    expect(termsOf(fit)).toEqual(["1", "x", "z", "x^2", "x*z", "z^2", "x^3", "x^2*z", "x*z^2", "z^3"]);
    const terms = powers.map(([i, j]) => `z^${j} * x^${i}`).reverse();
    expectDigits(valuesOf(solve(columns, { terms })), values.toReversed(), 12);
  });

  test("finds a polynomial under residuals a million times its size", () => {
    // A sixth difference is orthogonal to every quintic, so the exact coefficients are all 1.
    const stencil = [1, -6, 15, -20, 15, -6, 1];
    const x = range(21);
    const y = x.map((v) => 1 + v + v ** 2 + v ** 3 + v ** 4 + v ** 5 + 1e11 * stencil[v % 7]);
    expectDigits(valuesOf(solve({ x, y }, { model: "poly5" })), [1, 1, 1, 1, 1, 1], 13);
  });

  test("gives exact data their exact coefficients", () => {
    const x = range(12);
    const fit = solve({ x, y: x.map((v) => 3 * v * v) }, { model: "poly3" });
    expect(valuesOf(fit)).toEqual([0, 0, 3, 0]);
    expect(fit.sse).toBe(0);
  });

  test("mixes powers of a timestamp with other terms", () => {
    const x = range(50, (i) => 1.7e9 + 600 * i);
    const y = x.map((v) => ((v - 1.7e9) / 1e4) ** 3 + 2 * Math.sin(v / 1000));
    const fit = solve({ x, y }, { terms: ["sin(x/1000)", "1", "x", "x^2", "x^3"] });
    expectDigits([fit.estimates[0].value, fit.estimates[4].value], [2, 1e-12], 11);
    expect(sseOf(fit.curve, { x, y })).toBeLessThan(1e-24);
  });
});

describe("the curve", () => {
  const holds = ({ curve }, value) => someLeaf(curve.expr, (leaf) => leaf.value === value);

  test("is plain where that holds the fit, and otherwise shifted by a round number", () => {
    const { columns } = reference.polynomials.years;
    const plain = solve(columns, { model: "poly2" });
    expect(plain.curve).toMatchObject({ names: ["c0", "c1", "c2"], values: valuesOf(plain) });
    expect(holds(solve(columns, { model: "poly6" }), 1980)).toBe(true);
  });

  test("starts from a midnight on a date axis", () => {
    const time = range(10, (day) => Date.UTC(2024, 0, 1 + day, 9) / 1000);
    expect(holds(solve({ time, y: range(10) }, { model: "poly1" }), Date.UTC(2024, 0, 6) / 1000)).toBe(true);
  });

  test.each([1e-15, 1, 1e15])("holds degree 30 when x goes in steps of %d", (step) => {
    const { normal } = seededRandom(1);
    const columns = {
      x: range(200, (i) => step * (5000 + i)),
      y: range(200, (i) => Math.sin(i / 9) + 0.01 * normal()),
    };
    const fit = solve(columns, { model: "poly30" });
    expect(fit.rank).toBe(31);
    expect(valuesOf(fit).every(Number.isFinite)).toBe(true);
    expect(sseOf(fit.curve, columns)).toBeLessThan(200 * 0.01 ** 2);
    expectDigits([fit.sse], [sseOf(fit.curve, columns)], 5);
  });

  test("gives up degrees that doubles cannot hold, and says so", () => {
    const { normal } = seededRandom(2);
    const columns = { x: range(31, (i) => i * i), y: range(31, normal) };
    const fit = solve(columns, { model: "poly30" });
    expect(codesOf(fit)).toEqual(["underdetermined"]);
    expectDigits([fit.sse], [sseOf(fit.curve, columns)], 5);
  });
});

describe("options shared with formulas", () => {
  const x = [0, 1, 2, 3];

  test("log y fits the terms to the logarithm, and the curve gives y", () => {
    const y = [0, 1, 1, 3].map(Math.exp);
    const fit = solve({ x, y }, { model: "poly1", logY: true });
    expectDigits([...valuesOf(fit), fit.sse], [-0.1, 0.9, 0.7], 13);
    expectDigits([evaluate(fit.curve.expr, [2], fit.curve.values)], [Math.exp(1.7)], 13);
    expect(() => solve({ x, y: [1, 0, 2, 3] }, { model: "poly1", logY: true })).toThrow(/logarithm.*line 3/);
  });

  test("a fixed constant puts a line through the origin", () => {
    const fit = solve({ x, y: [1, 2, 5, 6] }, { model: "poly1", parameters: { c0: { fixed: 0 } } });
    expect(fit.estimates).toMatchObject([
      { value: 0, fixed: true },
      { value: expect.closeTo(30 / 14, 12), term: "x" },
    ]);
  });

  test("a bound holds", () => {
    const fit = solve({ x, y: [1, 2, 5, 6] }, { terms: ["1", "x"], parameters: { c1: { max: 1 } } });
    expectDigits(valuesOf(fit), [2, 1], 9);
    expect(codesOf(fit)).toEqual(["at-bound"]);
  });
});

describe("refusals", () => {
  const columns = { x: [0, 1, 2], y: [1, 2, 4] };
  test.each([
    [{ terms: ["1", "speed^2"] }, /`speed`/],
    [{ terms: ["1", ""] }, /Term 2 is empty/],
    [{ terms: ["y = x"] }, /left side/],
    [{ terms: range(501, (k) => `sin(${k}*x)`) }, /501 terms.*500/],
    [{ terms: ["1", "log(x)"] }, /`log\(x\)`.*line 2/],
    [{ model: "poly2", terms: ["x"] }, /not both/],
    [{ model: "poly1", solver: "descent", parameters: { c0: { fixed: 0 } } }, /descent takes no fixed/],
    [{ model: "poly31" }, /30/],
    [{ model: "poly1", solver: "direct", rate: 0.1 }, /learning rate/],
    [{ model: "poly1", selectTerms: true, holdout: 0.2 }, /held-out/],
  ])("names the cause %#", (options, message) => expect(() => solve(columns, options)).toThrow(message));

  test("y whose squares underflow is not fitted as zero", () => {
    expect(() => solve({ x: [0, 1, 2], y: [1e-170, 2e-170, 3e-170] }, { model: "poly" })).toThrow(/too small/);
  });
});
