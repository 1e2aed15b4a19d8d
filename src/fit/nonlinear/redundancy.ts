// Parameters that repeat each other whatever their values, as `a` and `c` do in a·exp(b·x + c).
import { rewrite } from "../../formula/structure";
import { number } from "../../formula/tree";
import { isExact } from "../../solvers/nonlinear/assess";
import { typicalValues } from "../../solvers/nonlinear/draw";
import { narrowed } from "../../solvers/nonlinear/optimise";
import { Problem } from "../../solvers/nonlinear/problem";
import { search } from "../../solvers/nonlinear/search";
import { errorsAt } from "./errors";
import type { Outcome } from "./solve";

export interface Redundancy {
  /** A parameter that can be held still at no cost. */
  index: number;
  /** About the same optimum with that parameter at 0 or 1, if there is one. */
  plainValues?: number[];
  /** How many distinct inputs the rows have, if that is few. */
  places: number;
}

/** Undefined where the parameters repeat each other only at this optimum, or not at all. */
export function findRedundancy({ problem, run }: Outcome, dependent: number[][]): Redundancy | undefined {
  if (dependent.length === 0) return undefined;
  const few = narrowed(problem);
  for (const values of typicalValues(few, 40)) {
    const point = few.linearise(values);
    if (point && errorsAt(few, point).dependent.length === 0) return undefined;
  }
  const index = dependent.at(-1)!.at(-1)!;
  const places = new Set(Array.from(few.rows.y, (_, i) => few.rows.x.map((column) => column[i]).join())).size;
  return { index, plainValues: heldPlainly(few, run.values, index), places };
}

function heldPlainly(few: Problem, values: number[], index: number): number[] | undefined {
  const { expr, limits, tick } = few.task;
  const free = search(few, { guesses: [values], effort: 0, whole: few });
  for (const value of [0, 1].filter((each) => each >= limits[index].min && each <= limits[index].max)) {
    const held = rewrite(expr, (node) => (node.kind === "parameter" && node.index === index ? number(value) : node));
    const problem = new Problem({ expr: held, limits, tick }, few.rows);
    const run = search(problem, { guesses: [values], effort: 0.2, whole: problem });
    if (run && free && (run.sse <= free.sse * (1 + 1e-4) || isExact(few, run))) {
      return run.values.map((each, j) => (j === index ? value : Number.isNaN(each) ? values[j] : each));
    }
  }
  return undefined;
}
