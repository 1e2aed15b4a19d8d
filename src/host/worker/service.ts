import { formulaText } from "../../codegen/formula";
import { markdownReport } from "../../codegen/report/markdown";
import { fittedTable } from "../../codegen/report/table";
import { generateData, presets, variablesOf } from "../../fit/generate";
import type { Fit } from "../../fit/result";
import { readSavedFit, writeSavedFit } from "../../fit/saved";
import { seriesSpec } from "../../fit/series";
import { createCodeService } from "../code/service";
import type { Job } from "./messages";
import { createQuestions } from "./questions";
import { Workbench } from "./workbench";

/** Everything that the extension host can ask of the worker. The libraries behind it load there and nowhere else. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Service` is derived from it.
export function createService(job: Job) {
  const bench = new Workbench(job);
  const fits = (): Fit[] => bench.shown.plotted.map(({ fit }) => fit);
  return {
    ...createQuestions(bench),
    ...createCodeService(bench, job),
    load: bench.load.bind(bench),
    fit: bench.fit.bind(bench),
    fittedTable: () => new TextEncoder().encode(fittedTable(bench.shown.table, fits())),
    report: (dataName: string) => new TextEncoder().encode(markdownReport(fits(), dataName)),
    savedFit: (data: { path: string } | { text: string }) => writeSavedFit({ data, spec: seriesSpec(fits()) }),
    readSavedFit,
    formulaText,
    presets: () => presets,
    variablesOf,
    generateData,
  };
}

export type Service = ReturnType<typeof createService>;
