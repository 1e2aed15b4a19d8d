// A fit as source code.
import { camelCase } from "change-case";
import type { Fit } from "../fit/result";
import { print } from "../formula/print";
import { withValues, type Curve } from "../formula/tree";
import { Refusal } from "../refusal";
import { hasShortDefinition, inline } from "./definitions";
import { CODE_SHARE, FORMULA_SHARE, shorten } from "./digits";
import { docOf } from "./doc";
import { formulaLatex, formulaText, symbols, withoutZeros } from "./formula";
import { writeFunctions } from "./functions";
import { guarded, isDelicate } from "./guards";
import { languageOf, type Language } from "./languages";
import type { FunctionStyle } from "./languages/language";
import { latexName } from "./latex";
import { operatorsIn } from "./lower";
import { createNamer, wordsOf, type Namer } from "./names";
import type { CodeOptions } from "./options";
import { horner } from "./polynomial";
import { inSinglePrecision } from "./single";
import { subjectOf, type Subject } from "./subject";
import { tokenize } from "./tokens";

export interface Code {
  /** The function and its helpers, or the expression. */
  text: string;
  /** The function's name. An expression has none. */
  name?: string;
  /** How many helper functions come with it. */
  helpers?: number;
  /** The lines that must stand at the top of the file. */
  imports: string[];
}

/** SQLite's parser overflows on Horner's form of a high degree. */
const DEEPEST_EXPRESSION = 16;

function targetOf({ language: id, precision }: CodeOptions): Language {
  const language = languageOf(id);
  if (!precision) return language;
  if (!language.single) throw new Refusal(`Single precision is for C and C++, not ${language.title}.`);
  return language.single;
}

function argumentNames({ inputs }: Subject, { functions }: Language, namer: Namer): string[] {
  const standIn = (i: number): string => (inputs.length > 1 ? `x${i + 1}` : "x");
  return inputs.map(({ name }, i) => namer(wordsOf(name) || standIn(i), functions?.variableStyle ?? camelCase));
}

function defaultWords({ inputs, output }: Fit, form: CodeOptions["form"]): string {
  const [x, y] = [wordsOf(inputs[0].name) || "x", wordsOf(output.name) || "y"];
  return { curve: `predict ${y}`, derivative: `${y} slope`, inverse: `find ${x}` }[form ?? "curve"];
}

const labelWords = ({ label, output }: Fit): string => (label && label !== output.name ? wordsOf(`for ${label}`) : "");

function functionName(fit: Fit, { name, form, taken = "" }: CodeOptions, title: string, style: FunctionStyle): string {
  if (name === undefined)
    return createNamer(taken.match(/\w+/g) ?? [], "")(`${defaultWords(fit, form)} ${labelWords(fit)}`, style.nameStyle);
  if (/^[\p{L}_][\p{L}\d_]*$/u.test(name) && !style.reserved.split(" ").includes(name)) return name;
  throw new Refusal(`"${name}" cannot name a function in ${title}. Use letters, digits and _, and no keyword.`);
}

/** The options for each of several curves in one file, with a name of its own for each. */
export function optionsForEach(fits: Fit[], options: CodeOptions): CodeOptions[] {
  const style = languageOf(options.language).functions;
  if (!style || fits.length === 1) return fits.map(() => options);
  const namer = createNamer([], "");
  return fits.map((fit) => {
    const words = options.name
      ? `${options.name} ${wordsOf(`for ${fit.label}`)}`
      : `${defaultWords(fit, options.form)} ${labelWords(fit)}`;
    return { ...options, name: namer(words, style.nameStyle) };
  });
}

function writeExpression(
  curve: Curve,
  variables: string[],
  { notation, title, prefix = "", functions }: Language,
): string {
  const expr = inline(withoutZeros(withValues(curve)), (it) => !notation.rules[it] && hasShortDefinition(it));
  const missing = operatorsIn(expr).find((operator) => !notation.rules[operator]);
  if (!missing) return prefix + print(expr, notation, { variables, parameters: [] });
  const what = missing === "if" ? "conditional" : `\`${missing}\``;
  const advice = functions ? "Insert a function, which brings a helper." : "Choose another model or language.";
  throw new Refusal(`${title} has no ${what}, so this formula cannot be one expression. ${advice}`);
}

/** LaTeX and plain text are for reading, so they keep the model's own form and the formula's few digits. */
function writeForReading(fit: Fit, { form }: CodeOptions, language: Language): string {
  const isLatex = language.id === "latex";
  if (!form) return isLatex ? formulaLatex(fit) : formulaText(fit);
  const { curve } = subjectOf(fit, shorten(fit, fit.curve, FORMULA_SHARE), form);
  const names = symbols(fit);
  const [y, ...x] = [names.y, ...names.x].map((name) => (isLatex ? latexName(name) : name));
  if (form === "inverse") return `${x[0]} = ${writeExpression(curve, [y], language)}`;
  return `${isLatex ? `\\frac{d\\,${y}}{d\\,${x[0]}}` : `d${y}/d${x[0]}`} = ${writeExpression(curve, x, language)}`;
}

function importsFor(text: string, style: FunctionStyle): string[] {
  const code = Array.from(tokenize(text, 0, style), (token) => (token.isComment ? "" : token.text)).join(" ");
  return (style.imports ?? []).filter(({ neededBy }) => neededBy.test(code)).map(({ line }) => line);
}

export function writeCode(fit: Fit, options: CodeOptions): Code {
  const language = targetOf(options);
  const { functions: style, column } = language;
  if (!style && !column) return { text: writeForReading(fit, options, language), imports: [] };

  const { values } = shorten(fit, { ...fit.curve, expr: horner(fit.curve.expr) }, CODE_SHARE);
  const subject = subjectOf(fit, { ...fit.curve, values }, options.form);
  const single = options.precision && inSinglePrecision(subject);
  const isTooDeep = !style && values.length > DEEPEST_EXPRESSION;
  const nested = isTooDeep ? subject : { ...subject, curve: { ...subject.curve, expr: horner(subject.curve.expr) } };
  const curve = single?.curve ?? (language.isStrict ? guarded(nested) : nested.curve);
  if (!style) {
    const columns = subject.inputs.map(({ name }, i) => column!(name, i));
    return { text: writeExpression(curve, columns, language), imports: [] };
  }

  const name = options.expression ? undefined : functionName(fit, options, language.title, style);
  const namer = createNamer([...style.reserved.split(" "), name ?? ""]);
  const args = argumentNames(subject, language, namer);
  if (name === undefined) {
    const text = writeExpression(curve, args, language);
    return { text, imports: importsFor(text, style) };
  }
  const doc = docOf(fit, args, options.form, single);
  const blocks = writeFunctions({ name, doc, args, curve, namer, isDelicate: isDelicate(nested) }, language, style);
  const text = blocks.join(style.gap ?? "\n\n").replaceAll("\t", options.indent ?? style.indent);
  return { text, name, helpers: blocks.length - 1, imports: importsFor(text, style) };
}

/** The code with its imports above it. An expression stands alone. */
export function generateCode(fit: Fit, options: CodeOptions): string {
  const { text, name, imports } = writeCode(fit, options);
  if (name === undefined) return text;
  const gap = languageOf(options.language).functions?.gap ?? "\n\n";
  return `${imports.length > 0 ? imports.join("\n") + gap : ""}${text}\n`;
}
