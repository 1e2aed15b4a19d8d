import { expect, test } from "vitest";
import { evaluate } from "../../../src/formula/evaluate";
import { namesIn, parseEquation } from "../../../src/formula/parse";
import { Refusal } from "../../../src/refusal";

const columns = { inputs: ["t", "Wavelength (nm)"], output: "v" };
const [x, w, a, b] = [0.7, 5, 2, 3];

test.each([
  ["a*x**2", a * x * x],
  ["2x + a(t+1)^2", 2 * x + a * (x + 1) ** 2],
  ["-x^2", -(x * x)],
  ["a·x² − b×x⁻¹", a * x * x - b / x],
  ["np.exp(-x) + Math.log(x) + ln(a) + SQRT(x)", Math.exp(-x) + Math.log(x) + Math.log(a) + Math.sqrt(x)],
  ["2e^x + 2e-1 + e", 2 * Math.exp(x) + 0.2 + a],
  ["Math.PI * π / np.e", Math.PI ** 2 / Math.E],
  ["gamma*gamma(4) + tau", a * 6 + b],
  ["min + (max - min)*max(x, 1, 4)", a + (b - a) * 4],
  ["x > 0 && x < 0.5 ? a : b", b],
  ["0 < x <= 1 ? a : b", a],
  ["µ*`Wavelength (nm)` + μ", a * w + a],
  ["f(x) = p[0] + p[1].*x.^2;", a + b * x * x],
  ["exp(-x^2/2s^2)", Math.exp((-x * x) / 8)],
  ["1/2 m x^2", x * x],
  ["0b1*x + 1.38e-23", 1.38e-23],
  ["a*x;  # x in seconds (UTC), y = `v`", a * x],
  ["constructor + __proto__", a + b],
])("reads %s", (text, value) => {
  expect(evaluate(parseEquation(text, columns).right, [x, w], [a, b]) / value).toBeCloseTo(1, 14);
});

test.each([
  ["a*(x+1", 2, /not closed/],
  ["a*x)", 3, /no `\(`/],
  ["a ** * x", 5, /`\*` is not expected/],
  ["a² +", 3, /not finished/],
  ["a*expp(x)", 2, /no function `expp`/],
  ["a*sin x", 2, /brackets/],
  ["atan2(x)", 0, /2 arguments, not 1/],
  ["x > 1 ? a", 8, /needs its `:`/],
  ["a : x", 2, /needs a `\?`/],
  ["v = a = x", 6, /one `=`/],
  ["v/t = a", 2, /left side/],
  ["a*x + v", 6, /being fitted/],
  ['import("fs")', 7, /cannot contain/],
  ["", 0, /empty/],
])("refuses %s at its position", (text, position, message) => {
  expect(() => parseEquation(text, columns)).toThrow(message);
  expect(() => parseEquation(text, columns)).toThrow(expect.objectContaining({ details: { position } }));
});

test("limits are refused by name", () => {
  expect(() => parseEquation("x+".repeat(1000) + "x", columns)).toThrow(/2,000/);
  expect(() => parseEquation(Array.from({ length: 65 }, (_, i) => `a${i}`).join("+"), columns)).toThrow(/64/);
  expect(() => parseEquation("(".repeat(900) + "x" + ")".repeat(900), columns)).toThrow(Refusal);
});

test("a left side is a function of y", () => {
  expect(parseEquation("v = a*x", columns).left).toBeUndefined();
  expect(evaluate(parseEquation("1/(v + 1) = a*x", columns).left, [3])).toBe(0.25);
  expect(namesIn("log(v) = a*e^(b*t) + pi*`c d`")).toEqual({ left: ["v"], right: ["a", "b", "t", "c d"] });
});
