// Finds out whether several inputs vary together, each as a low polynomial of one of them.
import { mapLeaves, variable, withValues } from "../../formula/tree";
import { indices } from "../../numeric/matrix";
import { solve } from "../../solvers/linear/least-squares";
import type { Path } from "../result";
import type { Sample } from "../solution";
import { sseOfCurve } from "./curve";
import { solveDirect } from "./direct";
import { reduce, type Solved, type Task } from "./task";
import { polynomialDesign } from "./terms";

export interface FoundPath {
  path: Path;
  /** Each of the other inputs, as fitted against the driver. */
  followers: { input: number; fit: Solved; isExact: boolean }[];
}

const HIGHEST_DEGREE = 3;

/** An input may stray from the path by this share of its range, as it does when a file keeps few decimals. */
const STRAY = 3e-3;

/**
 * `pointCount` is how many distinct points there are at least. Any few points lie on some path, which means nothing.
 */
export function findPath(solved: Solved, pointCount: number, task: Task): FoundPath | undefined {
  const { inputs } = task.sample;
  for (let degree = 1; degree <= HIGHEST_DEGREE && 2 * degree < pointCount; degree++) {
    for (const driver of indices(inputs.length).filter((input) => inputs[input].min < inputs[input].max)) {
      const found = pathAlong(driver, degree, task);
      if (found && (found.followers.every(({ isExact }) => isExact) || holdsOn(found.path, solved, task.sample)))
        return found;
    }
  }
  return undefined;
}

function pathAlong(driver: number, highest: number, { sample, progress }: Task): FoundPath | undefined {
  const followers: FoundPath["followers"] = [];
  const path: Path = { driver, inputs: sample.inputs.map(() => variable(0)) };
  for (const [input, output] of sample.inputs.entries()) {
    if (input === driver) continue;
    const against = { inputs: [sample.inputs[driver]], x: [sample.x[driver]], weights: undefined };
    const task = { sample: { ...sample, ...against, output, y: sample.x[input] }, progress };
    const range = output.max - output.min;
    const reduced = reduce(polynomialDesign([sample.inputs[driver].name], range === 0 ? 0 : highest), task);
    const stray = Math.sqrt(solve(reduced.factor).sse / sample.y.length);
    const isExact = stray <= 1e-12 * Math.max(-output.min, output.max);
    if (!isExact && stray > STRAY * range) return undefined;
    const fit = solveDirect(reduced, task);
    followers.push({ input, fit, isExact });
    path.inputs[input] = withValues(fit.curve);
  }
  return { path, followers };
}

/**
 * Whether the fit still meets the points when they are moved onto the path. If not, their small strays do tell
 * something.
 */
function holdsOn({ driver, inputs }: Path, { curve, sse, rank }: Solved, sample: Sample): boolean {
  const expr = mapLeaves(curve.expr, (leaf) => (leaf.kind === "variable" ? inputs[leaf.index] : leaf));
  const onPath = sseOfCurve({ expr, values: curve.values }, { ...sample, x: [sample.x[driver]] });
  return (onPath - sse) / rank <= (5 * sse) / Math.max(1, sample.y.length - rank);
}
