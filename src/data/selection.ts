// A selection as anchors: each end is known by the text on either side of it, so either side may be edited.
import { Refusal } from "../refusal";
import type { Anchor, ReadOptions } from "./options";

/** Offsets in a text. */
export interface Range {
  start: number;
  end: number;
}

type Box = NonNullable<Anchor["box"]>;

const SNIPPET_LENGTHS = [8, 16, 32, 48];
const CANDIDATES = 40;
const SEPARATORS = { tab: "\t", semicolon: ";", pipe: "|", comma: ",", space: " " };

/** Nothing selected, or everything, gives undefined. */
export function describeSelection(text: string, ranges: Range[]): ReadOptions["selection"] {
  const parts = ranges.map((range) => trimmed(text, range)).filter(({ start, end }) => end > start);
  parts.sort((a, b) => a.start - b.start);
  if (parts.length === 0 || (parts.length === 1 && parts[0].end - parts[0].start === text.trim().length))
    return undefined;

  const lineOf = lineCounter(text);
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
    const range = locate(text, anchor, lineOf);
    const { box } = anchor;
    return box ? linesIn(text, range).flatMap((line) => boxedPart(text, line, box) ?? []) : range;
  });
  return ranges.sort((a, b) => a.start - b.start);
}

function trimmed(text: string, { start, end }: Range): Range {
  const part = text.slice(start, end);
  return { start: start + part.length - part.trimStart().length, end: start + part.trimEnd().length };
}

/** The line of an offset, counted from the last one asked about. */
function lineCounter(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Groups the ranges that stand one below another: the first on each line, the second on each line, and so on. */
function stacks(text: string, ranges: Range[], lineOf: (offset: number) => number): Range[][] {
  const all: Range[][] = [];
  const open: Range[][] = [];
  let place = 0;
  ranges.forEach((range, i) => {
    const line = lineOf(range.start);
    place = i > 0 && lineOf(ranges[i - 1].start) === line ? place + 1 : 0;
    const above = open[place]?.at(-1);
    const isBelow =
      above && lineOf(range.end) === line && lineOf(above.start) === lineOf(above.end) && lineOf(above.end) < line;
    if (isBelow && !/\d/.test(text.slice(lineAround(text, above.end).end, lineAround(text, range.start).start)))
      open[place].push(range);
    else all.push((open[place] = [range]));
  });
  return all;
}

/** Fields, where they pick out the same digits on every line, since they survive edits that characters do not. */
function boxOf(text: string, stack: Range[], untrimmed: Range[]): Box | undefined {
  const lines = stack.map((range) => lineAround(text, range.start));
  const digitsIn = (range?: Range): string => (range ? text.slice(range.start, range.end).replace(/\D/g, "") : "");
  const holds = (box: Box): boolean =>
    stack.every((range, i) => digitsIn(boxedPart(text, lines[i], box)) === digitsIn(range));

  const last = stack[stack.length - 1];
  const boxes = (Object.keys(SEPARATORS) as (keyof typeof SEPARATORS)[]).map((by): Box => {
    const fields = fieldsOf(text, lines[lines.length - 1], by);
    return {
      by,
      from: fields.findIndex(({ end }) => end > last.start),
      to: fields.findLastIndex(({ start }) => start < last.end),
    };
  });
  const drawn = untrimmed.find(({ start, end }) => start <= last.start && end >= last.end) as Range;
  const width = stack.reduce((widest, range, i) => Math.max(widest, range.end - lines[i].start), 0);
  boxes.push({ by: "character", from: drawn.start - lines[lines.length - 1].start, to: width - 1 });
  return boxes.find((box) => box.from >= 0 && box.to >= box.from && holds(box));
}

function lineAround(text: string, offset: number): Range {
  const end = text.indexOf("\n", offset);
  return { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: end < 0 ? text.length : end };
}

function linesIn(text: string, { start, end }: Range): Range[] {
  const lines = [lineAround(text, start)];
  for (let line = lines[0]; line.end < end;) lines.push((line = lineAround(text, line.end + 1)));
  return lines;
}

function fieldsOf(text: string, line: Range, by: keyof typeof SEPARATORS): Range[] {
  const mark = SEPARATORS[by];
  const pattern = by === "space" ? /\S+/g : new RegExp(`(?<=^|[${mark}])(?:"[^"]*"|[^${mark}])*`, "g");
  return Array.from(text.slice(line.start, line.end).matchAll(pattern), (field) => ({
    start: line.start + field.index,
    end: line.start + field.index + field[0].length,
  }));
}

function boxedPart(text: string, line: Range, { by, from, to }: Box): Range | undefined {
  if (by === "character")
    return line.start + from < line.end
      ? { start: line.start + from, end: Math.min(line.end, line.start + to + 1) }
      : undefined;
  const fields = fieldsOf(text, line, by).slice(from, to + 1);
  return fields.length > 0 ? { start: fields[0].start, end: fields[fields.length - 1].end } : undefined;
}

/** The shortest text before or after an offset that occurs only there, with its white space collapsed. */
function snippet(text: string, offset: number, direction: -1 | 1): string {
  const side = direction < 0 ? text.slice(0, offset).trimEnd() : text.slice(offset).trimStart();
  let part = "";
  for (const length of SNIPPET_LENGTHS) {
    // Indentation takes no room once it is collapsed.
    const pattern = new RegExp(direction < 0 ? `(?:\\S\\s*){1,${length}}$` : `^(?:\\s*\\S){1,${length}}`, "u");
    part = pattern.exec(direction < 0 ? side.slice(-400) : side.slice(0, 400))?.[0] ?? "";
    if (text.indexOf(part, text.indexOf(part) + 1) < 0) break;
  }
  return part.replace(/\s+/g, " ");
}

/** The pair of ends with most of their text intact; then the one nearest to the old height, then to the old place. */
function locate(text: string, anchor: Anchor, lineOf: (offset: number) => number): Range {
  const [firstLine, lastLine] = anchor.lines;
  const nearest = (found: Map<number, number>, line: number): [number, number][] =>
    [...found]
      .sort((a, b) => b[1] - a[1] || Math.abs(lineOf(a[0]) - line) - Math.abs(lineOf(b[0]) - line))
      .slice(0, CANDIDATES);
  const ends = nearest(placesOf(text, anchor.end, "end"), lastLine);

  let best: (Range & { cost: number }) | undefined;
  for (const [start, startProof] of nearest(placesOf(text, anchor.start, "start"), firstLine)) {
    for (const [end, endProof] of ends) {
      const growth = Math.abs(lineOf(end) - lineOf(start) - (lastLine - firstLine));
      // The edges of the text prove nothing by themselves.
      if (end <= start || (startProof < 1 && endProof < 1)) continue;
      const cost =
        -1e12 * (Math.floor(startProof) + Math.floor(endProof) > 2 ? startProof + endProof : 0) +
        1e6 * growth +
        Math.abs(lineOf(start) - firstLine) -
        (startProof + endProof) / 8;
      if (!best || cost < best.cost) best = { start, end, cost };
    }
  }
  if (best) return { start: best.start, end: best.end };
  throw new Refusal(
    `The selected data, last seen on lines ${firstLine}–${lastLine}, is no longer in the text. Select it again.`,
  );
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
