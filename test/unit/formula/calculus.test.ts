import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../../src/formula/compile";
import { differentiate } from "../../../src/formula/differentiate";
import { evaluate } from "../../../src/formula/evaluate";
import { exp } from "../../../src/formula/exp";
import { invert } from "../../../src/formula/invert";
import { operators } from "../../../src/formula/operators";
import { parseEquation } from "../../../src/formula/parse";
import { uses } from "../../../src/formula/structure";
import { call, number, parameter, variable } from "../../../src/formula/tree";

const parse = (text) => parseEquation(text, { inputs: ["x"] }).right;
const point = fc.integer({ min: 1, max: 299 }).map((i) => i / 100 + 0.00371);
const leaf = fc.constantFrom(variable(0), parameter(0), parameter(0), parameter(1), number(1.3));
const calls = (names, arg) =>
  fc
    .tuple(fc.constantFrom(...names), arg, arg, arg)
    .map(([name, ...args]) => call(name, ...args.slice(0, operators[name].length)));
const inner = fc.oneof(leaf, calls(Object.keys(operators), leaf));

test.each(Object.keys(operators))("the derivative of %s agrees with finite differences", (name) => {
  let checked = 0;
  const agrees = (expr, x, a, b) => {
    const at = (step) => evaluate(expr, [x], [a + step, b]);
    const difference = (step) => (at(step) - at(-step)) / (2 * step);
    const tolerance = 1e-5 * (1 + Math.abs(difference(1e-6)) + Math.abs(at(0)));
    const isSmooth = Math.abs(at(1e-6) - 2 * at(0) + at(-1e-6)) < 1e-5 * tolerance;
    if (!isSmooth || !(Math.abs(difference(1e-5) - difference(1e-6)) < tolerance / 10)) return;
    const slope = evaluate(differentiate(expr, parameter(0)), [x], [a, b]);
    // At the edge of a domain the chain rule meets 0·∞.
    if (Number.isNaN(slope)) return;
    checked++;
    expect(Math.abs(slope - difference(1e-6))).toBeLessThan(tolerance);
  };
  fc.assert(fc.property(calls([name], inner), point, point, point, agrees), { seed: 1, numRuns: 150 });
  expect(checked).toBeGreaterThan(30);
});

test("the slope of x^b in b is 0 at x = 0", () => {
  expect(evaluate(differentiate(parse("x^b"), parameter(0)), [0], [1.5])).toBe(0);
});

test("compiled trees give the values of the tree walk", () => {
  const x = Float64Array.from({ length: 600 }, (_, i) => i / 200 - 0.5);
  const same = (expr) =>
    void expect(compile(expr)([x], [0.4, 2.5])).toEqual(x.map((v) => evaluate(expr, [v], [0.4, 2.5])));
  fc.assert(
    fc.property(
      fc.oneof(leaf, calls(Object.keys(operators), inner)).filter((expr) => !uses(expr, ["exp"])),
      same,
    ),
    { seed: 2, numRuns: 150 },
  );
});

test("the kernels' exp is within two units in the last place", () => {
  let worst = 0;
  for (let x = -708; x < 709; x += 0.0123) worst = Math.max(worst, Math.abs(exp(x) / Math.exp(x) - 1));
  expect(worst).toBeLessThanOrEqual(2 * Number.EPSILON);
  for (const x of [0, -740, -800, 710, Infinity, -Infinity, NaN]) expect(exp(x)).toBe(Math.exp(x));
});

test("a kernel gives the same bits after it fuses", () => {
  const run = compile(parse("x < 2 ? a*exp(-x/b) : erf(x) - -x"));
  const x = Float64Array.from({ length: 400_000 }, (_, i) => i % 4);
  const y = run([x], [3, 7]);
  expect(y.slice(-4)).toEqual(y.slice(0, 4));
});

test.each(["a*exp(-x/b) + 1", "a*x/(b + x)", "log(x/(1 - x))", "1/(a + b^x)", "a - x^3", "sqrt(x)*b", "a*x + x"])(
  "%s is inverted",
  (text) => {
    const y = evaluate(parse(text), [0.3], [2, 5]);
    expect(evaluate(invert(parse(text), 0), [y], [2, 5])).toBeCloseTo(0.3, 12);
  },
);

test.each(["x*exp(x)", "sin(x)", "abs(x)", "a"])("%s has no inverse", (text) => {
  expect(invert(parse(text), 0)).toBeUndefined();
});
