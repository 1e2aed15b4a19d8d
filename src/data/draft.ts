// A table that has been found but not yet read: where its cells are, whatever the format.
import type { Refusal } from "../refusal";
import type { Cells } from "./cells/store";
import type { ReadOptions } from "./options";
import type { SkippedLine } from "./table";

export interface Draft {
  cells: Cells;
  /** As written: they may be empty or repeated. */
  names: string[];
  units?: string[];
  /** The cell of each row in a column. */
  cellsOf(column: number): Uint32Array;
  lines: Uint32Array;
  /** Its first and last lines, with the header and the brackets. */
  extent: [number, number];
  /** How many of its columns hold values. */
  valueColumns: number;
  /** What tells it from other blocks with the same columns. */
  title?: string;
  /** One of its columns holds the title already. */
  holdsTitle?: boolean;
  /** It is more likely a list of settings or details than the data. */
  isAside?: boolean;
  skipped: SkippedLine[];
  notes: string[];
  readAs: ReadOptions;
  /** What to ask before this table is used. */
  question?: Refusal;
}

export function sizeOf(draft: Draft | undefined): number {
  return draft ? draft.lines.length * draft.valueColumns : 0;
}

/** Whether a few long rows are series laid on their side. */
export function isSideways(rowCount: number, width: number): boolean {
  return rowCount <= 3 && width >= 4 && width >= 2 * rowCount;
}

/** Joins the blocks that have the same named columns, with the block as a column of labels. */
export function joinRepeated(drafts: Draft[]): Draft[] {
  const groups = new Map<string | Draft, Draft[]>();
  for (const draft of drafts) {
    const key = draft.names.some(Boolean) ? draft.names.join("\n") : draft;
    const group = groups.get(key);
    if (group) group.push(draft);
    else groups.set(key, [draft]);
  }
  return [...groups.values()].map(joinBlocks);
}

/** The first block names the columns. */
export function joinBlocks(blocks: Draft[]): Draft {
  if (blocks.length === 1) return blocks[0];
  const [first] = blocks;
  const height = blocks.reduce((total, block) => total + block.lines.length, 0);
  const stack = (part: (block: Draft, index: number) => Uint32Array): Uint32Array => {
    const all = new Uint32Array(height);
    let row = 0;
    blocks.forEach((block, index) => {
      all.set(part(block, index), row);
      row += block.lines.length;
    });
    return all;
  };
  const hasTitles = new Set(blocks.map((block) => block.title).filter(Boolean)).size === blocks.length;
  const labels = (block: Draft, index: number): Uint32Array =>
    new Uint32Array(block.lines.length).fill(first.cells.addLabel(hasTitles ? `${block.title}` : `${index + 1}`));
  const isBlockColumn = (column: number): boolean => column === first.names.length;
  return {
    ...first,
    names: hasTitles && first.holdsTitle ? first.names : [...first.names, "block"],
    cellsOf: (column) => stack(isBlockColumn(column) ? labels : (block) => block.cellsOf(column)),
    lines: stack((block) => block.lines),
    extent: [first.extent[0], blocks[blocks.length - 1].extent[1]],
    skipped: blocks.flatMap((block) => block.skipped),
    title: undefined,
  };
}
