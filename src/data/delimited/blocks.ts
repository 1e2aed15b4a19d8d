// Finds the blocks of rows that agree with each other. The commonest shape of row claims its blocks first.
import { Kind } from "../cells/store";
import type { ReadOptions } from "../options";
import { type Grid, rowTexts } from "./grid";
import { findHeader, type Header, isNumericHeader } from "./header";
import { clashes, count, findRuns, isRule, type Run, widthOf } from "./shapes";

export interface Block {
  /** The shape of most of its rows. */
  typical: string;
  header?: Header;
  /** Its rows, with whatever interrupts them. */
  runs: Run[];
  /** The first row that could be its title or header. */
  floor: number;
  /** It carries on from the block before, under the same header. */
  continues: boolean;
  /** Its first and last good rows. */
  ends: [number, number];
  typicalRows: number;
}

const SHAPES_TRIED = 12;
const ROWS_COMPARED = 100;

export function findBlocks(grid: Grid, headerOption: ReadOptions["header"]): Block[] {
  const runs = findRuns(grid);
  const claimed = new Set<Run>();
  const blocks: Block[] = [];
  for (const typical of commonShapes(runs)) {
    const found = blocksOfShape(grid, runs, claimed, typical).filter((block) => block.typicalRows > 0);
    for (const block of found) {
      for (const run of block.runs) claimed.add(run);
      applyHeaderOption(grid, block, headerOption);
      blocks.push(block);
    }
  }
  return blocks.filter((block) => block.runs.length > 0).sort((a, b) => a.runs[0].from - b.runs[0].from);
}

function commonShapes(runs: Run[]): string[] {
  const rows = new Map<string, number>();
  for (const { shape, from, to } of runs) if (shape.includes("v")) rows.set(shape, (rows.get(shape) ?? 0) + to - from);
  // One value beside text is how settings look.
  const weigh = ([shape, height]: [string, number]): number =>
    height * (count(shape, "v") - (shape.includes("t") ? 0.8 : 0));
  return [...rows]
    .sort((a, b) => weigh(b) - weigh(a))
    .slice(0, SHAPES_TRIED)
    .map(([shape]) => shape);
}

function blocksOfShape(grid: Grid, runs: Run[], claimed: Set<Run>, typical: string): Block[] {
  const blocks: Block[] = [];
  let block: Block | undefined;
  let gap: Run[] = [];
  const close = (): void => {
    if (block) block.runs = block.runs.concat(gap.splice(0, countTrailing(grid, block, gap)));
    block = undefined;
  };
  for (const run of runs) {
    if (claimed.has(run)) {
      close();
      gap = [];
    } else if (
      !run.shape.includes("v") ||
      clashes(run.shape, typical) ||
      !linesUp(grid, run.shape, block ?? { typical })
    ) {
      gap.push(run);
    } else {
      const verdict = !block ? "new" : gap.length === 0 ? "same" : judgeGap(grid, block, gap, run);
      if (block && verdict === "same") for (const between of gap) block.runs.push(between);
      else {
        close();
        blocks.push((block = open(grid, gap, run, typical, verdict === "continues")));
      }
      block.runs.push(run);
      block.ends[1] = run.to - 1;
      if (run.shape === typical) block.typicalRows += run.to - run.from;
      gap = [];
    }
  }
  close();
  return blocks;
}

/** Whether a row's cells stand in the block's columns. A note beside a row does no harm, but an extra value does. */
export function linesUp(grid: Grid, shape: string, { typical, header }: Pick<Block, "typical" | "header">): boolean {
  const named = header ? header.names.findLastIndex(Boolean) + 1 : typical.length;
  const width = Math.max(named, widthOf(typical));
  if (shape[width] === "v" || (widthOf(shape) > width && clashes(shape, typical))) return false;
  // Between spaces, nothing shows which cell of a short row is the missing one.
  return grid.dialect.separator !== "space" || shape.length > typical.lastIndexOf("v");
}

/** Starts a block with the faulty rows just above its first good one. */
function open(grid: Grid, gap: Run[], first: Run, typical: string, continues: boolean): Block {
  const isFaulty = (run: Run): boolean => startsLikeData(grid, run, first, typical);
  const aboveRows = gap.findLastIndex((run) => !isFaulty(run) && !hasTextForValue(grid, run, first, typical));
  // Without a line of names above them, rows that begin with text are more likely settings.
  const isHeaded = gap[aboveRows]?.shape.replace(/-+$/, "") === "t".repeat(widthOf(typical));
  const runs = gap.slice((isHeaded ? aboveRows : gap.findLastIndex((run) => !isFaulty(run))) + 1);
  const floor = (gap[0] ?? first).from;
  const header = continues ? undefined : findHeader({ grid, first: (runs[0] ?? first).from, floor, typical });
  const stray = header?.stray;
  if (stray !== undefined) runs.unshift(...gap.filter((run) => run.from === stray));
  return { typical, header, runs, floor, continues, ends: [first.from, first.from], typicalRows: 0 };
}

function startsLikeData({ cells, firsts }: Grid, run: Run, good: Run, typical: string): boolean {
  const column = typical.indexOf("v");
  const isPlain = (row: number): boolean => cells.kinds[firsts[row] + column] >= Kind.number;
  if (run.shape[column] === "?") return !run.shape.includes("t");
  return run.shape[column] === "v" && (isPlain(run.from) || !isPlain(good.from));
}

/** Rows such as `blank,0.2` among doses. Their other values must be several, or else at the scale of the `good` ones. */
function hasTextForValue({ cells, firsts }: Grid, run: Run, good: Run, typical: string): boolean {
  if (widthOf(run.shape) !== widthOf(typical)) return false;
  const shared = [...typical].flatMap((letter, i) => (letter === "v" && run.shape[i] === "v" ? i : []));
  if (shared.length !== 1) return shared.length > 1;
  const valuesIn = ({ from, to }: Run): number[] =>
    Array.from({ length: Math.min(to - from, ROWS_COMPARED) }, (_, i) => {
      const cell = firsts[from + Math.floor(i * Math.max(1, (to - from) / ROWS_COMPARED))] + shared[0];
      return cells.kinds[cell] >= Kind.number ? cells.values[cell] : NaN;
    });
  const [low, high] = [Math.min(...valuesIn(good)), Math.max(...valuesIn(good))];
  return valuesIn(run).every((value) => value >= 2 * low - high && value <= 2 * high - low);
}

/** How many runs below a block are faulty rows of it, to be reported, and not its footer. */
function countTrailing(grid: Grid, { typical, runs }: Block, gap: Run[]): number {
  const column = typical.indexOf("v");
  const isFaultyRow = ({ shape, from }: Run): boolean =>
    /[v?]/.test(shape[column] ?? "") || (shape !== "#" && /^[-+.]?\d/.test(rowTexts(grid, from)[0] ?? ""));
  const good = runs.reduce((a, b) => (b.to - b.from > a.to - a.from ? b : a));
  const end = gap.findIndex((run) => !isFaultyRow(run) && !hasTextForValue(grid, run, good, typical));
  if (end < 0) return gap.length;
  const isLastWord = gap.slice(end + 1).every((run) => run.shape === "") && end < gap.length;
  const { shape, from, to } = gap[end];
  const isRowSized = widthOf(shape) === widthOf(typical) && shape !== "#" && to - from === 1;
  return isRowSized && (shape.includes("v") || isLastWord) && gap.at(-1)?.to === grid.height ? end + 1 : end;
}

/** Whether the rows after a gap are more of the same block, a repeat of it, or another table. */
function judgeGap(grid: Grid, block: Block, gap: Run[], next: Run): "same" | "continues" | "new" {
  const { typical } = block;
  const restarts = startsOver(grid, block, next.from);
  const written = gap.filter((run) => run.shape !== "");
  if (written.length === 0) return restarts ? "continues" : "same";
  if (written.every((run) => startsLikeData(grid, run, next, typical))) return "same";

  const isApart = gap.some((run) => run.shape === "" && !isRule(grid, run.from));
  const isPreamble = block.typicalRows < (block.header ? 1 : 3);
  const { header } = open(grid, gap, next, typical, false);
  if (header) {
    const shared = header.names.filter((name) => name && block.header?.names.includes(name)).length;
    if (!header.isComment && (isApart || restarts || isPreamble || shared === header.names.filter(Boolean).length))
      return "new";
    if (restarts && block.header?.isComment && shared === 0) return "new";
  }
  const prose = written.reduce((total, run) => total + (run.shape === "#" ? 0 : run.to - run.from), 0);
  if (isApart && prose > 3) return "new";
  return restarts && (isApart || prose === 0) ? "continues" : "same";
}

/** Whether the first column of values, having run one way, goes back to where it began. */
function startsOver({ cells, firsts }: Grid, { typical, ends, typicalRows }: Block, row: number): boolean {
  if (typicalRows < 2) return false;
  const places = [...ends, row].map((each) => firsts[each] + typical.indexOf("v"));
  if (places.some((cell) => cells.kinds[cell] < Kind.number))
    return cells.textOf(places[0]) === cells.textOf(places[2]);
  const [first, last, next] = places.map((cell) => cells.values[cell]);
  return last !== first && (next - first) * (last - first) <= 0;
}

function applyHeaderOption(grid: Grid, block: Block, option: ReadOptions["header"]): void {
  if (option === "no") block.header = undefined;
  if (option === "no" || block.continues || (block.header && (!block.header.isComment || !option))) return;
  const [{ from, to, shape }] = block.runs;
  if (option !== "yes" && !isNumericHeader(grid, from, block.typical)) return;
  block.header = { names: rowTexts(grid, from), row: from, isComment: false };
  block.runs.splice(0, 1, ...(to - from > 1 ? [{ from: from + 1, to, shape }] : []));
}
