// The same model on today's data, as edits to the source.
import type { Table } from "../../data/table";
import { fitSeries } from "../../fit/series";
import { Refusal } from "../../refusal";
import type { CodeOptions } from "../options";
import { indentAt } from "../tokens";
import { applyEdits, replacementEdits, type Edit } from "./edits";
import { styleOf, type LinkedFunction } from "./find";
import { linkedCode } from "./linked";
import { refittedMessage } from "./wording";

export interface Refit {
  /** These replace the function. One that was edited by hand stays, and they add the refit above it. */
  edits: Edit[];
  /** The source as it would be with the function replaced. */
  replaced: string;
  message: string;
  /** What the user should know of the new fit: rows left out, exclusions that were lost. */
  warnings: string[];
}

const UNSOUND = ["not-converged", "underdetermined"];

/** One level of indentation, as the function has it now. */
function indentOf(source: string, { start, linkEnd, end }: LinkedFunction): string | undefined {
  const outer = indentAt(source, start).length;
  const inner = source.slice(linkEnd, end).match(/^[ \t]+(?=[^\s*])/gm) ?? [];
  return inner
    .map((indent) => indent.slice(outer))
    .sort((a, b) => a.length - b.length)
    .find(Boolean);
}

/** A fit that failed, or has no unique solution, is refused. */
export function refit(source: string, found: LinkedFunction, table: Table, progress?: (share: number) => void): Refit {
  const { link, name, start, linkEnd, remark } = found;
  const fit = fitSeries(table, link.spec, { progress }).find(({ label }) => label === link.curve);
  if (!fit) throw new Refusal(`The data no longer give a curve for "${link.curve}".`);
  const fault = fit.warnings.find(({ code }) => UNSOUND.includes(code));
  if (fault) throw new Refusal(fault.message);

  const style = styleOf(link);
  const writeUpTo = (
    end: number,
    naming: Pick<CodeOptions, "name" | "taken">,
    after = "",
  ): { edits: Edit[]; name: string } => {
    const code = linkedCode(table, fit, link.data, { ...link.style, ...naming, indent: indentOf(source, found) });
    const text = code.text.replace(/.*/, (comment) => comment + remark) + after;
    return { edits: replacementEdits(source, { start, end }, { ...code, text }, style), name: code.name! };
  };
  const replacing = writeUpTo(found.end, { name });
  const nextLine = source.indexOf("\n", linkEnd) + 1;
  const added = found.isEdited ? writeUpTo(nextLine, { taken: source }, style.gap ?? "\n\n") : undefined;
  return {
    edits: (added ?? replacing).edits,
    replaced: applyEdits(source, replacing.edits),
    message: refittedMessage(name, link, fit.statistics.rmse, added?.name),
    warnings: fit.warnings.map(({ message }) => message),
  };
}
