import { operators } from "./operators";
import type { Expr } from "./tree";

/** Walks the tree, so it runs where generated code may not. Loops over rows use a compiled kernel instead. */
export function evaluate(expr: Expr, variables: ArrayLike<number>, parameters: ArrayLike<number> = []): number {
  switch (expr.kind) {
    case "number":
      return expr.value;
    case "pi":
      return Math.PI;
    case "variable":
      return variables[expr.index];
    case "parameter":
      return parameters[expr.index];
    case "call": {
      const apply: (...args: number[]) => number = operators[expr.operator];
      return apply(...expr.args.map((arg) => evaluate(arg, variables, parameters)));
    }
  }
}
