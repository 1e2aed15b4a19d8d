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
    "objective-c": "c",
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
