// JSON and the array literals of source code, scanned into one tree. They differ in little but their strictness.
import { Refusal } from "../../refusal";
import { addScalar, scanNumber } from "../cells/scan-number";
import { grown, Kind, unescape } from "../cells/store";
import { MAX_DEPTH } from "../limits";
import { Tree } from "./tree";

interface Frame {
  node: number;
  closer: string;
  key: number;
  count: number;
  /** The count at the last semicolon of a matrix. */
  rowStart: number;
  /** What came last in it. */
  last: "opening" | "comma" | "key" | "value";
  hasCommas: boolean;
  /** The bare word just passed, which may turn out to be a key or the name of a call. */
  word: string;
}

const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "(": ")" };
const BARE = /(?:[^\s,;:=[\]{}()"'#/<]|\/(?![/*])|<(?!-)| (?![\s%]))+/y;
const NUMBER_ENDS =
  /(?:_?[fiu](?:8|16|32|64)|[fFdDLmn]|_dp)?(?=[,;\]})\r\n]|$|\s+(?:[,;\]})#%"'[{]|\/[/*]|[-+]?\.?\d|[\r\n]|nan|$))/y;
/** Calls whose arguments are the data, unlike those of linspace(0, 1, 50). */
const CONSTRUCTOR = /(^|\.|\b)(c|of|asList|\w*[lL]istOf|\w*[aA]rrayOf|List|Seq|Vector|Array|array)$/;

/** `isStrict` refuses a missing comma, value or bracket; without it, text around and between the brackets is passed over. */
export function scanTree(text: string, isStrict: boolean): Tree {
  return new TreeScanner(text, isStrict).scan();
}

function frameOf(node: number, closer: string): Frame {
  return { node, closer, key: 0, count: 0, rowStart: 0, last: "opening", hasCommas: false, word: "" };
}

/** JSON Lines: the first line opens and closes a value, and more lines follow. */
function isOneToALine(text: string): boolean {
  const first = /^\s*([[{].*[\]}]),?\s*\n\s*\S/.exec(text.slice(0, 65_536))?.[1].replace(/"(?:[^"\\]|\\.)*"/g, "");
  return first !== undefined && first.split(/[[{]/).length === first.split(/[\]}]/).length;
}

class TreeScanner {
  private readonly tree: Tree;
  private readonly ids = new Map<string, number>();
  private readonly outer: Frame[] = [];
  private frame: Frame;
  private line = 1;

  constructor(
    private readonly text: string,
    private readonly isStrict: boolean,
  ) {
    this.tree = new Tree(text);
    this.frame = frameOf(this.tree.root, "");
  }

  scan(): Tree {
    const byLine = this.isStrict && isOneToALine(this.text);
    for (let at = 0; at < this.text.length;) at = byLine ? this.wholeLine(at) : this.token(at);
    if (this.outer.length > 0) this.fault(`it ends before the ${this.opening()} is closed`);
    while (this.outer.length > 0) this.close();
    this.tree.cells.values[this.tree.root] = this.tree.cells.count;
    return this.tree;
  }

  /** A broken line costs only itself: its program may still be writing it. */
  private wholeLine(start: number): number {
    const { text, tree, frame, line } = this;
    const newline = text.indexOf("\n", start);
    const end = newline < 0 ? text.length : newline;
    const first = tree.cells.count;
    let isSound = text[start] === "{" || /^\s*([[{#]|\/\/|$)/.test(text.slice(start, end));
    try {
      if (isSound) for (let at = start; at < end;) at = this.token(at);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      isSound = false;
    }
    if (!isSound || this.outer.length > 0) {
      tree.skipped.push({ line, reason: "not a whole JSON value" });
      tree.cells.count = first;
      this.outer.length = 0;
    }
    this.frame = frame;
    frame.last = "opening";
    frame.key = 0;
    this.line = line + 1;
    return end + 1;
  }

  private token(at: number): number {
    const { text, frame } = this;
    const char = text[at];
    switch (char) {
      case "\n":
        this.line++;
        if (!frame.hasCommas && frame.closer === "]" && this.tree.keys[frame.node] !== 0 && !this.isStrict)
          this.endRow();
        if (frame.last === "value") frame.key = 0;
        break;
      case " ":
      case "\t":
      case "\r":
      case "\ufeff":
        break;
      case ";":
      case ",":
        if (frame.last === "key" || frame.last === "comma") this.fault("a value is missing");
        if (char === ";") this.endRow();
        frame.hasCommas ||= char === ",";
        frame.last = "comma";
        frame.key = 0;
        frame.word = "";
        break;
      case "[":
      case "{":
      case "(":
        this.open(char, at);
        break;
      case "]":
      case "}":
      case ")":
        if (char !== frame.closer)
          this.fault(frame.closer ? `"${char}" cannot close the ${this.opening()}` : `"${char}" closes nothing`);
        if (frame.last === "key") this.fault("a value is missing");
        if (frame.closer) this.close();
        break;
      case '"':
      case "'":
        return this.string(at);
      case ":":
      case "=":
        // In `x: number[] = […]` the first name stands.
        if (frame.word && (frame.key === 0 || frame.closer === ""))
          this.setKey(/[\p{L}\d_$]*(?=\W*$)/u.exec(frame.word.slice(-80))?.[0] ?? "");
        break;
      default:
        return this.comment(at) ?? this.scalar(at);
    }
    return at + 1;
  }

  private comment(at: number): number | undefined {
    const { text } = this;
    const char = text[at];
    if (char === "<" && text[at + 1] === "-") {
      this.setKey(this.frame.word);
      return at + 2;
    }
    const isBlock = char === "/" && text[at + 1] === "*";
    if (!isBlock && char !== "#" && char !== "%" && !(char === "/" && text[at + 1] === "/")) return undefined;
    const found = text.indexOf(isBlock ? "*/" : "\n", at + 1);
    const end = found < 0 ? text.length : found + (isBlock ? 2 : 0);
    if (isBlock) this.line += text.slice(at, end).split("\n").length - 1;
    return end;
  }

  private scalar(start: number): number {
    const { text, frame } = this;
    const { cells } = this.tree;
    const cell = cells.count;
    const numberEnd = scanNumber(cells, start, false);
    if (numberEnd > start) {
      const next = text[numberEnd];
      NUMBER_ENDS.lastIndex = numberEnd;
      const isUsual = next === "," || next === "}" || next === "]";
      if (isUsual || NUMBER_ENDS.test(text)) {
        cells.kinds[cell] = Kind.number;
        this.place(cell);
        return isUsual ? numberEnd : NUMBER_ENDS.lastIndex;
      }
      cells.count = cell;
    }
    BARE.lastIndex = start;
    const isBare = BARE.test(text);
    let end = isBare ? BARE.lastIndex : start + 1;
    // Between spaces, a word is one element.
    if (isBare && /^nan /i.test(text.slice(start, start + 4))) end = start + 3;
    const word = text.slice(start, end).trimEnd();
    const namesWhatFollows = /[:=[({<"']/.test(text[end] ?? "");
    // A type, as in `x: number[] =`, is no name.
    if (frame.last !== "key" || text[end] === "(" || frame.closer !== "") frame.word = word;
    if (!namesWhatFollows) this.place(cells.add(Kind.text, start, word.length));
    return end;
  }

  private string(open: number): number {
    const { text } = this;
    const quote = text.charCodeAt(open);
    let kind: number = Kind.text;
    let close = open + 1;
    for (; text.charCodeAt(close) !== quote; close++) {
      const code = close < text.length ? text.charCodeAt(close) : 10;
      if (code === 10) {
        this.fault("a string is not closed");
        return close;
      }
      if (code === 92 && text[close + 1] !== "\n") [kind, close] = [Kind.escaped, close + 1];
    }
    let next = close + 1;
    while (text[next] === " ") next++;
    if (text[next] === ":" || (text[next] === "=" && text[next + 1] === ">")) {
      const raw = text.slice(open + 1, close);
      this.setKey(kind === Kind.escaped ? unescape(raw) : raw);
      return text[next] === ":" ? next + 1 : next + 2;
    }
    this.place(addScalar(this.tree.cells, open + 1, close, true, kind));
    return close + 1;
  }

  private setKey(name: string): void {
    const { frame, tree } = this;
    if (frame.last === "value" && frame.closer) this.fault("a comma is missing");
    if (frame.last === "key") this.fault("a value is missing");
    let id = this.ids.get(name);
    if (id === undefined) this.ids.set(name, (id = tree.names.push(name) - 1));
    frame.key = id;
    frame.last = "key";
    frame.word = "";
    if (frame.closer !== "]") tree.cells.kinds[frame.node] = Kind.record;
  }

  /** Makes a new cell the next child of the open container. */
  private place(cell: number): void {
    const { frame, tree } = this;
    if (frame.closer && frame.last === "value") this.fault("a comma is missing");
    else if (frame.closer === "}" && frame.key === 0 && tree.cells.kinds[frame.node] === Kind.record)
      this.fault("a value has no key");
    if (cell >= tree.keys.length) {
      tree.keys = grown(tree.keys, tree.cells.kinds.length);
      tree.lines = grown(tree.lines, tree.cells.kinds.length);
    }
    tree.keys[cell] = frame.key;
    tree.lines[cell] = this.line;
    frame.last = "value";
    frame.count++;
  }

  private open(char: string, at: number): void {
    if (this.outer.length >= MAX_DEPTH) {
      throw new Refusal(`The data on line ${this.line} is nested deeper than the limit of ${MAX_DEPTH} levels.`, {
        line: this.line,
      });
    }
    const { frame } = this;
    const isCall = char === "(" && frame.closer !== "]" && /\w/.test(this.text[at - 1] ?? "");
    const node = this.tree.cells.add(isCall && !CONSTRUCTOR.test(frame.word) ? Kind.record : Kind.list, at, 0);
    this.place(node);
    this.outer.push(frame);
    this.frame = frameOf(node, CLOSERS[char]);
  }

  private close(): void {
    const { cells } = this.tree;
    if (this.tree.strides.has(this.frame.node)) this.endRow();
    cells.values[this.frame.node] = cells.count;
    this.frame = this.outer.pop() as Frame;
  }

  private endRow(): void {
    const { frame } = this;
    const { node, count, closer } = frame;
    if (count === 0 || closer !== "]" || this.tree.isContainer(node + 1)) return;
    const stride = this.tree.strides.get(node) ?? count;
    this.tree.strides.set(node, count === frame.rowStart + stride || count === frame.rowStart ? stride : 0);
    frame.rowStart = count;
  }

  private opening(): string {
    const { node } = this.frame;
    return `"${this.text[this.tree.cells.starts[node]]}" of line ${this.tree.lines[node]}`;
  }

  private fault(cause: string): void {
    if (!this.isStrict) return;
    const line = this.text.endsWith("\n") && cause.startsWith("it ends") ? this.line - 1 : this.line;
    throw new Refusal(`The JSON is broken on line ${line}: ${cause}.`, { line });
  }
}
