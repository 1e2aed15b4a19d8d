// The tables in a tree: lists of rows, and sibling lists of one length, which are columns.
import { Refusal } from "../../refusal";
import { isValue, typeOfCell, typeOfText } from "../cells/classify";
import { Kind } from "../cells/store";
import { type Draft, isSideways, joinRepeated } from "../draft";
import { flatten, SHORT_LIST } from "./flatten";
import type { Tree } from "./tree";

/** A list of scalars, under its key. */
interface Series {
  name: string;
  cells: number[];
}

type NamedCells = [name: string, cells: Uint32Array];

interface Place {
  title: string;
  /** The fields of the enclosing row, which hold for every row inside it. */
  context: [name: string, cell: number][];
}

/** With `isStream`, several values at the top are rows, as in JSON Lines. In source code they are variables. */
export function nestedTables(tree: Tree, isStream: boolean): Draft[] {
  const finder = new Finder(tree);
  const tops = tree.children(tree.root).filter((node) => tree.isContainer(node));
  const place = { title: "", context: [] };
  if (isStream && tops.length > 1) finder.visitRows(tops, place);
  else finder.visitMembers(tops, place);
  const drafts = joinRepeated(finder.drafts).sort((a, b) => a.extent[0] - b.extent[0]);
  return drafts.map((draft) => ({ ...draft, skipped: tree.skipped }));
}

class Finder {
  readonly drafts: Draft[] = [];

  constructor(private readonly tree: Tree) {}

  /** Looks among the containers that one record holds. With `areSeries`, records of scalars count as lists. */
  visitMembers(members: number[], place: Place, areSeries = false): void {
    const { tree } = this;
    const series = new Set<Series>();
    const others: { name: string; node: number; cells: number[] }[] = [];
    for (const member of members) {
      const node = this.unwrapped(member);
      const [name, cells] = [tree.keyOf(member), tree.children(node)];
      const isSequence = areSeries || tree.isList(node) || this.isIndexed(cells);
      const isVector = [1, cells.length].includes(tree.strides.get(node) ?? 1);
      if (!isSequence || !isVector || cells.some((cell) => tree.isContainer(cell))) others.push({ name, node, cells });
      else if (cells.length > 0) series.add({ name, cells });
    }

    for (const { name, node, cells } of others) {
      const inner = /^(data|values|points|)$/.test(name) ? place : { ...place, title: name };
      const stride = tree.strides.get(node);
      if (stride !== undefined) this.addMatrix(cells, stride, inner);
      else if (tree.isList(node) && tree.isList(cells[0])) this.visitMatrix(cells, inner, series);
      else if (tree.isList(node)) this.visitRows(cells, inner);
      else if (this.isIndexed(cells) || this.areAlike(cells)) this.visitKeyed(cells, inner);
      else
        this.visitMembers(
          cells.filter((cell) => tree.isContainer(cell)),
          inner,
        );
    }

    const byLength = new Map<number, Series[]>();
    for (const each of series) {
      if (!byLength.get(each.cells.length)?.push(each)) byLength.set(each.cells.length, [each]);
    }
    for (const group of byLength.values()) {
      const draft = this.addSeries(group, place);
      if (draft && group.length === 1) draft.question = this.questionLengths(group[0], byLength);
    }
  }

  /** `beside` are more columns of the same height. */
  visitRows(rows: number[], place: Place, names: string[] = [], beside: Series[] = []): void {
    const { cells } = this.tree;
    const { columns, inner, isCut } = flatten(this.tree, rows, names);
    const isIndex = ({ name }: Series): boolean => name === "index" || name === "key";
    const [before, after] = [beside.filter(isIndex), beside.filter((each) => !isIndex(each))];
    const all = [...before.map(namedCells), ...columns, ...after.map(namedCells)];
    const draft = this.add(all, rows, place);
    if (isCut) draft?.notes.push(`The records differ so much that only their first ${columns.length} fields are read.`);

    for (const [row, lists] of inner) {
      const context = all.map(([name, column]): [string, number] => [name, column[row]]);
      const label = context.find(([, cell]) => cell > 0 && cells.kinds[cell] < Kind.number);
      this.visitMembers(lists, { title: label ? cells.textOf(label[1]) : "", context });
    }
  }

  /** A list of lists takes from the series beside it its column names, and more columns, such as pandas' index. */
  private visitMatrix(rows: number[], place: Place, series: Set<Series>): void {
    const { tree } = this;
    const first = tree.children(rows[0]);
    const textsOf = (cells: number[]): string[] => cells.map((cell) => tree.cells.textOf(cell));
    const isText = (cell: number): boolean => !tree.isContainer(cell) && typeOfCell(tree.cells, cell) === "text";
    const near = series.size <= 20 ? [...series] : [];
    const names = near.find(({ name, cells }) => /col|name|head|field/i.test(name) && cells.length === first.length);
    const beside = near.filter((each) => each !== names && each.cells.length === rows.length);
    for (const each of names ? [names, ...beside] : beside) series.delete(each);

    if (names || beside.length > 0) this.visitRows(rows, place, textsOf(names?.cells ?? []), beside);
    else if (first.length > 0 && first.every(isText) && rows.length > 1)
      this.visitRows(rows.slice(1), place, textsOf(first));
    else if (first.length > SHORT_LIST && tree.isContainer(first[0])) this.visitMembers(rows, place);
    else if (isSideways(rows.length, first.length))
      this.visitMembers(
        rows.filter((row) => tree.isContainer(row)),
        place,
      );
    else this.visitRows(rows, place);
  }

  /** A record of like records: its keys label the rows, unless each member is a column, as pandas writes by default. */
  private visitKeyed(members: number[], place: Place): void {
    const { tree } = this;
    const fields = tree.children(members[0]);
    const areColumns = this.isIndexed(fields) || (!this.isIndexed(members) && fields.length > 2 * members.length);
    if (areColumns)
      this.visitMembers(
        members.filter((member) => tree.isContainer(member)),
        place,
        true,
      );
    else this.visitRows(members, place, [], [{ name: "key", cells: tree.keyCells(members) }]);
  }

  private addMatrix(cells: number[], stride: number, place: Place): void {
    const height = cells.length / stride;
    const lines = Array.from({ length: stride }, (_, column) =>
      Array.from({ length: height }, (_, row) => cells[row * stride + column]),
    );
    const columns = isSideways(height, stride) ? lines[0].map((_, row) => lines.map((line) => line[row])) : lines;
    const draft = this.addSeries(
      (stride > 0 ? columns : [cells]).map((column) => ({ name: "", cells: column })),
      place,
    );
    const line = this.tree.lines[cells[0]];
    if (draft && stride === 0)
      draft.question = new Refusal(`The rows of the matrix on line ${line} differ in length.`, { line });
  }

  private addSeries(group: Series[], place: Place): Draft | undefined {
    const { keys } = this.tree;
    const first = group[0].cells;
    if (!this.isKeyed(first)) return this.add(group.map(namedCells), group[group.length - 1].cells, place);
    // Keyed members line up by their keys, in whatever order they were written.
    const aligned = group.map(({ name, cells }) => {
      if (cells.every((cell, row) => keys[cell] === keys[first[row]])) return { name, cells };
      const byKey = new Map(cells.map((cell) => [keys[cell], cell]));
      return { name, cells: first.map((cell) => byKey.get(keys[cell]) ?? 0) };
    });
    return this.add([{ name: "key", cells: this.tree.keyCells(first) }, ...aligned].map(namedCells), first, place);
  }

  /** A series that has no equal, beside one of nearly its length, has lost or gained a value. */
  private questionLengths({ name, cells }: Series, byLength: Map<number, Series[]>): Refusal | undefined {
    const isNear = ([other, ...equals]: Series[]): boolean =>
      other.cells !== cells &&
      equals.length === 0 &&
      Math.abs(other.cells.length - cells.length) <= cells.length / 3 &&
      isValue(typeOfCell(this.tree.cells, other.cells[0]));
    const other = [...byLength.values()].find(isNear)?.[0];
    if (!other || !name || !other.name) return undefined;
    const line = this.tree.lines[cells[0]];
    return new Refusal(
      `\`${name}\` has ${cells.length} values, from line ${line}, but \`${other.name}\` has ${other.cells.length}. ` +
        "Make their lengths equal, or select one of them to fit it alone.",
      { line },
    );
  }

  private add(own: NamedCells[], rows: number[], { title, context }: Place): Draft | undefined {
    const { cells, lines } = this.tree;
    const isNumber = (cell: number): boolean => cells.kinds[cell] >= Kind.number;
    const values = own
      .map(([, column]) => column)
      .filter((column) => column.some((cell, row) => isNumber(cell) || (row < 50 && isValue(typeOfCell(cells, cell)))));
    if (values.length === 0) return undefined;
    const varying = values.filter((column) => column.some((cell) => cells.values[cell] !== cells.values[column[0]]));
    const draft: Draft = {
      cells,
      names: [...context, ...own].map(([name]) => name),
      cellsOf: (i) =>
        i < context.length ? new Uint32Array(rows.length).fill(context[i][1]) : own[i - context.length][1],
      lines: new Uint32Array(rows.length).map((_, row) => lines[rows[row]]),
      extent: [
        values.reduce((first, [cell]) => Math.min(first, lines[cell] || first), lines[rows[0]]),
        lines[this.tree.after(rows[rows.length - 1]) - 1],
      ],
      valueColumns: values.length,
      title,
      holdsTitle: context.some(([, cell]) => cells.textOf(cell) === title),
      // The raw samples of a row that has its own summary of them.
      isAside: varying.length < 2 && context.filter(([, cell]) => isNumber(cell)).length > 1,
      skipped: [],
      notes: [],
      readAs: {},
    };
    this.drafts.push(draft);
    return draft;
  }

  /** The list inside np.array([…], dtype=float). */
  private unwrapped(node: number): number {
    const { tree } = this;
    if (tree.cells.text[tree.cells.starts[node]] !== "(") return node;
    const isData = (child: number): boolean => tree.isContainer(child) || tree.cells.kinds[child] >= Kind.number;
    const positional = tree.children(node).filter((child) => tree.keys[child] === 0 && isData(child));
    return positional.length === 1 && tree.isContainer(positional[0]) ? this.unwrapped(positional[0]) : node;
  }

  private isKeyed(members: number[]): boolean {
    return this.tree.keys[members[0]] !== 0;
  }

  /** Whether the keys are numbers or dates, as in {"10": 1.2, "20": 2.5}. */
  private isIndexed(members: number[]): boolean {
    return members.length > 1 && members.slice(0, 20).every((member) => isValue(typeOfText(this.tree.keyOf(member))));
  }

  private areAlike(members: number[]): boolean {
    const { cells, keys } = this.tree;
    const isLikeFirst = (member: number): boolean =>
      cells.kinds[member] === Kind.record && keys[member + 1] === keys[members[0] + 1];
    return members.length > 1 && this.isKeyed(members) && members.every(isLikeFirst);
  }
}

function namedCells({ name, cells }: Series): NamedCells {
  return [name, new Uint32Array(cells)];
}
