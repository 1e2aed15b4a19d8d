// Lines such as `epoch=3 loss=0.41`, where the word before each number names it.
import { typeOfText } from "./cells/classify";
import { scanNumber } from "./cells/scan-number";
import { Cells, Kind } from "./cells/store";
import { isUnit } from "./cells/units";
import type { Draft } from "./draft";

const LONGEST_LINE = 2000;
const TIME = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{4})(?:[T ]\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[-+]\d\d:?\d\d)?)?|\d+:\d\d:\d\d(?:\.\d+)?|(?:\d+h)?\d+m[\d.]+s`;
const NUMBER = String.raw`[-+−]?(?:\d+(?:,\d+(?![\d.]*,\d{1,2}\b))*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?(?!\.?\d)`;
const WORD = String.raw`[\p{L}_%°][\p{L}\d_]*(?:[./@-][\p{L}_][\p{L}\d_]*)*`;
const TOKEN = new RegExp(`(${TIME})|(${NUMBER})|${WORD}`, "gu");

/** Calls back with the name and the place of each value on a line. */
function readLine(line: string, found: (name: string, start: number, end: number, isLabelled: boolean) => void): void {
  let [word, wordEnd, previous] = ["", 0, ""];
  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(line); token; token = TOKEN.exec(line)) {
    const start = token.index;
    let end = TOKEN.lastIndex;
    const isLabelled = word !== "" && /^["']?\s*(\([^()]*\))?\s*[:=#]?\s*["'[(]?$/.test(line.slice(wordEnd, start));
    if (token[1] === undefined && token[2] === undefined) {
      const isAssigned = isLabelled && line.slice(wordEnd, start).includes("=");
      if (isAssigned || (isLabelled && /^(nan|inf|null|none)$/i.test(token[0]))) found(word, start, end, true);
      [word, wordEnd] = isAssigned ? ["", 0] : [token[0], end];
      continue;
    }
    const after = /^( ?)([\p{L}%°][\p{L}/]*)(?![\p{L}\d_]|\s*=|:| \d)/u.exec(line.slice(end, end + 24));
    const touches = /^[\p{L}%°]+/u.exec(line.slice(end, end + 24))?.[0];
    if (token[2] !== undefined)
      TOKEN.lastIndex = end +=
        touches?.length ?? (after && isUnit(after[2]) && after[2] !== "in" ? after[0].length : 0);
    const name = isLabelled
      ? word
      : token[1]
        ? "time"
        : line[start - 1] === "/"
          ? `${previous}_total`
          : (after?.[2] ?? "");
    found(name, start, end, isLabelled);
    [word, previous] = ["", name];
  }
}

/** How many lines of a sample repeat one run of names, most of them written beside their values. */
export function countLogLines(sample: string): number {
  const tally = new Map<string, number>();
  for (const line of sample.split("\n")) {
    const names: string[] = [];
    let labelled = 0;
    readLine(line.slice(0, LONGEST_LINE), (name, _start, _end, isLabelled) => {
      names.push(name);
      labelled += Number(isLabelled);
    });
    const needed = /[=:]\s*[-+.]?\d/.test(line.replace(/\d:\d/g, "")) ? 1 : 2;
    if (labelled < needed || 3 * labelled < names.length) continue;
    const key = names.slice(0, 3).join();
    tally.set(key, (tally.get(key) ?? 0) + 1);
  }
  return [...tally.values()].reduce((total, lines) => total + (lines > 1 ? lines : 0), 0);
}

interface Series {
  lines: number[];
  columns: Map<string, number[]>;
}

/** Lines that begin with the same name are one table, with a column for every name on them. */
export function logTables(text: string): Draft[] {
  const cells = new Cells(text);
  const tables = new Map<string, Series>();
  for (let offset = 0, lineNumber = 1; offset < text.length; lineNumber++) {
    const newline = text.indexOf("\n", offset);
    const lineEnd = newline < 0 ? text.length : newline;
    const fields = new Map<string, number>();
    let lead: string | undefined;
    readLine(text.slice(offset, Math.min(lineEnd, offset + LONGEST_LINE)), (name, start, end, isLabelled) => {
      const cell = addValue(cells, offset + start, offset + end);
      let unique = name;
      for (let copy = 2; fields.has(unique); copy++) unique = `${name || "value"}_${copy}`;
      fields.set(unique, cell);
      if (isLabelled) lead ??= name;
    });
    offset = lineEnd + 1;
    if (lead === undefined) continue;

    const series = tables.get(lead) ?? { lines: [], columns: new Map<string, number[]>() };
    tables.set(lead, series);
    for (const [name, cell] of fields) {
      const column = series.columns.get(name) ?? [];
      series.columns.set(name, column);
      column.push(series.lines.length, cell);
    }
    series.lines.push(lineNumber);
  }
  return [...tables.values()].map((series) => draftOf(cells, series));
}

function addValue(cells: Cells, start: number, end: number): number {
  const cell = cells.count;
  if (scanNumber(cells, start, false) === end) return cell;
  cells.count = cell;
  return cells.add(Kind.text, start, end - start);
}

function draftOf(cells: Cells, { lines, columns }: Series): Draft {
  // Each column alternates rows and cells. A name that is rare is no column.
  const kept = [...columns].filter(([, entries]) => entries.length * 500 >= lines.length).slice(0, 200);
  const values = kept.filter(([, entries]) => typeOfText(cells.textOf(entries[1])) !== "text");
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
    valueColumns: values.length,
    skipped: [],
    notes: [],
    readAs: {},
  };
}
