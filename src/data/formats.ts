// Tells the formats apart by their content, since a selection or the clipboard has no file name.
import { Refusal } from "../refusal";
import { chooseDialect } from "./delimited/dialect";
import { delimitedTables } from "./delimited/tables";
import { type Draft, sizeOf } from "./draft";
import { countLogLines, logTables } from "./logs";
import { nestedTables } from "./nested/tables";
import { scanTree } from "./nested/tree";
import type { ReadOptions } from "./options";

const HEAD = 8192;
const WINDOW = 2048;

const COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;
const OPENING = /^(\{\s*(["'{}\d-]|\w+\s*:|\/[/*]|$)|\[\s*([-+.\d"'[\]{(]|null|true|false|NaN|\/[/*]|$))/;
/** A bracket that is only the first cell or the time stamp of its line. */
const BRACKETED_CELL = /^\[[^[\]{\n]*\](?![ \t\r]*(,?[ \t\r]*(\n|$|\[|\/\/)|;\s*$))/;
const LITERAL = /(=|<-|:|\breturn\b|\w\()[ \t]*[\w.!<>[\] ]{0,40}[[({][\s[({]*([-+.\d"'#/%]|\w+ ?[:=(])/;

/** `isFragment` forgives the brackets that a selection has cut. */
export function findTables(text: string, options: ReadOptions, isFragment: boolean): Draft[] {
  const head = text.slice(0, HEAD);
  const opening = text.slice(COMMENTS.exec(head)?.[0].length, 2 * HEAD);
  if (!options.separator && OPENING.test(opening) && !BRACKETED_CELL.test(opening)) {
    // NumPy prints arrays with no commas at all.
    return nestedTables(scanTree(text, !isFragment && /[,"]/.test(opening)));
  }

  const sample = sampleLines(text);
  const { dialect, rows, fullRows } = chooseDialect(sample, options.separator);
  if (options.separator) return delimitedTables(text, dialect, options);
  if (LITERAL.test(head) && isSourceCode(text.slice(0, 8 * HEAD), dialect)) return nestedTables(scanTree(text, false));
  const isPlainTable = dialect.separator !== "space" && fullRows > rows / 2;
  if (!isPlainTable && countLogLines(sample) > 0.6 * rows) return logTables(text);
  return delimitedTables(text, dialect, options);
}

/** Whether most of the numbers are in literals, and not in a table that merely has a literal near it. */
function isSourceCode(head: string, dialect: Parameters<typeof delimitedTables>[1]): boolean {
  const largest = (drafts: Draft[]): number => drafts.reduce((most, draft) => Math.max(most, sizeOf(draft)), 0);
  try {
    const literals = largest(nestedTables(scanTree(head, false)));
    return literals > 2 && literals >= 0.7 * largest(delimitedTables(head, dialect, {}));
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Whole lines from a few evenly spaced places, so that a long preamble or footer cannot outvote the data. */
function sampleLines(text: string): string {
  if (text.length <= 4 * WINDOW) return text;
  const windows = [0.1, 0.35, 0.6, 0.85].map((share) => {
    const start = text.lastIndexOf("\n", share * text.length) + 1;
    const end = text.indexOf("\n", start + WINDOW / 2);
    return text.slice(start, Math.min(end < 0 ? text.length : end, start + 16 * WINDOW));
  });
  return windows.join("\n");
}
