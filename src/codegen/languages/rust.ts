import { constantCase, snakeCase } from "change-case";
import { atom, commonRules, isCall, Level, TRIGONOMETRY, within, type Operand, type Rule } from "../../formula/print";
import type { Expr } from "../../formula/tree";
import { indented, markUnused, real, type Language } from "./language";

/** Literals alone have no type yet, so they cannot receive a method. */
function isTyped(expr: Expr): boolean {
  if (isCall(expr, "if")) return false;
  return isCall(expr, "+", "-", "*", "/", "neg") ? expr.args.some(isTyped) : expr.kind !== "number";
}

const method =
  (name: string): Rule =>
  (receiver, ...others) => {
    const rest = others.map(({ text }) => text);
    if (!isTyped(receiver.expr)) return atom(`f64::${name}(${[receiver.text, ...rest].join(", ")})`);
    return atom(`${within(receiver, Level.atom)}.${name}(${rest.join(", ")})`);
  };

const RENAMED: Record<string, string> = { log: "ln", log1p: "ln_1p", expm1: "exp_m1" };
const METHODS = `${TRIGONOMETRY} asinh acosh atanh atan2 exp expm1 log log1p log2 log10 sqrt cbrt abs min max floor ceil hypot`;

const otherwise = (b: Operand): string => (isCall(b.expr, "if") ? b.text : `{ ${b.text} }`);

export const rust: Language = {
  id: "rust",
  title: "Rust",
  extensions: ["rs"],
  notation: {
    number: real,
    pi: "std::f64::consts::PI",
    rules: {
      ...commonRules,
      "^": (a, b) =>
        /^-?\d{1,4}\.0$/.test(b.text) ? method("powi")(a, { ...b, text: b.text.slice(0, -2) }) : method("powf")(a, b),
      if: (condition, a, b) => ({
        text: `if ${condition.text} { ${a.text} } else ${otherwise(b)}`,
        level: Level.choice,
      }),
      ...Object.fromEntries(METHODS.split(" ").map((name) => [name, method(RENAMED[name] ?? name)])),
    },
  },
  functions: {
    write: (routine) => [
      ...routine.doc.map((line) => `/// ${line}`),
      `${routine.isHelper ? "" : "pub "}fn ${routine.name}(${markUnused(routine)
        .map((arg) => `${arg}: f64`)
        .join(", ")}) -> f64 {`,
      ...indented([
        ...routine.constants.map(([name, value]) => `const ${name}: f64 = ${value};`),
        ...routine.locals.map(([name, value]) => `let ${name} = ${value};`),
        routine.result,
      ]),
      "}",
    ],
    nameStyle: snakeCase,
    variableStyle: snakeCase,
    constantStyle: constantCase,
    reserved:
      "abstract as async await become box break const continue crate do dyn else enum extern f64 false final fn for " +
      "gen if impl in let loop macro main match mod move mut override priv pub ref return self static std struct " +
      "super trait true try type typeof unsafe unsized use virtual where while yield",
    indent: "    ",
    comment: "//",
    end: "brace",
    preamble: /\/\/!.*|#!\[.*|(?:use|extern crate) [^;]*;.*/,
  },
};
