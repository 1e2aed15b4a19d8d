import { evaluate } from "../../formula/evaluate";
import { someLeaf, type Curve, type Expr } from "../../formula/tree";
import type { Axis } from "../result";

const PROBES = 32;

/** Whether one of the curve's denominators changes sign within the range of x. */
export function hasPole({ expr, values }: Curve, { min, max }: Axis): boolean {
  return denominators(expr).some((denominator) => {
    const signAt = (i: number): number => Math.sign(evaluate(denominator, [min + ((max - min) * i) / PROBES], values));
    const first = signAt(0);
    for (let i = 1; i <= PROBES; i++) if (signAt(i) !== first) return true;
    return false;
  });
}

function denominators(expr: Expr): Expr[] {
  if (expr.kind !== "call") return [];
  const divides = expr.operator === "/" && someLeaf(expr.args[1], (leaf) => leaf.kind === "variable");
  return [...(divides ? [expr.args[1]] : []), ...expr.args.flatMap(denominators)];
}
