import { column, norm } from "../../numeric/matrix";
import type { Point, Problem } from "./problem";
import { solveStep, type Step } from "./step";

export interface Iterate {
  values: number[];
  sse: number;
  rowCount: number;
}

export interface Run extends Point {
  /** `stalled`: no step, however short, lowers the SSE, although the slope is not zero. */
  stop: "converged" | "stalled" | "limit";
  /** From the start to the end. */
  history: Iterate[];
}

export interface Settings {
  /** How near to come to the optimum, in standard errors. */
  tolerance: number;
  maxIterations: number;
  /** Solves for the linear parameters at every trial. This costs a second pass, and straightens narrow valleys. */
  project?: boolean;
  /** The start is already close, so the first step is undamped. */
  isNear?: boolean;
}

const FIRST_DAMPING = 1e-3;
const MOST_DAMPING = 1e12;
/** A stall this near to the optimum, in standard errors, is convergence for every purpose. */
const NEGLIGIBLE = 1e-2;

/** How far rounding may move the vector of residuals. */
export function roundingOf({ model }: Problem, { values, lengths, sse }: Point): number {
  return (
    Number.EPSILON * lengths.reduce((sum, length, k) => sum + length * Math.abs(values[model.free[k]]), sse ** 0.5)
  );
}

/** Undefined if the formula is undefined at the start. */
export function descend(problem: Problem, start: number[], settings: Settings): Run | undefined {
  const { n, model } = problem;
  const { tolerance, maxIterations } = settings;
  const exact = settings.project ? model.linearCount : 0;
  const visit = (values: number[], toBeat = Infinity): Point | undefined => {
    if (exact === 0) return problem.linearise(values);
    const trial = problem.project(values);
    return trial && trial.sse <= toBeat ? problem.linearise(trial.values) : undefined;
  };

  const first = visit(start);
  if (!first) return undefined;
  let point = first;
  const history: Iterate[] = [];
  const scales = model.free.map(() => 0);
  let damping = settings.isNear ? 0 : FIRST_DAMPING;
  const finish = (stop: Run["stop"]): Run => {
    history.push({ values: point.values, sse: point.sse, rowCount: n });
    return { ...point, stop, history };
  };

  /** Damps the step more and more, until it lowers the SSE. */
  function dampedMove(newton: Step, noise: number): Point | undefined {
    // Each parameter is measured by the longest that its column has lately been, so none runs off across a plateau.
    for (let k = exact; k < scales.length; k++) {
      const length = exact > 0 ? norm(column(point.upper, k).slice(exact)) : point.lengths[k];
      scales[k] = Math.max(scales[k] / 2, length);
    }
    for (let growth = 4; damping < MOST_DAMPING; growth *= 2) {
      const root = Math.sqrt(damping);
      const step =
        damping > 0
          ? solveStep(
              point,
              scales.map((scale) => root * scale),
            )
          : newton;
      if (step.gain >= 0 && step.gain <= noise) break;
      const next = visit(problem.moved(point.values, step.change), point.sse);
      if (next && next.sse < point.sse) {
        const agreement = (point.sse - next.sse) / step.gain;
        damping *= Math.max(Math.abs(1 - agreement) < 0.05 ? 1 / 50 : 1 / 5, 1 - (2 * agreement - 1) ** 3);
        return next;
      }
      damping = damping > 0 ? damping * growth : FIRST_DAMPING / 1000;
    }
    return undefined;
  }

  /** Where the SSE can no longer judge a step, the size of the following step can. */
  function polishingMove(newton: Step, noise: number): Point | undefined {
    const next = visit(problem.moved(point.values, newton.change));
    return next && next.sse <= point.sse + 100 * noise && solveStep(next).gain < newton.gain ? next : undefined;
  }

  const isSlight = ({ change }: Step): boolean =>
    change.every((by, k) => k < model.linearCount || Math.abs(by) <= 1e-4 * Math.abs(point.values[model.free[k]]));

  for (let lastDistance = 0; ;) {
    const newton = solveStep(point);
    const distance = Math.sqrt((n * Math.max(newton.gain, 0)) / point.sse) || 0;
    // Steps shrink by a steady factor, which foretells what is left after this one: it then needs no pass to check it.
    const left = distance * Math.min(1, (3 * distance) / lastDistance || 0);
    if (left <= tolerance && distance < 0.1 && model.isSmooth && isSlight(newton)) {
      if (left > 0) history.push({ values: point.values, sse: point.sse, rowCount: n });
      point = { ...point, values: problem.moved(point.values, newton.change), sse: point.sse - newton.gain };
      return finish("converged");
    }
    if (distance <= tolerance) return finish("converged");
    // A run that lacks only its last digits may go on for longer.
    const isClose = distance < NEGLIGIBLE;
    if (history.length >= maxIterations * (isClose ? 8 : 1)) return finish(isClose ? "converged" : "limit");

    const rounding = roundingOf(problem, point);
    const noise = rounding * (2 * Math.sqrt(point.sse) + rounding);
    const isPolishing = newton.gain <= 30 * noise;
    const next = isPolishing ? polishingMove(newton, noise) : dampedMove(newton, noise / 100);
    if (!next) return finish(isPolishing || isClose || !model.isSmooth ? "converged" : "stalled");
    history.push({ values: point.values, sse: point.sse, rowCount: n });
    point = next;
    lastDistance = distance;
  }
}

/** Goes on from where a run ended, perhaps on other rows or in another way, and keeps its history. */
export function resume(problem: Problem, run: Run, settings: Settings): Run | undefined {
  const next = descend(problem, run.values, settings);
  return next && { ...next, history: [...run.history.slice(0, -1), ...next.history] };
}
