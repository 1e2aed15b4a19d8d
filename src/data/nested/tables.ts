// The tables in a tree: lists of rows, and sibling lists of one length, which are columns.
import { isValue, typeOfCell, typeOfText } from "../cells/classify";
import { Kind } from "../cells/store";
import { type Draft, isSideways, joinRepeated } from "../draft";
import type { Tree } from "./tree";

/** A list inside a record this short is a few of its fields, such as a position. */
const SHORT_LIST = 3;
const MAX_COLUMNS = 2000;

type Columns = Map<string, Uint32Array>;

interface Place {
  title: string;
  /** The fields of the enclosing row, which hold for every row inside it. */
  context: [string, number][];
  isInRow: boolean;
}

export function nestedTables(tree: Tree): Draft[] {
  const finder = new Finder(tree);
  const tops = tree.children(tree.root).filter((node) => tree.isContainer(node));
  const isStream = tops.length > 1 && tops.every((node) => tree.keys[node] === 0);
  const place = { title: "", context: [], isInRow: false };
  if (!isStream) finder.visitMembers(tops, place);
  else {
    // JSON Lines: what stands between the records is no part of them.
    const stray = tree.children(tree.root).filter((node) => !tree.isContainer(node));
    finder.visitRows(tops, place, [], []);
    const lines = new Set(stray.map((node) => tree.lines[node]));
    for (const node of tops) lines.delete(tree.lines[node]);
    const skipped = [...lines].map((line) => ({ line, reason: "not JSON" }));
    if (finder.drafts[0]) finder.drafts[0].skipped = skipped;
  }
  return joinRepeated(finder.drafts).sort((a, b) => a.extent[0] - b.extent[0]);
}

class Finder {
  readonly drafts: Draft[] = [];

  constructor(private readonly tree: Tree) {}

  /** Looks among the containers that one record holds. */
  visitMembers(members: number[], place: Place, areSeries = false): void {
    const { tree } = this;
    const byLength = new Map<number, [string, number[]][]>();
    const others: [string, number, number[]][] = [];
    for (const member of members) {
      const node = this.unwrapped(member);
      const children = tree.children(node);
      const isSequence = areSeries || tree.cells.kinds[node] === Kind.list || this.isIndexed(children);
      if (isSequence && !tree.strides.has(node) && !children.some((child) => tree.isContainer(child))) {
        const group = byLength.get(children.length) ?? [];
        byLength.set(children.length, group);
        group.push([tree.keyOf(member), children]);
      } else others.push([tree.keyOf(member), node, children]);
    }

    for (const [key, node, children] of others) {
      const inner = { ...place, title: key && !/^(data|values|points)$/.test(key) ? key : place.title };
      const stride = tree.strides.get(node);
      const containers = children.filter((child) => tree.isContainer(child));
      if (stride === 1 || stride === children.length)
        byLength.set(children.length, [...(byLength.get(children.length) ?? []), [key, children]]);
      else if (stride) this.addMatrix(children, stride, inner);
      else if (tree.cells.kinds[node] === Kind.list && containers.length > 0) {
        // Beside a list of lists: its column names, and more columns, such as pandas' index.
        const isMatrix = tree.cells.kinds[containers[0]] === Kind.list;
        const width = tree.children(containers[0]).length;
        const isNames = ([name, list]: [string, number[]]): boolean =>
          /col|name|head|field|label/i.test(name) && list.length === width;
        const names = isMatrix ? byLength.get(width)?.find(isNames) : undefined;
        const beside = (isMatrix && byLength.get(children.length)?.filter((series) => series !== names)) || [];
        if (names) byLength.set(width, byLength.get(width)?.filter((series) => series !== names) ?? []);
        if (beside.length > 0) byLength.delete(children.length);
        this.visitRows(children, inner, names?.[1].map((cell) => tree.cells.textOf(cell)) ?? [], beside);
      } else if (this.isIndexed(children) || this.areAlike(children)) this.visitKeyed(children, inner);
      else this.visitMembers(containers, inner);
    }
    for (const group of byLength.values()) if (group.length > 0 && group[0][1].length > 0) this.addSeries(group, place);
  }

  visitRows(nodes: number[], place: Place, givenNames: string[], beside: [string, number[]][]): void {
    const { tree } = this;
    let [rows, names] = [nodes, givenNames];
    const first = tree.cells.kinds[rows[0]] === Kind.list ? tree.children(rows[0]) : [];
    if (first.length > 0 && names.length === 0 && beside.length === 0) {
      if (tree.isContainer(first[0]) && first.length > SHORT_LIST)
        return rows.forEach((row) => this.visitMembers([row], place));
      const isHeader = first.every((cell) => !tree.isContainer(cell) && typeOfCell(tree.cells, cell) === "text");
      if (isHeader && rows.length > 1) [rows, names] = [rows.slice(1), first.map((cell) => tree.cells.textOf(cell))];
      else if (isSideways(rows.length, first.length)) return this.visitMembers(rows, place);
    }

    const columns: Columns = new Map();
    const nested: [number, number[]][] = [];
    rows.forEach((node, row) => {
      const lists: number[] = [];
      this.flatten(node, "", lists, (name, cell) => {
        let column = columns.get(name);
        if (!column && columns.size < MAX_COLUMNS) columns.set(name, (column = new Uint32Array(rows.length)));
        if (column) column[row] = cell;
      });
      if (lists.length > 0) nested.push([row, lists]);
    });
    const named = [...columns].map(([name, cells]): [string, Uint32Array] => [
      name[0] === "\0" ? (names[Number(name.slice(1))] ?? "") : name.replace(/\0/g, ""),
      cells,
    ]);
    const extra = beside.map(([name, cells]): [string, Uint32Array] => [name, Uint32Array.from(cells)]);
    const isIndex = ([name]: [string, Uint32Array]): boolean => /^(index|key)$/.test(name);
    this.add([...extra.filter(isIndex), ...named, ...extra.filter((column) => !isIndex(column))], rows, place);

    for (const [row, lists] of nested) {
      const context = named.map(([name, cells]): [string, number] => [name, cells[row]]);
      const label = context.find(([, cell]) => cell > 0 && tree.cells.kinds[cell] < Kind.number);
      this.visitMembers(lists, { title: label ? tree.cells.textOf(label[1]) : "", context, isInRow: true });
    }
  }

  /** A record of like records: its keys label the rows, unless each member is a column, as pandas writes by default. */
  private visitKeyed(members: number[], place: Place): void {
    const inner = this.tree.children(members[0]);
    const areColumns = this.isIndexed(inner) || (!this.isIndexed(members) && inner.length > members.length);
    if (areColumns && !inner.some((node) => this.tree.isContainer(node))) this.visitMembers(members, place, true);
    else if (areColumns) this.visitMembers(members, place);
    else this.visitRows(members, place, [], [["key", this.keyCells(members)]]);
  }

  /** Names each scalar in a row by its path, and sets the longer lists aside. A position is marked by \0. */
  private flatten(node: number, path: string, lists: number[], found: (name: string, cell: number) => void): void {
    const { tree } = this;
    if (!tree.isContainer(node)) return found(path || "\u00000", node);
    const end = tree.after(node);
    const isList = tree.cells.kinds[node] === Kind.list;
    if (isList && path && (end - node - 1 > SHORT_LIST || (end > node + 1 && tree.isContainer(node + 1))))
      return void lists.push(node);
    for (let child = node + 1, i = 0; child < end; child = tree.after(child), i++) {
      const key = tree.keyOf(child) || `\0${path ? i + 1 : i}`;
      this.flatten(
        child,
        !path ? key : path[0] === "\0" ? (key[0] === "\0" ? `column${path.slice(1)}_${key}` : key) : `${path}.${key}`,
        lists,
        found,
      );
    }
  }

  private addSeries(group: [string, number[]][], place: Place): void {
    const { tree } = this;
    const [, first] = group[0];
    const columns = group.map(([name, cells]): [string, Uint32Array] => [name, Uint32Array.from(cells)]);
    if (tree.keys[first[0]] !== 0) {
      // Keyed members line up by their keys, in whatever order they were written.
      group.forEach(([, cells], i) => {
        if (cells.every((cell, row) => tree.keys[cell] === tree.keys[first[row]])) return;
        const byKey = new Map(cells.map((cell) => [tree.keys[cell], cell]));
        columns[i][1] = Uint32Array.from(first, (cell) => byKey.get(tree.keys[cell]) ?? 0);
      });
      columns.unshift(["key", Uint32Array.from(this.keyCells(first))]);
    }
    this.add(columns, group[group.length - 1][1], place);
  }

  private addMatrix(cells: number[], stride: number, place: Place): void {
    const height = cells.length / stride;
    const isTurned = isSideways(height, stride);
    const column = (i: number): number[] =>
      isTurned ? cells.slice(i * stride, (i + 1) * stride) : cells.filter((_, at) => at % stride === i);
    this.addSeries(
      Array.from({ length: isTurned ? height : stride }, (_, i) => ["", column(i)]),
      place,
    );
  }

  private add(own: [string, Uint32Array][], rows: number[], { title, context, isInRow }: Place): void {
    const { cells, lines } = this.tree;
    const holdsValues = ([, column]: [string, Uint32Array]): boolean =>
      column.subarray(0, 50).some((cell) => isValue(typeOfCell(cells, cell))) ||
      column.some((cell) => cells.kinds[cell] >= Kind.number);
    const varies = ([, column]: [string, Uint32Array]): boolean =>
      column.some((cell) => cells.kinds[cell] < Kind.number || cells.values[cell] !== cells.values[column[0]]);
    const values = own.filter(holdsValues);
    if (values.length === 0) return;
    const start = own.reduce((line, [, column]) => Math.min(line, lines[column[0]] || line), lines[rows[0]]);
    this.drafts.push({
      cells,
      names: [...context, ...own].map(([name]) => name),
      cellsOf: (i) =>
        i < context.length ? new Uint32Array(rows.length).fill(context[i][1]) : own[i - context.length][1],
      lines: new Uint32Array(rows.length).map((_, row) => lines[rows[row]]),
      extent: [start, lines[this.tree.after(rows[rows.length - 1]) - 1]],
      valueColumns: values.length,
      title,
      holdsTitle: context.some(([, cell]) => cells.textOf(cell) === title),
      isAside:
        isInRow &&
        values.filter(varies).length < 2 &&
        context.filter(([, cell]) => cells.kinds[cell] >= Kind.number).length > 1,
      skipped: [],
      notes: [],
      readAs: {},
    });
  }

  /** The list inside np.array([…], dtype=float). */
  private unwrapped(node: number): number {
    const { tree } = this;
    if (tree.cells.text[tree.cells.starts[node]] !== "(") return node;
    const positional = tree
      .children(node)
      .filter((child) => tree.keys[child] === 0 && (tree.isContainer(child) || tree.cells.kinds[child] >= Kind.number));
    return positional.length === 1 && tree.isContainer(positional[0]) ? this.unwrapped(positional[0]) : node;
  }

  /** Whether the keys are numbers or dates, as in {"10": 1.2, "20": 2.5}. */
  private isIndexed(members: number[]): boolean {
    return members.length > 1 && members.slice(0, 20).every((member) => isValue(typeOfText(this.tree.keyOf(member))));
  }

  private areAlike(members: number[]): boolean {
    const { tree } = this;
    const isLikeFirst = (member: number): boolean =>
      tree.cells.kinds[member] === Kind.record &&
      tree.keys[member + 1] === tree.keys[members[0] + 1] &&
      tree.cells.kinds[member + 1] !== Kind.list;
    return members.length > 1 && members.every(isLikeFirst);
  }

  private keyCells(members: number[]): number[] {
    return members.map((member) => this.tree.cells.addLabel(this.tree.keyOf(member), this.tree.cells.starts[member]));
  }
}
