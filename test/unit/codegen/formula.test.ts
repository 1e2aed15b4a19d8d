import katex from "katex";
import { evaluate as mathjs } from "mathjs";
import { describe, expect, test } from "vitest";
import { formulaLatex, formulaLegend, formulaText, modelLatex, typesetFormula } from "../../../src/codegen/formula";
import { latexName } from "../../../src/codegen/latex";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";
import { library } from "../../../src/models/library";
import { exactAt, fitOf } from "./fits";

const typedBack = (fit) => {
  const { right, parameters } = parseEquation(formulaText(fit), { inputs: fit.inputs.map(({ name }) => name) });
  expect(parameters).toEqual([]);
  return (probe) => evaluate(right, probe);
};
const render = (text) => katex.renderToString(text, { strict: "error" });

describe("text", () => {
  test("has the digits that the RMSE calls for, and no more", () => {
    const values = { a: 1.98588496, b: -2.73012345, c: 1.75412345 };
    const text = (rmse) => formulaText(fitOf("a + b*x + c*x^2", values, { inputs: { x: [-2, 2] }, rmse }));
    expect(text(0.7)).toBe("y = 1.99 - 2.73*x + 1.754*x^2");
    expect(text(0.0007)).toBe("y = 1.985885 - 2.730123*x + 1.754123*x^2");
  });

  test("drops the rounding noise of an exact fit", () => {
    const fit = fitOf("a + b*x + c*x^2", { a: 3e-16, b: 2.0000000000000004, c: 0.9999999999999999 }, { rmse: 1e-15 });
    expect(formulaText(fit)).toBe("y = 2*x + x^2");
  });

  test("holds the small values when y spans decades", () => {
    const fit = fitOf("a + b*x^3", { a: 0.0123456, b: 1.23456e-3 }, { inputs: { x: [1, 1000] }, rmse: 5000 });
    expect(typedBack(fit)([1]) / exactAt(fit, [1])).toBeCloseTo(1, 3);
  });

  test("merges signs", () => {
    const fit = fitOf("a - b*(x - c) + exp(-x/a) + x^b", { a: -1, b: -2, c: -3 }, { rmse: 0 });
    expect(formulaText(fit)).toBe("y = -1 + 2*(x + 3) + exp(x/1) + x^(-2)");
  });

  test("uses plain column names, and explains the others", () => {
    const fit = fitOf("a*speed", { a: 2 }, { inputs: { speed: [1, 2] }, output: "Distance (m)" });
    expect(formulaText(fit)).toBe("y = 2*speed");
    expect(formulaLegend(fit)).toEqual([{ symbol: "y", meaning: "Distance (m)" }]);
  });

  test("can be typed back with several awkward inputs", () => {
    const fit = fitOf("a*`Girth (in)` + b*h", { a: 2, b: 3 }, { inputs: { "Girth (in)": [1, 2], h: [1, 2] } });
    expect(typedBack(fit)([5, 7])).toBe(31);
  });

  test("states a date's origin and unit, and can still be typed back", () => {
    const fit = fitOf("a*(x - 1700000000)", { a: 2 }, { inputs: { x: [1.7e9, 1.7e9 + 99] }, kind: "date" });
    expect(formulaText(fit)).toContain("seconds since 1970-01-01 UTC");
    expect(typedBack(fit)([1.7e9 + 5])).toBe(10);
    expect(mathjs(formulaText(fit).slice(3), { x: 1.7e9 + 5 })).toBe(10);
  });

  test("is typeset in the time since its origin, unless the date also stands alone", () => {
    const dated = (formula) => fitOf(formula, { a: 2 }, { inputs: { day: [1.7e9, 1.7e9 + 99] }, kind: "date" });
    expect(typesetFormula(dated("a*(day - 1700000000) + sqrt(day - 1700000000)"))).toEqual({
      latex: String.raw`y = 2\,t + \sqrt{t}`,
      legend: [{ symbol: "t", meaning: "day, in seconds since 2023-11-14 22:13:20 UTC" }],
    });
    expect(typesetFormula(dated("a*(day - 1700000000) + sqrt(day)")).legend[0].meaning).toContain("1970");
  });
});

test.for(library)("$id can be typed back, evaluated by mathjs and typeset", ({ formula }) => {
  const { parameters } = parseEquation(formula, { inputs: ["x"] });
  const fit = fitOf(formula, Object.fromEntries(parameters.map((name, i) => [name, 0.61803398 + i / 7])));
  const [text, ours] = [formulaText(fit), typedBack(fit)];
  expect(text).not.toMatch(/[-+] -/);
  for (const probe of fit.probes.filter((_, i) => i % 5 === 0)) {
    const tolerance = 1e-4 + 1e-13 * fit.output.max;
    expect(Math.abs(ours(probe) - exactAt(fit, probe))).toBeLessThanOrEqual(tolerance);
    expect(Math.abs(mathjs(text.slice(3), { x: probe[0] }) - exactAt(fit, probe))).toBeLessThanOrEqual(tolerance);
  }
  for (const latex of [formulaLatex(fit), modelLatex(fit)]) expect(render(latex)).toContain("katex");
});

describe("LaTeX", () => {
  test("has fractions, ln and powers of ten", () => {
    const fit = fitOf("a*log(x)/(b + x)", { a: 1.5e-7, b: 2 }, { rmse: 0 });
    expect(formulaLatex(fit)).toBe(String.raw`y = \frac{1.5{\times}10^{-7}\,\ln\left(x\right)}{2 + x}`);
  });

  test("shows a model with Greek letters and subscripts", () => {
    const fit = fitOf("c0 + k_on*exp(-x/tau1)", { c0: 1, k_on: 2, tau1: 3 });
    expect(modelLatex(fit)).toBe(String.raw`y = c_{0} + k_{\mathrm{on}}\,\exp\left(-\frac{x}{\tau_{1}}\right)`);
  });

  test.for(["a}\\href{b}{c", "50%_$x^2$ & #1", "σ_max", "µ", "__", "é"])("keeps %s as text", (name) => {
    expect(latexName(name)).not.toMatch(/href\{|[$%#&^]/);
    expect(render(latexName(name))).toContain("katex");
  });
});
