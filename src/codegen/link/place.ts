// Where in a source file an import or a function can stand.
import type { FunctionStyle } from "../languages/language";
import { lineEnd, lineStart, tokenize, type Range } from "../tokens";
import { findLinks } from "./find";

/** The last of the statements that must open the file: imports, a package clause, an include guard. */
export function lastOfPreamble(source: string, style: FunctionStyle): Range | undefined {
  if (!style.preamble) return undefined;
  const statement = new RegExp(style.preamble.source, "y");
  let last;
  for (let at = 0, token; (token = tokenize(source, at, style).next().value);) {
    statement.lastIndex = token.start;
    if (statement.test(source)) last = { start: token.start, end: (at = statement.lastIndex) };
    else if (token.isComment) at = token.start + token.text.length;
    else break;
  }
  return last;
}

/** After a licence or other opening comment, which a blank line sets apart from the code. */
export function afterOpeningComment(source: string, style: FunctionStyle): number {
  let end = source.startsWith("\ufeff") ? 1 : 0;
  for (const { isComment, start, text } of tokenize(source, 0, style)) {
    if (start > end && /\n\s*\n/.test(source.slice(end, start))) return lineStart(source, start);
    if (!isComment) break;
    end = start + text.length;
  }
  return source.startsWith("\ufeff") ? 1 : 0;
}

/** The pairs of braces, outer before inner, each with the code that introduces it. None if they do not balance. */
function blocksOf(source: string, style: FunctionStyle): (Range & { head: string })[] {
  const blocks: (Range & { head: string })[] = [];
  const open: Range[] = [];
  let head = "";
  for (const { text, start, isComment } of tokenize(source, 0, style)) {
    if (text === "{") open.push(blocks[blocks.push({ start, end: start, head }) - 1]);
    else if (text === "}" && open.length === 0) return [];
    else if (text === "}") open.pop()!.end = start;
    if (!isComment) head = /^[;{}]$/.test(text) ? "" : `${head.slice(-200)} ${text}`;
  }
  return open.length === 0 ? blocks : [];
}

/** Out of any block that cannot hold a function and, where functions are methods, into a class. */
function intoContainer(source: string, place: number, style: FunctionStyle): number {
  const { container, file } = style;
  if (!container) return place;
  const blocks = blocksOf(source, style);
  const around = blocks.filter(({ start, end }) => start < place && place <= end);
  const body = around.find(({ head }) => !container.test(head));
  const isType = ({ head }: { head: string }): boolean => container.test(head) && !/\bnamespace\b/.test(head);
  if (file?.("").open && !around.some(isType)) return blocks.find(isType)?.end ?? place;
  if (!body) return place;
  if (!style.declaresBeforeUse) return lineEnd(source, body.end);
  // Up to the end of the previous statement, directive or paragraph.
  const lines = source.slice(0, lineStart(source, body.start)).split(/(?<=\n)/);
  return lines.slice(0, lines.findLastIndex((line) => /^\s*(#|$)|[;{}]\s*$/.test(line)) + 1).join("").length;
}

const CONTINUES = /^(else|elif|elseif|except|finally|catch|case|otherwise|end(if|for|while|function)?|[)\]}])$/;

/**
 * Out of a statement, to where the next one at the top level begins. Only the body of a function can hold another,
 * and without braces only on a line of its own.
 */
function outOfStatement(source: string, place: number, style: FunctionStyle): number {
  const open: string[] = [];
  let [previous, heading, isPast] = ["", "", false];
  const isBlank = source.slice(lineStart(source, place), lineEnd(source, place)).trim() === "";
  const canHold = (next: string): boolean => {
    if (style.container) return !/[([]$/.test(open.at(-1) ?? "");
    const isBody =
      style.end === "brace" ? open.at(-1) === "){" : style.end === "indent" && open.length === 0 && isBlank;
    return isBody && /\b(def|function|fn)\b/.test(heading) && (next === "}" || !CONTINUES.test(next));
  };

  for (const { text, start, isComment } of tokenize(source, 0, style)) {
    const isTop = open.length === 0 && start === lineStart(source, start) && !CONTINUES.test(text);
    if (start >= place && isTop) return start;
    if (start >= place && !isPast) {
      if (canHold(text)) return place;
      isPast = true;
    }
    if (isComment) continue;
    if (isTop) heading = source.slice(start, lineEnd(source, start));
    if (/^[([{]$/.test(text)) open.push(previous === ")" ? previous + text : text);
    else if (/^[)\]}]$/.test(text)) open.pop();
    previous = text;
  }
  return source.trimEnd().length;
}

/** Above the comments and decorators that belong to the line at `place`. */
function aboveItsHeading(source: string, place: number, { comment }: FunctionStyle): number {
  let start = lineStart(source, place);
  if (source.slice(start, lineEnd(source, place)).trim() === "") return place;
  for (let above; start > 0; start = above) {
    above = lineStart(source, start - 1);
    const line = source.slice(above, start).trim();
    if (!line.startsWith(comment) && !/^(@|#\[|\/?\*|\[.*\]$)/.test(line)) break;
  }
  return start;
}

/** The boundary between lines, at or near the cursor, where a function can stand. */
export function placeNear(source: string, cursor: number, style: FunctionStyle): number {
  const startsLine = source.slice(lineStart(source, cursor), cursor).trim() === "";
  let place =
    source[cursor] === "}" ? cursor : startsLine ? aboveItsHeading(source, cursor, style) : lineEnd(source, cursor);
  for (const link of findLinks(source)) {
    if ("end" in link && link.start < place && place < link.end) place = lineEnd(source, link.end);
  }
  place = outOfStatement(source, Math.max(place, lastOfPreamble(source, style)?.end ?? 0), style);
  return intoContainer(source, place, style);
}
