// Random trees, printed and read again, to catch any slip in precedence, signs, Horner's form or locals.
import fc from "fast-check";
import { expect, test } from "vitest";
import { generateCode } from "../../../src/codegen/generate";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";
import { plainText, print } from "../../../src/formula/print";
import { call, number, parameter, variable } from "../../../src/formula/tree";
import { fitOf } from "./fits";

const VALUES = [1.37, -0.59];
const leaf = fc.constantFrom(variable(0), variable(0), parameter(0), parameter(1), number(1), number(-2.3), number(2));

const { tree } = fc.letrec((tie) => {
  const of = (count, ...names) =>
    fc.tuple(fc.constantFrom(...names), ...Array(count).fill(tie("tree"))).map((parts) => call(...parts));
  const whole = fc.tuple(tie("tree"), fc.constantFrom(2, 3, -1)).map(([base, n]) => call("^", base, number(n)));
  const repeated = fc.tuple(tie("tree"), tie("tree")).map(([a, b]) => call("+", call("*", a, b), call("sin", a)));
  const choice = fc
    .tuple(tie("tree"), tie("tree"), tie("tree"))
    .map(([a, b, c]) => call("if", call("<", a, number(0.123)), b, c));
  const arithmetic = of(2, "+", "-", "*", "*", "/");
  return {
    tree: fc.oneof(
      { maxDepth: 5 },
      leaf,
      arithmetic,
      arithmetic,
      arithmetic,
      of(1, "neg", "atan"),
      whole,
      repeated,
      choice,
    ),
  };
});

const X = 1.7182;
const isTame = (expr) =>
  expr.kind !== "call" || (Math.abs(evaluate(expr, [X], VALUES)) < 1e4 && expr.args.every(isTame));

function forEachTree(valueOf) {
  const agrees = (expr) => expect(valueOf(expr)).toBeCloseTo(evaluate(expr, [X], VALUES), 6);
  fc.assert(
    fc.property(tree.filter(isTame), (expr) => void agrees(expr)),
    { seed: 1, numRuns: 400 },
  );
}

test("text reads back as the same value", () => {
  forEachTree((expr) => {
    const text = print(expr, plainText, { variables: ["x"], parameters: ["a", "b"] });
    expect(text).not.toMatch(/[-+] -|--/);
    return evaluate(parseEquation(text, { inputs: ["x", "a", "b"] }).right, [X, ...VALUES]);
  });
});

test("JavaScript gives the same value", () => {
  const base = fitOf("a + b*x", { a: VALUES[0], b: VALUES[1] }, { rmse: 0 });
  const fixed = base.parameters.map((each) => ({ ...each, fixed: true }));
  forEachTree((expr) => {
    const fit = { ...base, parameters: fixed, curve: { ...base.curve, expr } };
    return new Function(`${generateCode(fit, { language: "javascript", name: "f" })}return f(${X});`)();
  });
});
