import { atom, decimal, infix, isCall, Level, ungrouped } from "../formula/print";
import type { Notation, Operand, Printed, Rule, Rules } from "../formula/print";
import { greekName, isGreekName } from "./names";

const parenthesised = (text: string): string => `\\left(${text}\\right)`;
const within = (operand: Printed, level: number): string =>
  operand.level < level ? parenthesised(operand.text) : operand.text;

const applied =
  (name: string): Rule =>
  (...operands) => ({ text: name + parenthesised(operands.map(({ text }) => text).join(", ")), level: Level.power });
const between =
  (open: string, close: string): Rule =>
  (a) =>
    atom(open + a.text + close);
const sum =
  (symbol: string): Rule =>
  (a, b) => ({ text: `${a.text} ${symbol} ${within(b, Level.product)}`, level: Level.sum });
const named = (list: string, spell: (name: string) => string): Rules =>
  Object.fromEntries(list.split(" ").map((name) => [name, applied(spell(name))]));

function times(a: Operand, b: Operand): Printed {
  const [left, right] = [within(a, Level.product), within(b, Level.product)];
  // Side by side, two numbers would read as one, and a number and a fraction as a mixed number.
  const gap = /^(\d|\\frac)/.test(right) ? " \\cdot " : "\\,";
  return { text: left + gap + right, level: Level.product };
}

/** Each fraction within another is set smaller, so a tall numerator stands beside its fraction. */
function fraction(a: Operand, b: Operand): Printed {
  const isTall = a.text.includes("\\frac") && !b.text.includes("\\frac");
  if (!isTall) return { text: `\\frac{${a.text}}{${b.text}}`, level: Level.power };
  return times({ ...b, text: `\\frac{1}{${b.text}}`, level: Level.power }, a);
}

function exponential(a: Operand): Printed {
  const isSmall = a.text.length < 40 && !/\\frac|\^/.test(a.text);
  return isSmall ? { text: `e^{${a.text}}`, level: Level.power } : applied("\\exp")(a);
}

/** Nothing is wrapped in outer braces, so a renderer can break the line at any top-level sign. */
export const latex: Notation = {
  number(value) {
    const [digits, exponent] = decimal(value).split("e");
    if (!exponent) return atom(digits);
    return { text: `${digits === "1" ? "" : `${digits}{\\times}`}10^{${exponent}}`, level: Level.product };
  },
  pi: "\\pi",
  rules: {
    "+": sum("+"),
    "-": sum("-"),
    "*": times,
    "/": fraction,
    "^": (a, b) => {
      const exponent = isCall(b.expr, "/") ? b.text.replace(/^\\frac\{([\w.]+)\}\{([\w.]+)\}$/, "$1/$2") : b.text;
      return { text: `${within(a, Level.atom)}^{${exponent}}`, level: Level.power };
    },
    neg: (a) => ({ text: `-${within(a, Level.product)}`, level: Level.sum }),
    "<": infix(" < ", Level.comparison),
    "<=": infix(" \\le ", Level.comparison),
    ">": infix(" > ", Level.comparison),
    ">=": infix(" \\ge ", Level.comparison),
    "==": infix(" = ", Level.comparison),
    "!=": infix(" \\ne ", Level.comparison),
    and: ungrouped(" \\text{ and } ", Level.and, Level.comparison),
    or: ungrouped(" \\text{ or } ", Level.or, Level.comparison),
    if: (condition, a, b) => ({
      text: `\\begin{cases} ${a.text} & \\text{if } ${condition.text} \\\\ ${b.text} & \\text{otherwise} \\end{cases}`,
      level: Level.sum,
    }),
    exp: exponential,
    expm1: (a) => ({ text: `${exponential(a).text} - 1`, level: Level.sum }),
    log: applied("\\ln"),
    log1p: (a) => applied("\\ln")({ ...a, text: a.text.startsWith("-") ? `1 ${a.text}` : `1 + ${a.text}` }),
    log2: applied("\\log_{2}"),
    log10: applied("\\log_{10}"),
    sqrt: between("\\sqrt{", "}"),
    cbrt: between("\\sqrt[3]{", "}"),
    abs: between("\\left|", "\\right|"),
    floor: between("\\left\\lfloor ", "\\right\\rfloor "),
    ceil: between("\\left\\lceil ", "\\right\\rceil "),
    sign: applied("\\operatorname{sgn}"),
    gamma: applied("\\Gamma"),
    lgamma: applied("\\ln\\Gamma"),
    digamma: applied("\\psi"),
    ...named("sin cos tan sinh cosh tanh min max", (name) => `\\${name}`),
    ...named("asin acos atan", (name) => `\\arc${name.slice(1)}`),
    ...named("asinh acosh atanh atan2 hypot erf erfc sigmoid", (name) => `\\operatorname{${name}}`),
  },
};

function word(text: string): string {
  const name = greekName(text) ?? text;
  if (isGreekName(name)) return `\\${name}`;
  if (/^([a-z]|\d+)$/i.test(name)) return name;
  return /^\w+$/.test(name) ? `\\mathrm{${name.replaceAll("_", "\\_")}}` : `\\text{${name.replaceAll("_", "\\_")}}`;
}

/** A name as mathematics: `tau1` is τ₁ and `k_on` is k with a subscript. Only letters and digits get through. */
export function latexName(name: string): string {
  const plain = name.normalize("NFKC").replace(/[^\p{L}\d]+/gu, "_");
  const [, stem, subscript] = /^(\p{L}+?)(\d+)$/u.exec(plain) ?? /^(\p{L}+)_(.+)$/u.exec(plain) ?? [];
  const isSymbol = stem && (stem.length === 1 || isGreekName(stem) || /^\d+$/.test(subscript));
  return isSymbol ? `${word(stem)}_{${word(subscript)}}` : word(plain);
}
