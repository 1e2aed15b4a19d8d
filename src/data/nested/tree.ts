import { Cells, Kind } from "../cells/store";
import type { SkippedLine } from "../table";

/** Cells in document order: a list or record is followed by its descendants. */
export class Tree {
  readonly cells: Cells;
  readonly root: number;
  /** Indexes `names`; 0 for a cell with no key. */
  keys = new Uint32Array(256);
  lines = new Uint32Array(256);
  readonly names = [""];
  /** The row length of each list that is written as a matrix, such as [1 2; 3 4]; 0 if its rows differ. */
  readonly strides = new Map<number, number>();
  /** In JSON Lines, the lines that are not JSON. */
  readonly skipped: SkippedLine[] = [];

  constructor(text: string) {
    this.cells = new Cells(text);
    this.root = this.cells.add(Kind.list, 0, 0);
    this.lines[this.root] = 1;
  }

  isList(node: number): boolean {
    return this.cells.kinds[node] === Kind.list;
  }

  isContainer(node: number): boolean {
    return this.cells.kinds[node] === Kind.list || this.cells.kinds[node] === Kind.record;
  }

  /** The cell after a node and its descendants. */
  after(node: number): number {
    return this.isContainer(node) ? this.cells.values[node] : node + 1;
  }

  children(node: number): number[] {
    const children: number[] = [];
    for (let child = node + 1; child < this.after(node); child = this.after(child)) children.push(child);
    return children;
  }

  keyOf(node: number): string {
    return this.names[this.keys[node]];
  }

  /** The keys of some nodes, as new cells. */
  keyCells(nodes: number[]): number[] {
    return nodes.map((node) => this.cells.addLabel(this.keyOf(node), this.cells.starts[node]));
  }
}
