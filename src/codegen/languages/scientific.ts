// R, MATLAB and Julia.
import { camelCase, snakeCase } from "change-case";
import { callTo, commonRules, functions, infix, Level, template, TRIGONOMETRY, ungrouped } from "../../formula/print";
import { indented, integerOrReal, type Language, type Routine } from "./language";

const SHARED = `${TRIGONOMETRY} asinh acosh atanh exp expm1 log log1p log2 log10 sqrt abs sign floor`;

const elementwiseLogic = {
  and: ungrouped(" & ", Level.and, Level.comparison),
  or: ungrouped(" | ", Level.or, Level.comparison),
};

const assignments = ({ constants, locals }: Routine, sign: string, end = ""): string[] =>
  [...constants, ...locals].map(([name, value]) => `${name} ${sign} ${value}${end}`);

export const r: Language = {
  id: "r",
  title: "R",
  extensions: ["r"],
  notation: {
    number: integerOrReal,
    pi: "pi",
    rules: {
      ...commonRules,
      ...elementwiseLogic,
      "^": ungrouped("^", Level.power),
      if: callTo("ifelse"),
      ceil: callTo("ceiling"),
      ...functions("min max", (name) => `p${name}`),
      ...functions(`${SHARED} atan2 gamma lgamma digamma`),
    },
  },
  functions: {
    write: (routine) => [
      ...routine.doc.map((line) => `${routine.isHelper ? "#" : "#'"} ${line}`),
      `${routine.name} <- function(${routine.args.join(", ")}) {`,
      ...indented([...assignments(routine, "<-"), routine.result]),
      "}",
    ],
    helpers: {
      erfc: (name) => [
        "# The complementary error function.",
        `${name} <- function(x) {`,
        "\t2 * pnorm(-sqrt(2) * x)",
        "}",
      ],
    },
    nameStyle: snakeCase,
    variableStyle: snakeCase,
    reserved: "break else for function if in next pi repeat while FALSE Inf NA NaN NULL TRUE",
    indent: "  ",
    comment: "#",
    end: "brace",
    isVectorised: true,
  },
};

export const matlab: Language = {
  id: "matlab",
  title: "MATLAB / Octave",
  extensions: ["m"],
  notation: {
    number: integerOrReal,
    pi: "pi",
    rules: {
      ...commonRules,
      ...elementwiseLogic,
      "*": infix(" .* ", Level.product),
      "/": infix(" ./ ", Level.product),
      "^": ungrouped(" .^ ", Level.power),
      "!=": ungrouped(" ~= ", Level.comparison),
      if: undefined,
      cbrt: template("nthroot($1, 3)"),
      ...functions(`${SHARED} atan2 min max ceil hypot erf erfc gamma`),
    },
  },
  functions: {
    write: (routine) => [
      `function result = ${routine.name}(${routine.args.map((arg) => (routine.unused.includes(arg) ? "~" : arg)).join(", ")})`,
      ...indented([
        ...routine.doc.map((line) => `% ${line}`),
        ...assignments(routine, "=", ";"),
        `result = ${routine.result};`,
      ]),
      "end",
    ],
    helpers: {
      if: (name) => [
        `function result = ${name}(condition, a, b)`,
        ...indented([
          "% Gives a where the condition holds, and b elsewhere.",
          "spread = zeros(size(condition + a + b));",
          "holds = condition + spread > 0;",
          "a = a + spread;",
          "result = b + spread;",
          "result(holds) = a(holds);",
        ]),
        "end",
      ],
    },
    nameStyle: camelCase,
    variableStyle: camelCase,
    reserved:
      "break case catch classdef continue do else elseif end endfor endfunction endif endwhile for function global " +
      `if otherwise parfor persistent pi result return spmd switch try until while ${SHARED} atan2 min max ceil ` +
      "hypot erf erfc gamma nthroot",
    indent: "    ",
    comment: "%",
    end: "keyword",
    continuation: " ...",
    isVectorised: true,
  },
};

export const julia: Language = {
  id: "julia",
  title: "Julia",
  extensions: ["jl"],
  notation: {
    number: integerOrReal,
    pi: "pi",
    rules: {
      ...commonRules,
      "^": ungrouped("^", Level.power),
      atan2: callTo("atan"),
      ...functions(`${SHARED} cbrt min max ceil hypot`),
    },
  },
  functions: {
    write: (routine) => [
      ...(routine.isHelper ? routine.doc.map((line) => `# ${line}`) : ['"""', ...routine.doc, '"""']),
      `function ${routine.name}(${routine.args.map((arg) => `${arg}::Real`).join(", ")})`,
      ...indented([
        // Powers of an integer would overflow in silence.
        ...routine.args.filter((arg) => !routine.unused.includes(arg)).map((arg) => `${arg} = float(${arg})`),
        ...assignments(routine, "="),
        `return ${routine.result}`,
      ]),
      "end",
    ],
    nameStyle: snakeCase,
    variableStyle: snakeCase,
    reserved:
      "baremodule begin break catch const continue do else elseif end export false finally float for function " +
      `global if import in isa let local macro module pi quote return struct true try using where while ${SHARED} ` +
      "cbrt min max ceil hypot",
    indent: "    ",
    comment: "#",
    end: "keyword",
  },
};
