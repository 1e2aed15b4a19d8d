// Where generated code goes in a source file.
import type { Code } from "../generate";
import type { FunctionStyle } from "../languages/language";
import { findLinks, type LinkedFunction } from "./find";
import { indentAt, lineStart, tokenize } from "../tokens";

/** Offsets are in the text before any edit. */
export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  text: string;
}

/** The edits are in order and do not overlap. */
export const applyEdits = (source: string, edits: Edit[]): string =>
  edits.reduceRight((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), source);

const inserting = (at: number, text: string): Edit => ({ start: at, end: at, text });

const withLineEnds = (source: string, edits: Edit[]): Edit[] =>
  source.includes("\r\n") ? edits.map((edit) => ({ ...edit, text: edit.text.replaceAll("\n", "\r\n") })) : edits;

const indentedBy = (indent: string, text: string): string => text.replace(/^(?=.)/gm, indent);

function lineEnd(source: string, offset: number): number {
  const rest = /.*/y;
  rest.lastIndex = offset;
  return offset + rest.exec(source)![0].length;
}

/** The last of the statements that must open the file: imports, a package clause, an include guard. */
function lastOfPreamble(source: string, style: FunctionStyle): Range | undefined {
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
function afterOpeningComment(source: string, style: FunctionStyle): number {
  let end = source.startsWith("\ufeff") ? 1 : 0;
  for (const { isComment, start, text } of tokenize(source, 0, style)) {
    if (start > end && /\n\s*\n/.test(source.slice(end, start))) return lineStart(source, start);
    if (!isComment) break;
    end = start + text.length;
  }
  return source.startsWith("\ufeff") ? 1 : 0;
}

function importEdits(source: string, code: Code, style: FunctionStyle): Edit[] {
  const missing = (style.imports ?? []).filter(
    ({ line, present }) => code.imports.includes(line) && !present.test(source),
  );
  if (missing.length === 0) return [];
  const lines = missing.map(({ line }) => line).join("\n");
  const last = lastOfPreamble(source, style);
  if (!last) return [inserting(afterOpeningComment(source, style), lines + (style.gap ?? "\n\n"))];
  const statement = source.slice(last.start, last.end);
  // Go keeps its imports in one group.
  if (/^import \(\r?\n/.test(statement))
    return [inserting(lineEnd(source, last.start), lines.replace(/^import /gm, "\n\t"))];
  const followsImport = /^(import|from|using|#\s*include)\b/.test(statement);
  return [inserting(last.end, (followsImport ? "\n" : "\n\n") + lines)];
}

/** The cursor, moved out of the places where no function can stand: among the imports, in a linked function, outside a class. */
function placeNear(source: string, cursor: number, style: FunctionStyle): number {
  const around = findLinks(source).find(
    (it): it is LinkedFunction => "end" in it && it.start < cursor && cursor < it.end,
  );
  const place = Math.max(around?.end ?? cursor, lastOfPreamble(source, style)?.end ?? 0);
  if (!style.file?.("").open) return place;
  const braces = [...tokenize(source, 0, style)].filter(({ text }) => text === "{" || text === "}");
  const isOutside = braces.length > 0 && (place <= braces[0].start || place > braces.at(-1)!.start);
  return isOutside ? braces.at(-1)!.start : place;
}

/** A whole source file that holds the functions. `stem` is its name without the extension. */
export function fileOf(codes: Code[], style: FunctionStyle, stem: string, indent = style.indent): string {
  const gap = style.gap ?? "\n\n";
  const { header, open, close } = style.file?.(/^[a-z_]\w*$/i.test(stem) ? stem : "Fitted") ?? {};
  const imports = [...new Set(codes.flatMap((code) => code.imports))].join("\n");
  const functions = codes.map((code) => code.text).join(gap);
  const body = open ? [open, indentedBy(indent, functions), close].join("\n") : functions;
  return `${[header, imports, body].filter(Boolean).join(gap)}\n`;
}

/** Puts the code on lines of its own at the cursor, and adds the imports that the file lacks. The code's edit is last. */
export function insertionEdits(source: string, cursor: number, code: Code, style: FunctionStyle, unit: string): Edit[] {
  const imports = importEdits(source, code, style);
  const place = Math.max(placeNear(source, cursor, style), imports[0]?.start ?? 0);
  const isAtLineStart = source.slice(lineStart(source, place), place).trim() === "" || source[place] === "}";
  const at = isAtLineStart ? place : lineEnd(source, place);

  // The white space on both sides is replaced, so that the usual gap sets the function apart.
  const [before, after] = [source.slice(0, at).trimEnd(), source.slice(at).trimStart()];
  const next = source.length - after.length;
  const isBlank = source.slice(lineStart(source, place), lineEnd(source, place)).trim() === "";
  const nextIndent = after ? indentAt(source, next) + (after.startsWith("}") ? unit : "") : "";
  const indent = (isBlank && indentAt(source, place)) || nextIndent;
  const gap = (indent === "" && style.gap) || "\n\n";
  const start = Math.max(before.length, imports[0]?.start ?? 0);
  const isFirst = before === "" || start > before.length;
  const lead = isFirst ? "" : /[{:]$/.test(before) ? "\n" : gap;
  const trail = !after ? "\n" : (after.startsWith("}") ? "\n" : gap) + indentAt(source, next);
  return withLineEnds(source, [...imports, { start, end: next, text: lead + indentedBy(indent, code.text) + trail }]);
}

/** Puts the code in place of a range: a linked function, or the selection. */
export function replacementEdits(source: string, { start, end }: Range, code: Code, style?: FunctionStyle): Edit[] {
  const text = indentedBy(indentAt(source, start), code.text).trimStart();
  const imports = (style ? importEdits(source, code, style) : []).map((edit) =>
    edit.start <= start ? edit : inserting(lineStart(source, start), `${edit.text.trim()}\n`),
  );
  return withLineEnds(source, [...imports, { start, end, text }]);
}

/** One level of indentation, as the function has it now. */
export function indentOf(source: string, { start, linkEnd, end }: LinkedFunction): string | undefined {
  const outer = indentAt(source, start).length;
  const inner = source.slice(linkEnd, end).match(/^[ \t]+(?=[^\s*])/gm) ?? [];
  return inner
    .map((indent) => indent.slice(outer))
    .sort((a, b) => a.length - b.length)
    .find(Boolean);
}
