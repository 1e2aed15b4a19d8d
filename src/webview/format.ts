// The shared notation, with a typographer's minus and a dash for what is unknown.
import type { Axis } from "../fit/result";
import * as notation from "../notation";
import type { Interval } from "../protocol";

type Kind = Pick<Axis, "kind"> | undefined;

const typeset = (text: string): string => text.replace("+", "").replaceAll("-", "−");

export function formatNumber(value: number | undefined, digits = 5): string {
  return Number.isFinite(value) ? typeset(notation.formatNumber(value!, digits)) : "–";
}

export const formatR2 = (r2: number | undefined): string => (r2 === undefined ? "–" : typeset(notation.formatR2(r2)));

export function formatOn(axis: Kind, value: number, digits = 7): string {
  return notation.showValue(value, axis?.kind, () => formatNumber(value, digits)).replace("T", " ");
}

export function formatInterval(interval: Interval | undefined, axis?: Kind): string {
  if (!interval) return "–";
  const [low, high] = interval;
  return interval.map((end) => formatOn(axis, end, notation.digitsFor(end, (high - low) / 4))).join(" to ");
}

/** A typed number or, on a date axis, an ISO date. NaN if it is neither. */
export function parseOn(axis: Kind, text: string): number {
  const typed = text.trim().replaceAll("−", "-");
  if (axis?.kind === "date") return notation.parseDate(typed);
  return typed === "" ? NaN : Number(typed);
}

export const axisTitle = ({ name, unit, kind }: Axis): string =>
  notation.withUnit(name, { number: unit, duration: "s", date: undefined }[kind]);
