// Finds the model when none is named.
import { Refusal } from "../../refusal";
import { fitLibraryModel } from "../library/route";
import { unlessRefused } from "../library/scout";
import { fitLinear } from "../linear/route";
import { subsample } from "../nonlinear/subsample";
import { residualsOf } from "../residuals";
import type { Candidate } from "../result";
import type { Monitor, Route, Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";
import { findBetter, findMisfit } from "./adequacy";
import { Contest } from "./contest";
import { averaged } from "./evidence";
import { explore } from "./explore";

const EXPLORING_ROWS = 400;
const DECIDING_ROWS = 10_000;
/** y "spans decades" when its largest value is this many times its smallest. */
const DECADES = 100;
/** A share of the variance. */
const NOISY = 0.3;

export const fitAuto: Route = (sample, spec, monitor = {}) => {
  if (needsPolynomial(sample, spec)) return fitLinear(sample, { ...spec, model: "poly" }, monitor);
  checkOptions(spec);

  const contests = contestsFor(sample, spec);
  const many = subsample(sample, DECIDING_ROWS);
  const few = subsample(sample, EXPLORING_ROWS);
  const stages = 2 * contests.length + 1;
  let done = 0;
  const progress = (share: number): void => monitor.progress?.((done + share) / stages);

  const show = interimsFor(sample, contests, monitor);
  for (const contest of contests) {
    for (const share of firstRound(contest, few, many, sample)) {
      progress(share);
      // Each answer costs a fit of every row, so among many only a round's first and last are shown.
      if (many.y.length === sample.y.length || share === 0 || share === 1) show();
    }
    done++;
  }
  for (const contest of contests) {
    for (const share of contest.decide(many)) progress(share);
    done++;
  }

  const winner = likeliest(contests);
  const solution = finish(winner, sample, many.y.length, { progress });
  const [doubt] = [...findBetter(winner.ranking), ...findMisfit(many, winner.leader.solution)];
  if (doubt) solution.warnings.push(doubt);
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
  const isOpen = !spec.scatter && !sample.weights && min > 1e-150 && max >= DECADES * min;
  if (!isOpen) return [new Contest(sample, spec)];
  return [
    new Contest(sample, { ...spec, scatter: "proportional" }, true),
    new Contest(sample, { ...spec, scatter: "constant" }),
  ];
}

/** If single rows show little but noise, the round is run again on the means of many. A wave would average away. */
function* firstRound(contest: Contest, few: Sample, many: Sample, all: Sample): Generator<number> {
  yield* explore(contest, few, all);
  const { setting, solution } = contest.leader;
  if (many.y.length < 4 * few.y.length || setting?.model.field === "Signals") return;
  const { errorSquares, totalSquares } = residualsOf(few, solution);
  if (errorSquares <= NOISY * totalSquares) return;
  // The answer so far stands until the round is over.
  for (const share of explore(contest, averaged(many, EXPLORING_ROWS), all)) if (share === 1) yield share;
}

/** An exact fit says nothing of the scatter, and keeps the usual one. */
function likeliest(contests: Contest[]): Contest {
  const [proportional, constant] = contests;
  if (!constant?.leader) return proportional;
  const bic = ({ leader }: Contest): number => (leader ? leader.deviance + leader.price : Infinity);
  return constant.leader.isExact || bic(constant) <= bic(proportional) ? constant : proportional;
}

/** Shows the leader, fitted to every row, unless that is the one already shown. */
function interimsFor(sample: Sample, contests: Contest[], { interim }: Monitor): () => void {
  let shown: Solution | undefined;
  return () => {
    const contest = likeliest(contests);
    const { leader } = contest;
    if (!interim || leader.solution === shown) return;
    shown = leader.solution;
    const solution = unlessRefused(() => contest.refit(leader, sample));
    if (solution) interim(withRanking(solution, contest, contests.length > 1));
  };
}

/** Solves the winner as if it had been named, so that its pinned spec gives the same fit again. */
function finish(contest: Contest, sample: Sample, rankedRows: number, monitor: Monitor): Solution {
  const winner = contest.leader;
  const named = contest.weighted(winner.setting ? fitLibraryModel : fitLinear)(sample, winner.solution.spec, monitor);
  const slack = rankedRows === sample.y.length ? 1.001 : 1.1;
  if (!winner.setting || named.sse / sample.y.length <= (slack * winner.solution.sse) / rankedRows) return named;
  const followed = contest.refit(winner, sample);
  return followed.sse < 0.999 * named.sse ? followed : named;
}

function withRanking(solution: Solution, contest: Contest, comparesScatter: boolean): Solution {
  const ranking = contest.ranking.map(({ solution: { model, spec, curve }, score, setAside }, place): Candidate => ({
    model,
    spec,
    curve: place === 0 ? solution.curve : curve,
    deficit: score - contest.leader.score,
    ...(setAside && { setAside }),
  }));
  const y = `\`${solution.spec.y?.[0] ?? "y"}\``;
  const scatter = contest.isProportional
    ? `Scatter in proportion to ${y} is likelier than constant scatter, so relative errors are minimised.`
    : `Constant scatter is likelier than scatter in proportion to ${y}, so every row has the same weight.`;
  return { ...solution, ranking, notes: [...solution.notes, ...(comparesScatter ? [scatter] : [])] };
}
