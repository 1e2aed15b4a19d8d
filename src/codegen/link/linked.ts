// Writes a linked function, tells whether its data have changed, and refits it.
import type { Table } from "../../data/table";
import { membersOf } from "../../fit/groups/members";
import type { Fit } from "../../fit/result";
import { selectRows } from "../../fit/rows";
import { fitSeries } from "../../fit/series";
import type { FitSpec } from "../../fit/spec";
import { Refusal } from "../../refusal";
import { writeCode, type Code } from "../generate";
import { languageOf } from "../languages";
import type { CodeOptions } from "../options";
import { readBlock, styleOf } from "./find";
import { fingerprintValues } from "./fingerprint";
import { writeLink, type Link } from "./format";

export interface Refit {
  write(options: Pick<CodeOptions, "name" | "taken" | "indent">): Code;
  rmse: number;
  /** What the user should know of the new fit: rows left out, exclusions that were lost. */
  warnings: string[];
}

const UNSOUND = ["not-converged", "underdetermined"];

function fingerprintOf(table: Table, spec: FitSpec): string {
  const specs = spec.share?.length ? membersOf(table, spec).map((member) => member.spec) : [spec];
  return fingerprintValues(specs.map((each) => selectRows(table, each)));
}

/** The function under its link comment. `data` is the path from the source file's folder. */
export function linkedCode(table: Table, fit: Fit, data: string, options: CodeOptions): Code {
  const code = writeCode(fit, options);
  if (code.name === undefined)
    throw new Refusal("Only a function can be linked to its data, and this is an expression.");
  // Curves that share parameters can only be refitted together.
  const series = fit.series?.share?.length ? fit.series : undefined;
  const spec = series ?? fit.spec;
  const style = { language: languageOf(options.language).id, form: options.form, precision: options.precision };
  const functions = styleOf({ style });
  const link: Link = {
    data,
    spec,
    curve: series && fit.label,
    style,
    rmse: Number(fit.statistics.rmse.toPrecision(4)),
    values: fingerprintOf(table, spec),
    code: readBlock(code.text, 0, functions, code.helpers).fingerprint,
    helpers: code.helpers || undefined,
  };
  return { ...code, text: `${writeLink(link, functions.comment)}\n${code.text}` };
}

/** `table` is the link's data, read with `link.spec.read`. */
export const isStale = (table: Table, link: Link): boolean => fingerprintOf(table, link.spec) !== link.values;

/** The same model on today's data. A fit that failed, or has no unique solution, is refused. */
export function refit(table: Table, link: Link, progress?: (share: number) => void): Refit {
  const fit = fitSeries(table, link.spec, { progress }).find(({ label }) => label === link.curve);
  if (!fit) throw new Refusal(`The data no longer give a curve for "${link.curve}".`);
  const fault = fit.warnings.find(({ code }) => UNSOUND.includes(code));
  if (fault) throw new Refusal(fault.message);
  return {
    write: (options) => linkedCode(table, fit, link.data, { ...link.style, ...options }),
    rmse: fit.statistics.rmse,
    warnings: fit.warnings.map(({ message }) => message),
  };
}
