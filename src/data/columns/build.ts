// Reads a draft's cells as columns. What most cells of a column are decides its kind.
import { type CellType, tidy, typeOfCell } from "../cells/classify";
import { parsePair } from "../cells/quantity";
import { type Cells, Kind } from "../cells/store";
import { bracketedUnit, isUnit } from "../cells/units";
import type { Draft } from "../draft";
import type { ReadOptions } from "../options";
import type { Ambiguity, Column, Table, TextColumn } from "../table";
import { intern, withDerived } from "./derived";
import {
  applyMark,
  applyUnits,
  chooseMark,
  doubtfulRow,
  type Mark,
  markQuestion,
  provenMark,
  readNumbers,
  type WrittenNumbers,
} from "./numbers";
import { compactDates, firstDifference, orderQuestion, readDates, readDurations, unwrapMidnight } from "./times";

const CELLS_SAMPLED = 200;

interface Source {
  /** Its place in the draft. */
  index: number;
  name: string;
  unit?: string;
  type: CellType;
  column: Uint32Array;
  numbers?: WrittenNumbers;
}

type Built = Required<Pick<Table, "columns" | "readAs" | "notes">>;

/** Every column has its say on the decimal mark, even those that `isWanted` leaves out. */
export function buildColumns(draft: Draft, options: ReadOptions, isWanted: (column: number) => boolean): Built {
  const sources = sourcesOf(draft);
  const mark = provenMark(sources.reduce((seen, { numbers }) => seen | (numbers?.seen ?? 0), 0));
  const built: Built = { columns: [], readAs: { ...draft.readAs }, notes: [...draft.notes] };
  if (draft.readAs.separator) built.readAs.decimal = options.decimal ?? mark ?? "point";
  const wanted = sources.filter(({ index }) => isWanted(index));
  const columns = wanted.map((source, i) => columnOf(draft, source, options, mark, built, wanted[i - 1]));
  built.columns = withDerived(columns);
  distinctNames(built.columns.map(({ name }) => name)).forEach((name, i) => (built.columns[i].name = name));
  return built;
}

function sourcesOf(draft: Draft): Source[] {
  const { cells, names, units } = draft;
  const sources = names.flatMap((written, index): Source[] => {
    const column = draft.cellsOf(index);
    const type = typeOfColumn(cells, column);
    const name = written.replace(/\s+/g, " ").trim();
    const inName = bracketedUnit(name);
    const unit = units?.[index] || (inName && isUnit(inName) ? inName : undefined);
    if (type === "pair") return splitPairs(cells, { index, name, unit, type, column });
    return type === "missing" && name === "" ? [] : [{ index, name, unit, type, column }];
  });
  const distinct = distinctNames(sources.map(({ name }) => name));
  return sources.map((source, i) => ({
    ...source,
    name: distinct[i],
    numbers: source.type === "number" ? readNumbers(cells, source.column) : undefined,
  }));
}

/** Judges by cells from all along the column, each the next one that is not empty. */
function typeOfColumn(cells: Cells, column: Uint32Array): CellType {
  const counts = { number: 0, date: 0, duration: 0, pair: 0, text: 0, missing: 0 };
  const stride = Math.ceil(column.length / CELLS_SAMPLED);
  for (let row = 0; row < column.length; row++) {
    const type = cells.kinds[column[row]] === Kind.empty ? "missing" : typeOfCell(cells, column[row]);
    if (type === "missing") continue;
    counts[type]++;
    row += stride - 1;
  }
  const types = ["number", "date", "duration", "pair", "text"] as const;
  const type = types.reduce((most, next) => (counts[next] > counts[most] ? next : most));
  if (type === "number" && counts.duration > 0 && !column.some((cell) => cells.kinds[cell] >= Kind.number))
    return "duration";
  return counts[type] === 0 ? "missing" : type;
}

function splitPairs(cells: Cells, source: Source): Source[] {
  const halves = [source.column.map(() => 0), source.column.map(() => 0)];
  let isError = false;
  source.column.forEach((cell, row) => {
    const text = tidy(cells.textOf(cell).slice(0, 80));
    parsePair(text)?.forEach((half, i) => (halves[i][row] = cells.addLabel(half)));
    isError ||= /±|\+\/-/.test(text);
  });
  const { name } = source;
  const listed = /^[([]?([^,()]+),([^,()]+)[)\]]?$/
    .exec(name)
    ?.slice(1)
    .map((half) => half.trim());
  const names = isError ? [name, `${name || "y"}_error`] : (listed ?? (name ? [`${name}_1`, `${name}_2`] : ["", ""]));
  return halves.map((column, i) => ({ ...source, name: names[i], type: "number", column }));
}

function columnOf(
  draft: Draft,
  source: Source,
  options: ReadOptions,
  tableMark: Mark | undefined,
  built: Built,
  before?: Source,
): Column {
  const { cells, lines } = draft;
  const { name, type, column, numbers } = source;
  const inQuestion = (ambiguity: Ambiguity): Column => ({ ...textColumn(cells, source), ambiguity });

  if (numbers) {
    const mark = options.decimal ?? chooseMark(numbers, tableMark, draft.readAs.separator);
    if (!mark) {
      const row = doubtfulRow(numbers);
      return inQuestion(markQuestion(name, cells.textOf(column[row]), lines[row]));
    }
    applyMark(numbers, mark, options.decimal !== undefined);
    const unit = applyUnits(numbers, source.unit);
    const dates = /dat[eu]|day|ymd|time/i.test(name) ? compactDates(numbers.values) : undefined;
    return dates
      ? { name, kind: "date", values: dates }
      : { name, kind: "number", values: numbers.values, ...(unit && { unit }) };
  }
  if (type === "date") {
    const readings = readDates(cells, column, options.dateOrder);
    if (readings.length > 1) {
      const row = firstDifference(readings[0], readings[1]);
      return inQuestion(orderQuestion(name, readings, row, cells.textOf(column[row]), lines[row]));
    }
    built.readAs.dateOrder ??= readings[0].order;
    return { name, kind: "date", values: readings[0].values };
  }
  if (type === "duration") {
    const values = readDurations(cells, column);
    const first = cells.textOf(column[values.findIndex(Number.isFinite)] ?? 0);
    if (before?.type !== "date") {
      if (/^\d+:\d\d$/.test(first) && /m+:ss|min/i.test(`${name} ${source.unit}`))
        values.forEach((value, row) => (values[row] = value / 60));
      else if (/^\d+:\d\d$/.test(first)) built.notes.push(`In \`${name}\`, ${first} is read as hours and minutes.`);
      if (unwrapMidnight(values)) built.notes.push(`\`${name}\` runs on past midnight.`);
    }
    return { name, kind: "duration", unit: "s", values };
  }
  return textColumn(cells, source);
}

function textColumn(cells: Cells, { name, column }: Source): TextColumn {
  const labels = new Map<string, number>();
  const codes = column.map((cell) => intern(labels, cells.textOf(cell).trim()));
  return { name, kind: "text", labels: [...labels.keys()], codes };
}

/** An empty name becomes column1, column2… and a repeated one y, y_2… */
export function distinctNames(names: string[]): string[] {
  const taken = new Set(names);
  const copies = new Map<string, number>();
  return names.map((written, i) => {
    const name = written || `column${i + 1}`;
    let copy = copies.get(name) ?? (written === "" && taken.has(name) ? 1 : 0);
    if (copy > 0) while (taken.has(`${name}_${copy + 1}`)) copy++;
    copies.set(name, copy + 1);
    const distinct = copy === 0 ? name : `${name}_${copy + 1}`;
    taken.add(distinct);
    return distinct;
  });
}
