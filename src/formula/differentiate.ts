import type { Operator } from "./operators";
import { add, call, divide, isNumber, multiply, negate, number, power, subtract, type Expr, type Leaf } from "./tree";

const [ZERO, ONE, TWO] = [0, 1, 2].map(number);
const square = (a: Expr): Expr => multiply(a, a);
const root = (a: Expr): Expr => call("sqrt", a);
const bell = (a: Expr): Expr => multiply(number(2 / Math.sqrt(Math.PI)), call("exp", negate(square(a))));

/** The derivative of `value`, from its arguments and their derivatives. */
type Rule = (args: Expr[], slopes: Expr[], value: Expr) => Expr;

const flat: Rule = () => ZERO;
/** The chain rule for f′ = factor, and for f′ = 1/divisor. */
const times =
  (factor: (a: Expr, value: Expr) => Expr): Rule =>
  ([a], [da], value) =>
    multiply(factor(a, value), da);
const over =
  (divisor: (a: Expr, value: Expr) => Expr): Rule =>
  ([a], [da], value) =>
    divide(da, divisor(a, value));
const choose = (condition: Expr, a: Expr, b: Expr): Expr =>
  isNumber(a, 0) && isNumber(b, 0) ? ZERO : call("if", condition, a, b);

const rules: Record<Operator, Rule> = {
  "+": (_, [da, db]) => add(da, db),
  "-": (_, [da, db]) => subtract(da, db),
  "*": ([a, b], [da, db]) => add(multiply(da, b), multiply(a, db)),
  "/": ([, b], [da, db], value) => divide(subtract(da, multiply(value, db)), b),
  "^": ([a, b], [da, db], value) => {
    const byBase = multiply(b, power(a, subtract(b, ONE)));
    // aᵇ·log a tends to 0 with aᵇ.
    const byExponent = call("if", call("==", value, ZERO), ZERO, multiply(value, call("log", a)));
    return add(multiply(byBase, da), multiply(byExponent, db));
  },
  neg: (_, [da]) => negate(da),
  "<": flat,
  "<=": flat,
  ">": flat,
  ">=": flat,
  "==": flat,
  "!=": flat,
  and: flat,
  or: flat,
  if: ([condition], [, da, db]) => choose(condition, da, db),
  exp: times((_, value) => value),
  expm1: times((a) => call("exp", a)),
  log: over((a) => a),
  log1p: over((a) => add(ONE, a)),
  log2: over((a) => multiply(number(Math.LN2), a)),
  log10: over((a) => multiply(number(Math.LN10), a)),
  sqrt: over((_, value) => multiply(TWO, value)),
  cbrt: over((_, value) => multiply(number(3), square(value))),
  abs: times((a) => call("sign", a)),
  sign: flat,
  min: ([a, b], [da, db]) => choose(call("<=", a, b), da, db),
  max: ([a, b], [da, db]) => choose(call(">", a, b), da, db),
  floor: flat,
  ceil: flat,
  hypot: ([a, b], [da, db], value) => divide(add(multiply(a, da), multiply(b, db)), value),
  sin: times((a) => call("cos", a)),
  cos: times((a) => negate(call("sin", a))),
  tan: times((_, value) => add(ONE, square(value))),
  asin: over((a) => root(subtract(ONE, square(a)))),
  acos: over((a) => negate(root(subtract(ONE, square(a))))),
  atan: over((a) => add(ONE, square(a))),
  atan2: ([a, b], [da, db]) => divide(subtract(multiply(b, da), multiply(a, db)), add(square(a), square(b))),
  sinh: times((a) => call("cosh", a)),
  cosh: times((a) => call("sinh", a)),
  tanh: times((_, value) => subtract(ONE, square(value))),
  asinh: over((a) => call("hypot", a, ONE)),
  acosh: over((a) => root(subtract(square(a), ONE))),
  atanh: over((a) => subtract(ONE, square(a))),
  erf: times(bell),
  erfc: times((a) => negate(bell(a))),
  gamma: times((a, value) => multiply(value, call("digamma", a))),
  lgamma: times((a) => call("digamma", a)),
  // Met only in a second derivative, where a central difference's nine digits are plenty.
  digamma: times((a) => {
    const at = (factor: number): Expr => call("digamma", multiply(number(factor), a));
    return divide(subtract(at(1 + 1e-5), at(1 - 1e-5)), multiply(number(2e-5), a));
  }),
  sigmoid: times((_, value) => multiply(value, subtract(ONE, value))),
};

/** The result shares subtrees with `expr`, which a kernel then computes once. */
export function differentiate(expr: Expr, by: Leaf): Expr {
  const known = new Map<Expr, Expr>();
  function slope(node: Expr): Expr {
    if (node.kind !== "call")
      return "index" in node && "index" in by && node.kind === by.kind && node.index === by.index ? ONE : ZERO;
    if (!known.has(node)) {
      const slopes = node.args.map(slope);
      known.set(node, slopes.every((s) => isNumber(s, 0)) ? ZERO : rules[node.operator](node.args, slopes, node));
    }
    return known.get(node)!;
  }
  return slope(expr);
}
