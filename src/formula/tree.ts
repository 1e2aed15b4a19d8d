import type { Operator } from "./operators";

/** Variables and parameters are numbered, so a tree holds no text of the user's. */
export type Expr =
  | { kind: "number"; value: number }
  | { kind: "pi" }
  | { kind: "variable"; index: number }
  | { kind: "parameter"; index: number }
  | { kind: "call"; operator: Operator; args: Expr[] };

export type Leaf = Exclude<Expr, { kind: "call" }>;

/** y as a function of the inputs: a tree, with a name and a value for each of its parameters. */
export interface Curve {
  expr: Expr;
  names: string[];
  values: number[];
}

export const PI: Expr = { kind: "pi" };
export const number = (value: number): Expr => ({ kind: "number", value });
export const variable = (index: number): Expr => ({ kind: "variable", index });
export const parameter = (index: number): Expr => ({ kind: "parameter", index });
export const call = (operator: Operator, ...args: Expr[]): Expr => ({ kind: "call", operator, args });

export const isNumber = (expr: Expr, value: number): boolean => expr.kind === "number" && expr.value === value;

// These builders drop the zeros and ones that differentiation leaves behind.

export function negate(a: Expr): Expr {
  if (a.kind === "number") return number(0 - a.value);
  return a.kind === "call" && a.operator === "neg" ? a.args[0] : call("neg", a);
}

export function add(a: Expr, b: Expr): Expr {
  if (a.kind === "number" && b.kind === "number") return number(a.value + b.value);
  return isNumber(a, 0) ? b : isNumber(b, 0) ? a : call("+", a, b);
}

export function subtract(a: Expr, b: Expr): Expr {
  if (a.kind === "number" && b.kind === "number") return number(a.value - b.value);
  return isNumber(a, 0) ? negate(b) : isNumber(b, 0) ? a : call("-", a, b);
}

export function multiply(a: Expr, b: Expr): Expr {
  if (isNumber(a, 0) || isNumber(b, 0)) return number(0);
  return isNumber(a, 1) ? b : isNumber(b, 1) ? a : call("*", a, b);
}

export function divide(a: Expr, b: Expr): Expr {
  return isNumber(a, 0) || isNumber(b, 1) ? a : call("/", a, b);
}

export function power(base: Expr, exponent: Expr): Expr {
  return isNumber(exponent, 0) ? number(1) : isNumber(exponent, 1) ? base : call("^", base, exponent);
}

/** A copy of the tree with each leaf replaced. */
export function mapLeaves(expr: Expr, replace: (leaf: Leaf) => Expr): Expr {
  if (expr.kind !== "call") return replace(expr);
  return call(expr.operator, ...expr.args.map((arg) => mapLeaves(arg, replace)));
}

export function someLeaf(expr: Expr, test: (leaf: Leaf) => boolean): boolean {
  return expr.kind === "call" ? expr.args.some((arg) => someLeaf(arg, test)) : test(expr);
}

/** The curve's tree with numbers in place of its parameters. */
export function withValues({ expr, values }: Pick<Curve, "expr" | "values">): Expr {
  return mapLeaves(expr, (leaf) => (leaf.kind === "parameter" ? number(values[leaf.index]) : leaf));
}
