import { evaluate } from "../../formula/evaluate";
import { hasVariable, subtrees } from "../../formula/structure";
import type { Curve, Expr } from "../../formula/tree";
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
  return subtrees(expr)
    .flatMap((node) => (node.kind === "call" && node.operator === "/" ? node.args[1] : []))
    .filter(hasVariable);
}
