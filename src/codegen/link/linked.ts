// Writes a linked function, and tells whether its data have changed.
import type { Table } from "../../data/table";
import { membersOf } from "../../fit/groups/members";
import type { Fit } from "../../fit/result";
import { selectRows } from "../../fit/rows";
import type { FitSpec } from "../../fit/spec";
import { Refusal } from "../../refusal";
import { writeCode, type Code } from "../generate";
import { languageOf } from "../languages";
import type { CodeOptions } from "../options";
import { readBlock, styleOf } from "./find";
import { fingerprintValues } from "./fingerprint";
import { writeLink, type Link } from "./format";

function fingerprintOf(table: Table, spec: FitSpec): string {
  const specs = spec.share?.length ? membersOf(table, spec).map((member) => member.spec) : [spec];
  return fingerprintValues(specs.map((each) => selectRows(table, each)));
}

/** Which of several tables is the default may change as they grow. */
const pinTable = (spec: FitSpec, { outlines, readAs }: Table): FitSpec =>
  outlines.length > 1 ? { ...spec, read: { ...spec.read, table: readAs.table } } : spec;

/** The function under its link comment. `data` is the path from the source file's folder. */
export function linkedCode(table: Table, fit: Fit, data: string, options: CodeOptions): Code {
  const code = writeCode(fit, options);
  if (code.name === undefined)
    throw new Refusal("Only a function can be linked to its data, and this is an expression.");
  // Curves that share parameters can only be refitted together.
  const series = fit.series?.share?.length ? fit.series : undefined;
  const spec = pinTable(series ?? fit.spec, table);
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
