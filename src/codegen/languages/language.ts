import type { Operator } from "../../formula/operators";
import { atom, commonRules, decimal, isCall, Level, type Notation, type Rule } from "../../formula/print";
import type { Expr } from "../../formula/tree";

/** A function whose names and expressions are already in the language. A long expression holds line breaks. */
export interface Routine {
  name: string;
  isHelper: boolean;
  doc: string[];
  args: string[];
  /** The arguments that it never reads. */
  unused: string[];
  constants: [name: string, value: string][];
  locals: [name: string, value: string][];
  result: string;
  /** Some step, or a branch that is not taken, may be infinite or undefined. */
  isDelicate: boolean;
}

type Style = (words: string) => string;

/** How a language writes functions. Lines are indented with tabs here, whatever the file uses. */
export interface FunctionStyle {
  write(routine: Routine): string[];
  nameStyle: Style;
  variableStyle: Style;
  constantStyle?: Style;
  /** Its keywords, and the names that the generated code relies on. */
  reserved: string;
  indent: string;
  /** What separates functions, if it is not one blank line. */
  gap?: string;
  comment: string;
  /** What ends a function. */
  end: "brace" | "keyword" | "indent";
  /** Marks a broken line as going on. */
  continuation?: string;
  /** Helpers that are best written in the language itself. */
  helpers?: Partial<Record<Operator, (name: string) => string[]>>;
  /** Its power is a slow call, so a square is written as a product. */
  multipliesSquares?: boolean;
  /** A function must be declared before it is called. */
  declaresBeforeUse?: boolean;
  /** Gives an array for an array, so even a constant must mention its input. */
  isVectorised?: boolean;
  /** Each import, with the pattern of the code that needs it and of a file that has it. */
  imports?: { line: string; neededBy: RegExp; present: RegExp }[];
  /** Matches a statement that belongs at the top of a file, above any new import or function. */
  preamble?: RegExp;
  /** Matches the head of a block that can hold a function. Absent where any block can. */
  container?: RegExp;
  /** What surrounds the functions in a file of their own, which is named `stem`. */
  file?(stem: string): { header?: string; open?: string; close?: string };
}

export interface Language {
  /** VS Code's id, where it has one. */
  id: string;
  title: string;
  extensions: string[];
  notation: Notation;
  /** Absent where the formula is only ever an expression. */
  functions?: FunctionStyle;
  /** The same language in single precision. */
  single?: Language;
  /** Overflow and division by zero are errors here, not infinities. */
  isStrict?: boolean;
  /** How an expression target refers to a column, and what comes before the expression. */
  column?(name: string, index: number): string;
  prefix?: string;
}

export const integerOrReal: Notation["number"] = (value) => atom(decimal(value));

/** Never an integer literal, so never an integer division. */
export const real: Notation["number"] = (value) => atom(decimal(value).replace(/^\d+$/, "$&.0"));

const startsWithPower = (expr: Expr): boolean =>
  isCall(expr, "*", "/") ? startsWithPower(expr.args[0]) : isCall(expr, "^");

/** For languages where −x² is an error, or means (−x)². */
export const cautiousNegation: Rule = (a) =>
  startsWithPower(a.expr) ? { text: `-(${a.text})`, level: Level.product } : commonRules.neg(a);

export const indented = (lines: string[]): string[] => lines.map((line) => line && `\t${line}`);

export const blockComment = (doc: string[]): string[] =>
  doc.length === 1 ? [`/** ${doc[0]} */`] : ["/**", ...doc.map((line) => ` * ${line}`), " */"];

export const escapeXml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The arguments, with the underscore that marks an unused one. */
export const markUnused = ({ args, unused }: Routine): string[] =>
  args.map((arg) => (unused.includes(arg) ? `_${arg}` : arg));
