// Rows that are records or lists, as columns named by their paths.
import type { Tree } from "./tree";

/** Inside many rows, a list this short is a few of their fields, such as a position. */
export const SHORT_LIST = 3;

/** A place that rows may have a value at. Its children are found by key, or by position as −1, −2… */
interface Path {
  name: string;
  children: Map<number, Path>;
  cells?: Uint32Array;
  /** Some row has a list there that is a table of its own. */
  isTable?: boolean;
}

export interface Flattened {
  columns: [name: string, cells: Uint32Array][];
  /** The lists that are tables of their own, by row. */
  inner: Map<number, number[]>;
  /** Some fields were left out, because the rows have too many different ones. */
  isCut: boolean;
}

/** `names` are those of a row's positions, where the rows are lists. */
export function flatten(tree: Tree, rows: number[], names: string[]): Flattened {
  const root: Path = { name: "", children: new Map() };
  const filled: Path[] = [];
  const inner = new Map<number, number[]>();
  // Rows that each have keys of their own must not take memory by the square of their number.
  const maxColumns = 50 + (10 * (tree.after(rows[rows.length - 1]) - rows[0])) / rows.length;
  let isStale = false;
  let isCut = false;

  const childOf = (path: Path, node: number, position: number): Path => {
    const id = tree.keys[node] || -1 - position;
    let child = path.children.get(id);
    if (!child) {
      const step = tree.keyOf(node) || (path === root ? (names[position] ?? "") : path.name && `${position + 1}`);
      child = { name: path.name ? `${path.name}.${step}` : step, children: new Map() };
      path.children.set(id, child);
    }
    return child;
  };

  const visit = (node: number, path: Path, row: number): void => {
    if (!tree.isContainer(node)) {
      if (!path.cells && filled.length < maxColumns) {
        path.cells = new Uint32Array(rows.length);
        filled.push(path);
      }
      if (path.cells) path.cells[row] = node;
      else isCut = true;
      return;
    }
    const end = tree.after(node);
    if (path !== root && tree.isList(node) && end > node + 1) {
      if (!path.isTable && (rows.length <= SHORT_LIST || end - node - 1 > SHORT_LIST || tree.isContainer(node + 1))) {
        path.isTable = true;
        isStale ||= path.children.size > 0;
        for (const child of path.children.values()) child.cells = undefined;
      }
      if (path.isTable) return void inner.set(row, [...(inner.get(row) ?? []), node]);
    }
    for (let child = node + 1, position = 0; child < end; child = tree.after(child)) {
      visit(child, childOf(path, child, position++), row);
    }
  };

  // A long list in a later row makes tables of the short ones above it.
  const visitAll = (): void => rows.forEach((node, row) => visit(node, root, row));
  visitAll();
  if (isStale) {
    inner.clear();
    visitAll();
  }
  return { columns: filled.flatMap(({ name, cells }) => (cells ? [[name, cells]] : [])), inner, isCut };
}
