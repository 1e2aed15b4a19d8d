// Several curves from one request: one for each group, or for each y column.
import type { Table } from "../data/table";
import { Refusal } from "../refusal";
import { chooseColumns } from "./columns";
import { fit, type Watcher } from "./fit";
import { chooseCommonModel } from "./groups/common";
import { fitEach, membersOf, ungroupedRows, type Outcome } from "./groups/members";
import { fitShared } from "./groups/shared";
import { rebaseRemedies } from "./remedies";
import type { Fit, Warning } from "./result";
import { isAuto, isSeries, withoutModel, type FitSpec } from "./spec";

/** One fit, or one for each group or y column. Those that cannot be fitted are warnings on the first. */
export function fitSeries(table: Table, request: FitSpec, watcher: Watcher = {}): Fit[] {
  if (!isSeries(request)) {
    if (request.share?.length)
      throw new Refusal("Sharing parameters needs several curves: a group, or more y columns.");
    return [fit(table, request, watcher)];
  }
  const resolved = { ...request, ...chooseColumns(table, request) };
  const common = chooseCommonModel(table, resolved, (share) => watcher.progress?.(share / 2));
  const series = common?.spec ?? resolved;
  const progress = (share: number): void => watcher.progress?.(common ? (1 + share) / 2 : share);
  const members = membersOf(table, series);
  const outcomes = series.share?.length
    ? fitShared(table, members, series.share, progress)
    : fitEach(members, progress, (spec, progress) => fit(table, spec, { progress }));

  const fits = outcomes.flatMap((outcome) => {
    if ("refusal" in outcome) return [];
    const member = common ? common.explain(outcome.result, outcome.label) : outcome.result;
    // A remedy mends the whole request, so that the curves stay comparable.
    const warnings = rebaseRemedies(member.warnings, member.spec, series).map(withoutStaleSharing);
    // A copy would work out the lazy loss history.
    return Object.assign(member, { label: outcome.label, series, warnings });
  });
  fits[0].warnings.push(...outcomes.flatMap(failure), ...ungroupedRows(table, series));
  return fits;
}

/** The request that gives these same fits again. */
export const seriesSpec = ([first]: Fit[]): FitSpec => first.series ?? first.spec;

/** Auto has no parameters yet to share. */
function withoutStaleSharing({ remedy, ...warning }: Warning): Warning {
  if (!remedy) return warning;
  return { ...warning, remedy: isAuto(remedy.spec) ? { ...remedy, spec: withoutModel(remedy.spec) } : remedy };
}

function failure(outcome: Outcome<Fit>): Warning[] {
  if (!("refusal" in outcome)) return [];
  const { message, details } = outcome.refusal;
  const lines = details.line === undefined ? undefined : [details.line];
  return [{ code: "group-failed", message: `\`${outcome.label}\` could not be fitted. ${message}`, lines }];
}
