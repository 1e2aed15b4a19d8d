import { generateCode } from "../../codegen/generate";
import type { CodeOptions } from "../../codegen/options";
import { languages } from "../../codegen/languages";
import { areaUnder, extremes, slopeAt, solveFor } from "../../fit/analyse";
import { predict } from "../../fit/predict";
import type { Fit } from "../../fit/result";
import { evaluate } from "../../formula/evaluate";
import { library } from "../../models/library";
import type { Band, Catalogue, Projection, Viewport } from "../../protocol";
import { cloud, locate, rowAt, scatter } from "./plotted";
import type { Workbench } from "./workbench";

function catalogue(): Catalogue {
  return {
    models: library.map(({ id, title, field, formula, logY, units }) => {
      const [x, y] = [units?.x, units?.y].map((quantity) => quantity?.units.map(({ symbol }) => symbol));
      return { id, title, field, formula, logY, units: { x, y } };
    }),
    languages: languages.map(({ id, title, single }) => ({ id, title, hasSinglePrecision: single !== undefined })),
  };
}

function band(fit: Fit, positions: number[]): Band {
  return positions.map((x) => ({ x, ...predict(fit, fit.path?.inputs.map((input) => evaluate(input, [x])) ?? [x]) }));
}

/** What the webview may ask about the result on show. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Questions` is derived from it.
export function createQuestions(bench: Workbench) {
  const fitOf = (series: number): Fit => bench.shown.plotted[series].fit;
  return {
    catalogue,
    scatter: (projection: Projection, viewport: Viewport) => scatter(bench.shown.plotted, projection, viewport),
    cloud: (series: number) => cloud(bench.shown.plotted[series]),
    locate: (line: number) => locate(bench.shown.plotted, line),
    rowAt: (series: number, line: number) => rowAt(bench.shown.plotted[series], line),
    bands: (positions: number[]) => bench.shown.plotted.map(({ fit }) => band(fit, positions)),
    valueAt: (series: number, inputs: number[]) => ({
      ...predict(fitOf(series), inputs),
      slope: inputs.length === 1 ? slopeAt(fitOf(series), inputs[0]) : undefined,
    }),
    solveFor: (series: number, y: number) => solveFor(fitOf(series), y),
    shape: (series: number, from: number, to: number) => ({
      area: areaUnder(fitOf(series), from, to),
      extremes: extremes(fitOf(series)),
    }),
    preview: (series: number, options: CodeOptions) => generateCode(fitOf(series), options),
  };
}

export type Questions = ReturnType<typeof createQuestions>;
