// `curvefit fit --output`
import { writeFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { optionsForEach, writeCode, type Code } from "../../codegen/generate";
import { languageOf } from "../../codegen/languages";
import { fileOf } from "../../codegen/link/edits";
import { linkedCode } from "../../codegen/link/linked";
import { isInside, linkPath } from "../../codegen/link/paths";
import type { CodeOptions } from "../../codegen/options";
import type { Table } from "../../data/table";
import type { Fit } from "../../fit/result";
import { workspaceOf } from "./workspace";

/** Writes a new source file with a function for each curve, and gives the lines that say what was done. */
export function writeLinkedFile(
  output: string,
  dataPath: string | undefined,
  table: Table,
  fits: Fit[],
  options: CodeOptions,
): string[] {
  const style = options.expression ? undefined : languageOf(options.language).functions;
  const data = style && dataPath && linkPath(output, dataPath);
  const codes = optionsForEach(fits, options).map((each, i): Code =>
    data ? linkedCode(table, fits[i], data, each) : writeCode(fits[i], each),
  );
  const text = style ? fileOf(codes, style, parse(output).name) : codes.map((code) => `${code.text}\n`).join("");
  writeFileSync(output, text, { flag: "wx" });

  if (!data) return [`Wrote ${output}, with no link: that takes a function and a data file.`];
  const isReachable = isInside(workspaceOf(output), resolve(dataPath));
  return [
    `Wrote ${output}, linked to ${data}.`,
    ...(isReachable ? [] : ["The data are outside its workspace, so `curvefit check` will need --root."]),
  ];
}
