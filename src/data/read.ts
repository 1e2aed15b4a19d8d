import { Refusal } from "../refusal";
import { buildColumns, distinctNames } from "./columns/build";
import { findTables } from "./formats";
import { checkFile, checkText } from "./limits";
import { refuseIfAmbiguous } from "./lookup";
import type { ReadOptions } from "./options";
import { type Part, selectedParts, sizeOfPart } from "./selected";
import { locateSelection } from "./selection";
import type { Column, Table, TableOutline } from "./table";

const TERMINAL_MARKS = /[│┃┆║]|\p{Cc}\[[\d;]*[mK]/gu;

/** Reads the table in a text. Among several, `options.table` chooses, then the cursor, then size. */
export function readTable(source: string, options: ReadOptions = {}, cursorLine?: number): Table {
  checkFile("", source.length);
  checkText(source);
  const text = normalised(source);
  const found = options.selection?.length
    ? selectedParts(text, locateSelection(text, options.selection), options)
    : findTables(text, options, false).map((draft) => ({ draft }));
  const parts = worthOffering(found);
  if (parts.length === 0) throw noNumbers(text, options);

  const outlines = parts.map(outlineOf);
  const index = chooseTable(parts, options.table, cursorLine);
  const { draft, rows, columns: wanted } = parts[index];
  if (draft.question && !(rows && draft.names.length === 1)) throw draft.question;
  const { columns, readAs, notes } = buildColumns(draft, options, wanted);
  // With no two columns to fit besides, the question cannot wait.
  if (columns.filter((column) => column.kind !== "text").length < 2) columns.forEach(refuseIfAmbiguous);
  if (columns.every((column) => column.kind === "text")) throw noNumbers(text, options);

  const { firstLine, lastLine } = outlines[index];
  if (parts.length > 1 && options.table === undefined) {
    notes.push(`There are ${parts.length} tables. This is table ${index + 1}, on lines ${firstLine}–${lastLine}.`);
  }
  return {
    columns: rows ? columns.map((column) => takeRows(column, rows)) : columns,
    lines: rows ? rows.map((row) => draft.lines[row]) : draft.lines,
    skipped: rows ? draft.skipped.filter(({ line }) => line >= firstLine - 1 && line <= lastLine + 1) : draft.skipped,
    notes,
    readAs: { ...readAs, ...options, table: index + 1 },
    outlines,
  };
}

/** Old Macs end lines with a bare return, and terminals colour their logs and draw their tables. Offsets stay as they were. */
function normalised(text: string): string {
  const lines = unquoted(text.includes("\r") ? text.replace(/\r(?!\r?\n)/g, "\n") : text);
  if (lines.slice(0, 4096).search(TERMINAL_MARKS) < 0) return lines;
  return lines.replace(TERMINAL_MARKS, (mark) => (mark.length === 1 ? "|" : " ".repeat(mark.length)));
}

/** A spreadsheet that held each line in one cell saves it in quotes. The header tells that from a column of "1,5". */
function unquoted(text: string): string {
  if (!/^("[^"\n]*\p{L}[^"\n]*[,;\t][^"\n]*"\r?\n)("[^"\n]*[,;\t][^"\n]*"\r?(\n|$)){2}/u.test(text.slice(0, 1024)))
    return text;
  return text.replace(/^"([^"\n]*)"(?=\r?$)/gm, " $1 ");
}

/** Beside real data, settings and stray lines of numbers are not tables. */
function worthOffering(found: Part[]): Part[] {
  const height = ({ draft, rows }: Part): number => (rows ?? draft.lines).length;
  const filled = found.filter((part) => height(part) > 0 && part.draft.valueColumns > 0);
  const isNamed = ({ draft }: Part): boolean => draft.names.some(Boolean);
  const mostRows = (parts: Part[]): number => parts.reduce((most, part) => Math.max(most, height(part)), 0);
  const dataRows = mostRows(filled.filter(({ draft }) => !draft.isAside));
  const tables = filled.filter(
    (part) => height(part) > (isNamed(part) ? 1 : 2) && (!part.draft.isAside || height(part) > dataRows),
  );
  return mostRows(tables) >= Math.min(3, mostRows(filled)) ? tables : filled;
}

function chooseTable(parts: Part[], table: number | undefined, cursorLine = 0): number {
  if (table !== undefined) {
    if (table <= parts.length) return table - 1;
    throw new Refusal(`There is no table ${table}: the text has ${parts.length === 1 ? "only one" : parts.length}.`);
  }
  const atCursor = parts.filter(({ draft }) => draft.extent[0] <= cursorLine && cursorLine <= draft.extent[1]);
  const weigh = (part: Part): number => (part.draft.isAside ? Math.log(1 + sizeOfPart(part)) : sizeOfPart(part));
  return parts.indexOf(
    (atCursor.length > 0 ? atCursor : parts).reduce((best, part) => (weigh(part) > weigh(best) ? part : best)),
  );
}

function outlineOf({ draft, rows, columns }: Part): TableOutline {
  const { lines, names } = draft;
  return {
    firstLine: lines[rows ? rows[0] : 0],
    lastLine: lines[rows ? rows[rows.length - 1] : lines.length - 1],
    rowCount: (rows ?? lines).length,
    names: distinctNames(names).filter((_, column) => columns?.has(column) ?? true),
  };
}

function takeRows(column: Column, rows: Uint32Array): Column {
  if (column.kind !== "text") return { ...column, values: Float64Array.from(rows, (row) => column.values[row]) };
  const used = [...new Set(rows.map((row) => column.codes[row]))];
  const codes = new Map(used.map((code, i) => [code, i]));
  return {
    ...column,
    labels: used.map((code) => column.labels[code]),
    codes: rows.map((row) => codes.get(column.codes[row]) ?? 0),
  };
}

function noNumbers(text: string, { selection, separator }: ReadOptions): Refusal {
  const start = selection?.length ? locateSelection(text, selection)[0].start : text.search(/\S/);
  if (start < 0) return new Refusal("The text is empty: there are no numbers to fit.");
  const line = text.slice(0, start).split("\n").length;
  const [first] = text.slice(start, start + 60).split(/[\r\n]/);
  const how = separator ? ` with the separator "${separator}"` : "";
  return new Refusal(
    `No rows of numbers were found in the ${selection ? "selection" : "text"}${how}. It begins on line ${line} with "${first}".`,
    { line },
  );
}
