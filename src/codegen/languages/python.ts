import { snakeCase } from "change-case";
import { callTo, commonRules, functions, Level, TRIGONOMETRY, ungrouped, within } from "../../formula/print";
import { indented, integerOrReal, markUnused } from "./language";
import type { FunctionStyle, Language, Routine } from "./language";

const SHARED = "exp expm1 log log1p log2 log10 sqrt floor ceil hypot";
const operators = { ...commonRules, "^": ungrouped(" ** ", Level.power) };

const enclosed = (value: string): string => (value.includes("\n") ? `(\n\t\t${value}\n\t)` : value);

function body({ doc, constants, locals, result }: Routine, conversions: string[] = []): string[] {
  const [summary, ...details] = doc;
  return indented([
    ...(details.length > 0 ? [`"""${summary}`, "", ...details, '"""'] : [`"""${summary}"""`]),
    ...conversions,
    ...[...constants, ...locals].map(([name, value]) => `${name} = ${enclosed(value)}`),
    `return ${enclosed(result)}`,
  ]);
}

const signature = (routine: Routine, argType: string, type: string): string =>
  `def ${routine.name}(${markUnused(routine)
    .map((arg) => `${arg}: ${argType}`)
    .join(", ")}) -> ${type}:`;

const style: FunctionStyle = {
  write: (routine) => [signature(routine, "float", "float"), ...body(routine)],
  nameStyle: snakeCase,
  variableStyle: snakeCase,
  reserved:
    "and as assert async await break class continue def del elif else except finally for from global if import in " +
    "is lambda nonlocal not or pass raise return try while with yield False None True abs float math max min np",
  indent: "    ",
  gap: "\n\n\n",
  comment: "#",
  end: "indent",
  imports: [
    { line: "import math", neededBy: /\bmath\b/, present: /^import (?:[\w.]+, *)*math *(?:[,#]|$)/m },
    { line: "import numpy as np", neededBy: /\bnp\b/, present: /^import (?:[\w.]+, *)*numpy as np\b/m },
    {
      line: "from numpy.typing import ArrayLike",
      neededBy: /\bArrayLike\b/,
      present: /^from numpy\.typing import (?:\([^)]*|.*)\bArrayLike\b/m,
    },
  ],
  preamble: /[ru]?("""|''')[^]*?\1.*|(?:import|from) (?:[^\n(#]*\([^)]*\)|.*\\\n)*.*|#(?:!|.*coding[:=]).*/,
};

export const python: Language = {
  id: "python",
  title: "Python",
  extensions: ["py"],
  isStrict: true,
  notation: {
    number: integerOrReal,
    pi: "math.pi",
    rules: {
      ...operators,
      and: ungrouped(" and ", Level.and, Level.comparison),
      or: ungrouped(" or ", Level.or, Level.comparison),
      if: (condition, a, b) => ({
        text: `${within(a, Level.or)} if ${condition.text} else ${b.text}`,
        level: Level.choice,
      }),
      ...functions("abs min max"),
      ...functions(`${TRIGONOMETRY} ${SHARED} asinh acosh atanh atan2 erf erfc gamma lgamma`, (name) => `math.${name}`),
    },
  },
  functions: style,
};

export const numpy: Language = {
  id: "numpy",
  title: "Python with NumPy",
  extensions: [],
  notation: {
    number: integerOrReal,
    pi: "np.pi",
    rules: {
      ...operators,
      and: ungrouped(" & ", Level.and, Level.atom),
      or: ungrouped(" | ", Level.or, Level.atom),
      if: callTo("np.where"),
      ...functions("min max", (name) => `np.${name}imum`),
      ...functions(`${SHARED} sin cos tan sinh cosh tanh cbrt abs sign`, (name) => `np.${name}`),
      ...functions("asin acos atan atan2 asinh acosh atanh", (name) => `np.arc${name.slice(1)}`),
      ...functions("erf erfc gamma lgamma", (name) => `np.vectorize(math.${name}, otypes=[float])`),
    },
  },
  functions: {
    ...style,
    isVectorised: true,
    write(routine) {
      const arrays = routine.isHelper ? [] : routine.args.filter((arg) => !routine.unused.includes(arg));
      return [
        ...(routine.isDelicate ? ['@np.errstate(divide="ignore", over="ignore", invalid="ignore")'] : []),
        signature(routine, routine.isHelper ? "np.ndarray" : "ArrayLike", "np.ndarray"),
        ...body(
          routine,
          arrays.map((arg) => `${arg} = np.asarray(${arg}, dtype=float)`),
        ),
      ];
    },
  },
};
