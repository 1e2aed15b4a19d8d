// What a spec asks of a linear fit, and the requests that cannot be met.
import { Refusal } from "../../refusal";
import type { Axis } from "../result";
import type { FitSpec } from "../spec";

export const isConstrained = ({ parameters }: FitSpec): boolean =>
  parameters !== undefined &&
  Object.values(parameters)
    .flatMap(Object.values)
    .some((value) => value !== undefined);

export const isDescent = ({ solver, rate, tolerance }: FitSpec): boolean =>
  solver === "descent" || (solver === undefined && (rate ?? tolerance) !== undefined);

export function checkOptions(spec: FitSpec): void {
  const { terms, model = "terms" } = spec;
  if (terms && model !== "terms" && model !== "auto")
    throw new Refusal(`Give terms or the model "${model}", not both.`);
  const method = spec.penalty
    ? "A penalty"
    : spec.selectTerms
      ? "Term selection"
      : isDescent(spec) && "Gradient descent";
  if (method && isConstrained(spec)) {
    throw new Refusal(`${method} takes no fixed values, bounds or starting values. Remove one or the other.`);
  }
  if (spec.solver === "direct" && (spec.rate ?? spec.tolerance) !== undefined) {
    const setting = spec.rate === undefined ? "tolerance" : "learning rate";
    throw new Refusal(`The direct solver has no ${setting}. Choose gradient descent, or remove the ${setting}.`);
  }
  const showsValidation = !isDescent(spec) && !isConstrained(spec) && (!spec.selectTerms || spec.penalty);
  const validates = spec.penalty?.strength === "auto" || (!spec.terms && degreeOf(spec) === undefined);
  if (spec.holdout !== undefined && !showsValidation && !validates) {
    const subject = isDescent(spec) ? "A descent on given terms" : method || "A fit with constraints";
    throw new Refusal(`${subject} has no use for a held-out share. Remove it.`);
  }
}

export function checkSize({ name, min, max }: Axis): void {
  const size = Math.max(-min, max);
  if (size === 0 || (size > 1e-145 && size < 1e145)) return;
  throw new Refusal(
    `\`${name}\` is too ${size < 1 ? "small" : "large"} for doubles to hold its squares. Rescale that column.`,
  );
}

export function degreeOf({ model = "" }: FitSpec): number | undefined {
  return /^poly\d+$/.test(model) ? Number(model.slice("poly".length)) : undefined;
}
