import type { ReadOptions } from "./options";

/** Describes selected ranges (as offsets) by their content. Nothing selected gives undefined. */
export function describeSelection(text: string, ranges: { start: number; end: number }[]): ReadOptions["selection"] {
  const anchors = ranges
    .filter(({ start, end }) => end > start)
    .map(({ start, end }) => {
      const lines = text.slice(start, end).trim().split("\n");
      return { line: text.slice(0, start).split("\n").length, first: lines[0], last: lines[lines.length - 1] };
    });
  return anchors.length > 0 ? anchors : undefined;
}
