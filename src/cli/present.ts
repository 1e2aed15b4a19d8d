// A fit as JSON for programs, and as text for people.
import { formulaLegend, formulaText } from "../codegen/formula";
import { comparisonRows, methodNotes, parameterRows, statisticsLine } from "../codegen/report/summary";
import type { Fit } from "../fit/result";
import { seriesSpec } from "../fit/series";
import { describeReadings, type Readings } from "./readings";
import { alignColumns, joinParagraphs } from "./terminal";

const RUNNERS_UP = 4;

export interface Answer {
  fit: Fit;
  readings: Readings;
  code?: string;
}

export function answersAsJson(answers: Answer[], readMs: number): object {
  const curves = answers.map(({ fit, readings, code }) => ({
    label: fit.label,
    model: fit.model.id,
    formula: formulaText(fit),
    parameters: fit.parameters,
    derived: fit.derived,
    correlations: fit.correlations,
    statistics: fit.statistics,
    iterations: fit.iterations,
    ranking: fit.ranking?.map(({ model, deficit, setAside }) => ({ model: model.id, deficit, setAside })),
    notes: fit.notes,
    warnings: fit.warnings.map(({ code, message, lines }) => ({ code, message, lines })),
    ...readings,
    spec: fit.spec,
    timing: { readMs, fitMs: fit.fitMs },
    code,
  }));
  return curves[0].label === undefined ? curves[0] : { curves };
}

/** Each curve's remarks under its label, except that those which all of them have are said once. */
function remarks(fits: Fit[], of: (fit: Fit) => string[]): string[] {
  const isCommon = (remark: string): boolean => fits.every((fit) => of(fit).includes(remark));
  return [...new Set(fits.flatMap((fit) => of(fit).map((text) => (isCommon(text) ? text : `${fit.label}: ${text}`))))];
}

export function warningLines(fits: Fit[]): string[] {
  const messages = ({ warnings }: Fit, isFailure: boolean): string[] =>
    warnings.filter(({ code }) => (code === "group-failed") === isFailure).map(({ message }) => message);
  return [...messages(fits[0], true), ...remarks(fits, (fit) => messages(fit, false))].map(
    (text) => `Warning: ${text}`,
  );
}

export function answersAsText(answers: Answer[]): string {
  const fits = answers.map(({ fit }) => fit);
  const [first] = fits;
  const outputs = [...new Set(fits.map(({ output }) => output.name))].join(", ");
  const title = `${first.model.title}: ${outputs} against ${first.inputs.map(({ name }) => name).join(", ")}`;
  const legend = new Set(fits.flatMap(formulaLegend).map(({ symbol, meaning }) => `  where ${symbol} is ${meaning}`));
  const label = (fit: Fit): string[] => (fit.label === undefined ? [] : [`${fit.label}:`]);
  return joinParagraphs([
    [title],
    [...alignColumns(fits.map((fit) => [...label(fit), formulaText(fit)])), ...legend],
    alignColumns(first.label === undefined ? parameterRows(first) : comparisonRows(fits)),
    first.label === undefined ? [`  ${statisticsLine(first)}`] : [],
    answers.flatMap(({ fit, readings }) =>
      describeReadings(fit, readings).map((line) => [...label(fit), line].join(" ")),
    ),
    [...methodNotes(seriesSpec(fits)), ...remarks(fits, ({ notes }) => notes), ...runnersUp(first)],
    warningLines(fits),
  ]);
}

function runnersUp({ ranking = [], model }: Fit): string[] {
  const others = ranking.filter((candidate) => !candidate.setAside && candidate.model.id !== model.id);
  const listed = others.slice(0, RUNNERS_UP).map((other) => `${other.model.id} (+${other.deficit.toFixed(1)})`);
  return listed.length > 0 ? [`Next best by BIC: ${listed.join(", ")}.`] : [];
}
