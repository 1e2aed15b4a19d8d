// Just enough of a lexer to find where a generated function ends and what it says, however it is laid out.
import type { FunctionStyle } from "./languages/language";

export interface Token {
  text: string;
  start: number;
  isComment: boolean;
}

const COMMENTS: Record<string, RegExp> = {
  "//": /\/\/.*|\/\*[^]*?\*\//,
  "#": /#.*|"""[^]*?"""/,
  "%": /[%#].*|\.\.\./,
};
const CODE =
  /"(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?(?:e[-+]?\d+)?f?|[\p{L}_$][\p{L}\d_$]*|\*\*|\.[*/^]|[<>=!~]==?|&&|\|\||\S/iu;

export function* tokenize(source: string, from: number, { comment }: FunctionStyle): Generator<Token, undefined> {
  const pattern = new RegExp(`(${COMMENTS[comment].source})|${CODE.source}`, "giu");
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(source));) {
    yield { text: match[0], start: match.index, isComment: match[1] !== undefined };
  }
}

export const endOf = ({ start, text }: Token): number => start + text.length;

export const lineStart = (source: string, offset: number): number =>
  offset > 0 ? source.lastIndexOf("\n", offset - 1) + 1 : 0;

/** The white space at the start of the line that holds `offset`. */
export function indentAt(source: string, offset: number): string {
  const pattern = /[ \t]*/y;
  pattern.lastIndex = lineStart(source, offset);
  return pattern.exec(source)![0];
}

export function lineEnd(source: string, offset: number): number {
  const rest = /.*/y;
  rest.lastIndex = offset;
  return offset + rest.exec(source)![0].length;
}

/** Offsets in a text. */
export interface Range {
  start: number;
  end: number;
}
