import { expect, test } from "vitest";
import { generateCode, optionsForEach } from "../../../src/codegen/generate";
import { languageOfFile } from "../../../src/codegen/languages";
import { exactAt, fitOf } from "./fits";

const compiled = (fit, options) =>
  new Function(`${generateCode(fit, { language: "javascript", name: "f", ...options })}\nreturn f;`)();
const parabola = fitOf("c0 + c1*x + c2*x^2", { c0: Math.PI, c1: Math.E, c2: Math.SQRT2 }, { rmse: 0.5 });

test("a function has named constants, Horner's form and a doc comment", () => {
  const fit = { ...parabola, inputs: [{ ...parabola.inputs[0], name: "Wind speed", unit: "m/s" }] };
  expect(generateCode(fit, { language: "typescript" })).toMatchInlineSnapshot(`
    "/**
     * Predicts y from Wind speed (m/s).
     * Formula: c0 + c1*windSpeed + c2*windSpeed^2
     * Range of Wind speed: 1 to 10.
     * RMSE: 0.5 over 21 points.
     */
    export function predictY(windSpeed: number): number {
      const c0 = 3.141593;
      const c1 = 2.7182818;
      const c2 = 1.41421356;
      return c0 + windSpeed * (c1 + c2 * windSpeed);
    }
    "
  `);
});

test("the code holds the curve to a millionth of the RMSE", () => {
  const f = compiled(parabola);
  for (const probe of parabola.probes) expect(Math.abs(f(...probe) - exactAt(parabola, probe))).toBeLessThan(5e-7);
});

test("the derivative and the inverse agree with calculus", () => {
  expect(compiled(parabola, { form: "derivative" })(3)).toBeCloseTo(Math.E + 6 * Math.SQRT2, 6);
  expect(compiled(parabola, { form: "inverse" })(exactAt(parabola, [3]))).toBeCloseTo(3, 6);
});

test("the inverse of a parabola follows the branch that the data are on", () => {
  const falling = fitOf("c0 + c1*(x - 20) + c2*(x - 20)^2", { c0: 1, c1: 0.5, c2: 2 });
  expect(compiled(falling, { form: "inverse" })(exactAt(falling, [4]))).toBeCloseTo(4, 9);
});

test.for([
  ["a*(x - 5)^2", { language: "c", form: "inverse" }, /same value at more than one/],
  ["a*x + exp(x)", { language: "c", form: "inverse" }, /no inverse in closed form/],
  ["a*erf(x)", { language: "sql" }, /SQL has no `erf`/],
  ["a*erf(x)", { language: "java", expression: true }, /Java has no `erf`.*Insert a function/],
  ["a*x", { language: "cobol" }, /no language "cobol".*python/],
  ["a*x", { language: "python", name: "lambda" }, /cannot name a function/],
  ["a*x", { language: "python", name: "f(); g" }, /cannot name a function/],
  ["a*x", { language: "rust", precision: "single" }, /for C and C\+\+/],
])("%s with %j is refused", ([formula, options, message]) => {
  expect(() => generateCode(fitOf(formula, { a: 2 }), options)).toThrow(message);
});

test("single precision is refused where a float cannot hold the input", () => {
  const fit = fitOf("a*(x - 1700000000)", { a: 2 }, { inputs: { x: [1.7e9, 1.7e9 + 600] } });
  expect(() => generateCode(fit, { language: "c", precision: "single" })).toThrow(/tenth of the RMSE/);
});

test("single precision centres an exponential whose factor no float holds", () => {
  const fit = fitOf("a*exp(b*x)", { a: 3 * Math.exp(-200), b: 0.1 }, { inputs: { x: [1990, 2010] } });
  expect(generateCode(fit, { language: "c", precision: "single" })).toMatch(/expf\(b \* \(x - 2000\.0f\)\)/);
});

test("a column's name stays a name in SQL", () => {
  const fit = fitOf("a*x", { a: 2 });
  fit.inputs[0].name = 'x"; DROP TABLE t; --';
  expect(generateCode(fit, { language: "sql" })).toBe('2.0 * "x""; DROP TABLE t; --"');
});

test("curves in one file get names of their own", () => {
  const fits = ["wild type", "温", "度"].map((label) => ({ ...parabola, label }));
  const names = optionsForEach(fits, { language: "python" }).map(({ name }) => name);
  expect(names[0]).toBe("predict_y_for_wild_type");
  expect(new Set(names).size).toBe(3);
});

test.for([
  ["plaintext", "/a/data.csv", "", undefined],
  ["json", "/a/data.json", "", undefined],
  ["typescriptreact", "/a/b.tsx", "", "typescript"],
  ["python", "/a/b.py", "import numpy as np\n", "numpy"],
  ["objective-c", "/a/b.m", "x = 1;\n", "matlab"],
  ["objective-c", "/a/b.m", "#import <Foundation/Foundation.h>\n", "c"],
])("a file of %s at %s", ([languageId, path, opening, id]) => {
  expect(languageOfFile({ languageId, path, opening })).toBe(id);
});
