// Whether x is taken as it is, or counted from its first value.
import { number, type Expr } from "../../formula/tree";
import type { Problem } from "../../solvers/nonlinear/problem";
import type { Axis } from "../result";
import { respell } from "./refusals";
import { isShiftable, shifted } from "./shift";

export interface Frame {
  /** The right side, with x − origin for x if it is shifted. */
  right: Expr;
  problem: Problem;
  notes: string[];
}

/** How many of their own widths the data lie from 0. */
const remoteness = ({ min, max }: Axis): number => (max > min ? Math.max(min, -max) / (max - min) : 0);

/** Then x = 0 means nothing to the data, and nor would an amplitude or a phase there. */
const isFar = (axis: Axis): boolean => remoteness(axis) > (axis.kind === "date" ? 2 : 1000);

/** The frames worth trying, the preferred one first. The second is made only when it is asked for. */
export function framesOf(right: Expr, axis: Axis, problemOf: (right: Expr) => Problem): (() => Frame | undefined)[] {
  const plain = { right, problem: problemOf(right), notes: [] };
  if (remoteness(axis) <= 2) return [() => plain];

  const note = `\`${axis.name}\` is far from 0, so it is counted from ${axis.min}. The parameters are those of the formula as shown.`;
  const build = (): Frame | undefined => {
    const moved = shifted(right, number(axis.min));
    return isShiftable(plain.problem, axis.min)
      ? { right: moved, problem: problemOf(moved), notes: [note] }
      : undefined;
  };
  let built: [Frame | undefined] | undefined;
  const other = (): Frame | undefined => (built ??= [build()])[0];
  return isFar(axis) && !plain.problem.model.isLinear ? [() => other() ?? plain] : [() => plain, other];
}

/** What to type, where x is far from 0 and counting it from elsewhere would change the formula's meaning. */
export function shiftAdvice(formula: string | undefined, right: Expr, axis: Axis): string {
  const { name, min } = axis;
  if (formula === undefined || !isFar(axis) || shifted(right, number(min)) === right) return "";
  const typed = respell(formula, (each, asTyped) =>
    each === name || each === "x" ? `(${asTyped} ${min < 0 ? "+" : "-"} ${Math.abs(min)})` : undefined,
  );
  return ` \`${name}\` is far from 0. To count it from its first value, type: ${typed}`;
}
