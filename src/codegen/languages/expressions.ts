// The targets that have no functions of their own.
import { callTo, commonRules, functions, infix, Level, plainText, template } from "../../formula/print";
import { TRIGONOMETRY, ungrouped, type Rule } from "../../formula/print";
import { someLeaf } from "../../formula/tree";
import { latex as latexNotation } from "../latex";
import { cautiousNegation, integerOrReal, real, type Language } from "./language";

const upperCase = (name: string): string => name.toUpperCase();

/** Columns may be integers, whose quotient is truncated and whose product overflows. */
const inFloats =
  (rule: Rule): Rule =>
  (a, b) => {
    const isReal = [a, b].some(({ expr }) => someLeaf(expr, (leaf) => leaf.kind !== "variable"));
    return rule(isReal ? a : { ...a, ...template("CAST($1 AS DOUBLE PRECISION)")(a) }, b);
  };

export const sql: Language = {
  id: "sql",
  title: "SQL",
  extensions: ["sql"],
  isStrict: true,
  column: (name) => `"${name.replaceAll('"', '""')}"`,
  notation: {
    number: real,
    pi: "PI()",
    rules: {
      ...commonRules,
      "*": inFloats(commonRules["*"]),
      "/": inFloats(commonRules["/"]),
      "^": callTo("POWER"),
      "==": ungrouped(" = ", Level.comparison),
      "!=": ungrouped(" <> ", Level.comparison),
      and: ungrouped(" AND ", Level.and, Level.comparison),
      or: ungrouped(" OR ", Level.or, Level.comparison),
      if: template("CASE WHEN $1 THEN $2 ELSE $3 END"),
      log: callTo("LN"),
      ceil: callTo("CEILING"),
      ...functions(`${TRIGONOMETRY} asinh acosh atanh atan2 exp log10 sqrt abs floor`, upperCase),
    },
  },
};

/** A, B … Z, AA … */
const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

export const spreadsheet: Language = {
  id: "spreadsheet",
  title: "Spreadsheet formula",
  extensions: [],
  isStrict: true,
  prefix: "=",
  column: (_, index) => `${columnLetters(index)}2`,
  notation: {
    number: (value) => ({ ...integerOrReal(value), text: upperCase(integerOrReal(value).text) }),
    pi: "PI()",
    rules: {
      ...commonRules,
      "*": infix("*", Level.product),
      "/": infix("/", Level.product),
      "^": ungrouped("^", Level.power),
      neg: cautiousNegation,
      "==": ungrouped(" = ", Level.comparison),
      "!=": ungrouped(" <> ", Level.comparison),
      log: callTo("LN"),
      floor: callTo("INT"),
      atan2: template("ATAN2($2, $1)"),
      lgamma: callTo("GAMMALN"),
      ...functions(`${TRIGONOMETRY} asinh acosh atanh exp log10 sqrt abs sign min max erf erfc gamma`, upperCase),
      ...functions("and or if", upperCase),
    },
  },
};

export const latex: Language = { id: "latex", title: "LaTeX", extensions: ["tex"], notation: latexNotation };
export const plaintext: Language = { id: "plaintext", title: "Plain text", extensions: ["txt"], notation: plainText };
