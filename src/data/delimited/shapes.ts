// A row's shape has a letter for each cell: v a value, t text, ? a word for "missing", - nothing.
// A comment's shape is #. A blank line, a row of empty cells or a drawn rule has the empty shape.
import { typeOfCell } from "../cells/classify";
import { Kind } from "../cells/store";
import { type Grid, rowSource } from "./grid";

/** Consecutive rows of one shape, from `from` up to `to`. */
export interface Run {
  from: number;
  to: number;
  shape: string;
}

const RULE = /^(?=.*([-=_─━═]{3}|:-|-:))[-=_+:|,;\s\u2500-\u257f]+$/;

export function shapeOf(grid: Grid, row: number): string {
  const { cells, firsts } = grid;
  let shape = "";
  for (let cell = firsts[row]; cell < firsts[row + 1]; cell++) {
    if (cells.kinds[cell] === Kind.comment) return "#";
    const type = cells.kinds[cell] === Kind.empty ? "empty" : typeOfCell(cells, cell);
    shape += type === "empty" ? "-" : type === "missing" ? "?" : type === "text" ? "t" : "v";
  }
  return shape.includes("v") || (/[t?]/.test(shape) && !isRule(grid, row)) ? shape : "";
}

export function isRule(grid: Grid, row: number): boolean {
  return RULE.test(rowSource(grid, row));
}

export function findRuns(grid: Grid): Run[] {
  const runs: Run[] = [];
  for (let row = 0; row < grid.height;) {
    const shape = shapeOf(grid, row);
    const run = runs.at(-1);
    if (run?.shape !== shape) {
      runs.push({ from: row, to: ++row, shape });
      continue;
    }
    // Once two rows agree, those that look like them need no closer reading.
    const model = row++;
    while (row < grid.height && looksLike(grid, row, model)) row++;
    run.to = row;
  }
  return runs;
}

/** A missing cell in place of a number still looks like it. */
function looksLike({ cells, firsts }: Grid, row: number, model: number): boolean {
  const { kinds, starts, text } = cells;
  if (firsts[row + 1] - firsts[row] !== firsts[model + 1] - firsts[model]) return false;
  let hasDigits = false;
  for (let cell = firsts[row], above = firsts[model]; cell < firsts[row + 1]; cell++, above++) {
    if (kinds[above] >= Kind.number) {
      if (kinds[cell] >= Kind.number) hasDigits = true;
      else if (kinds[cell] !== Kind.empty && typeOfCell(cells, cell) !== "missing") return false;
    } else if (kinds[cell] !== kinds[above]) return false;
    else if (kinds[cell] !== Kind.empty) {
      const opening = classOf(text.charCodeAt(starts[cell]));
      if (opening !== classOf(text.charCodeAt(starts[above]))) return false;
      hasDigits ||= opening === "digit";
    }
  }
  return hasDigits;
}

function classOf(code: number): string {
  if (code >= 48 && code <= 57) return "digit";
  return (code | 32) >= 97 && (code | 32) <= 122 ? "letter" : "sign";
}

export function count(shape: string, letter: string): number {
  let total = 0;
  for (const each of shape) if (each === letter) total++;
  return total;
}

/** The width without the empty cells that trailing separators leave. */
export function widthOf(shape: string): number {
  let width = shape.length;
  while (shape[width - 1] === "-") width--;
  return width;
}

/** Whether a row has text where the typical row has a value, or the reverse. */
export function clashes(shape: string, typical: string): boolean {
  for (let i = 0; i < shape.length; i++) {
    if ((shape[i] === "t" && typical[i] === "v") || (shape[i] === "v" && typical[i] === "t")) return true;
  }
  return false;
}
