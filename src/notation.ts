// Numbers, dates and lists as people read and type them, for the panel and the command line alike.

/** At most that many significant digits, with an exponent only where plain digits would be hard to count. */
export function formatNumber(value: number, digits = 4): string {
  const rounded = Number(value.toPrecision(Math.min(17, digits)));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-4 || size >= 10 ** Math.max(7, digits)) ? rounded.toExponential() : `${rounded}`;
}

/** Enough digits to show the first two of the value's error. */
export function digitsFor(value: number, error: number | undefined): number {
  const needed = error && value ? Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(error)) + 2 : 6;
  return Math.max(4, Math.min(15, needed));
}

export const formatWithin = (value: number, error?: number): string => formatNumber(value, digitsFor(value, error));

/** Never rounded up to 1. */
export const formatR2 = (r2: number): string => (r2 > 1 - 1e-15 ? "1" : formatWithin(r2, 1 - r2));

/** Unix seconds on a date axis as an ISO date in UTC, and any other value as `format` writes it. */
export function showValue(value: number, kind: string | undefined, format: (value: number) => string = String): string {
  const date = new Date(Math.round(value * 1000));
  if (kind !== "date" || Number.isNaN(date.getTime())) return format(value);
  return date.toISOString().replace(/(T00:00:00)?\.000Z$/, "");
}

/** An ISO date as Unix seconds, in UTC unless it names a zone. NaN for other text. */
export function parseDate(text: string): number {
  const [, day, time = "00:00", zone = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  return day ? Date.parse(`${day}T${time}${zone}`) / 1000 : NaN;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The first few items, as a sentence would list them. */
function list(items: (string | number)[], most: number): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : `${shown[0] ?? "nothing"}`;
}

/** A column's name as a formula spells it. */
export const inFormula = (name: string): string => (/^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `\`${name}\``);

export function listNames(names: string[]): string {
  const quoted = names.map((name) => `\`${name}\``);
  return list(quoted, 12);
}

export const listLines = (lines: number[]): string => `${lines.length > 1 ? "lines" : "line"} ${list(lines, 6)}`;

/** A name with its unit, unless it already shows it. */
export const withUnit = (name: string, unit: string | undefined): string =>
  unit && !name.includes(`(${unit})`) && !name.includes(`[${unit}]`) ? `${name} (${unit})` : name;

/** Splits at the commas that are outside brackets and backticks. */
export function splitList(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const token of text.match(/`[^`]*`|./gs) ?? []) {
    depth += Number(token === "(") - Number(token === ")");
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}
