import { Refusal } from "../../refusal";
import { c, cpp } from "./c";
import { latex, plaintext, spreadsheet, sql } from "./expressions";
import { go } from "./go";
import { csharp, java } from "./java";
import { javascript, typescript } from "./javascript";
import type { Language } from "./language";
import { numpy, python } from "./python";
import { rust } from "./rust";
import { julia, matlab, r } from "./scientific";

export type { Language };

export const languages: Language[] = [
  ...[typescript, javascript, python, numpy, c, cpp, rust, go, java, csharp, r, matlab, julia],
  ...[sql, spreadsheet, latex, plaintext],
];

/** Other ids for the same syntax, VS Code's among them. */
const ALIASES = new Map(
  Object.entries({
    javascriptreact: "javascript",
    typescriptreact: "typescript",
    "cuda-cpp": "cpp",
    "objective-cpp": "cpp",
    arduino: "cpp",
    "c++": "cpp",
    "c#": "csharp",
    octave: "matlab",
    excel: "spreadsheet",
    text: "plaintext",
  }),
);

export function findLanguage(id: string): Language | undefined {
  const key = ALIASES.get(id.toLowerCase()) ?? id.toLowerCase();
  return languages.find((language) => language.id === key || language.extensions.includes(key));
}

export function languageOf(id: string): Language {
  const language = findLanguage(id);
  if (language) return language;
  throw new Refusal(`There is no language "${id}". Choose one of: ${languages.map(({ id }) => id).join(", ")}.`);
}

/** The id of the language that code for a file is written in. Plain text is not code: it is what data files are. */
export function languageOfFile(
  { languageId, path, opening }: { languageId: string; path: string; opening: string },
  preferred?: string,
): string | undefined {
  // Without a MATLAB extension, the editor takes every .m file for Objective-C.
  if (languageId === "objective-c") return /^\s*(#\s*(import|include)|@\w)/m.test(opening) ? c.id : matlab.id;
  const language = findLanguage(languageId === "plaintext" ? (/\.(\w+)$/.exec(path)?.[1] ?? "") : languageId);
  if (language !== python) return language === plaintext ? undefined : language?.id;
  if (preferred === python.id || preferred === numpy.id) return preferred;
  return /^import numpy as np\b/m.test(opening) ? numpy.id : python.id;
}
