// A selection as anchors: each end is known by the text on either side of it, so either side may be edited.
import { Refusal } from "../refusal";
import { boxedPart, boxOf, stacks } from "./box";
import type { Anchor, ReadOptions } from "./options";
import { lineCounter, linesIn, type Range, trimmed } from "./ranges";

const SNIPPET_LENGTHS = [8, 16, 32, 48];
const NEARBY = 50_000;
const CANDIDATES = 40;

/** Nothing selected, or everything, gives undefined. */
export function describeSelection(text: string, ranges: Range[]): ReadOptions["selection"] {
  const parts = ranges.map((range) => trimmed(text, range)).filter(({ start, end }) => end > start);
  parts.sort((a, b) => a.start - b.start);
  if (parts.length === 0 || (parts.length === 1 && parts[0].end - parts[0].start === text.trim().length))
    return undefined;

  const lineOf = lineCounter(
    text.slice(
      0,
      parts.reduce((last, { end }) => Math.max(last, end), 0),
    ),
  );
  return stacks(text, parts, lineOf).flatMap((stack) => {
    const box = stack.length > 1 ? boxOf(text, stack, ranges) : undefined;
    const stretches = box ? [{ start: stack[0].start, end: stack[stack.length - 1].end }] : stack;
    return stretches.map(({ start, end }): Anchor => ({
      lines: [lineOf(start), lineOf(end)],
      start: [snippet(text, start, -1), snippet(text, start, 1)],
      end: [snippet(text, end, -1), snippet(text, end, 1)],
      ...(box && { box }),
    }));
  });
}

/** Where a selection is now, in order. */
export function locateSelection(text: string, anchors: Anchor[]): Range[] {
  const lineOf = lineCounter(text);
  const ranges = anchors.flatMap((anchor) => {
    const { box, lines } = anchor;
    const range = locate(text, anchor, lineOf);
    const parts = range && (box ? linesIn(text, range).flatMap((line) => boxedPart(text, line, box) ?? []) : [range]);
    if (parts?.length) return parts;
    const where = `last seen on lines ${lines[0]}–${lines[1]}`;
    throw new Refusal(`The selected data, ${where}, is no longer in the text. Select it again.`);
  });
  return ranges.sort((a, b) => a.start - b.start);
}

/** The shortest text before or after an offset that occurs nowhere else nearby, with its white space collapsed. */
function snippet(text: string, offset: number, direction: -1 | 1): string {
  const side = direction < 0 ? text.slice(0, offset).trimEnd() : text.slice(offset).trimStart();
  const nearby = text.slice(Math.max(0, offset - NEARBY), offset + NEARBY);
  let part = "";
  for (const length of SNIPPET_LENGTHS) {
    // Indentation takes no room once it is collapsed.
    const pattern = new RegExp(direction < 0 ? `(?:\\S\\s*){1,${length}}$` : `^(?:\\s*\\S){1,${length}}`, "u");
    part = pattern.exec(direction < 0 ? side.slice(-400) : side.slice(0, 400))?.[0] ?? "";
    if (nearby.indexOf(part, nearby.indexOf(part) + 1) < 0) break;
  }
  return part.replace(/\s+/g, " ");
}

/** The pair of ends with most of their text intact; then the one nearest to the old height, then to the old place. */
function locate(text: string, anchor: Anchor, lineOf: (offset: number) => number): Range | undefined {
  const [firstLine, lastLine] = anchor.lines;
  const nearest = (places: Map<number, number>, line: number): [number, number][] =>
    [...places]
      .sort((a, b) => b[1] - a[1] || Math.abs(lineOf(a[0]) - line) - Math.abs(lineOf(b[0]) - line))
      .slice(0, CANDIDATES);
  const ends = nearest(placesOf(text, anchor.end, "end"), lastLine);

  const pairs = nearest(placesOf(text, anchor.start, "start"), firstLine).flatMap(([start, startProof]) =>
    ends
      // The edges of the text prove nothing by themselves.
      .filter(([end, endProof]) => end > start && Math.max(startProof, endProof) >= 1)
      .map(([end, endProof]) => ({
        start,
        end,
        proof: startProof + endProof,
        growth: Math.abs(lineOf(end) - lineOf(start) - (lastLine - firstLine)),
        drift: Math.abs(lineOf(start) - firstLine),
      })),
  );
  return pairs.sort((a, b) => b.proof - a.proof || a.growth - b.growth || a.drift - b.drift)[0];
}

/** The offsets that have one of an end's snippets beside them, and how many. The text's own edge counts for half. */
function placesOf(text: string, [before, after]: [string, string], edge: "start" | "end"): Map<number, number> {
  const places = new Map<number, number>();
  const add = (offset: number, proof: number): void => {
    const at =
      edge === "start" ? text.length - text.slice(offset).trimStart().length : text.slice(0, offset).trimEnd().length;
    places.set(at, (places.get(at) ?? 0) + proof);
  };
  for (const [part, isBefore] of [
    [before, true],
    [after, false],
  ] as const) {
    if (part === "") add(isBefore ? 0 : text.length, 0.5);
    else {
      const pattern = new RegExp(part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll(" ", "\\s+"), "g");
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        add(match.index + (isBefore ? match[0].length : 0), 1);
        pattern.lastIndex = match.index + 1;
      }
    }
  }
  return places;
}
