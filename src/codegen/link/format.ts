// The comment that links a function to its data. Version 1 is read by every later release:
//   curvefit-link v1 {"data":"../cars.csv","spec":{…},"style":{"language":"python"},"rmse":14.7,"values":"…","code":"…"}
import * as v from "valibot";
import { fitSpecSchema } from "../../fit/spec";
import { Refusal } from "../../refusal";
import { codeStyleSchema } from "../options";
import { MARKER } from "./marker";

const VERSION = 1;
const MOST_LINES = 500;

const hash = v.pipe(v.string(), v.regex(/^[\da-f]{12}$/));

const linkSchema = v.strictObject({
  /** From the source file's folder, with forward slashes. */
  data: v.pipe(v.string(), v.nonEmpty()),
  spec: fitSpecSchema,
  /** Which curve it is, of several that share parameters. */
  curve: v.optional(v.string()),
  style: codeStyleSchema,
  rmse: v.pipe(v.number(), v.finite()),
  /** The fingerprint of the values that were fitted. */
  values: hash,
  /** The fingerprint of the code as it was generated. */
  code: hash,
  /** How many helper functions belong to it. */
  helpers: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(50))),
});

export type Link = v.InferOutput<typeof linkSchema>;

/**
 * Escaped: what ends a line or a comment anywhere, what is invisible, what Python takes for an encoding, and the second
 * of two spaces, which a formatter that breaks the line would lose.
 */
const UNSAFE = /[\p{C}\p{Zl}\p{Zp}]|(?<= ) |(?! )\p{Zs}|(?<=[*<])\/|(?<=coding)[:=]/gu;

const escape = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function writeLink(link: Link, comment: string): string {
  // Parsing puts the keys in one order, so a refit changes no more of the line than it must.
  const json = JSON.stringify(v.parse(linkSchema, link)).replace(UNSAFE, escape);
  // Before Java 18 the compiler reads source in the platform's encoding.
  const text = link.style.language === "java" ? json.replace(/[^ -~]/g, escape) : json;
  return `${comment} ${MARKER} v${VERSION} ${text}`;
}

const damaged = (reason: string): Refusal =>
  new Refusal(`The link comment is damaged: ${reason}. Restore it from version control, or insert the formula again.`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Reads the link whose marker is at `start`, which a formatter may have broken over several comment lines.
 * `remark` is what the user added after it, such as a linter's directive.
 */
export function readLink(source: string, start: number): { link: Link; remark: string; end: number } {
  const commentLine = /\s*(?:\/\/|#|%)+(.*)/y;
  commentLine.lastIndex = start;
  let joined = "";
  for (let count = 0, line; count < MOST_LINES && (line = commentLine.exec(source)); count++) {
    joined = `${joined} ${line[1].trim()}`.trim();
    const [, version, json = "", remark] = /^\S+ v(\d+) (.*\})?(.*)/.exec(joined) ?? [];
    if (Number(version) > VERSION) throw new Refusal("A newer Curve Fit wrote this link. Update to read it.");
    const parsed = Number(version) === VERSION ? parseJson(json) : undefined;
    if (parsed === undefined) continue;
    const result = v.safeParse(linkSchema, parsed);
    if (result.success) return { link: result.output, remark, end: commentLine.lastIndex };
    throw damaged(`its "${v.getDotPath(result.issues[0])}" is missing or not valid`);
  }
  throw damaged("its version or its JSON is incomplete");
}
