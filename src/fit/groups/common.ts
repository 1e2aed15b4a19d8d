// One model for all the curves of a series, so that their parameters compare.
import type { Table } from "../../data/table";
import { estimate } from "../estimate";
import { spreadRows } from "../probes";
import type { Candidate, Fit } from "../result";
import type { Solution } from "../solution";
import { isAuto, type FitSpec } from "../spec";
import { fitEach, membersOf } from "./members";

/** So many curves, spread through the series, have a say. */
const VOTERS = 8;
/** What a model loses for a curve on which it was set aside, beyond its deficit there. */
const SET_ASIDE = 10;

export interface CommonModel {
  spec: FitSpec;
  /** Adds to a member's fit how the model was chosen. */
  explain(member: Fit, label: string): Fit;
}

/** Nothing, if the request names its model. */
export function chooseCommonModel(
  table: Table,
  series: FitSpec,
  progress: (share: number) => void,
): CommonModel | undefined {
  if (!isAuto(series) && series.model !== "poly") return undefined;
  const members = membersOf(table, series);
  const voters = spreadRows(members.length, VOTERS).map((i) => members[i]);
  const outcomes = fitEach(voters, progress, (spec, progress) => estimate(table, spec, () => ({ progress })).solution);
  const own = new Map(outcomes.flatMap((outcome) => ("result" in outcome ? [[outcome.label, outcome.result]] : [])));
  const solutions = [...own.values()];

  const scatters = solutions.map(({ spec }) => spec.scatter).sort();
  const withModel = ({ model, units, terms, penalty }: FitSpec): FitSpec => {
    return { ...series, model, units, terms, penalty, scatter: scatters[Math.floor(scatters.length / 2)] };
  };
  const ranking = combinedRanking(solutions).map((candidate) => ({ ...candidate, spec: withModel(candidate.spec) }));
  const richest = solutions.reduce((a, b) => (b.estimates.length > a.estimates.length ? b : a));
  const { model, spec } = ranking[0] ?? richest;
  const reason = ranking.length > 0 ? "the best over them together" : "the highest degree that any of them needs";
  const note = `Every curve has the same model, so that their parameters compare: ${model.title}, ${reason}.`;

  const rankingFor = (label: string): Candidate[] =>
    ranking.map((candidate) => ({ ...candidate, curve: (entryFor(own.get(label), candidate) ?? candidate).curve }));
  return {
    spec: withModel(spec),
    explain: (member, label) =>
      Object.assign(member, {
        ranking: ranking.length > 0 ? rankingFor(label) : undefined,
        notes: [...member.notes, note],
        warnings: [
          ...member.warnings,
          ...(own.get(label)?.warnings.filter(({ code }) => code === "no-good-fit") ?? []),
        ],
      }),
  };
}

const entryFor = (solution: Solution | undefined, { model }: Candidate): Candidate | undefined =>
  solution?.ranking?.find((entry) => entry.model.id === model.id);

/** The scores of separate fits add up. A model that a curve could not try counts there as its worst. */
function combinedRanking(solutions: Solution[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const entry of solutions.flatMap(({ ranking = [] }) => ranking)) {
    const known = candidates.get(entry.model.id);
    if (!known || known.setAside) candidates.set(entry.model.id, entry);
  }
  const deficitIn = (solution: Solution, candidate: Candidate): number => {
    const entry = entryFor(solution, candidate);
    if (entry) return entry.setAside ? Math.max(0, entry.deficit) + SET_ASIDE : entry.deficit;
    return Math.max(0, ...(solution.ranking ?? []).map(({ deficit }) => deficit)) + SET_ASIDE;
  };
  const ranked = [...candidates.values()]
    .map((candidate) => ({ ...candidate, deficit: solutions.reduce((sum, s) => sum + deficitIn(s, candidate), 0) }))
    .sort((a, b) => Number(Boolean(a.setAside)) - Number(Boolean(b.setAside)) || a.deficit - b.deficit);
  return ranked.map((candidate) => ({ ...candidate, deficit: candidate.deficit - ranked[0].deficit }));
}
