import { snakeCase } from "change-case";
import { atom, callTo, commonRules, functions, TRIGONOMETRY } from "../../formula/print";
import { blockComment, indented, real, type Language } from "./language";

const RENAMED: Record<string, string> = { abs: "fabs", min: "fmin", max: "fmax", gamma: "tgamma" };
const FUNCTIONS =
  `${TRIGONOMETRY} asinh acosh atanh atan2 exp expm1 log log1p log2 log10 sqrt cbrt floor ceil hypot ` +
  "erf erfc lgamma abs min max gamma";

/** The keywords of both languages, since a header serves both, and the lower-case macros of their libraries. */
const KEYWORDS =
  "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl complex concept const " +
  "const_cast consteval constexpr constinit continue decltype default delete do double else enum errno explicit " +
  "export extern false far float for friend goto if imaginary inline int linux long main mutable namespace near new " +
  "noexcept not not_eq nullptr operator or or_eq private protected public register requires restrict return short " +
  "signed sizeof static std stderr stdin stdout struct switch template this throw true try typedef typeid typename " +
  "typeof union unix unsigned using virtual void volatile while xor xor_eq";

function dialect(id: "c" | "cpp", type: "double" | "float"): Language {
  const suffix = type === "float" ? "f" : "";
  const spell = (name: string): string =>
    id === "c" ? (RENAMED[name] ?? name) + suffix : `std::${RENAMED[name] ?? name}`;
  const names = `${FUNCTIONS} pow`.split(" ").map(spell);
  return {
    id,
    title: id === "c" ? "C" : "C++",
    extensions: id === "c" ? ["c", "h"] : ["cpp", "cc", "cxx", "hpp", "hh", "ino"],
    single: type === "double" ? dialect(id, "float") : undefined,
    notation: {
      number: (value) => atom(real(type === "float" ? shortestFloat(value) : value).text + suffix),
      rules: { ...commonRules, "^": callTo(spell("pow")), ...functions(FUNCTIONS, spell) },
    },
    functions: {
      write: ({ name, isHelper, doc, args, unused, constants, locals, result }) => [
        ...blockComment(doc),
        `${isHelper ? "static " : ""}${type} ${name}(${args.map((arg) => `${type} ${arg}`).join(", ")}) {`,
        ...indented([
          ...unused.map((arg) => `(void)${arg};`),
          ...constants.map(([name, value]) => `${id === "c" ? "const" : "constexpr"} ${type} ${name} = ${value};`),
          ...locals.map(([name, value]) => `const ${type} ${name} = ${value};`),
          `return ${result};`,
        ]),
        "}",
      ],
      nameStyle: snakeCase,
      variableStyle: snakeCase,
      reserved: `${KEYWORDS} ${names.join(" ")}`,
      indent: "    ",
      comment: "//",
      end: "brace",
      multipliesSquares: true,
      container: id === "c" ? /\bextern "C"$/ : /\b(namespace|extern|class|struct)\b[^(=]*$/,
      declaresBeforeUse: true,
      imports: [
        {
          line: id === "c" ? "#include <math.h>" : "#include <cmath>",
          neededBy: id === "c" ? new RegExp(`\\b(${names.join("|")})\\b`) : /\bstd\b/,
          present: id === "c" ? /^#\s*include\s*<(tg)?math\.h>/m : /^#\s*include\s*<cmath>/m,
        },
      ],
      preamble: /#\s*(?:include|pragma once|define _\w+_SOURCE).*|#\s*ifndef (\w+)\s+#\s*define \1\b.*/,
    },
  };
}

/** The fewest digits that name the same float. */
function shortestFloat(value: number): number {
  const candidates = Array.from({ length: 9 }, (_, i) => Number(Math.fround(value).toPrecision(i + 1)));
  return candidates.find((candidate) => Math.fround(candidate) === Math.fround(value)) ?? value;
}

export const c = dialect("c", "double");
export const cpp = dialect("cpp", "double");
