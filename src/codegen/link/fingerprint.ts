// The two fingerprints of a version 1 link. Stored links depend on every detail here, so none may change.
import { createHash } from "node:crypto";
import type { Sample } from "../../fit/solution";
import type { Token } from "../tokens";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

function mix(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

/** A sum over the rows, so their order and the file's layout do not matter. */
export function fingerprintValues(samples: Pick<Sample, "x" | "y" | "weights">[]): string {
  const cell = new Float64Array(1);
  const words = new Uint32Array(cell.buffer);
  const sums = samples.map(({ x, y, weights }) => {
    const columns = weights ? [...x, y, weights] : [...x, y];
    let [first, second] = [0, 0];
    for (let row = 0; row < y.length; row++) {
      let a = 1;
      let b = 2;
      for (const column of columns) {
        cell[0] = column[row] + 0;
        a = mix(mix(a, words[0], 0x85ebca6b), words[1], 0xc2b2ae35);
        b = mix(mix(b, words[1], 0x27d4eb2f), words[0], 0x165667b1);
      }
      first = (first + mix(a, b, 0x9e3779b1)) | 0;
      second = (second + mix(b, 0, 0x9e3779b1)) | 0;
    }
    return `${y.length} ${first} ${second}`;
  });
  return digest(sums.sort().join());
}

/** How tightly each operator binds, from loosest to tightest. */
const BINDING = new Map(
  [
    ": else",
    "? if",
    "|| or",
    "&& and",
    "< <= > >= == != === !== ~=",
    "& |",
    "+ -",
    "* / .* ./",
    "** ^ .^",
    ".",
  ].flatMap((operators, i) => operators.split(" ").map((operator) => [operator, i + 1])),
);
const bindingOf = (text = ""): number => BINDING.get(text) ?? 0;
const isOperand = (text = ""): boolean => /^[\p{L}\d_$(]/u.test(text) && text !== "return" && !BINDING.has(text);

function areParenthesesNeeded(before: string | undefined, inside: string[], after: string | undefined): boolean {
  if (isOperand(before) || inside.includes(",")) return true;
  if (inside.length === 2 && inside[0] === "-") return bindingOf(after) >= bindingOf("**");
  const bindings = inside.map(
    (text, i) => bindingOf(text === "-" && !isOperand(inside[i - 1]) ? "*" : text) || Infinity,
  );
  const loosest = bindings.reduce((a, b) => Math.min(a, b), Infinity);
  if (loosest === bindingOf(":")) return bindingOf(before) > bindingOf("?") || bindingOf(after) > bindingOf(":");
  const groupsFromRight = loosest === bindingOf("**");
  return loosest <= bindingOf(before) || loosest < bindingOf(after) + Number(groupsFromRight);
}

/** The tokens without what formatters add and remove: semicolons, trailing commas and needless parentheses. */
function withoutLayout(texts: string[]): string[] {
  const open: string[][] = [[]];
  texts.forEach((text, i) => {
    if (text === ";" || (text === "," && texts[i + 1] === ")")) return;
    if (text === "(") open.push([]);
    else if (text === ")" && open.length > 1) {
      const inside = open.pop()!;
      const outer = open.at(-1)!;
      const isNeeded = areParenthesesNeeded(outer.at(-1), inside, texts[i + 1]);
      outer.push(...(isNeeded ? [`(${inside.join(" ")})`] : inside));
    } else open.at(-1)!.push(text);
  });
  return open.map((group) => group.join(" "));
}

/** The same after reformatting, and after renaming the functions in `names`. Any other edit changes it. */
export function fingerprintCode(tokens: Token[], names: string[]): string {
  const comments = tokens.filter(({ isComment }) => isComment).map(({ text }) => text.replaceAll("<p>", ""));
  const code = tokens.filter(({ isComment }) => !isComment).map(({ text }) => text);
  const normal = code.map((text, i) => {
    if (/^\d/.test(text)) return Number.parseFloat(text) + text.replace(/[^f]/gi, "").toLowerCase();
    const namesFunction = code[i + 1] === "(" || code.slice(i + 1, i + 4).join("") === "<-function";
    return namesFunction && names.includes(text) ? `$${names.indexOf(text)}` : text;
  });
  return digest(JSON.stringify([comments.join("").replace(/[^\p{L}\p{N}]/gu, ""), withoutLayout(normal)]));
}
