// Reads a draft's cells as columns. What most cells of a column are decides its kind.
import { type CellType, tidy, typeOfCell } from "../cells/classify";
import { parsePair } from "../cells/quantity";
import { type Cells, Kind } from "../cells/store";
import { bracketedUnit, isUnit } from "../cells/units";
import type { Draft } from "../draft";
import type { ReadOptions } from "../options";
import type { Column, Table, TextColumn } from "../table";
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

/** What reading one column needs from the table, and adds to it. */
interface Reading extends Required<Pick<Table, "readAs" | "notes">> {
  draft: Draft;
  options: ReadOptions;
  /** The decimal mark that the table as a whole proves. */
  mark?: Mark;
}

/** Every column has its say on the decimal mark, even those that are not `wanted`. */
export function buildColumns(
  draft: Draft,
  options: ReadOptions,
  wanted?: Set<number>,
): Required<Pick<Table, "columns" | "readAs" | "notes">> {
  const sources = sourcesOf(draft);
  const mark = provenMark(sources.reduce((seen, { numbers }) => seen | (numbers?.seen ?? 0), 0));
  const readAs = { ...draft.readAs, ...(draft.readAs.separator && { decimal: mark ?? "point" }) };
  const reading = { draft, options, mark, readAs, notes: [...draft.notes] };
  const columns = withDerived(
    sources.flatMap((source, i) => {
      if (wanted && !wanted.has(source.index)) return [];
      if (source.numbers) return numberColumn(reading, source, source.numbers);
      if (source.type === "date") return dateColumn(reading, source);
      if (source.type === "duration") return durationColumn(reading, source, sources[i - 1]?.type === "date");
      return textColumn(draft.cells, source);
    }),
  );
  const names = distinctNames(columns.map(({ name }) => name));
  return { columns: columns.map((column, i) => ({ ...column, name: names[i] })), readAs, notes: reading.notes };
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

/**
 * Judges by cells from all along the column, each the next one that is not missing. Repeats count for little, so that
 * many a "<0.05" or "ERR" does not make text of a column of numbers.
 */
function typeOfColumn(cells: Cells, column: Uint32Array): CellType {
  const counts = { number: 0, date: 0, duration: 0, pair: 0, text: 0 };
  const seen = new Set<string>();
  const stride = Math.ceil(column.length / CELLS_SAMPLED);
  let hasPlain = false;
  for (let row = 0; row < column.length; row++) {
    const cell = column[row];
    const type = cells.kinds[cell] === Kind.empty ? "missing" : typeOfCell(cells, cell);
    if (type === "missing") continue;
    hasPlain ||= cells.kinds[cell] >= Kind.number;
    const text = cells.textOf(cell);
    counts[type] += seen.has(text) ? 0.1 : 1;
    seen.add(text);
    row += stride - 1;
  }
  const types = ["number", "date", "duration", "pair", "text"] as const;
  const type = types.reduce((most, next) => (counts[next] > counts[most] ? next : most));
  if (type === "number" && counts.duration > 0 && !hasPlain) return "duration";
  return seen.size === 0 ? "missing" : type;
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

function numberColumn({ draft, options, mark }: Reading, source: Source, numbers: WrittenNumbers): Column {
  const { name, column } = source;
  const decimal = options.decimal ?? chooseMark(numbers, mark, draft.readAs.separator);
  if (!decimal) {
    const row = doubtfulRow(numbers);
    const ambiguity = markQuestion(name, draft.cells.textOf(column[row]), draft.lines[row]);
    return { ...textColumn(draft.cells, source), ambiguity };
  }
  applyMark(numbers, decimal, options.decimal !== undefined);
  const unit = applyUnits(numbers, source.unit);
  const dates = /dat[eu]|day|ymd/i.test(name) ? compactDates(numbers.values) : undefined;
  if (dates) return { name, kind: "date", values: dates };
  return { name, kind: "number", values: numbers.values, ...(unit && { unit }) };
}

function dateColumn({ draft, options, readAs }: Reading, source: Source): Column {
  const { name, column } = source;
  const readings = readDates(draft.cells, column, options.dateOrder);
  if (readings.length > 1) {
    const row = firstDifference(readings[0], readings[1]);
    const ambiguity = orderQuestion(name, readings, row, draft.cells.textOf(column[row]), draft.lines[row]);
    return { ...textColumn(draft.cells, source), ambiguity };
  }
  readAs.dateOrder ??= readings[0].order;
  return { name, kind: "date", values: readings[0].values };
}

function durationColumn({ draft, notes }: Reading, { name, unit, column }: Source, followsDate: boolean): Column {
  const namesMinutes = !followsDate && /(?<!:m?)m+:ss|min/i.test(`${name} ${unit}`);
  const { values, assumed } = readDurations(draft.cells, column, namesMinutes);
  if (!followsDate) {
    if (assumed) notes.push(`In \`${name}\`, ${assumed} is read as hours and minutes.`);
    if (unwrapMidnight(values)) notes.push(`\`${name}\` runs on past midnight.`);
  }
  return { name, kind: "duration", unit: "s", values };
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
