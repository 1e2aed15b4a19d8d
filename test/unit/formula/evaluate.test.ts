import { expect, test } from "vitest";
import { evaluate } from "../../../src/formula/evaluate";
import { call, number, parameter, variable, withValues } from "../../../src/formula/tree";

const decay = call("*", parameter(0), call("exp", call("neg", variable(0))));

test("a tree is evaluated at its variables and parameters", () => {
  expect(evaluate(decay, [Math.LN2], [6])).toBeCloseTo(3, 14);
  expect(evaluate(withValues({ expr: decay, values: [6] }), [Math.LN2])).toBeCloseTo(3, 14);
});

test("the branch not taken may be undefined", () => {
  const guarded = call("if", call(">", variable(0), number(0)), call("log", variable(0)), number(7));
  expect(evaluate(guarded, [-1])).toBe(7);
});
