// `curvefit fit`
import { Option, type Command } from "commander";
import { writeFileSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { markdownReport } from "../codegen/report/markdown";
import { fittedTableParts } from "../codegen/report/table";
import { readTable } from "../data/read";
import { writeSavedFit } from "../fit/saved";
import { SAVED_FIT_SUFFIX } from "../fit/saved-suffix";
import { fitSeries, seriesSpec } from "../fit/series";
import type { FitSpec } from "../fit/spec";
import { Refusal } from "../refusal";
import { addCodeOptions, codeFor, codeOptionsFrom, type CodeFlags } from "./code";
import { writeLinkedFile } from "./link/output";
import { answersAsJson, answersAsText, warningLines } from "./present";
import { addReadingOptions, takeReadings, type ReadingFlags } from "./readings";
import { addFitOptions, addReadOptions, specFrom, type FitFlags } from "./request";
import { openSource, type Source } from "./source";
import { joinLines } from "./terminal";

interface Flags extends FitFlags, ReadingFlags, CodeFlags {
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  save?: string;
}

export function defineFit(command: Command): void {
  command
    .description("fit a curve to a data file or a saved fit")
    .argument("[file]", "CSV, JSON or other text, a *.curvefit.json, or - for standard input");
  addReadingOptions(addReadOptions(addFitOptions(command)))
    .optionsGroup("Output:")
    .option("--json", "print everything as JSON")
    .addOption(new Option("--csv", "print the fitted values and residuals").conflicts(["json", "code", "markdown"]))
    .addOption(new Option("--markdown", "print a report").conflicts(["json", "code"]))
    .option("--save <file>", `write the request to a new *${SAVED_FIT_SUFFIX}`);
  addCodeOptions(command).action(runFit);
}

async function runFit(file: string | undefined, flags: Flags): Promise<void> {
  const codeOptions = codeOptionsFrom(flags);
  const started = performance.now();
  const source = await openSource(file);
  const spec = specFrom(flags, source.spec);
  const table = readTable(source.text, spec.read);
  const readMs = performance.now() - started;

  const fits = fitSeries(table, spec);
  const code = codeOptions && codeFor(fits, codeOptions);
  const answers = fits.map((fit, i) => ({ fit, readings: takeReadings(fit, flags), code: code?.[i] }));
  if (flags.save !== undefined) save(flags.save, source, seriesSpec(fits));

  const { stdout, stderr } = process;
  const written = codeOptions && flags.output && writeLinkedFile(flags.output, source.path, table, fits, codeOptions);
  if (flags.json) stdout.write(`${JSON.stringify(answersAsJson(answers, readMs), undefined, 2)}\n`);
  else if (flags.markdown) stdout.write(markdownReport(fits, basename(source.path ?? file ?? "standard input")));
  else if (written) stderr.write(joinLines([...warningLines(fits), ...written]));
  else if (flags.csv || code) {
    stderr.write(joinLines(warningLines(fits)));
    Readable.from(code?.join("\n") ?? fittedTableParts(table, fits)).pipe(stdout);
  } else stdout.write(answersAsText(answers));
}

function save(target: string, { path, text }: Source, spec: FitSpec): void {
  if (!target.endsWith(SAVED_FIT_SUFFIX)) throw new Refusal(`The name of a saved fit ends in ${SAVED_FIT_SUFFIX}.`);
  const data = path === undefined ? { text } : { path: relative(dirname(target), path).replaceAll(sep, "/") };
  writeFileSync(target, writeSavedFit({ data, spec }), { flag: "wx" });
}
