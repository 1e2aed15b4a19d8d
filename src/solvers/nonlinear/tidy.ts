// Many sets of values can give one curve. People expect positive widths and amplitudes, and a phase within ±π.
import { subtrees, termsOf } from "../../formula/structure";
import type { Problem } from "./problem";

const wrapped = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** The parameters that are added to the argument of a sine or cosine. */
function phasesOf({ model }: Problem): number[] {
  return subtrees(model.expr)
    .flatMap((node) => (node.kind === "call" && ["sin", "cos"].includes(node.operator) ? termsOf(node.args[0]) : []))
    .flatMap(({ expr }) => (expr.kind === "parameter" ? expr.index : []));
}

/** The same curve on the problem's rows, with as few negative values as changes of sign and phase can leave. */
export function tidy(problem: Problem, values: number[]): number[] {
  const { model, task } = problem;
  const reference = problem.project(values);
  if (!reference) return values;
  const phases = phasesOf(problem);
  const signed = model.free.filter((j) => !phases.includes(j));
  const shapes = model.free.slice(model.linearCount).filter((j) => !phases.includes(j));
  // A negative width or rate reads worse than a negative amplitude.
  const blemishes = (each: number[]): number =>
    signed.reduce((sum, j) => sum + (each[j] < 0 ? 1 + 2 * Number(shapes.includes(j)) : 0), 0) +
    phases.filter((j) => Math.abs(each[j]) > Math.PI).length / 100;

  const flip = (each: number[], ...chosen: number[]): number[] =>
    each.map((value, j) => (chosen.includes(j) ? -value : value));
  const turns = (each: number[]): number[][] =>
    phases.flatMap((j) =>
      [each[j], each[j] + Math.PI, -each[j], Math.PI - each[j]].map((angle) => each.with(j, wrapped(angle))),
    );
  const changes = (each: number[]): number[][] => {
    const negative = shapes.filter((j) => each[j] < 0);
    const flipped = negative.flatMap((j) => [
      flip(each, j),
      ...negative.filter((k) => k > j).map((k) => flip(each, j, k)),
    ]);
    return [...flipped, ...[each, ...negative.map((j) => flip(each, j))].flatMap(turns)];
  };

  const tolerance = 1e-9 * reference.sse + 1e-26 * problem.rows.y.reduce((sum, y) => sum + y * y, 0);
  const isAllowed = (each: number[]): boolean =>
    model.free.every((j) => each[j] >= task.limits[j].min && each[j] <= task.limits[j].max);
  for (let best = reference.values; ;) {
    const better = changes(best)
      .flatMap((each) => (isAllowed(each) && problem.project(each)) || [])
      .find((trial) => Math.abs(trial.sse - reference.sse) <= tolerance && blemishes(trial.values) < blemishes(best));
    if (!better) return best === reference.values ? values : best;
    best = better.values;
  }
}
