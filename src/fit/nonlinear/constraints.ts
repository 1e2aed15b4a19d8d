// The user's starts, bounds and fixed values, checked and put in the order of the parameters.
import { Refusal } from "../../refusal";
import type { Limit } from "../../solvers/nonlinear/problem";
import type { Constraint, FitSpec } from "../spec";
import { listNames } from "../../notation";

export interface Constraints {
  limits: Limit[];
  fixed: (number | undefined)[];
  /** NaN where none is given. */
  start: number[];
  notes: string[];
}

export const clamp = (value: number, { min, max }: Limit): number => Math.min(Math.max(value, min), max);

export function constraintsOf(names: string[], { parameters = {} }: FitSpec, positive: string[] = []): Constraints {
  const unknown = Object.keys(parameters).filter((name) => !names.includes(name));
  if (unknown.length > 0) {
    const known = names.length > 0 ? `Its parameters are ${listNames(names)}.` : "It has none.";
    throw new Refusal(`The formula has no parameter ${listNames(unknown)}. ${known}`);
  }
  const constraints: Constraints = { limits: [], fixed: [], start: [], notes: [] };
  for (const name of names) {
    const given: Constraint = Object.hasOwn(parameters, name) ? parameters[name] : {};
    const { start = NaN, min = -Infinity, max = Infinity, fixed = min === max ? min : undefined } = given;
    if (min > max) throw new Refusal(`The lower bound of \`${name}\`, ${min}, is above its upper bound, ${max}.`);
    if (fixed !== undefined && (fixed < min || fixed > max)) {
      throw new Refusal(`\`${name}\` is fixed at ${fixed}, which is outside its bounds. Change one or the other.`);
    }
    // The user's own bounds overrule the model's.
    const isPositive = positive.includes(name) && given.min === undefined && max > 0;
    const limit = { min: isPositive ? 0 : min, max, isPositive };
    if (fixed === undefined && (start < min || start > max)) {
      constraints.notes.push(`The start of \`${name}\` was outside its bounds, so it began at ${clamp(start, limit)}.`);
    }
    constraints.limits.push(limit);
    constraints.fixed.push(fixed);
    constraints.start.push(fixed !== undefined || (isPositive && start <= 0) ? NaN : clamp(start, limit));
  }
  return constraints;
}
