// From blocks of rows to drafts of tables, with an account of the lines that are not rows.
import { Refusal } from "../../refusal";
import { typeOfText } from "../cells/classify";
import { Kind } from "../cells/store";
import { type Draft, isSideways, joinBlocks, joinRepeated } from "../draft";
import type { ReadOptions } from "../options";
import type { SkippedLine } from "../table";
import { type Block, findBlocks, linesUp } from "./blocks";
import { type Dialect, type Grid, rowSource, rowTexts, scanGrid } from "./grid";
import { count, type Run, shapeOf, widthOf } from "./shapes";

const SUMMARY =
  /^\W*((grand |sub)?totals?|sum|summe|mean|average|avg|median|std|stdev|sd|min(imum)?|max(imum)?|count)\W*$/i;
const IS_SUMMARY = "a summary of other rows";
const ROWS_QUESTIONED = 200;

export function delimitedTables(text: string, dialect: Dialect, options: ReadOptions): Draft[] {
  const grid = scanGrid(text, dialect);
  const series: Draft[][] = [];
  let previous: Block | undefined;
  for (const block of findBlocks(grid, options.header)) {
    const continues = block.continues && previous?.typical === block.typical;
    if (continues) block.header = previous?.header;
    const draft = draftOf(grid, block, options);
    if (continues) series[series.length - 1].push(draft);
    else series.push([draft]);
    previous = block;
  }
  // Blocks without names are joined only to those that they continue.
  return joinRepeated(series.flatMap((blocks) => (blocks[0].readAs.header === "yes" ? blocks : joinBlocks(blocks))));
}

function draftOf(grid: Grid, block: Block, options: ReadOptions): Draft {
  const { cells, firsts, lines, dialect } = grid;
  const { header, typical, runs } = block;
  const { rows, skipped } = sortRows(grid, block);
  const width = Math.max(header?.names.length ?? 0, typical.length);
  const cellAt = (row: number, column: number): number =>
    firsts[row] + column < firsts[row + 1] ? firsts[row] + column : 0;
  const valueColumns = count(typical, "v");
  const top = header && !block.continues ? header.row : runs[0].from;
  const draft: Draft = {
    cells,
    names: Array.from({ length: width }, (_, i) => header?.names[i] ?? ""),
    units: header?.units,
    cellsOf: (column) => {
      const found = new Uint32Array(rows.length);
      for (let i = 0; i < rows.length; i++) found[i] = cellAt(rows[i], column);
      return found;
    },
    lines: linesOf(grid, rows),
    extent: [lines[top], lines[runs[runs.length - 1].to - 1]],
    valueColumns,
    title: titleAbove(grid, top, block.floor),
    isAside: valueColumns === 1 && typical.includes("t"),
    skipped,
    notes:
      header && !block.continues && header.names.some((name) => typeOfText(name) === "number")
        ? [`Line ${lines[top]} is read as the names of the columns.`]
        : [],
    readAs: { separator: dialect.separator, header: header ? "yes" : "no" },
    question:
      questionScale(grid, block) ??
      questionVector(grid, rows) ??
      (dialect.separator === "comma" && !options.separator ? questionCommas(grid, block, rows) : undefined),
  };
  if (
    header ||
    options.header ||
    skipped.length > 0 ||
    !/^t?v+-?$/.test(typical) ||
    !isSideways(rows.length, valueColumns)
  )
    return draft;

  const skip = typical.indexOf("v");
  return {
    ...draft,
    names: Array.from(rows, (row) => (skip ? cells.textOf(firsts[row]).replace(/ ?[:=]$/, "") : "")),
    cellsOf: (column) => new Uint32Array(valueColumns).map((_, i) => cellAt(rows[column], skip + i)),
    lines: new Uint32Array(valueColumns).fill(lines[rows[rows.length - 1]]),
    valueColumns: rows.length,
    notes: ["Each line is read as a column."],
  };
}

function linesOf({ lines }: Grid, rows: Uint32Array): Uint32Array {
  const found = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) found[i] = lines[rows[i]];
  return found;
}

function sortRows(grid: Grid, block: Block): { rows: Uint32Array; skipped: SkippedLine[] } {
  const { runs } = block;
  const end = runs[runs.length - 1].to;
  const summaryFrom = firstSummaryRow(grid, runs[0].from, end);
  const rows = new Uint32Array(end - runs[0].from);
  const skipped: SkippedLine[] = [];
  let height = 0;
  for (const run of runs) {
    if (run.shape === "" || run.shape === "#") continue;
    const fault = run.shape === block.typical ? undefined : faultOf(grid, block, run);
    const mayBeComment = grid.dialect.hasLabels && run.shape[0] === "t";
    for (let row = run.from; row < run.to; row++) {
      let reason = row < summaryFrom ? fault : IS_SUMMARY;
      if (mayBeComment && isCommentedOut(grid, row)) reason = "a comment";
      if (reason === undefined) rows[height++] = row;
      else skipped.push({ line: grid.lines[row], reason });
    }
  }
  return { rows: rows.subarray(0, height), skipped };
}

function faultOf(grid: Grid, block: Block, { shape, from }: Run): string | undefined {
  if (!/[v?]/.test(shape)) return "no numbers";
  if (!linesUp(grid, shape, block)) return `${widthOf(shape)} cells where other rows have ${widthOf(block.typical)}`;
  return shape[0] === "t" && block.typical[0] === "v" && SUMMARY.test(rowTexts(grid, from)[0]) ? IS_SUMMARY : undefined;
}

/** #1 and #ff0000 are labels. Any other that begins with a comment's mark may be a row that was switched off. */
function isCommentedOut({ cells, firsts }: Grid, row: number): boolean {
  const start = cells.starts[firsts[row]];
  if (!"#%!/".includes(cells.text[start]) || cells.text[start - 1] === '"') return false;
  return /^(#(?!\d+$|[\da-f]{6}$)|[%!]|\/\/)/i.test(cells.textOf(firsts[row]));
}

/** Totals and means at the foot of a table would pass for outliers. */
function firstSummaryRow(grid: Grid, from: number, to: number): number {
  const isSummary = (row: number): boolean => SUMMARY.test(rowTexts(grid, row).find(Boolean) ?? "");
  let row = to;
  while (row > from && isSummary(row - 1)) row--;
  return isSummary(from) ? to : row;
}

function titleAbove(grid: Grid, top: number, floor: number): string | undefined {
  for (let row = top - 1; row >= Math.max(floor, top - 3); row--) {
    if (shapeOf(grid, row) !== "")
      return rowSource(grid, row)
        .slice(0, 80)
        .replace(/^[#%/![\s]+|[\]:,;\s]+$/g, "");
  }
  return undefined;
}

/** MATLAB and Octave print a matrix under a common factor, having rounded away the digits of its small entries. */
function questionScale(grid: Grid, { runs, floor }: Block): Refusal | undefined {
  for (let row = runs[0].from; row >= Math.max(floor, runs[0].from - 3); row--) {
    const [source, line] = [rowSource(grid, row), grid.lines[row]];
    if (!/^1(\.0+)?e[-+]\d+ +\*$/.test(source)) continue;
    const advice = "Print the numbers in full (`format long g`), or write them to a CSV file.";
    return new Refusal(`Line ${line}, "${source}", scales the rounded numbers below it. ${advice}`, { line });
  }
  return undefined;
}

/** R wraps one vector over several lines, each led by the index of its first value. */
function questionVector(grid: Grid, [first, second]: Uint32Array): Refusal | undefined {
  if (second === undefined) return undefined;
  const [[index, ...values], [nextIndex]] = [rowTexts(grid, first), rowTexts(grid, second)];
  if (index !== "[1]" || values.length < 2 || nextIndex !== `[${values.length + 1}]`) return undefined;
  const line = grid.lines[first];
  return new Refusal(`Line ${line} begins a vector as R prints it, not a table. Print it with \`dput()\`.`, { line });
}

/** Commas that split numbers leave rows wider than their header, or parts such as the 05 of 1,05. */
function questionCommas(grid: Grid, { header, typical, floor }: Block, rows: Uint32Array): Refusal | undefined {
  const named = header ? header.names.length : 0;
  if (named >= widthOf(typical) || rows.length === 0) return undefined;
  const sample = [...rows.subarray(0, ROWS_QUESTIONED)];
  const sources = sample.map((row) => rowSource(grid, row));
  const line = grid.lines[sample[0]];
  const asWritten = { label: "Commas separate the columns", option: "separator", value: "comma" };

  if (header && !header.isComment && sources.every((source) => /\d,\d+(,|$)|\d,\d{3}\./.test(source))) {
    const wide = grid.lines[sample.find((row) => shapeOf(grid, row) === typical) ?? sample[0]];
    return new Refusal(
      `Line ${wide} has ${widthOf(typical)} cells, but the header has ${named} names. If its numbers hold commas, ` +
        "save the file with semicolons or tabs between the cells, or with quotes around them.",
      { line: wide, choices: [asWritten] },
    );
  }
  if (header || !sources.every((source) => typeOfText(source) === "number")) return undefined;
  const above = sample[0] - 1;
  const hasOneName = above >= floor && shapeOf(grid, above) === "t";
  const isRagged = sample.some((row) => grid.firsts[row + 1] - grid.firsts[row] !== typical.length);
  const isPlain = sample.every((row) => grid.cells.kinds[grid.firsts[row]] !== Kind.text);
  if (isPlain && !hasOneName && !isRagged && !sources.some((source) => /,0\d/.test(source))) return undefined;
  return new Refusal(`Line ${line} holds "${sources[0]}", which may be one number or several.`, {
    line,
    choices: [{ label: "One number on each line", option: "separator", value: "none" }, asWritten],
  });
}
