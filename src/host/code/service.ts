// The part of inserting and refitting that runs in the worker.
import { parse } from "node:path";
import { generateCode, writeCode } from "../../codegen/generate";
import { languageOf, languageOfFile } from "../../codegen/languages";
import { fileOf, insertionEdits, replacementEdits, type Edit } from "../../codegen/link/edits";
import { findLinks, type LinkedFunction } from "../../codegen/link/find";
import type { Link } from "../../codegen/link/format";
import { isStale, linkedCode } from "../../codegen/link/linked";
import { refit } from "../../codegen/link/refit";
import { isInside, linkPath, resolveData } from "../../codegen/link/paths";
import { staleMessage } from "../../codegen/link/wording";
import type { CodeOptions } from "../../codegen/options";
import { tokenize, type Range } from "../../codegen/tokens";
import { readTable } from "../../data/read";
import type { Fit } from "../../fit/result";
import type { Job } from "../worker/messages";
import type { Workbench } from "../worker/workbench";

export interface Destination {
  text: string;
  selection: Range;
  /** Absent for a file that was never saved. */
  path?: string;
  dataPath?: string;
  roots: string[];
}

export interface Insertion {
  /** The code's own edit is last. */
  edits: Edit[];
  /** Where the function's name stands in the text of that edit. */
  names: Range[];
  /** Why the function has no link. */
  caveat?: string;
}

function whyUnlinked({ path, dataPath, roots }: Destination): string | undefined {
  if (!dataPath) return "its data are not in a saved file";
  if (!path) return "this file has not been saved";
  return roots.some((root) => isInside(root, dataPath)) ? undefined : "its data are outside the workspace";
}

function planInsertion(bench: Workbench, fit: Fit, options: CodeOptions, destination: Destination): Insertion {
  const { text, selection, path, dataPath } = destination;
  const language = languageOf(options.language);
  const style = language.functions;
  const chosen = { ...options, precision: language.single && options.precision, taken: text };
  if (!style || options.expression) {
    return { edits: replacementEdits(text, selection, writeCode(fit, chosen), style), names: [] };
  }
  const reason = whyUnlinked(destination);
  const code = reason ? writeCode(fit, chosen) : linkedCode(bench.shown.table, fit, linkPath(path!, dataPath!), chosen);
  const edits = text.trim()
    ? insertionEdits(text, selection.end, code, style, options.indent ?? style.indent)
    : [{ start: 0, end: text.length, text: fileOf([code], style, parse(path ?? "").name, options.indent) }];
  const names = [...tokenize(edits.at(-1)!.text, 0, style)]
    .filter((token) => token.text.startsWith(code.name!))
    .map(({ start }) => ({ start, end: start + code.name!.length }));
  return { edits, names, caveat: reason && `The function is not linked, because ${reason}.` };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Service` is derived from it.
export function createCodeService(bench: Workbench, job: Job) {
  return {
    generateCode,
    languageOfFile,
    findLinks,
    resolveData,
    planInsertion: planInsertion.bind(undefined, bench),
    planRefit: (source: string, found: LinkedFunction, data: string) =>
      refit(source, found, readTable(data, found.link.spec.read), job.progress),
    /** What to tell the user, if the data have changed. */
    staleness: (name: string, link: Link, data: string) =>
      isStale(readTable(data, link.spec.read), link) ? staleMessage(name, link) : undefined,
  };
}
