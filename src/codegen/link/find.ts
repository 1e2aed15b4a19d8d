// Finds the linked functions of a source file.
import { Refusal } from "../../refusal";
import { findLanguage } from "../languages";
import type { FunctionStyle } from "../languages/language";
import { fingerprintCode } from "./fingerprint";
import { readLink, type Link } from "./format";
import { findMarkers } from "./marker";
import { endOf, indentAt, lineStart, tokenize, type Token } from "../tokens";

/** The link comment runs from `start` to `linkEnd`, and the function with its helpers from there to `end`. */
export interface LinkedFunction {
  link: Link;
  remark: string;
  name: string;
  start: number;
  linkEnd: number;
  end: number;
  isEdited: boolean;
}

export interface DamagedLink {
  start: number;
  problem: string;
}

const DEPTH_CHANGE: Record<string, number> = { "(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1 };

/** The first function after `from`, with the comments before it. */
function nextFunction(
  source: string,
  from: number,
  style: FunctionStyle,
): { name: string; tokens: Token[] } | undefined {
  const tokens: Token[] = [];
  const code: Token[] = [];
  let name: Token | undefined;
  let depth = 0;
  for (const token of tokenize(source, from, style)) {
    if (name && depth === 0 && style.end === "indent") {
      const column = token.start - lineStart(source, token.start);
      if (column <= indentAt(source, name.start).length) break;
    }
    tokens.push(token);
    if (token.isComment) continue;
    // The name comes before the first bracket that is not a decorator's. R puts `<- function` between.
    if (!name && token.text === "(" && ![".", "@"].includes(code.at(-2)?.text ?? "")) {
      name = code.at(code.at(-1)?.text !== "function" ? -1 : code.at(-2)?.text === "=" ? -3 : -4);
    }
    code.push(token);
    depth += Object.hasOwn(DEPTH_CHANGE, token.text) ? DEPTH_CHANGE[token.text] : 0;
    if (depth < 0) return undefined;
    const closing = style.end === "brace" ? /^}$/ : /^end(function)?$/;
    if (name && depth === 0 && style.end !== "indent" && closing.test(token.text)) return { name: name.text, tokens };
  }
  return name && style.end === "indent" ? { name: name.text, tokens } : undefined;
}

/** The function after `from` and its helpers: where they end, the function's name, and their fingerprint. */
export function readBlock(
  source: string,
  from: number,
  style: FunctionStyle,
  helpers = 0,
): { name: string; end: number; fingerprint: string } {
  const names: string[] = [];
  let tokens: Token[] = [];
  let end = from;
  for (let next; names.length <= helpers && (next = nextFunction(source, end, style));) {
    names.push(next.name);
    tokens = tokens.concat(next.tokens);
    end = endOf(tokens.at(-1)!);
  }
  const name = names.at(style.declaresBeforeUse ? -1 : 0);
  if (!name || !/^[\p{L}_$]/u.test(name))
    throw new Refusal("No function follows this link comment. Remove the comment, or put the function back.");
  return { name, end, fingerprint: fingerprintCode(tokens, names) };
}

export function styleOf({ style }: Pick<Link, "style">): FunctionStyle {
  const functions = findLanguage(style.language)?.functions;
  if (!functions) throw new Refusal(`A link needs a language with functions, and "${style.language}" is not one.`);
  return functions;
}

export function findLinks(source: string): (LinkedFunction | DamagedLink)[] {
  return findMarkers(source).map((start, i, starts) => {
    // A function never runs into the next link.
    const text = source.slice(0, starts[i + 1]);
    try {
      const { link, remark, end: linkEnd } = readLink(text, start);
      const { name, end, fingerprint } = readBlock(text, linkEnd, styleOf(link), link.helpers);
      return { link, remark, name, start, linkEnd, end, isEdited: fingerprint !== link.code };
    } catch (error) {
      if (error instanceof Refusal) return { start, problem: error.message };
      throw error;
    }
  });
}
