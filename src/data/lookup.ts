// Finding a table's columns by what the user calls them.
import { listNames } from "../notation";
import { Refusal } from "../refusal";
import type { Column, NumericColumn, Table } from "./table";

/** The name of the column 1, 2, 3… that every table has without holding it. */
export function rowNumberName(table: Table): string {
  let name = "row";
  while (table.columns.some((column) => column.name === name)) name += "_";
  return name;
}

/** By exact name, then by number from 1, then by a name that differs only in case or by its unit. */
export function findColumn(table: Table, name: string): Column {
  const { columns } = table;
  const exact = columns.find((column) => column.name === name) ?? (/^\d+$/.test(name) && columns[Number(name) - 1]);
  if (exact) return exact;
  if (name === rowNumberName(table)) {
    return { name, kind: "number", values: new Float64Array(table.lines.length).map((_, row) => row + 1) };
  }
  const wanted = name.trim().toLowerCase();
  const near = columns.filter((column) => [column.name.toLowerCase(), bareName(column.name)].includes(wanted));
  if (near.length === 1) return near[0];
  throw new Refusal(`There is no column \`${name}\`. The columns are ${listNames(columns.map((c) => c.name))}.`);
}

/** "Time (s)" gives "time". */
export function bareName(name: string): string {
  return name.replace(/ ?[([][^([]*[)\]]$/, "").toLowerCase();
}

export function numericColumn(table: Table, name: string): NumericColumn {
  const column = findColumn(table, name);
  if (column.kind !== "text") return column;
  refuseIfAmbiguous(column);
  const row = Math.max(
    0,
    column.codes.findIndex((code) => Number.isNaN(Number(column.labels[code]))),
  );
  const [line, cell] = [table.lines[row], column.labels[column.codes[row]]];
  const holds = cell ? `holds text, not numbers: line ${line} has "${cell.slice(0, 40)}"` : "is empty";
  throw new Refusal(`The column \`${column.name}\` ${holds}.`, { line });
}

export function refuseIfAmbiguous(column: Column): void {
  if (column.kind !== "text" || !column.ambiguity) return;
  const { message, ...details } = column.ambiguity;
  throw new Refusal(message, details);
}

/** A column's different cells in order of appearance, as `where` names them. It stops after `limit`. */
export function distinctCells(column: Column, limit = Infinity): string[] {
  if (column.kind === "text") return column.labels.filter((label) => label !== "").slice(0, limit);
  const seen = new Set<number>();
  for (let row = 0; row < column.values.length && seen.size < limit; row++) {
    if (!Number.isNaN(column.values[row])) seen.add(column.values[row]);
  }
  return [...seen].map(String);
}
