// The functions that a formula may call: the operators by their own names, and other languages' names for them.
import { operators, type Operator } from "./operators";
import { call, number, type Expr } from "./tree";

export interface TypedFunction {
  least: number;
  most: number;
  build(...args: Expr[]): Expr;
}

const exactly = (count: number, build: TypedFunction["build"]): TypedFunction => ({ least: count, most: count, build });
const plain = (operator: Operator): TypedFunction =>
  exactly(operators[operator].length, (...args) => call(operator, ...args));
const folded = (operator: Operator): TypedFunction => ({
  least: 2,
  most: Infinity,
  build: (...args) => args.reduce((a, b) => call(operator, a, b)),
});
const reciprocalOf = (operator: Operator): TypedFunction => exactly(1, (a) => call("/", number(1), call(operator, a)));

const untyped = ["neg", "and", "or", "digamma"];
const named = (Object.keys(operators) as Operator[]).filter((name) => /^\w+$/.test(name) && !untyped.includes(name));

const functions = new Map<string, TypedFunction>([
  ...named.map((name) => [name, plain(name)] as const),
  ...Object.entries({
    min: folded("min"),
    max: folded("max"),
    hypot: folded("hypot"),
    pow: plain("^"),
    log: {
      least: 1,
      most: 2,
      build: (a, base) => (base ? call("/", call("log", a), call("log", base)) : call("log", a)),
    },
    square: exactly(1, (a) => call("^", a, number(2))),
    exp2: exactly(1, (a) => call("^", number(2), a)),
    sec: reciprocalOf("cos"),
    csc: reciprocalOf("sin"),
    cot: reciprocalOf("tan"),
    sech: reciprocalOf("cosh"),
    csch: reciprocalOf("sinh"),
    coth: reciprocalOf("tanh"),
  } satisfies Record<string, TypedFunction>),
]);

const aliases = new Map(
  Object.entries({
    ln: "log",
    fabs: "abs",
    absolute: "abs",
    sgn: "sign",
    power: "pow",
    minimum: "min",
    maximum: "max",
    fmin: "min",
    fmax: "max",
    tgamma: "gamma",
    gammaln: "lgamma",
    expit: "sigmoid",
    where: "if",
    ifelse: "if",
  }),
);

/** Any case will do, as in a spreadsheet. */
export function findFunction(name: string): TypedFunction | undefined {
  const lower = name.toLowerCase().replace(/^arc/, "a");
  return functions.get(aliases.get(lower) ?? lower);
}
