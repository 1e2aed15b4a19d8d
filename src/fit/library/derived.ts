import { differentiate } from "../../formula/differentiate";
import { evaluate } from "../../formula/evaluate";
import { parseEquation } from "../../formula/parse";
import type { Model } from "../../models/model";
import { product } from "../../numeric/matrix";
import type { Estimate, Solution } from "../solution";

/** By the delta method: a quantity with the gradient g has the root gᵀ·L. */
export function derivedOf({ derived, scales = {} }: Model, { curve, curveRoot, estimates }: Solution): Estimate[] {
  const isFixed = (index: number): boolean => estimates[index].fixed === true;
  return Object.entries({ ...scales, ...derived }).flatMap(([name, formula]) => {
    const { right } = parseEquation(formula, { inputs: curve.names });
    const value = evaluate(right, curve.values);
    const isScale = name in scales;
    if (!Number.isFinite(value) || (isScale && value <= 0)) return [];
    const gradient = curve.names.map((_, index) =>
      evaluate(differentiate(right, { kind: "variable", index }), curve.values),
    );
    const hasError = curveRoot && gradient.every((slope, j) => slope === 0 || isFixed(j) || estimates[j].root);
    return { name, value, isScale, root: hasError ? product([gradient], curveRoot)[0] : undefined };
  });
}
