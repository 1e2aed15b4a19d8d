// The ranking under one kind of scatter, in two rounds: every model on a few rows, and then the close ones on more.
import { Scout, unlessRefused } from "../library/scout";
import type { Setting } from "../library/setting";
import { solveModel } from "../library/solve";
import { fitLinear } from "../linear/route";
import { reweighted } from "../reweight";
import type { Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { Prospects } from "./prospects";
import { isExpected, suitableModels } from "./suitable";
import { judge, ranked, rescore, type Trial } from "./trial";

const USUAL_DEGREE = 4;
const HIGHEST_DEGREE = 15;
/** Enough terms will follow the rounding of any table more closely than the law that made it. */
const HIGHEST_BESIDE_A_LAW = 5;
/** What a model gains by being the one that the columns' names point to, once it does better than a straight line. */
const EXPECTED_CREDIT = 7;
const STRAIGHT = ["poly0", "poly1", "proportional"];
const MOST_FINALISTS = 8;
/** A model whose deviance is within this of the leader's score may yet overtake it. */
const WITHIN_REACH = 10;

export class Contest {
  private trials: Trial[] = [];
  /** The models that the columns' names point to. */
  private expected: Setting[] = [];

  /** `isProportional` weighs the rows for scatter in proportion to y. Otherwise they keep the weights that they have. */
  constructor(
    private readonly all: Sample,
    private readonly spec: FitSpec,
    readonly isProportional = false,
  ) {}

  get ranking(): Trial[] {
    const straight = this.trials.filter(({ solution }) => STRAIGHT.includes(solution.model.id));
    const toBeat = Math.min(...straight.map(({ score }) => score));
    const earnsCredit = ({ setting, score }: Trial): boolean => this.expected.includes(setting!) && score < toBeat;
    return ranked(
      this.trials.map((trial) => (earnsCredit(trial) ? { ...trial, score: trial.score - EXPECTED_CREDIT } : trial)),
    );
  }

  /** Tries each model on rows that are in order of x, and yields the share done after each. */
  *explore(few: Sample): Generator<number> {
    const rows = this.isProportional ? { ...few, weights: few.y.map((value) => 1 / (value * value)) } : few;
    const distinct = new Set(few.x[0]).size;
    const settings = suitableModels(few, this.all, distinct, this.spec);
    this.expected = settings.filter(({ model }) => isExpected(model, this.all));
    const limit = this.expected.length > 0 ? HIGHEST_BESIDE_A_LAW : HIGHEST_DEGREE;
    const highest = Math.min(distinct - 1, Math.max(few.y.length - 2, 1), limit);
    const tryDegree = (degree: number): void => this.enter(rows, fitLinear(rows, { ...this.spec, model: `poly${degree}` }));

    for (let degree = 0; degree <= Math.min(highest, USUAL_DEGREE); degree++) tryDegree(degree);
    yield 0;

    const scout = new Scout(rows, this.all);
    const prospects = new Prospects(rows);
    for (const [done, setting] of settings.entries()) {
      if (!this.isWorthExtending(setting) || !prospects.hasChance(setting, this.ranking[0])) continue;
      this.enter(rows, scout.quickFit(setting), setting);
      yield done / settings.length;
    }

    for (let degree = USUAL_DEGREE + 1; degree <= highest; degree++) {
      const [leader] = this.ranking;
      // An odd or even curve gains only at every second degree.
      const isClimbing = !leader.setting && leader.solution.rank >= degree - 1;
      if (isClimbing || prospects.leavesPattern(leader)) tryDegree(degree);
    }
    yield 1;
  }

  /** Fits the close models again, and scores the others on the same rows as they are. */
  *decide(rows: Sample): Generator<number> {
    const { ranking } = this;
    const finalists = ranking.filter(({ deviance }) => deviance < ranking[0].score + WITHIN_REACH);
    finalists.sort((a, b) => a.score - b.score).splice(MOST_FINALISTS);
    const trials: Trial[] = [];
    for (const trial of ranking) {
      const isFinalist = trial === ranking[0] || finalists.includes(trial);
      const refitted = isFinalist && unlessRefused(() => this.refit(trial, rows, "quick"));
      trials.push(
        refitted ? judge(rows, refitted, trial.setting, this.isProportional) : rescore(rows, trial, this.isProportional),
      );
      yield trials.length / ranking.length;
    }
    this.trials = trials;
  }

  /** The trial's optimum, followed to that of other rows. */
  refit({ setting, solution }: Trial, rows: Sample, effort?: "quick"): Solution {
    let latest = solution;
    const route: Route = (weighted) =>
      (latest = setting
        ? solveModel(setting, weighted, { starts: latest.curve.values, effort })
        : fitLinear(weighted, solution.spec));
    return this.weighted(route)(rows, solution.spec);
  }

  weighted(route: Route): Route {
    return this.isProportional ? reweighted(route) : route;
  }

  /** A third peak is looked for only if the second was worth having, and so on. */
  private isWorthExtending({ model }: Setting): boolean {
    const simpler = (of?: Setting["model"]): Trial | undefined =>
      this.trials.find(({ solution }) => solution.model.id === of?.extends?.id);
    const parent = simpler(model);
    if (!model.extends || !parent) return !model.extends;
    return parent.score < (simpler(parent.setting?.model)?.score ?? Infinity);
  }

  private enter(rows: Sample, solution: Solution | undefined, setting?: Setting): void {
    if (solution) this.trials.push(judge(rows, solution, setting, this.isProportional));
  }
}
