import type { Axis } from "../fit/result";
import type { Interval } from "../protocol";

/** At most `digits` significant digits, with an exponent only where it shortens the number. */
export function formatNumber(value: number | undefined, digits = 5): string {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const isPlain = size === 0 || (size >= 1e-4 && size < 10 ** Math.max(6, digits));
  return (isPlain ? String(rounded) : rounded.toExponential().replace("+", "")).replaceAll("-", "−");
}

/** Enough digits to show the value down to two digits of its uncertainty. */
export function digitsFor(value: number, uncertainty: number | undefined): number {
  if (!uncertainty || !value) return 6;
  const order = (size: number): number => Math.floor(Math.log10(Math.abs(size)));
  return Math.min(12, Math.max(3, order(value) - order(uncertainty) + 2));
}

export function formatInterval(interval: Interval | undefined, axis?: Pick<Axis, "kind">): string {
  if (!interval) return "–";
  const [low, high] = interval;
  return interval.map((end) => formatOn(axis, end, digitsFor(end, (high - low) / 4))).join(" to ");
}

/** R² is told apart from 1 by its nines. */
export const formatR2 = (r2: number | undefined): string =>
  formatNumber(r2, r2 === undefined ? 4 : Math.min(9, Math.max(4, 2 - Math.ceil(Math.log10(1 - Math.min(r2, 1))))));

export function formatOn(axis: Pick<Axis, "kind"> | undefined, value: number, digits = 7): string {
  const date = new Date(value * 1000);
  if (axis?.kind !== "date" || Number.isNaN(date.getTime())) return formatNumber(value, digits);
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.\d+Z$/, "")
    .replace("T", " ");
}

/** A typed number or, on a date axis, an ISO date in UTC. NaN if it is neither. */
export function parseOn(axis: Pick<Axis, "kind"> | undefined, text: string): number {
  const typed = text.trim().replaceAll("−", "-");
  if (axis?.kind !== "date") return typed === "" ? NaN : Number(typed);
  if (!/^\d{4}-\d\d/.test(typed)) return NaN;
  return Date.parse(/:\d\d(\.\d+)?$/.test(typed) ? `${typed.replace(" ", "T")}Z` : typed) / 1000;
}

export function axisTitle({ name, unit, kind }: Axis): string {
  const shown = kind === "duration" ? "s" : kind === "date" ? undefined : unit;
  return shown && !name.includes(`(${shown})`) && !name.includes(`[${shown}]`) ? `${name} (${shown})` : name;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
