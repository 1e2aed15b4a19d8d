import { camelCase, pascalCase } from "change-case";
import { callTo, commonRules, functions, infix, Level, TRIGONOMETRY } from "../../formula/print";
import { indented, real, type Language } from "./language";

export const go: Language = {
  id: "go",
  title: "Go",
  extensions: ["go"],
  notation: {
    number: real,
    pi: "math.Pi",
    rules: {
      ...commonRules,
      "*": infix("*", Level.product),
      "/": infix("/", Level.product),
      "^": callTo("math.Pow"),
      if: undefined,
      ...functions(
        `${TRIGONOMETRY} asinh acosh atanh atan2 exp expm1 log log1p log2 log10 sqrt cbrt abs min max floor ceil ` +
          "hypot erf erfc gamma",
        (name) => `math.${pascalCase(name)}`,
      ),
    },
  },
  functions: {
    write: ({ name, doc, args, constants, locals, result }) => {
      const width = Math.max(...constants.map(([name]) => name.length));
      const aligned = constants.map(([name, value]) => `${name.padEnd(width)} = ${value}`);
      return [
        ...doc.map((line) => `// ${line}`),
        `func ${name}(${args.join(", ")} float64) float64 {`,
        ...indented([
          ...(aligned.length > 1 ? ["const (", ...indented(aligned), ")"] : aligned.map((line) => `const ${line}`)),
          ...locals.map(([name, value]) => `${name} := ${value}`),
          `return ${result}`,
        ]),
        "}",
      ];
    },
    helpers: {
      if: (name) => [
        "// Gives a if the condition holds, and otherwise b.",
        `func ${name}(condition bool, a, b float64) float64 {`,
        ...indented(["if condition {", "\treturn a", "}", "return b"]),
        "}",
      ],
      lgamma: (name) => [
        "// The logarithm of the gamma function's size.",
        `func ${name}(x float64) float64 {`,
        ...indented(["value, _ := math.Lgamma(x)", "return value"]),
        "}",
      ],
    },
    nameStyle: camelCase,
    variableStyle: camelCase,
    reserved:
      "break case chan const continue default defer else fallthrough float64 for func go goto if import init " +
      "interface main map math package range return select struct switch type var",
    indent: "\t",
    comment: "//",
    end: "brace",
    multipliesSquares: true,
    imports: [{ line: 'import "math"', neededBy: /\bmath\b/, present: /^\s*(?:import\s+)?"math"/m }],
    preamble: /package .*|import\s*\([^)]*\)|import .*/,
    container: /(?!)/,
    file: () => ({ header: "package main" }),
  },
};
