// Splits a formula as people type and paste it into tokens of one plain spelling.
import { Refusal } from "../refusal";

export interface Token {
  /** A quoted name was written in backticks, so it is never a function or a constant. */
  kind: "number" | "name" | "quoted" | "symbol";
  text: string;
  /** Offset in the text as typed. */
  position: number;
}

const MAX_CHARACTERS = 2000;

const pattern = new RegExp(
  [
    /\s+|#.*|;(?=\s*(?:#.*)?$)/,
    /(?<number>(?:\d+(?:\.(?![*/^])\d*)?|\.\d+)(?:[eE][-−+]?\d+)?)/,
    /`(?<quoted>[^`]+)`/,
    /(?<module>(?:np|numpy|jnp|math|Math|(?:scipy\.|sp\.)?special)\.|std::)?(?<name>[\p{L}_](?:[\p{L}\p{M}\d_₀-₉]|\.(?=\p{L}))*(?:\[\d+\])?)/u,
    /(?<superscript>[⁺⁻]?[⁰¹²³⁴-⁹]+)/,
    /(?<symbol>\*\*|\.[*/^]|[=!]==?|[<>]=|&&|\|\||[-+*/^()[\]{},?:<>=~−–—×·⋅∙∗÷∕≤≥≠√])/,
  ]
    .map((part) => part.source)
    .join("|"),
  "uy",
);

const spellings = {
  "^": "** .^",
  "*": ".* × · ⋅ ∙ ∗",
  "/": "./ ÷ ∕",
  "-": "− – —",
  "(": "[ {",
  ")": "] }",
  "=": "~",
  "==": "===",
  "!=": "!== ≠",
  "<=": "≤",
  ">=": "≥",
  and: "&&",
  or: "||",
};
const plainSymbols = new Map(
  Object.entries(spellings).flatMap(([plain, others]) => others.split(" ").map((other) => [other, plain])),
);

const advice: Record<string, string> = {
  "`": "This backtick is not closed.",
  "|": "Write an absolute value as `abs(…)`.",
  "!": "Write a factorial as `gamma(… + 1)`.",
  "\\": "Write the formula in plain text, not LaTeX: `a/(1 + x)`.",
};

export function tokenize(text: string): Token[] {
  if (text.length > MAX_CHARACTERS) {
    throw new Refusal(`The formula has ${text.length.toLocaleString("en")} characters. The limit is 2,000.`);
  }
  const tokens: Token[] = [];
  for (let position = 0; position < text.length; position = pattern.lastIndex) {
    pattern.lastIndex = position;
    const groups = pattern.exec(text)?.groups;
    if (!groups) {
      const [character] = text.slice(position);
      throw new Refusal(advice[character] ?? `A formula cannot contain \`${character}\`.`, { position });
    }
    for (const [kind, plain] of spell(groups)) tokens.push({ kind, text: plain, position });
  }
  return tokens;
}

function spell(groups: Record<string, string | undefined>): [Token["kind"], string][] {
  const { number, quoted, module, name, superscript, symbol } = groups;
  const digits = (text: string): string => text.normalize("NFKC").replace("−", "-");
  if (number) return [["number", digits(number)]];
  if (quoted) return [["quoted", quoted]];
  if (superscript) return [...spell({ symbol: "^" }), ["number", digits(superscript)]];
  if (symbol === "√") return [["name", "sqrt"]];
  if (symbol) return [["symbol", plainSymbols.get(symbol) ?? symbol]];
  if (!name) return [];
  if (name === "and" || name === "or") return [["symbol", name]];
  if (module && name.toLowerCase() === "e") return [["number", String(Math.E)]];
  if ((module && name === "PI") || name === "M_PI") return [["name", "pi"]];
  return [["name", name.replace(/\[(\d+)\]/, "$1")]];
}
