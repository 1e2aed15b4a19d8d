// Rewrites a tree into what one language can say, and says well.
import type { Operator } from "../formula/operators";
import { isCall, separateConditions } from "../formula/print";
import { call, isNumber, variable, type Expr } from "../formula/tree";
import { keyOf, varies } from "./polynomial";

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

/** Gives each repeated part a variable of its own, numbered from `first`. A local uses only those after it. */
export function hoistRepeats(expr: Expr, first: number): { locals: Expr[]; result: Expr } {
  let exprs = [expr];
  for (let repeat; (repeat = largestRepeat(exprs));) {
    const [key, local] = [keyOf(repeat), variable(first + exprs.length - 1)];
    const { operator } = repeat as { operator: Operator };
    const replace = (node: Expr): Expr => {
      if (node.kind !== "call") return node;
      return node.operator === operator && keyOf(node) === key ? local : call(node.operator, ...node.args.map(replace));
    };
    exprs = [...exprs.map(replace), repeat];
  }
  return { result: exprs[0], locals: exprs.slice(1) };
}
