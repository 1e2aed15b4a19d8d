// What a tree's shape says about its parameters.
import type { Operator } from "./operators";
import { add, call, divide, multiply, negate, power, someLeaf, subtract, type Expr, type Leaf } from "./tree";

export const hasVariable = (expr: Expr): boolean => someLeaf(expr, (leaf) => leaf.kind === "variable");
export const hasParameter = (expr: Expr): boolean => someLeaf(expr, (leaf) => leaf.kind === "parameter");

/** Every subtree, parents first. */
export function subtrees(expr: Expr, found: Expr[] = []): Expr[] {
  found.push(expr);
  if (expr.kind === "call") for (const arg of expr.args) subtrees(arg, found);
  return found;
}

/** The distinct numbers of the tree's parameters or variables, in order of appearance. */
export function indicesIn(expr: Expr, kind: "parameter" | "variable"): number[] {
  return [...new Set(subtrees(expr).flatMap((node) => (node.kind === kind ? node.index : [])))];
}

export const uses = (expr: Expr, operators: Operator[]): boolean =>
  expr.kind === "call" && (operators.includes(expr.operator) || expr.args.some((arg) => uses(arg, operators)));

export const JUMPS: Operator[] = ["<", "<=", ">", ">=", "floor", "ceil", "sign"];

/** The parameters that move a jump in the curve, which derivatives do not see. */
export function jumpParameters(expr: Expr): number[] {
  const jumping = subtrees(expr).filter((node) => node.kind === "call" && JUMPS.includes(node.operator));
  return [...new Set(jumping.flatMap((node) => indicesIn(node, "parameter")))];
}

/** 0 if the tree does not depend on the chosen leaves, 1 if it is a line in them all together, and otherwise more. */
export function degreeIn(expr: Expr, isChosen: (leaf: Leaf) => boolean): number {
  if (expr.kind !== "call") return Number(isChosen(expr));
  const degrees = expr.args.map((arg) => degreeIn(arg, isChosen));
  const highest = Math.max(...degrees);
  if (["+", "-", "neg"].includes(expr.operator)) return highest;
  if (expr.operator === "*") return degrees[0] + degrees[1];
  if ((expr.operator === "/" && degrees[1] === 0) || (expr.operator === "if" && degrees[0] === 0)) return highest;
  return highest > 0 ? Infinity : 0;
}

/** A set of parameters in which the tree is linear, so that they can be solved for exactly. */
export function linearParameters(expr: Expr): number[] {
  const linear: number[] = [];
  for (const index of indicesIn(expr, "parameter")) {
    linear.push(index);
    if (degreeIn(expr, (leaf) => leaf.kind === "parameter" && linear.includes(leaf.index)) > 1) linear.pop();
  }
  return linear;
}

export interface Term {
  expr: Expr;
  sign: number;
}

/** The terms of a sum, however it is bracketed. */
export function termsOf(expr: Expr, sign = 1): Term[] {
  if (expr.kind !== "call") return [{ expr, sign }];
  const [a, b] = expr.args;
  if (expr.operator === "neg") return termsOf(a, -sign);
  if (expr.operator !== "+" && expr.operator !== "-") return [{ expr, sign }];
  return [...termsOf(a, sign), ...termsOf(b, expr.operator === "-" ? -sign : sign)];
}

const builders: Partial<Record<Operator, (...args: Expr[]) => Expr>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "^": power,
  neg: negate,
};

/** Rebuilds the tree from its leaves up, through `change`, and drops the zeros and ones that arise. */
export function rewrite(expr: Expr, change: (node: Expr) => Expr): Expr {
  if (expr.kind !== "call") return change(expr);
  const args = expr.args.map((arg) => rewrite(arg, change));
  return change(builders[expr.operator]?.(...args) ?? call(expr.operator, ...args));
}
