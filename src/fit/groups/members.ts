import { distinctCells, findColumn } from "../../data/lookup";
import type { Table } from "../../data/table";
import { Refusal } from "../../refusal";
import { rowsMatching } from "../rows";
import type { Warning } from "../result";
import type { FitSpec } from "../spec";
import { listLines } from "../../notation";

const MAX_CURVES = 100;

/** One curve of a series. Its spec selects its own rows. */
export interface Member {
  label: string;
  spec: FitSpec;
}

export type Outcome<Result> = { label: string } & ({ result: Result } | { refusal: Refusal });

export function membersOf(table: Table, series: FitSpec): Member[] {
  const { y = [], replicates, where = [] } = series;
  const single = { ...series, group: undefined, share: undefined };
  const columns = (replicates ? [y] : y.map((name) => [name])).map((y) => ({ label: y[0], spec: { ...single, y } }));
  if (series.group === undefined) return withinLimit(columns, "Choose fewer y columns.");

  const column = findColumn(table, series.group);
  const cells = column.kind === "text" ? column.codes : column.values;
  const present = new Set<number>();
  for (const row of rowsMatching(table, where)) if (present.size <= MAX_CURVES + 1) present.add(cells[row]);
  const groups = distinctCells(
    column.kind === "text"
      ? { ...column, labels: [...present].map((code) => column.labels[code]) }
      : { ...column, values: Float64Array.from(present) },
  );
  if (groups.length === 0) throw new Refusal(`The column \`${column.name}\` is empty, so it makes no groups.`);
  const members = columns.flatMap(({ label, spec }) =>
    groups.map((equals) => ({
      label: columns.length > 1 ? `${label}, ${equals}` : equals,
      spec: { ...spec, where: [...where, { column: column.name, equals }] },
    })),
  );
  return withinLimit(members, `Group by a column with fewer values than \`${column.name}\`, or filter the rows.`);
}

function withinLimit(members: Member[], advice: string): Member[] {
  if (members.length > MAX_CURVES) throw new Refusal(`That would be more than ${MAX_CURVES} curves. ${advice}`);
  return members;
}

/** Works on each member. One refusal does not stop the others, but when all are refused, so is the request. */
export function fitEach<Result>(
  members: Member[],
  progress: (share: number) => void,
  work: (spec: FitSpec, progress: (share: number) => void) => Result,
): Outcome<Result>[] {
  const outcomes = members.map(({ label, spec }, i): Outcome<Result> => {
    progress(i / members.length);
    try {
      return { label, result: work(spec, (share) => progress((i + share) / members.length)) };
    } catch (error) {
      if (error instanceof Refusal) return { label, refusal: error };
      throw error;
    }
  });
  const [first] = outcomes;
  if ("refusal" in first && outcomes.every((outcome) => "refusal" in outcome)) {
    const { message, details } = first.refusal;
    throw new Refusal(`No curve could be fitted. For \`${first.label}\`: ${message}`, details);
  }
  return outcomes;
}

/** Rows whose group cell is empty belong to no curve. */
export function ungroupedRows(table: Table, { group, where = [] }: FitSpec): Warning[] {
  if (group === undefined) return [];
  const column = findColumn(table, group);
  const isEmpty = (row: number): boolean =>
    column.kind === "text" ? column.labels[column.codes[row]] === "" : Number.isNaN(column.values[row]);
  const lines = Array.from(rowsMatching(table, where).filter(isEmpty), (row) => table.lines[row]);
  if (lines.length === 0) return [];
  const message = `\`${column.name}\` is empty on ${listLines(lines)}, which no curve includes.`;
  return [{ code: "skipped-rows", message, lines, count: lines.length }];
}
