// The tables under a selection. They are sought in the whole text, whose header names the selected rows.
import { type Draft, sizeOf } from "./draft";
import { findTables, tryTables } from "./formats";
import type { ReadOptions } from "./options";
import type { Range } from "./ranges";

/** A draft, or some of its rows and columns. */
export interface Part {
  draft: Draft;
  rows?: Uint32Array;
  columns?: Set<number>;
}

export function sizeOfPart({ draft, rows, columns }: Part): number {
  return rows && columns ? rows.length * Math.min(columns.size, draft.valueColumns) : sizeOf(draft);
}

/** Numbers in a comment or in prose are no table of the whole text, so the selection is also read by itself. */
export function selectedParts(text: string, ranges: Range[], options: ReadOptions): Part[] {
  // The text may be broken somewhere outside the selection.
  const inWhole = tryTables(() => findTables(text, options, false)).flatMap((draft) => partOf(draft, ranges) ?? []);
  const alone = findTables(uncommented(selectedText(text, ranges)), options, true).map((draft) => ({ draft }));
  const largest = (parts: Part[]): number => parts.reduce((most, part) => Math.max(most, sizeOfPart(part)), 0);
  return inWhole.length > 0 && largest(inWhole) >= 0.7 * largest(alone) ? inWhole : alone;
}

/** If every line after the first is a comment, the comment is what was selected. */
function uncommented(text: string): string {
  const isComment = !/\n[ \t]*(?!#|\/\/|[*%] |-- )\S/.test(text.trimStart());
  return isComment ? text.replace(/^[ \t]*(#+|\/\/+|[*%] |-- )/gm, "") : text;
}

/** The rows and the columns in which the selection touches a cell. */
function partOf(draft: Draft, ranges: Range[]): Part | undefined {
  const { cells, names, lines } = draft;
  const [from, to] = [ranges[0].start, ranges.reduce((last, { end }) => Math.max(last, end), 0)];
  const isTouched = new Uint8Array(lines.length);
  const columns = new Set<number>();
  names.forEach((_, index) => {
    let next = 0;
    let previous = 0;
    draft.cellsOf(index).forEach((cell, row) => {
      const start = cells.starts[cell];
      if (cell === 0 || start >= to || start + 400 < from) return;
      if (start < previous) next = 0;
      previous = start;
      while (ranges[next].end <= start) next++;
      if (Math.max(start + 1, cells.endOf(cell)) <= ranges[next].start) return;
      isTouched[row] = 1;
      columns.add(index);
    });
  });
  if (columns.size === 0) return undefined;
  const rows: number[] = [];
  isTouched.forEach((touched, row) => touched && rows.push(row));
  return { draft, rows: Uint32Array.from(rows), columns };
}

/** The selected text on its own lines, widened so that no number is cut. */
function selectedText(text: string, ranges: Range[]): string {
  const isInNumber = (at: number): boolean => /^[-\d.][\d.]$/.test(text.slice(at - 1, at + 1));
  let [result, done] = ["", 0];
  for (const range of ranges) {
    let { start, end } = range;
    while (start > done && isInNumber(start)) start--;
    while (isInNumber(end)) end++;
    if (end <= done) continue;
    const gap = text.slice(done, start).replace(/[^\n]+/g, "");
    result += (gap || (done > 0 ? "\t" : "")) + text.slice(Math.max(start, done), end);
    done = end;
  }
  return result;
}
