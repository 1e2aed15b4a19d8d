// The ranking under one kind of scatter.
import type { Model } from "../../models/model";
import { unlessRefused } from "../library/scout";
import type { Setting } from "../library/setting";
import { solveModel } from "../library/solve";
import { fitLinear } from "../linear/route";
import { residualsOf } from "../residuals";
import { reweighted, ROUGHLY } from "../reweight";
import type { Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { independentShare } from "./evidence";
import { isExpected } from "./suitable";
import { judge, rescore, type Trial } from "./trial";

/** What a model gains by being one that the columns' names point to, once it does better than a straight line. */
const EXPECTED_CREDIT = 7;
const STRAIGHT = ["poly0", "poly1", "proportional"];
const MOST_FINALISTS = 8;
/** A model whose deviance is within this of the leader's score may yet overtake it. */
const WITHIN_REACH = 10;

export class Contest {
  /** Those that may be picked come first, each kind by score. */
  ranking: Trial[] = [];
  private trials: Trial[] = [];

  /** `isProportional` weighs the rows for scatter in proportion to y. Otherwise they keep the weights that they have. */
  constructor(
    private readonly all: Sample,
    readonly spec: FitSpec,
    readonly isProportional = false,
  ) {}

  get leader(): Trial {
    return this.ranking[0];
  }

  expects(model: Model): boolean {
    return isExpected(model, this.all);
  }

  clear(): void {
    this.trials = [];
  }

  enter(rows: Sample, solution: Solution, setting?: Setting): void {
    this.trials.push(judge(rows, solution, setting, this.isProportional));
    this.rank();
  }

  /** The second round: fits the close models again on more rows, and scores the others there as they are. */
  *decide(rows: Sample): Generator<number> {
    const { ranking, leader } = this;
    // More rows may determine what was set aside, but that matters only if it fits better than chance allows.
    const isClose = ({ deviance, setAside }: Trial): boolean =>
      deviance < (setAside ? leader.deviance - 2 : leader.score + WITHIN_REACH);
    const rivals = ranking.filter((trial) => trial !== leader && isClose(trial));
    const finalists = [leader, ...rivals.sort((a, b) => a.score - b.score)].slice(0, MOST_FINALISTS);
    this.clear();
    for (const trial of ranking) {
      const refitted = finalists.includes(trial) && unlessRefused(() => this.refit(trial, rows, "quick"));
      const { setting } = trial;
      this.trials.push(
        refitted ? judge(rows, refitted, setting, this.isProportional) : rescore(rows, trial, this.isProportional),
      );
      yield this.trials.length / ranking.length;
    }
    this.rank();
    // A simpler model that takes the lead has other residuals, so the evidence is weighed twice.
    for (let pass = 0; pass < 2; pass++) {
      this.rank(independentShare(rows.x[0], residualsOf(rows, this.leader.solution)));
    }
  }

  /** The trial's optimum, followed to that of other rows. */
  refit({ setting, solution }: Trial, rows: Sample, effort?: "quick"): Solution {
    let latest = solution;
    const route: Route = (weighted) =>
      (latest = setting
        ? solveModel(setting, weighted, { starts: latest.curve.values, effort })
        : fitLinear(weighted, solution.spec));
    return this.weighted(route, effort)(rows, solution.spec);
  }

  weighted(route: Route, effort?: "quick"): Route {
    return this.isProportional ? reweighted(route, effort && ROUGHLY) : route;
  }

  /** `evidence` is the share of the deviance that counts. A fit that is undefined on some row is left out. */
  private rank(evidence = 1): void {
    const scoreOf = ({ deviance, price }: Trial): number => evidence * deviance + price;
    const trials = this.trials.filter(({ deviance }) => Number.isFinite(deviance));
    const toBeat = Math.min(...trials.filter(({ solution }) => STRAIGHT.includes(solution.model.id)).map(scoreOf));
    const credit = (trial: Trial): number =>
      trial.setting && scoreOf(trial) < toBeat && this.expects(trial.setting.model) ? EXPECTED_CREDIT : 0;
    this.ranking = trials
      .map((trial) => ({ ...trial, score: scoreOf(trial) - credit(trial) }))
      .sort((a, b) => Number(a.setAside !== undefined) - Number(b.setAside !== undefined) || a.score - b.score);
  }
}
