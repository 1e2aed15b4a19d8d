// Lines such as `epoch=3 loss=0.41`, where the word before each number names it.
import { isValue, typeOfCell } from "./cells/classify";
import { Cells } from "./cells/store";
import { addScalar } from "./cells/scan-number";
import { isUnit } from "./cells/units";
import type { Draft } from "./draft";

const LONGEST_LINE = 4000;
const MAX_COLUMNS = 500;

const DATE = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{4})`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[-+]\d\d:?\d\d)?`;
const TIME = String.raw`${DATE}(?:[T ]${CLOCK})?|\d+:\d\d:\d\d(?:\.\d+)?|(?:\d+h)?\d+m[\d.]+s`;
const NUMBER = String.raw`[-+−]?(?:\d+(?:,\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?(?!\.?\d)`;
/** Versions and addresses count as words. */
const WORD = String.raw`[\p{L}_][\p{L}\d_]*(?:[./@-][\p{L}_][\p{L}\d_]*)*|\d[\d.]*`;
const TOKEN = new RegExp(`(${TIME})|(${NUMBER})|${WORD}`, "gu");
/** What may stand between a name and its value. */
const LINK = /^["']?\s*(\([^()]*\)\s*)?([:=#]\s*)?["'[(]?$/;
/** A word after a number, which is not the name of the next. */
const SUFFIX = /[\p{L}%°][\p{L}/]*| [\p{L}%°][\p{L}/]*(?![\p{L}\d_:]|\s*=|(?<! [nuµm]?s) [-\d])/uy;

interface Field {
  name: string;
  start: number;
  end: number;
  /** Its name was written before it. */
  isLabelled: boolean;
}

/** The lines that begin with one name. Each column alternates a row and its cell. */
interface Series {
  lines: number[];
  columns: Map<string, number[]>;
}

export function hasAssignment(text: string): boolean {
  return /(=|[^\d\s] ?:) *[-+.]?\d/.test(text);
}

/** How many lines of a sample repeat one run of names, many of them written beside their values. */
export function countLogLines(sample: string): number {
  const tally = new Map<string, number>();
  for (const line of sample.split("\n")) {
    const fields = fieldsOf(line.slice(0, LONGEST_LINE));
    const labelled = fields.filter((field) => field.isLabelled).length;
    if (labelled < (hasAssignment(line) ? 1 : 2) || 3 * labelled < fields.length) continue;
    const key = fields
      .slice(0, 3)
      .map((field) => field.name)
      .join();
    tally.set(key, (tally.get(key) ?? 0) + 1);
  }
  return [...tally.values()].reduce((total, lines) => total + (lines > 1 ? lines : 0), 0);
}

export function logTables(text: string): Draft[] {
  const cells = new Cells(text);
  const byLead = new Map<string, Series>();
  for (let offset = 0, line = 1; offset < text.length; line++) {
    const newline = text.indexOf("\n", offset);
    const lineEnd = newline < 0 ? text.length : newline;
    const fields = lineEnd - offset > LONGEST_LINE ? [] : fieldsOf(text.slice(offset, lineEnd));
    const names = fields.filter((field) => field.isLabelled).map((field) => field.name);
    if (names.length > 0) {
      const series = seriesFor(byLead, names);
      const row = series.lines.push(line) - 1;
      for (const { name, start, end } of fields)
        addEntry(series, name, row, addScalar(cells, offset + start, offset + end, false));
    }
    offset = lineEnd + 1;
  }
  const tables = new Set(joinAlternating([...byLead.values()]));
  return [...tables].map((series) => {
    const partial = [...series.columns.keys()]
      .flatMap((name) => byLead.get(name) ?? [])
      .filter((other) => tables.has(other) && other.lines.length < series.lines.length);
    return draftOf(cells, series, partial);
  });
}

/** A line goes by its first name or, if its fields come in another order, by the others. */
function seriesFor(byLead: Map<string, Series>, names: string[]): Series {
  const isAlike = (series?: Series): boolean => names.filter((name) => series?.columns.has(name)).length > 1;
  const known = byLead.get(names[0]) ?? names.map((name) => byLead.get(name)).find(isAlike);
  if (known) return known;
  const series = { lines: [], columns: new Map() };
  byLead.set(names[0], series);
  return series;
}

function fieldsOf(line: string): Field[] {
  const fields: Field[] = [];
  let word = "";
  let wordEnd = 0;
  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(line); token; token = TOKEN.exec(line)) {
    const start = token.index;
    let end = TOKEN.lastIndex;
    const link = line.slice(wordEnd, start);
    const isLabelled = word !== "" && (link === "=" || LINK.test(link));
    if (token[1] === undefined && token[2] === undefined) {
      const isAssigned = isLabelled && (link.includes("=") || /^(nan|inf|null|none)$/i.test(token[0]));
      if (isAssigned) fields.push({ name: word, start, end, isLabelled });
      word = isAssigned ? "" : token[0];
      wordEnd = end;
      continue;
    }
    SUFFIX.lastIndex = end;
    const suffix = token[2] === undefined ? "" : (SUFFIX.exec(line)?.[0] ?? "");
    const isMeasure = suffix !== "" && (suffix[0] !== " " || (isUnit(suffix.trim()) && suffix !== " in"));
    if (isMeasure) TOKEN.lastIndex = end += suffix.length;
    fields.push({ name: isLabelled ? word : token[1] ? "time" : suffix.trim(), start, end, isLabelled });
    word = "";
  }
  return fields;
}

/** A name that its row has used already gets a number. */
function addEntry({ columns }: Series, name: string, row: number, cell: number): void {
  let entries = columns.get(name);
  let key = name;
  for (let copy = 2; entries?.at(-2) === row; copy++) entries = columns.get((key = `${name || "value"}_${copy}`));
  if (entries) entries.push(row, cell);
  else if (columns.size < MAX_COLUMNS) columns.set(key, [row, cell]);
}

/** A record may take several lines, as when `Epoch 3` stands above its loss. */
function joinAlternating(all: Series[]): Series[] {
  const joined: Series[] = [];
  for (const series of all) {
    const { lines, columns } = series;
    const head = joined.at(-1);
    const follows = (starts: number[]): boolean =>
      lines.length > 1 &&
      starts.length - lines.length <= 1 &&
      lines.every((line, i) => line > starts[i] && !(line > starts[i + 1]));
    if (!head || !follows(head.lines)) joined.push(series);
    else
      for (const [name, entries] of columns)
        head.columns.set(head.columns.has(name) ? `${name || "value"}_${head.columns.size + 1}` : name, entries);
  }
  return joined;
}

/** The lines of `partial` begin with one of this series' later names, so they may be rows that lost their start. */
function draftOf(cells: Cells, { lines, columns }: Series, partial: Series[]): Draft {
  // Numbers with no name are kept only if they vary.
  const varies = (entries: number[]): boolean =>
    entries.some((cell, i) => i % 2 === 1 && cells.textOf(cell) !== cells.textOf(entries[1]));
  const kept = [...columns].filter(([name, entries]) => !/^(value_\d+)?$/.test(name) || varies(entries));
  return {
    cells,
    names: kept.map(([name]) => name),
    cellsOf: (column) => {
      const found = new Uint32Array(lines.length);
      const entries = kept[column][1];
      for (let i = 0; i < entries.length; i += 2) found[entries[i]] = entries[i + 1];
      return found;
    },
    lines: Uint32Array.from(lines),
    extent: [lines[0], lines[lines.length - 1]],
    valueColumns: kept.filter(([, entries]) => isValue(typeOfCell(cells, entries[1]))).length,
    skipped: partial
      .flatMap((other) => other.lines)
      .sort((a, b) => a - b)
      .map((line) => ({ line, reason: "it lacks the first field of the other lines" })),
    notes: [],
    readAs: {},
  };
}
