// Columns of dates and durations.
import { tidy } from "../cells/classify";
import { type DateOrder, DAY, parseDate, parseDuration, unixSeconds } from "../cells/dates";
import type { Cells } from "../cells/store";
import type { Ambiguity } from "../table";

const ORDER_NAMES = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };

export interface DateReading {
  order: DateOrder;
  values: Float64Array;
}

/** The readings that make most cells real dates. More than one means that the column does not settle its order. */
export function readDates(cells: Cells, column: Uint32Array, chosen: DateOrder | undefined): DateReading[] {
  const sure = new Float64Array(column.length).fill(NaN);
  const open = new Map<DateOrder, Float64Array>();
  for (let row = 0; row < column.length; row++) {
    const text = cells.textOf(column[row]);
    const date = text.length < 80 ? parseDate(tidy(text)) : undefined;
    if (!date) continue;
    const isNumeric = date.orders.length > 1 || (date.orders[0] === "dmy" && /^\d+\.\d/.test(text));
    if (chosen && isNumeric) sure[row] = unixSeconds(date, chosen);
    else if (date.orders.length === 1) sure[row] = unixSeconds(date, date.orders[0]);
    else {
      for (const order of date.orders) {
        if (!open.has(order)) open.set(order, new Float64Array(column.length).fill(NaN));
        (open.get(order) as Float64Array)[row] = unixSeconds(date, order);
      }
    }
  }
  if (open.size === 0) return [{ order: chosen ?? "ymd", values: sure }];

  const readings = [...open].map(([order, values]) => {
    let [valid, min, max] = [0, Infinity, -Infinity];
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) values[row] = sure[row];
      if (Number.isNaN(values[row])) continue;
      valid++;
      min = Math.min(min, values[row]);
      max = Math.max(max, values[row]);
    }
    return { order, values, valid, span: max - min };
  });
  const most = Math.max(...readings.map(({ valid }) => valid));
  const best = readings.filter(({ valid }) => valid === most);
  // Most dates such as 25/01/20 can be read year first. That is likely only if it does not scatter them further.
  const likely = best.filter(
    ({ order, span }) => order !== "ymd" || best.every((other) => other.order === "ymd" || span < 1.1 * other.span),
  );
  return likely.filter((reading, i) => i === 0 || firstDifference(reading, likely[0]) >= 0);
}

export function firstDifference(a: DateReading, b: DateReading): number {
  return a.values.findIndex((value, row) => !Object.is(value, b.values[row]));
}

export function orderQuestion(
  name: string,
  readings: DateReading[],
  row: number,
  cell: string,
  line: number,
): Ambiguity {
  const dayOf = (seconds: number): string =>
    Number.isNaN(seconds) ? "" : `: ${new Date(seconds * 1000).toISOString().slice(0, 10)}`;
  return {
    message: `In \`${name}\`, the date "${cell}" on line ${line} is ambiguous: no row settles the order of day and month.`,
    line,
    choices: readings.map(({ order, values }) => ({
      label: ORDER_NAMES[order] + dayOf(values[row]),
      option: "dateOrder",
      value: order,
    })),
  };
}

/**
 * Where the rest are like 1m30s, a cell such as 45s is a duration too. 45:10 is minutes and seconds if `namesMinutes`,
 * or beside a cell such as 1:41:20; otherwise it is hours and minutes, and is given back as `assumed`.
 */
export function readDurations(
  cells: Cells,
  column: Uint32Array,
  namesMinutes: boolean,
): { values: Float64Array; assumed?: string } {
  const values = new Float64Array(column.length);
  const twoPartRows: number[] = [];
  let isMinutes = namesMinutes;
  for (let row = 0; row < column.length; row++) {
    const text = tidy(cells.textOf(column[row]).slice(0, 80));
    values[row] = parseDuration(text) ?? parseDuration(`0h${text}`) ?? NaN;
    if (/^\d+:\d\d$/.test(text)) twoPartRows.push(row);
    else isMinutes ||= /^\d:\d\d:\d\d/.test(text);
  }
  if (!isMinutes) return { values, assumed: twoPartRows.length > 0 ? cells.textOf(column[twoPartRows[0]]) : undefined };
  for (const row of twoPartRows) values[row] /= 60;
  return { values };
}

/** Times of day that only ever go back by passing midnight are made to run on. Returns whether any did. */
export function unwrapMidnight(values: Float64Array): boolean {
  const steps = (row: number): number => values[row] - values[row - 1];
  const wraps = (row: number): boolean => steps(row) < -0.75 * DAY;
  if (
    values.some((value, row) => value >= DAY || (steps(row) < 0 && !wraps(row))) ||
    !values.some((_, row) => wraps(row))
  )
    return false;
  let [offset, previous] = [0, -Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] + offset < previous) offset += DAY;
    values[row] += offset;
    if (!Number.isNaN(values[row])) previous = values[row];
  }
  return true;
}

/** Whole numbers such as 20250403, if every one is a date. */
export function compactDates(values: Float64Array): Float64Array | undefined {
  const dates = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const fields: [number, number, number] = [Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100];
    dates[row] = unixSeconds({ fields, orders: [], seconds: 0 }, "ymd");
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || value < 1500e4 || value > 2200e4 || Number.isNaN(dates[row])) return undefined;
  }
  return dates;
}
