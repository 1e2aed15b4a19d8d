// Splits text into rows of cells in one pass, reading plain numbers on the way.
import { addScalar, scanNumber } from "../cells/scan-number";
import { Cells, grown, Kind, nextCapacity } from "../cells/store";
import type { ReadOptions } from "../options";

export interface Dialect {
  separator: NonNullable<ReadOptions["separator"]>;
  /** With spaces: it takes two to end a cell, so a cell may hold several words. */
  isAligned?: boolean;
  /** Rows begin with a label, which may be like #1, so a comment needs a space after its mark. */
  hasLabels?: boolean;
}

/** Row r holds the cells from `firsts[r]` up to `firsts[r + 1]`. A blank line has none, and a comment has one. */
export interface Grid {
  cells: Cells;
  dialect: Dialect;
  height: number;
  firsts: Uint32Array;
  lines: Uint32Array;
}

const [TAB, NEWLINE, SPACE, QUOTE, AMPERSAND, PLUS_MINUS, BOM] = [9, 10, 32, 34, 38, 177, 0xfeff];
const SEPARATORS = { comma: 44, semicolon: 59, tab: TAB, pipe: 124, space: SPACE, none: -1 };
const COMMENT = /(#(?![A-Z][A-Z/0]+[!?]|N\/A|##+[,;\t])|%|\/\/|!)(?![,;|])/y;
const SPACED_COMMENT = /(#+|%+|\/\/+|!)(?![^ \r\n])/y;
const BRACKETED = /[([][-+\d. ][^()[\]\n]{0,70}[)\]]/y;

export function scanGrid(text: string, dialect: Dialect): Grid {
  const scanner = new RowScanner(text, dialect);
  const { cells } = scanner;
  let firsts = new Uint32Array(64);
  let lines = new Uint32Array(64);
  let height = 0;
  for (let at = 0; at < text.length; height++) {
    if (height + 1 === firsts.length) {
      const capacity = nextCapacity(firsts.length, at, text.length);
      firsts = grown(firsts, capacity);
      lines = grown(lines, capacity);
    }
    firsts[height] = cells.count;
    lines[height] = scanner.line++;
    at = scanner.row(at) + 1;
  }
  firsts[height] = cells.count;
  return { cells, dialect, height, firsts, lines };
}

/** The texts of one line's cells. */
export function splitLine(line: string, dialect: Dialect): string[] {
  const { cells } = scanGrid(line, dialect);
  return Array.from({ length: cells.count - 1 }, (_, i) => cells.textOf(i + 1));
}

export function rowTexts({ cells, firsts }: Grid, row: number): string[] {
  return Array.from({ length: firsts[row + 1] - firsts[row] }, (_, i) => cells.textOf(firsts[row] + i));
}

/** The row as written, from its first cell to its last. */
export function rowSource({ cells, firsts }: Grid, row: number): string {
  if (firsts[row] === firsts[row + 1]) return "";
  return cells.text.slice(cells.starts[firsts[row]], cells.endOf(firsts[row + 1] - 1));
}

/** Each method takes an offset and returns the offset of what ended its work: a separator or a line's end. */
class RowScanner {
  readonly cells: Cells;
  line = 1;
  private knownLineEnd = -1;
  private readonly separator: number;
  private readonly bySpaces: boolean;
  private readonly isAligned: boolean;
  private readonly comment: RegExp;

  constructor(
    private readonly text: string,
    dialect: Dialect,
  ) {
    this.cells = new Cells(text);
    this.separator = SEPARATORS[dialect.separator];
    this.bySpaces = dialect.separator === "space";
    this.isAligned = dialect.isAligned ?? false;
    this.comment = dialect.hasLabels ? SPACED_COMMENT : COMMENT;
  }

  row(start: number): number {
    let at = this.skipPadding(start);
    const code = this.codeAt(at);
    if (code === NEWLINE) return at;
    if (code < 48 && code !== 45 && this.startsComment(at)) {
      const end = this.lineEnd(at);
      this.cells.add(Kind.comment, at, end - at);
      return end;
    }
    for (;;) {
      at = this.cell(at);
      if (this.codeAt(at) === NEWLINE) return at;
      at = this.skipPadding(at + 1);
      if (this.bySpaces && this.codeAt(at) === NEWLINE) return at;
    }
  }

  private cell(start: number): number {
    const numberEnd = scanNumber(this.cells, start, this.separator !== SEPARATORS.comma);
    if (numberEnd > start) {
      const end = this.boundaryAfter(numberEnd);
      if (end >= 0) return end;
      const next = this.skipPadding(numberEnd);
      if (next > numberEnd && this.startsComment(next) && this.text[next] !== "%") return this.lineEnd(next);
      this.cells.count--;
    }
    const end = this.codeAt(start) === QUOTE ? this.quotedCell(start + 1) : -1;
    return end >= 0 ? end : this.textCell(start);
  }

  private textCell(start: number): number {
    BRACKETED.lastIndex = start;
    const code = this.codeAt(start);
    let end = (code === 40 || code === 91) && BRACKETED.test(this.text) ? BRACKETED.lastIndex : start;
    while (!this.endsCell(end)) end++;
    let last = end;
    while (last > start && this.codeAt(last - 1) <= SPACE) last--;
    this.cells.add(last > start ? Kind.text : Kind.empty, start, last - start);
    return end;
  }

  /** Gives -1 for a stray quote, which is then read as text. */
  private quotedCell(start: number): number {
    const { text, cells } = this;
    let close = text.indexOf('"', start);
    let kind: number = Kind.text;
    while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) {
      kind = Kind.quoted;
      close = text.indexOf('"', close + 2);
    }
    const end = close < 0 ? -1 : this.boundaryAfter(close + 1);
    if (end < 0) return -1;

    if (close > this.lineEnd(start)) {
      const content = text.slice(start, close);
      // Two stray quotes must not swallow the rows between them.
      if (/\n[-+\d][-+\d.:/ e]*[,;\t|]/.test(content)) return -1;
      this.line += content.split("\n").length - 1;
    }
    addScalar(cells, start, close, true, kind);
    return end;
  }

  /** Where the cell ends if only padding follows, or else -1. */
  private boundaryAfter(at: number): number {
    if (this.endsCell(at)) return at;
    const next = this.skipPadding(at);
    return this.endsCell(next) ? next : -1;
  }

  private endsCell(at: number): boolean {
    const code = this.codeAt(at);
    if (code === NEWLINE) return true;
    if (!this.bySpaces) return code === this.separator;
    if (code !== SPACE) return code === TAB;
    return !this.isAligned || this.codeAt(at + 1) <= SPACE || this.codeAt(at + 1) === PLUS_MINUS;
  }

  private skipPadding(start: number): number {
    for (let at = start; ; at++) {
      const code = this.codeAt(at);
      const isJoiner = this.bySpaces && (code === PLUS_MINUS || code === AMPERSAND);
      if (code > SPACE && code !== BOM && !isJoiner) return at;
      if (code === NEWLINE || (code === TAB && this.separator === TAB)) return at;
    }
  }

  private startsComment(at: number): boolean {
    this.comment.lastIndex = at;
    return this.comment.test(this.text);
  }

  private lineEnd(at: number): number {
    if (this.knownLineEnd < at) this.knownLineEnd = this.text.indexOf("\n", at);
    if (this.knownLineEnd < 0) this.knownLineEnd = this.text.length;
    return this.knownLineEnd;
  }

  /** The text ends as a line does. */
  private codeAt(at: number): number {
    return at < this.text.length ? this.text.charCodeAt(at) : NEWLINE;
  }
}
