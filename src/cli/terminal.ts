// Plain text for a terminal.

/** Control characters in a user's text would be commands to the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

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
