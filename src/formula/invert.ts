import type { Operator } from "./operators";
import { add, call, divide, multiply, negate, number, someLeaf, subtract, variable, type Expr } from "./tree";

const ONE = number(1);
const by =
  (operator: Operator) =>
  (y: Expr): Expr =>
    call(operator, y);

/** Solves y = operator(…) for the unknown argument, which is the first or the second. */
type Undo = (y: Expr, other: Expr, isFirst: boolean) => Expr;

const isOdd = (exponent: Expr): boolean => exponent.kind === "number" && Math.abs(exponent.value % 2) === 1;

function rootOf(y: Expr, exponent: Expr): Expr {
  const degree = exponent.kind === "number" ? exponent.value : undefined;
  if (degree === -1) return call("/", ONE, y);
  if (degree === 2 || degree === 3) return call(degree === 2 ? "sqrt" : "cbrt", y);
  const root = (base: Expr): Expr => call("^", base, divide(ONE, exponent));
  return isOdd(exponent) ? call("*", call("sign", y), root(call("abs", y))) : root(y);
}

const undo: Partial<Record<Operator, Undo>> = {
  "+": (y, other) => call("-", y, other),
  "-": (y, other, isFirst) => (isFirst ? call("+", y, other) : call("-", other, y)),
  "*": (y, other) => call("/", y, other),
  "/": (y, other, isFirst) => (isFirst ? call("*", y, other) : call("/", other, y)),
  "^": (y, other, isFirst) => (isFirst ? rootOf(y, other) : call("/", call("log", y), call("log", other))),
  neg: negate,
  exp: by("log"),
  expm1: by("log1p"),
  log: by("exp"),
  log1p: by("expm1"),
  log2: (y) => call("^", number(2), y),
  log10: (y) => call("^", number(10), y),
  sqrt: (y) => call("^", y, number(2)),
  cbrt: (y) => call("^", y, number(3)),
  asin: by("sin"),
  acos: by("cos"),
  atan: by("tan"),
  sinh: by("asinh"),
  tanh: by("atanh"),
  asinh: by("sinh"),
  acosh: by("cosh"),
  atanh: by("tanh"),
  sigmoid: (y) => call("log", call("/", y, call("-", ONE, y))),
};

/**
 * Solves y = expr for a variable. In the result, that variable stands for y.
 * An even power gives its positive root, so the caller checks the result on its own range.
 */
export function invert(expr: Expr, variableIndex: number): Expr | undefined {
  const holds = (node: Expr): boolean =>
    someLeaf(node, (leaf) => leaf.kind === "variable" && leaf.index === variableIndex);

  /** The node as slope·v + intercept, if it has that form. */
  function asLine(node: Expr): [slope: Expr, intercept: Expr] | undefined {
    if (!holds(node)) return [number(0), node];
    if (node.kind !== "call") return [ONE, number(0)];
    const [a, b] = node.args.map(asLine);
    if (a && node.operator === "neg") return [negate(a[0]), negate(a[1])];
    if (!a || !b) return undefined;
    const [first, second] = node.args;
    if (node.operator === "+") return [add(a[0], b[0]), add(a[1], b[1])];
    if (node.operator === "-") return [subtract(a[0], b[0]), subtract(a[1], b[1])];
    if (node.operator === "*" && !holds(first)) return [multiply(first, b[0]), multiply(first, b[1])];
    if (node.operator === "*" && !holds(second)) return [multiply(a[0], second), multiply(a[1], second)];
    if (node.operator === "/" && !holds(second)) return [divide(a[0], second), divide(a[1], second)];
    return undefined;
  }

  function solve(node: Expr, y: Expr): Expr | undefined {
    if (node.kind !== "call") return y;
    const [first, second] = node.args;
    if (node.args.filter(holds).length === 1) {
      const isFirst = holds(first);
      const inner = undo[node.operator]?.(y, isFirst ? second : first, isFirst);
      return inner && solve(isFirst ? first : second, inner);
    }
    // y = (a·v + b)/(c·v + d), such as a saturation curve or the odds p/(1 − p).
    const [top, bottom] = (node.operator === "/" ? node.args : [node, ONE]).map(asLine);
    return top && bottom && divide(subtract(multiply(bottom[1], y), top[1]), subtract(top[0], multiply(bottom[0], y)));
  }

  return holds(expr) ? solve(expr, variable(variableIndex)) : undefined;
}
