// Column selections: the same part of each of many lines.
import type { Anchor } from "./options";
import { lineAround, type Range } from "./ranges";

type Box = NonNullable<Anchor["box"]>;

const SEPARATORS = { tab: "\t", semicolon: ";", pipe: "|", comma: ",", space: " " };

/** Groups the ranges that stand one below another: the first on each line, the second on each line, and so on. */
export function stacks(text: string, ranges: Range[], lineOf: (offset: number) => number): Range[][] {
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
export function boxOf(text: string, stack: Range[], untrimmed: Range[]): Box | undefined {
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

function fieldsOf(text: string, line: Range, by: keyof typeof SEPARATORS): Range[] {
  const mark = SEPARATORS[by];
  const pattern = by === "space" ? /\S+/g : new RegExp(`(?<=^|[${mark}])(?:"[^"]*"|[^${mark}])*`, "g");
  return Array.from(text.slice(line.start, line.end).matchAll(pattern), (field) => ({
    start: line.start + field.index,
    end: line.start + field.index + field[0].length,
  }));
}

export function boxedPart(text: string, line: Range, { by, from, to }: Box): Range | undefined {
  if (by === "character")
    return line.start + from < line.end
      ? { start: line.start + from, end: Math.min(line.end, line.start + to + 1) }
      : undefined;
  const fields = fieldsOf(text, line, by).slice(from, to + 1);
  return fields.length > 0 ? { start: fields[0].start, end: fields[fields.length - 1].end } : undefined;
}
