// Tells the formats apart by their content, since a selection or the clipboard has no file name.
import { Refusal } from "../refusal";
import { chooseDialect } from "./delimited/dialect";
import { delimitedTables } from "./delimited/tables";
import { type Draft, sizeOf } from "./draft";
import { countLogLines, hasAssignment, logTables } from "./logs";
import { nestedTables } from "./nested/tables";
import { scanTree } from "./nested/scan";
import type { ReadOptions } from "./options";

const HEAD = 32_768;
const WINDOW = 1024;

const COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;
const OPENING = /^(\{\s*(["'{}\d-]|\w+\s*:|\/[/*]|$)|\[\s*([-+.\d"'[\]{(]|null|true|false|NaN|\/[/*]|$))/;
/** A bracket that is only the first cell or the time stamp of its line. */
const BRACKETED_CELL = /^\[[^[\]{\n]*\](?![ \t\r]*(,?[ \t\r]*(\n|$|\[|\/\/)|;\s*$))/;
const LITERAL = /(=|<-|\D:|\breturn\b|\w\()[ \t]*[\w.,!<>[\] ]{0,40}[[({][\s[({]*([-+.\d"'#/%]|\w+ ?[:=(])/;

/** `isFragment` forgives the brackets that a selection has cut. */
export function findTables(text: string, options: ReadOptions, isFragment: boolean): Draft[] {
  const head = text.slice(0, HEAD);
  const opening = head.slice(COMMENTS.exec(head)?.[0].length);
  if (!options.separator && OPENING.test(opening) && !BRACKETED_CELL.test(opening)) {
    // NumPy prints arrays with no commas at all.
    return nestedTables(scanTree(text, !isFragment && /[,"]/.test(opening)), true);
  }

  const sample = sampleLines(text);
  const { dialect, rows, fullRows } = chooseDialect(sample, options.separator);
  if (options.separator) return delimitedTables(text, dialect, options);
  const table = (): Draft | undefined => largest(delimitedTables(head, dialect, {}));
  const isSeparated = dialect.separator !== "space" && fullRows > rows / 2;
  const isLog =
    !isSeparated && countLogLines(sample) > 0.55 * rows && (hasAssignment(sample) || table()?.readAs.header !== "yes");
  // A table or a log may have a literal near it, so the form that holds more of the numbers wins.
  if (LITERAL.test(head)) {
    const lists = largest(tryTables(() => nestedTables(scanTree(head, false), false)));
    // Two lists that differ in length are a table too, if a faulty one.
    const literal = sizeOf(lists) * (lists?.question ? 2 : 1);
    const rival = sizeOf(isLog ? largest(logTables(head)) : table());
    if (literal > 2 && literal >= 0.8 * rival) return nestedTables(scanTree(text, false), false);
  }
  return isLog ? logTables(text) : delimitedTables(text, dialect, options);
}

/** For a reading that is only one of the possibilities. */
export function tryTables(find: () => Draft[]): Draft[] {
  try {
    return find();
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function largest(drafts: Draft[]): Draft | undefined {
  return drafts.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
}

/** Whole lines from a few places all along the text, so that a long preamble or footer cannot outvote the data. */
function sampleLines(text: string): string {
  if (text.length <= 8 * WINDOW) return text;
  const windows = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => {
    const start = share && text.lastIndexOf("\n", share * (text.length - WINDOW)) + 1;
    const end = text.indexOf("\n", start + WINDOW);
    return share === 1 ? text.slice(start).slice(-HEAD) : text.slice(start, end < 0 ? undefined : end).slice(0, HEAD);
  });
  return windows.join("\n");
}
