// Plain text for a terminal.
import type { Axis } from "../fit/result";

/** Control characters in a user's text would be commands to the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

export const joinLines = (lines: string[]): string => lines.map((line) => `${printable(line).trimEnd()}\n`).join("");

/** Paragraphs, with a blank line between those that have any lines. */
export const joinParagraphs = (paragraphs: string[][]): string =>
  paragraphs
    .filter((lines) => lines.length > 0)
    .map(joinLines)
    .join("\n");

export function alignColumns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, k) => (widths[k] = Math.max(widths[k] ?? 0, cell.length)));
  return rows.map((row) => `  ${row.map((cell, k) => cell.padEnd(widths[k])).join("   ")}`);
}

/** A date as a date, and any other value as `format` writes it. */
export function showValue(value: number, kind: Axis["kind"], format: (value: number) => string = String): string {
  const date = new Date(Math.round(value * 1000));
  if (kind !== "date" || Number.isNaN(date.getTime())) return format(value);
  return date.toISOString().replace(/(T00:00:00)?\.000Z$/, "");
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
