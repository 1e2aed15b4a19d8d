import { camelCase } from "change-case";
import { commonRules, functions, Level, TRIGONOMETRY, ungrouped, type Notation } from "../../formula/print";
import { blockComment, cautiousNegation, indented, integerOrReal, markUnused } from "./language";
import type { FunctionStyle, Language } from "./language";

const notation: Notation = {
  number: integerOrReal,
  pi: "Math.PI",
  rules: {
    ...commonRules,
    "^": ungrouped(" ** ", Level.power),
    neg: cautiousNegation,
    "==": ungrouped(" === ", Level.comparison),
    "!=": ungrouped(" !== ", Level.comparison),
    ...functions(
      `${TRIGONOMETRY} asinh acosh atanh atan2 exp expm1 log log1p log2 log10 sqrt cbrt abs sign min max floor ceil hypot`,
      (name) => `Math.${name}`,
    ),
  },
};

/** `export` is only for TypeScript: in JavaScript it would break a script or a CommonJS file. */
const style = (type: string, visibility: string): FunctionStyle => ({
  write: (routine) => [
    ...blockComment(routine.doc),
    `${routine.isHelper ? "" : visibility}function ${routine.name}(${markUnused(routine)
      .map((arg) => arg + type)
      .join(", ")})${type} {`,
    ...indented([
      ...[...routine.constants, ...routine.locals].map(([name, value]) => `const ${name} = ${value};`),
      `return ${routine.result};`,
    ]),
    "}",
  ],
  nameStyle: camelCase,
  variableStyle: camelCase,
  reserved:
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends " +
    "false finally for function if implements import in instanceof interface let new null package private protected " +
    "public return static super switch this throw true try typeof undefined var void while with yield Math",
  indent: "  ",
  comment: "//",
  end: "brace",
  preamble: /#!.*|["']use \w+["'].*|import (?:[^"'(]*?\bfrom )?["'].*/,
});

export const javascript: Language = {
  id: "javascript",
  title: "JavaScript",
  extensions: ["js", "mjs", "cjs", "jsx"],
  notation,
  functions: style("", ""),
};

export const typescript: Language = {
  id: "typescript",
  title: "TypeScript",
  extensions: ["ts", "mts", "cts", "tsx"],
  notation,
  functions: { ...style(": number", "export "), container: /\bnamespace [\w. ]+$/ },
};
