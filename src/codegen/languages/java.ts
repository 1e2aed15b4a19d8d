import { camelCase, pascalCase } from "change-case";
import { callTo, commonRules, functions, TRIGONOMETRY } from "../../formula/print";
import { blockComment, escapeXml, indented, real, type Language, type Routine } from "./language";

const head = ({ name, isHelper, args }: Routine): string =>
  `${isHelper ? "private" : "public"} static double ${name}(${args.map((arg) => `double ${arg}`).join(", ")})`;

const body = ({ constants, locals, result }: Routine, constant: string): string[] =>
  indented([
    ...constants.map(([name, value]) => `${constant} double ${name} = ${value};`),
    ...locals.map(([name, value]) => `double ${name} = ${value};`),
    `return ${result};`,
  ]);

const SHARED_KEYWORDS =
  "abstract break byte case catch char class const continue default do double else enum false finally float for " +
  "goto if int interface long new null private protected public return short static switch this throw true try " +
  "void volatile while Math";

const shared = {
  variableStyle: camelCase,
  indent: "    ",
  comment: "//",
  end: "brace",
  container: /(?<!\. )\b(namespace|class|struct|record|enum|interface) \w/,
  multipliesSquares: true,
} as const;

/** Before Java 18 the compiler reads source in the platform's encoding, so only ASCII is safe. */
const escapeJavadoc = (text: string): string =>
  escapeXml(text).replace(/[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);

export const java: Language = {
  id: "java",
  title: "Java",
  extensions: ["java"],
  notation: {
    number: real,
    pi: "Math.PI",
    rules: {
      ...commonRules,
      "^": callTo("Math.pow"),
      sign: callTo("Math.signum"),
      ...functions(
        `${TRIGONOMETRY} atan2 exp expm1 log log1p log10 sqrt cbrt abs min max floor ceil hypot`,
        (name) => `Math.${name}`,
      ),
    },
  },
  functions: {
    ...shared,
    write: (routine) => [
      ...blockComment(routine.doc.map(escapeJavadoc)),
      `${head(routine)} {`,
      ...body(routine, "final"),
      "}",
    ],
    nameStyle: camelCase,
    reserved:
      `${SHARED_KEYWORDS} assert boolean extends final implements import instanceof native package strictfp super ` +
      "synchronized throws transient yield",
    preamble: /(?:package|import) .*/,
    file: (stem) => ({ open: `final class ${stem} {`, close: "}" }),
  },
};

export const csharp: Language = {
  id: "csharp",
  title: "C#",
  extensions: ["cs"],
  notation: {
    number: real,
    pi: "Math.PI",
    rules: {
      ...commonRules,
      "^": callTo("Math.Pow"),
      ceil: callTo("Math.Ceiling"),
      ...functions(`${TRIGONOMETRY} atan2 exp log log10 sqrt abs min max floor`, (name) => `Math.${pascalCase(name)}`),
    },
  },
  functions: {
    ...shared,
    write: (routine) => [
      ...["<summary>", ...routine.doc.map(escapeXml), "</summary>"].map((line) => `/// ${line}`),
      head(routine),
      "{",
      ...body(routine, "const"),
      "}",
    ],
    nameStyle: pascalCase,
    reserved:
      `${SHARED_KEYWORDS} as base bool checked decimal delegate event explicit extern fixed foreach implicit in ` +
      "internal is lock namespace object operator out override params readonly ref sbyte sealed sizeof stackalloc " +
      "string struct typeof uint ulong unchecked unsafe ushort using virtual",
    imports: [{ line: "using System;", neededBy: /\bMath\b/, present: /^\s*(?:global )?using System;/m }],
    preamble: /(?:extern alias|global using|using) [\w.= ]+;.*/,
    file: (stem) => ({ open: `internal static class ${pascalCase(stem)}Fit\n{`, close: "}" }),
  },
};
