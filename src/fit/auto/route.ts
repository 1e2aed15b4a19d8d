// Finds the model when none is named.
import { Refusal } from "../../refusal";
import { fitLibraryModel } from "../library/route";
import { fitLinear } from "../linear/route";
import { subsample } from "../nonlinear/subsample";
import type { Candidate } from "../result";
import type { Monitor, Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { findMisfit } from "./adequacy";
import { Contest } from "./contest";

const EXPLORING_ROWS = 400;
const DECIDING_ROWS = 10_000;
/** y "spans decades" when its largest value is this many times its smallest. */
const DECADES = 100;

export const fitAuto: Route = (sample, spec, monitor = {}) => {
  if (needsPolynomial(sample, spec)) return fitLinear(sample, { ...spec, model: "poly" }, monitor);
  checkOptions(spec);

  const contests = contestsFor(sample, spec);
  const leading = (): Contest => contests.reduce((a, b) => (bestScore(b) < bestScore(a) ? b : a));
  const many = subsample(sample, DECIDING_ROWS);
  const few = subsample(sample, EXPLORING_ROWS);

  const show = interimsFor(sample, contests.length > 1, monitor);
  const rounds = [...contests.map((each) => each.explore(few)), ...contests.map((each) => each.decide(many))];
  rounds.forEach((round, done) => {
    for (const share of round) {
      monitor.progress?.((done + share) / (rounds.length + 1));
      // Each answer costs a fit of every row, so among many only the first and each round's last are shown.
      if (done < contests.length && (share === 1 || (done === 0 && share === 0) || many.y.length === sample.y.length))
        show(leading());
    }
  });

  const winner = leading();
  const progress = (share: number): void => monitor.progress?.((rounds.length + share) / (rounds.length + 1));
  const solution = finish(winner, sample, many.y.length, { progress });
  solution.warnings.push(...findMisfit(many, winner.ranking[0].solution));
  return withRanking(solution, winner, contests.length > 1);
};

function needsPolynomial({ x }: Sample, { penalty, selectTerms, solver, rate, tolerance, holdout }: FitSpec): boolean {
  return x.length > 1 || selectTerms || solver === "descent" || (penalty ?? rate ?? tolerance ?? holdout) !== undefined;
}

function checkOptions({ logY, parameters = {}, units }: FitSpec): void {
  const option =
    (logY && "Fitting log(y)") ||
    (Object.keys(parameters).length > 0 && "A start, a bound or a fixed value") ||
    ((units?.x ?? units?.y) !== undefined && "A unit");
  if (option)
    throw new Refusal(`${option} belongs to one model, and Auto tries many. Name the model, or remove the setting.`);
}

/** One contest for each kind of scatter that is in question. */
function contestsFor(sample: Sample, spec: FitSpec): Contest[] {
  const { min, max } = sample.output;
  const isOpen = !spec.scatter && !sample.weights && min > 0 && max >= DECADES * min;
  if (!isOpen) return [new Contest(sample, spec)];
  return [
    new Contest(sample, { ...spec, scatter: "proportional" }, true),
    new Contest(sample, { ...spec, scatter: "constant" }),
  ];
}

const bestScore = ({ ranking }: Contest): number => ranking[0]?.score ?? Infinity;

/** Shows a contest's leader, fitted to every row, unless that is the one already shown. */
function interimsFor(sample: Sample, comparesScatter: boolean, { interim }: Monitor): (contest: Contest) => void {
  let shown: Solution | undefined;
  return (contest) => {
    const [leader] = contest.ranking;
    if (!interim || leader.solution === shown) return;
    shown = leader.solution;
    interim(withRanking(contest.refit(leader, sample), contest, comparesScatter));
  };
}

/** Solves the winner as if it had been named, so that its pinned spec gives the same fit again. */
function finish(contest: Contest, sample: Sample, rankedRows: number, monitor: Monitor): Solution {
  const [winner] = contest.ranking;
  const named = contest.weighted(winner.setting ? fitLibraryModel : fitLinear)(sample, winner.solution.spec, monitor);
  const slack = rankedRows === sample.y.length ? 1.001 : 1.1;
  if (!winner.setting || named.sse / sample.y.length <= (slack * winner.solution.sse) / rankedRows) return named;
  const followed = contest.refit(winner, sample);
  return followed.sse < 0.999 * named.sse ? followed : named;
}

/** Changes the solution in place, since a copy would work out a polynomial's lazy loss history. */
function withRanking(solution: Solution, { ranking, isProportional }: Contest, comparesScatter: boolean): Solution {
  solution.ranking = ranking.map(({ solution: { model, spec, curve }, score, setAside }, place): Candidate => ({
    model,
    spec,
    curve: place === 0 ? solution.curve : curve,
    deficit: score - ranking[0].score,
    ...(setAside && { setAside }),
  }));
  const y = `\`${solution.spec.y?.[0] ?? "y"}\``;
  if (comparesScatter) {
    solution.notes.push(
      isProportional
        ? `Scatter in proportion to ${y} is likelier than constant scatter, so relative errors are minimised.`
        : `Constant scatter is likelier than scatter in proportion to ${y}, so every row has the same weight.`,
    );
  }
  return solution;
}
