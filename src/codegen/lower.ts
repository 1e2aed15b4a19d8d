// Rewrites a tree into what one language can say, and says well.
import type { Operator } from "../formula/operators";
import { isCall, separateConditions } from "../formula/print";
import { call, isNumber, variable, type Expr } from "../formula/tree";
import { keyOf, varies } from "./polynomial";

const DEEPEST_NESTING = 5;

export function operatorsIn(expr: Expr): Operator[] {
  const list = (node: Expr): Operator[] => (node.kind === "call" ? [node.operator, ...node.args.flatMap(list)] : []);
  return [...new Set(list(separateConditions(expr)))];
}

/** Squares as products, for languages whose power is a slow call. */
export function withSquares(expr: Expr): Expr {
  if (expr.kind !== "call") return expr;
  const args = expr.args.map(withSquares);
  const isSquare = expr.operator === "^" && isNumber(args[1], 2) && (args[0].kind !== "call" || varies(args[0]));
  return isSquare ? call("*", args[0], args[0]) : call(expr.operator, ...args);
}

/** The largest part that varies and is computed more than once. A branch may not be safe to compute ahead. */
function largestRepeat(exprs: Expr[]): Expr | undefined {
  const seen = new Set<string>();
  let largest: { expr: Expr; size: number } | undefined;
  const visit = (expr: Expr): void => {
    if (expr.kind !== "call" || !varies(expr)) return;
    const key = keyOf(expr);
    const isWorthNaming = !isCall(expr, "neg", "<", "<=", ">", ">=", "==", "!=", "and", "or");
    if (seen.has(key) && isWorthNaming && key.length > (largest?.size ?? 0)) largest = { expr, size: key.length };
    seen.add(key);
    (expr.operator === "if" ? expr.args.slice(0, 1) : expr.args).forEach(visit);
  };
  exprs.forEach(visit);
  return largest?.expr;
}

/** The innermost sum that holds as many levels of parentheses as a reader, or rustfmt, can take, and is itself in one. */
function deepSum(expr: Expr): Expr | undefined {
  let found: Expr | undefined;
  const depthOf = (node: Expr): number => {
    if (node.kind !== "call" || node.operator === "if") return 0;
    const depths = node.args.map((arg) => {
      const isEnclosed = node.operator === "*" && isCall(arg, "+", "-") && varies(arg);
      const depth = depthOf(arg) + Number(isEnclosed);
      if (depth > DEEPEST_NESTING) found ??= arg;
      return depth;
    });
    return Math.max(...depths);
  };
  depthOf(expr);
  return found;
}

/** Gives each repeated or deeply nested part a variable, numbered from `first`. A local uses only those before it. */
export function hoist(expr: Expr, first: number): { locals: Expr[]; result: Expr } {
  const lastVariable = (node: Expr): number =>
    node.kind === "call"
      ? Math.max(...node.args.map(lastVariable))
      : Math.max(first - 1, node.kind === "variable" ? node.index : 0);
  // The result, and then the locals.
  let exprs = [expr];
  const extract = (part: Expr, place: number): void => {
    const key = keyOf(part);
    const replace = (node: Expr): Expr => {
      if (node.kind === "variable" && node.index >= first + place) return variable(node.index + 1);
      if (node.kind !== "call") return node;
      return keyOf(node) === key ? variable(first + place) : call(node.operator, ...node.args.map(replace));
    };
    exprs = exprs.map(replace).toSpliced(1 + place, 0, part);
  };
  for (let part; (part = largestRepeat(exprs));) extract(part, lastVariable(part) + 1 - first);
  for (let part; (part = deepSum(exprs[0]));) extract(part, exprs.length - 1);
  return { result: exprs[0], locals: exprs.slice(1) };
}
