// The first round: every model that has a chance, fitted quickly to a few rows.
import { Scout } from "../library/scout";
import { settingOf } from "../library/setting";
import { fitLinear } from "../linear/route";
import type { Sample } from "../solution";
import type { Contest } from "./contest";
import { Prospects } from "./prospects";
import { hasRoom, suitableModels } from "./suitable";

const USUAL_DEGREE = 4;
const HIGHEST_DEGREE = 15;
/** Enough terms will follow the rounding of any table more closely than the law that made it. */
const HIGHEST_BESIDE_A_LAW = 5;

/** `few` is in order of x, and stands for `all`. Yields the share done whenever the ranking has changed. */
export function* explore(contest: Contest, few: Sample, all: Sample): Generator<number> {
  const { spec } = contest;
  const rows = contest.isProportional ? { ...few, weights: few.y.map((value) => 1 / (value * value)) } : few;
  const distinct = new Set(few.x[0]).size;
  const models = suitableModels(all);
  const limit = models.some((model) => contest.expects(model)) ? HIGHEST_BESIDE_A_LAW : HIGHEST_DEGREE;
  const highest = Math.min(distinct - 1, Math.max(few.y.length - 2, 1), supportedDegree(few.x[0]), limit);
  const tryDegree = (degree: number): void => contest.enter(rows, fitLinear(rows, { ...spec, model: `poly${degree}` }));

  contest.clear();
  for (let degree = 0; degree <= Math.min(highest, USUAL_DEGREE); degree++) tryDegree(degree);
  yield 0;

  const scout = new Scout(rows, all);
  const prospects = new Prospects(rows);
  for (const [done, model] of models.entries()) {
    if (!prospects.allows(model, contest.ranking)) continue;
    const setting = settingOf(model, all, spec);
    if (!hasRoom(setting, all, distinct) || !prospects.allowsSize(setting, contest.leader)) continue;
    const solution = scout.quickFit(setting);
    if (solution) contest.enter(rows, solution, setting);
    yield done / models.length;
  }

  for (let degree = USUAL_DEGREE + 1; degree <= highest; degree++) {
    const { leader } = contest;
    // An odd or even curve gains only at every second degree.
    const isClimbing = !leader.setting && leader.solution.rank >= degree - 1;
    if (isClimbing || prospects.leavesPattern(leader)) tryDegree(degree);
  }
  yield 1;
}

/** Where x is bunched, as doubling sizes are, each high power would only pass through one of the far points. */
function supportedDegree(x: Float64Array): number {
  const cell = (x[x.length - 1] - x[0]) / (2 * HIGHEST_DEGREE);
  const occupied = new Set(x.map((value) => Math.round((value - x[0]) / cell))).size;
  return Math.max(occupied >> 1, 3);
}
