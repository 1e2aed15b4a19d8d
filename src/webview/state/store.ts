// What the host has told the panel, and the changes that the panel asks of it.
import { batch, computed, signal } from "@preact/signals";
import type { Fit } from "../../fit/result";
import type { FitSpec } from "../../fit/spec";
import type { Outcome, Problem, Request, Result, TableSummary } from "../../protocol";
import { listen, vscode } from "./connection";

export const request = signal<Request>();
export const spec = signal<FitSpec>({});
export const table = signal<TableSummary>();
export const columns = signal<NonNullable<Outcome["columns"]>>({ x: [], y: [] });
export const suggested = signal<Outcome["suggested"]>();
/** The last good result. It stays on screen, marked as stale, while the request fails. */
export const result = signal<Result>();
export const problem = signal<Problem>();
/** An error from something other than the fit, such as an export. */
export const mishap = signal<string>();
export const progress = signal<{ share?: number } | undefined>({});
/** Auto's last ranking, kept while the user tries its candidates on the same rows. */
export const ranking = signal<Fit["ranking"]>();
export const cursorLine = signal<number>();
export const undoStack = signal<FitSpec[]>([]);

export const selection = signal(0);
export const selected = computed(() => (selection.value < (result.value?.series.length ?? 0) ? selection.value : 0));
export const series = computed(() => result.value?.series[selected.value]);
export const fit = computed(() => series.value?.fit);

export const status = computed(() => {
  if (progress.value) return "fitting";
  if (!problem.value) return "fitted";
  return result.value ? "stale" : "failed";
});

/** Changes when other columns are plotted, which voids what was chosen for the old ones. */
export const columnsKey = computed(() => {
  const first = result.value?.series[0].fit;
  return first && JSON.stringify([...first.inputs, first.output].map(({ name }) => name));
});

/** Changes with the rows or their weights, which voids a comparison of models. */
export const rowsKey = computed(() => {
  const { where, exclude, group, replicates, sigma, robust } = spec.value;
  return JSON.stringify([table.value?.revision, columns.value, where, exclude, group, replicates, sigma, robust]);
});
let rankedRows = "";

export function select(index: number): void {
  selection.value = index;
  vscode.postMessage({ type: "select", series: index });
}

/** While a change is on its way to the host, its messages would undo that change on screen. */
let changesInFlight = 0;

function send(next: FitSpec): void {
  changesInFlight++;
  batch(() => {
    spec.value = next;
    if (next.x && next.y) columns.value = { x: next.x, y: next.y };
    progress.value = {};
    mishap.value = undefined;
  });
  vscode.postMessage({ type: "fit", spec: next });
}

/** Refits with another spec. An undefined field goes back to its default. */
export function replace(next: FitSpec): void {
  undoStack.value = [...undoStack.value, spec.value];
  send(JSON.parse(JSON.stringify(next)));
}

export const change = (fields: FitSpec): void => replace({ ...spec.value, ...fields });

/** Takes a spec that one curve offered. That curve's own rows must not narrow the whole request. */
export function adopt(offered: FitSpec): void {
  const { y, where, group, replicates, sigma } = spec.value;
  const share = offered.model === "auto" ? undefined : spec.value.share;
  replace({ ...offered, sigma, ...(fit.value?.label !== undefined && { y, where, group, share, replicates }) });
}

export function undo(): void {
  const previous = undoStack.value.at(-1);
  if (!previous) return;
  undoStack.value = undoStack.value.slice(0, -1);
  send(previous);
}

function show(outcome: Outcome, isFinal: boolean): void {
  table.value = outcome.table ?? table.value;
  columns.value = outcome.columns ?? columns.value;
  suggested.value = outcome.suggested;
  result.value = outcome.result ?? result.value;
  problem.value = outcome.problem;
  const ranked = outcome.result?.series[0].fit.ranking;
  if (ranked || rowsKey.value !== rankedRows) [ranking.value, rankedRows] = [ranked, rowsKey.value];
  if (isFinal) progress.value = undefined;
}

listen((message) =>
  batch(() => {
    if (message.type === "accepted") changesInFlight--;
    else if (changesInFlight > 0 && (message.type === "request" || message.type === "outcome")) return;
    else if (message.type === "request") {
      request.value = message.request;
      document.title = `Fit of ${message.request.origin.name}`;
      spec.value = message.request.spec;
      if (message.isNew) result.value = table.value = problem.value = ranking.value = undefined;
    } else if (message.type === "outcome") show(message.outcome, message.isFinal);
    else if (message.type === "progress") progress.value = { share: message.share };
    else if (message.type === "problem") mishap.value = message.problem.message;
    else if (message.type === "cursor") cursorLine.value = message.line;
  }),
);
