// The ranking under one kind of scatter, in two rounds: every model on a few rows, and then the close ones on more.
import { Scout, unlessRefused } from "../library/scout";
import type { Setting } from "../library/setting";
import { solveModel } from "../library/solve";
import { fitLinear } from "../linear/route";
import { reweighted } from "../reweight";
import type { Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { isExpected, suitableModels } from "./suitable";
import { judge, ranked, type Trial } from "./trial";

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
    const highest = this.expected.length > 0 ? HIGHEST_BESIDE_A_LAW : HIGHEST_DEGREE;
    this.tryPolynomials(rows, Math.min(distinct - 1, Math.max(few.y.length - 2, 1), highest));
    yield 0;

    const scout = new Scout(rows, this.all);
    for (const [done, setting] of settings.entries()) {
      if (this.isWorthExtending(setting)) this.enter(rows, scout.quickFit(setting), setting);
      yield (done + 1) / settings.length;
    }
  }

  /** Fits the close models again, to convergence, and scores the others on the same rows as they are. */
  *decide(rows: Sample): Generator<number> {
    const { ranking } = this;
    const finalists = ranking.filter(({ deviance }) => deviance < ranking[0].score + WITHIN_REACH);
    finalists.sort((a, b) => a.score - b.score).splice(MOST_FINALISTS);
    const trials: Trial[] = [];
    for (const trial of ranking) {
      const refitted = finalists.includes(trial) && unlessRefused(() => this.refit(trial, rows));
      const judged = judge(rows, refitted || trial.solution, trial.setting, this.isProportional);
      trials.push(refitted ? judged : { ...judged, setAside: trial.setAside });
      yield trials.length / ranking.length;
    }
    this.trials = trials;
  }

  /** The trial's optimum, followed to that of other rows. */
  refit({ setting, solution }: Trial, rows: Sample): Solution {
    let latest = solution;
    const route: Route = (weighted) =>
      (latest = setting
        ? solveModel(setting, weighted, { starts: latest.curve.values })
        : fitLinear(weighted, solution.spec));
    return this.weighted(route)(rows, solution.spec);
  }

  weighted(route: Route): Route {
    return this.isProportional ? reweighted(route) : route;
  }

  /** An odd or even curve gains only at every second degree, so it takes two that fail to stop the climb. */
  private tryPolynomials(rows: Sample, highest: number): void {
    let best = 0;
    for (let degree = 0; degree <= Math.min(highest, Math.max(best + 2, 4)); degree++) {
      this.enter(rows, fitLinear(rows, { ...this.spec, model: `poly${degree}` }));
      if (this.ranking[0] === this.trials.at(-1)) best = degree;
    }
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
