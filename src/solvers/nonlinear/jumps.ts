// A parameter that moves a jump, as in `x < c ? a : b`, has no slope to follow, so it is moved by trial.
import { resume, type Run, type Settings } from "./levenberg-marquardt";
import type { Problem, Trial } from "./problem";
import { rangeOf } from "./subsample";

/** Tries steps of every size, from a tenth of the data's width down to less than one row. */
export function settleJumps(problem: Problem, start: Run, settings: Settings): Run {
  const [min, max] = rangeOf(problem.rows.x[0]);
  let run = start;
  for (let round = 0; round < 10; round++) {
    let best: Trial = run;
    for (const j of problem.model.jumps) {
      const limit = problem.task.limits[j];
      const reach = Math.min(max - min, Math.abs(best.values[j]) || Infinity) / 10;
      for (let step = reach; step > reach / (4 * problem.n); step /= problem.n > 10_000 ? 2 : 1.3) {
        for (const value of [best.values[j] - step, best.values[j] + step]) {
          const trial =
            value > limit.min && value < limit.max ? problem.project(best.values.with(j, value)) : undefined;
          if (trial && trial.sse < best.sse * (1 - 1e-10)) best = trial;
        }
      }
    }
    if (best === run) break;
    run = resume(problem, { ...run, ...best, history: [...run.history, run.history[0]] }, settings) ?? run;
  }
  return problem.model.jumps.reduce((each, j) => withFewDigits(problem, each, j), run);
}

/** A jump can stand anywhere between two rows, so it takes the roundest place. Printing then keeps all its digits. */
function withFewDigits(problem: Problem, run: Run, j: number): Run {
  const { min, max } = problem.task.limits[j];
  for (let digits = 1; digits <= 15; digits++) {
    const value = Number(run.values[j].toPrecision(digits));
    const point = value >= min && value <= max ? problem.linearise(run.values.with(j, value)) : undefined;
    if (!point || point.sse > run.sse * (1 + 1e-12)) continue;
    return {
      ...run,
      ...point,
      history: run.history.with(-1, { values: point.values, sse: point.sse, rowCount: problem.n }),
    };
  }
  return run;
}
