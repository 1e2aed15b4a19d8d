// A column of numbers, with its decimal mark settled and its units brought to one.
import { tidy } from "../cells/classify";
import { parseQuantity } from "../cells/quantity";
import { type Cells, Kind } from "../cells/store";
import { multiplierOf, scaleOf } from "../cells/units";
import type { ReadOptions } from "../options";
import type { Ambiguity } from "../table";

export type Mark = NonNullable<ReadOptions["decimal"]>;

/** Numbers as written: 1,234 is still held as a decimal, and 2 ms as 2. */
export interface WrittenNumbers {
  values: Float64Array;
  kinds: Uint8Array;
  /** A bit for each kind that occurs. */
  seen: number;
  /** Row i has the unit `names[codes[i]]`, and the first name is no unit. */
  units?: { names: string[]; codes: Uint8Array };
}

const MAX_UNITS = 255;

export function readNumbers(cells: Cells, column: Uint32Array): WrittenNumbers {
  const values = new Float64Array(column.length);
  const kinds = new Uint8Array(column.length);
  let units: WrittenNumbers["units"];
  let seen = 0;
  for (let row = 0; row < column.length; row++) {
    const cell = column[row];
    let kind = cells.kinds[cell];
    if (kind >= Kind.number) values[row] = cells.values[cell];
    else {
      const text = cells.textOf(cell);
      const quantity = text.length > 0 && text.length < 80 ? parseQuantity(tidy(text)) : undefined;
      values[row] = quantity?.value ?? NaN;
      kind = quantity?.kind ?? Kind.empty;
      if (quantity?.unit) {
        units ??= { names: [""], codes: new Uint8Array(column.length) };
        if (!units.names.includes(quantity.unit) && units.names.length < MAX_UNITS) units.names.push(quantity.unit);
        if (units.names.includes(quantity.unit)) units.codes[row] = units.names.indexOf(quantity.unit);
        else values[row] = NaN;
      }
    }
    kinds[row] = kind;
    seen |= 1 << kind;
  }
  return { values, kinds, seen, units };
}

const has = (seen: number, kind: number): boolean => (seen & (1 << kind)) !== 0;

/** The decimal mark that some cell proves, unless another proves the other. */
export function provenMark(seen: number): Mark | undefined {
  if (has(seen, Kind.point) === has(seen, Kind.comma)) return undefined;
  return has(seen, Kind.point) ? "point" : "comma";
}

/**
 * The column's own cells settle its mark, or else the table's. With no proof, 1.234 is a decimal, except where
 * thousands are as likely: between semicolons, or among whole numbers of three digits if between tabs or written
 * like 1.200.
 */
export function chooseMark(
  numbers: WrittenNumbers,
  tableMark: Mark | undefined,
  separator: ReadOptions["separator"],
): Mark | undefined {
  const { seen, values, kinds } = numbers;
  if (has(seen, Kind.point) || has(seen, Kind.comma)) {
    return provenMark(seen) ?? (has(seen, Kind.doubtfulComma) ? undefined : "point");
  }
  if (tableMark === "comma" || !has(seen, Kind.doubtfulPoint)) {
    return tableMark ?? (has(seen, Kind.doubtfulComma) ? undefined : "point");
  }
  const hasHundreds = values.some((value, row) => kinds[row] === Kind.number && value >= 100 && value < 1000);
  const isPadded = (value: number, row: number): boolean =>
    kinds[row] === Kind.doubtfulPoint && Math.round(value * 1000) % 10 === 0;
  if (hasHundreds && values.some(isPadded)) return undefined;
  const mayGroup = has(seen, Kind.doubtfulComma) || separator === "semicolon" || (separator === "tab" && hasHundreds);
  return tableMark ?? (mayGroup ? undefined : "point");
}

export function doubtfulRow({ kinds }: WrittenNumbers): number {
  return kinds.findIndex((kind) => kind >= Kind.doubtfulPoint);
}

export function markQuestion(name: string, cell: string, line: number): Ambiguity {
  const [written] = /\d+[.,]\d{3}/.exec(cell) ?? [cell];
  const [decimal, whole] = [Number(written.replace(",", ".")), written.replace(/[.,]/, "")];
  const [own, other] = written.includes(",") ? ["comma", "point"] : ["point", "comma"];
  return {
    message: `In \`${name}\`, "${cell}" on line ${line} is ambiguous: the ${own} may be a decimal mark or a thousands separator.`,
    line,
    choices: [
      { label: `Decimal ${own}: ${decimal}`, option: "decimal", value: own },
      { label: `Thousands: ${whole}`, option: "decimal", value: other },
    ],
  };
}

/** The other mark separates thousands. Where the user chose the mark, a cell that contradicts it is not a number. */
export function applyMark({ values, kinds, seen }: WrittenNumbers, mark: Mark, isChosen: boolean): void {
  const [grouped, contrary] = mark === "point" ? [Kind.doubtfulComma, Kind.comma] : [Kind.doubtfulPoint, Kind.point];
  if (!has(seen, grouped) && !has(seen, contrary)) return;
  for (let row = 0; row < values.length; row++) {
    if (kinds[row] === grouped) values[row] = Math.round(values[row] * 1000);
    else if (kinds[row] === contrary && isChosen) values[row] = NaN;
  }
}

/** Converts to the commonest unit, which it returns. A cell that cannot be converted becomes missing. */
export function applyUnits({ values, units }: WrittenNumbers, headerUnit: string | undefined): string | undefined {
  if (!units) return headerUnit;
  const { names, codes } = units;
  const counts = names.map(() => 0);
  for (let row = 0; row < codes.length; row++) if (values[row]) counts[codes[row]]++;

  let unit: string | undefined;
  let factors: number[];
  const suffixes = names.slice(1);
  if (
    suffixes.every(multiplierOf) &&
    (suffixes.length > 1 || suffixes[0] === "k" || (counts[0] > 0 && /[KMG]/.test(suffixes[0])))
  ) {
    unit = headerUnit;
    factors = names.map((name) => multiplierOf(name) ?? 1);
  } else {
    const commonest = counts.lastIndexOf(Math.max(...counts));
    // A few cells with a currency or a unit among bare numbers share their scale, but 5% among fractions does not.
    const sole = suffixes.length === 1 && !suffixes[0].includes("%") ? suffixes[0] : "";
    unit = names[commonest].trim() || headerUnit || sole.trim();
    const target = scaleOf(unit);
    factors = names.map((name) => {
      const { base, factor } = scaleOf(name.trim() || (unit as string));
      return base === target.base ? factor / target.factor : NaN;
    });
  }
  for (let row = 0; row < values.length; row++) {
    // Among percentages, a bare 0.05 may be 5% or 0.05%.
    const isShare = unit === "%" && codes[row] === 0 && values[row] !== 0 && Math.abs(values[row]) < 1;
    const factor = isShare ? NaN : factors[codes[row]];
    if (factor !== 1) values[row] = Number((values[row] * factor).toPrecision(15));
  }
  return unit || undefined;
}
