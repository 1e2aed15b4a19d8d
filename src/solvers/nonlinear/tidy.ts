// Many sets of values can give one curve. People expect positive widths and amplitudes, and a phase within ±π.
import { differentiate } from "../../formula/differentiate";
import { evaluate } from "../../formula/evaluate";
import { hasVariable, indicesIn, subtrees } from "../../formula/structure";
import type { Problem } from "./problem";
import { WAVES } from "./roles";

/** A parameter that slides a wave along: `p` in sin(w·x + p), or `d` in sin(w·(x − d)). */
interface Phase {
  index: number;
  /** The change that is half a turn. */
  half: number;
  /** The value that it reads best near. */
  home: number;
}

function phasesOf({ model, rows }: Problem, values: number[]): Phase[] {
  const angles = subtrees(model.expr).flatMap((node) =>
    node.kind === "call" && WAVES.includes(node.operator) ? node.args : [],
  );
  const phases = angles.flatMap((angle) =>
    indicesIn(angle, "parameter").flatMap((index) => {
      const slope = differentiate(angle, { kind: "parameter", index });
      if (hasVariable(slope) || indicesIn(slope, "parameter").includes(index)) return [];
      const half = Math.PI / Math.abs(evaluate(slope, [], values));
      return { index, half, home: half === Math.PI || half === 180 ? 0 : rows.x[0][0] };
    }),
  );
  return phases.filter(({ index }, i) => phases.findIndex((phase) => phase.index === index) === i);
}

/** The same curve on the problem's rows, which are in order of x, with as few blemishes as signs and phases allow. */
export function tidy(problem: Problem, values: number[]): number[] {
  const { model, task, rows } = problem;
  const reference = problem.project(values);
  if (!reference) return values;
  const phases = phasesOf(problem, values);
  const signed = model.free.filter((j) => phases.every(({ index }) => index !== j));
  const shapes = signed.filter((j) => model.nonlinear.includes(j));
  // A negative width or rate reads worse than a negative amplitude, and that worse than a large phase.
  const blemishes = (each: number[]): number =>
    signed.reduce((sum, j) => sum + (each[j] < 0 ? (shapes.includes(j) ? 3 : 1) : 0), 0) +
    phases.reduce(
      (sum, { index, half, home }) =>
        sum + Math.min(Math.round((2 * Math.abs(each[index] - home)) / half - 0.5), 9) / 100,
      0,
    );

  const flip = (each: number[], ...chosen: number[]): number[] =>
    each.map((value, j) => (chosen.includes(j) ? -value : value));
  const turns = (each: number[]): number[][] =>
    phases.flatMap(({ index, half, home }) =>
      [each[index], each[index] + half, -each[index], half - each[index]].map((value) =>
        each.with(index, value - 2 * half * Math.round((value - home) / (2 * half))),
      ),
    );
  const changes = (each: number[]): number[][] => {
    const negative = shapes.filter((j) => each[j] < 0);
    const flipped = negative.map((j) => flip(each, j));
    const pairs = negative.flatMap((j, i) => negative.slice(i + 1, i + 3).map((k) => flip(each, j, k)));
    return [...flipped, ...pairs, ...[each, ...flipped].flatMap(turns)];
  };

  const tolerance =
    1e-7 * reference.sse + 1e-24 * rows.y.reduce((sum, y, i) => sum + y * y * (rows.weights?.[i] ?? 1), 0);
  const improves = (from: number[], to: number[]): number[] | undefined => {
    const isAllowed = model.free.every((j) => to[j] >= task.limits[j].min && to[j] <= task.limits[j].max);
    const trial = isAllowed ? problem.project(to) : undefined;
    const isSame = trial && Math.abs(trial.sse - reference.sse) <= tolerance;
    return isSame && blemishes(trial.values) < blemishes(from) ? trial.values : undefined;
  };
  function improve(from: number[]): number[] {
    for (const change of changes(from)) {
      const better = improves(from, change);
      if (better) return improve(better);
    }
    return from;
  }
  return improve(reference.values);
}
