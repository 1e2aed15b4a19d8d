// Where generated code goes in a source file.
import type { Code } from "../generate";
import type { FunctionStyle } from "../languages/language";
import { afterOpeningComment, lastOfPreamble, placeNear } from "./place";
import { indentAt, lineEnd, lineStart, type Range } from "../tokens";

/** Offsets are in the text before any edit. */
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

function importEdits(source: string, code: Code, style: FunctionStyle): Edit[] {
  const missing = (style.imports ?? []).filter(
    ({ line, present }) => code.imports.includes(line) && !present.test(source),
  );
  if (missing.length === 0) return [];
  const lines = missing.map(({ line }) => line).join("\n");
  const last = lastOfPreamble(source, style);
  if (!last) return [inserting(afterOpeningComment(source, style), lines + (style.gap ?? "\n\n"))];
  const statement = source.slice(last.start, last.end);
  if (/^import \(\r?\n/.test(statement)) {
    // Go keeps the standard library's imports sorted, in the first group.
    const path = lines.slice("import ".length);
    const group = [...statement.split(/\n\s*\n/)[0].matchAll(/"[^"]*"/g)];
    const previous = group.findLast(([other]) => other < path)?.index ?? 0;
    return [inserting(lineEnd(source, last.start + previous), `\n\t${path}`)];
  }
  const followsImport = /^(import|from|using|#\s*include)\b/.test(statement);
  return [inserting(last.end, (followsImport ? "\n" : "\n\n") + lines)];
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

  // The white space on both sides is replaced, so that the usual gap sets the function apart.
  const [before, after] = [source.slice(0, place).trimEnd(), source.slice(place).trimStart()];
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
