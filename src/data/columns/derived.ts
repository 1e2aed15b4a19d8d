// Columns that the text implies without holding them.
import { DAY } from "../cells/dates";
import type { Column, TextColumn } from "../table";

/** The number ends the name, or else a slash-separated part of it, as in sort/4096/real_time. */
const NUMBERED = /^(.*?[^/_:= -])(\/|[_:= -]+(?=\d+$))(\d+)([/-].*)?$/;

export function withDerived(columns: Column[]): Column[] {
  const joined = columns.flatMap((column, i) => [...dateWithTime(column, columns[i + 1]), column]);
  return [
    ...joined,
    ...columns.flatMap((column) => (column.kind === "text" && !column.ambiguity ? nameParts(column) : [])),
  ];
}

/** Whole days beside times of day. While the date is in question, so is their sum. */
function dateWithTime(date: Column, time: Column | undefined): Column[] {
  if (date.kind !== "date" || time?.kind !== "duration") return [];
  if (date.values.some((value) => value % DAY) || time.values.some((value) => value < 0 || value > DAY)) return [];
  if (/dur|elaps|lap|pace|took/i.test(time.name)) return [];
  const name = /^column\d+$/.test(date.name) ? "datetime" : `${date.name}_${time.name}`;
  return [{ name, kind: "date", values: date.values.map((value, row) => value + time.values[row]) }];
}

/** Names such as sort/4096 give the series and its size. */
function nameParts({ name, labels, codes }: TextColumn): Column[] {
  const parts = labels.map((label) => (label.length < 200 && /\p{L}/u.test(label) ? NUMBERED.exec(label) : null));
  const numbered = parts.filter((part) => part !== null);
  if (new Set(numbered.map((part) => part[3])).size < 2 || 10 * numbered.length < labels.length) return [];
  const numbers = parts.map((part) => (part ? Number(part[3]) : NaN));
  const stems = new Map<string, number>();
  const stemCodes = labels.map((label, i) => intern(stems, parts[i] ? parts[i][1] + (parts[i][4] ?? "") : label));
  const values = new Float64Array(codes.length).map((_, row) => numbers[codes[row]]);
  const size: Column = {
    name: `${name}_${numbered.some((part) => part[2] === "/") ? "size" : "number"}`,
    kind: "number",
    values,
  };
  if (stems.size === 1) return [size];
  return [
    { name: `${name}_series`, kind: "text", labels: [...stems.keys()], codes: codes.map((code) => stemCodes[code]) },
    size,
  ];
}

export function intern(codes: Map<string, number>, label: string): number {
  let code = codes.get(label);
  if (code === undefined) codes.set(label, (code = codes.size));
  return code;
}
