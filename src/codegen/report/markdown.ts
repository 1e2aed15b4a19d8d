import type { Fit } from "../../fit/result";
import { formulaLegend, formulaText } from "../formula";
import { comparisonRows, methodNotes, parameterRows, statisticsLine } from "./summary";

/** Text that no Markdown reader takes for markup, HTML, mathematics or a link. */
const escape = (text: string): string =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").replace(/[\\`*_[\]<>|#&~$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");

/** In a message, backticks mark names. */
const sentence = (message: string): string => escape(message.replace(/`([^`]*)`/g, "“$1”"));

function table([header, ...rows]: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map(escape).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

function section(fit: Fit): string[] {
  const legend = formulaLegend(fit).map(({ symbol, meaning }) => `Here ${symbol} is ${meaning}.`);
  const remarks = [
    ...fit.warnings.map(({ message }) => `- **Warning:** ${sentence(message)}`),
    ...[...methodNotes(fit.spec), ...fit.notes].map((note) => `- ${sentence(note)}`),
  ];
  return [
    fit.label === undefined ? "" : `## ${escape(fit.label)}`,
    `~~~text\n${formulaText(fit)}\n~~~`,
    escape(legend.join(" ")),
    fit.parameters.length > 0 ? table(parameterRows(fit)) : "",
    statisticsLine(fit),
    remarks.join("\n"),
  ];
}

/** A short report: the model, the formula, the parameters, the statistics and every warning. */
export function markdownReport(fits: Fit[], dataName: string): string {
  const [{ model, inputs }] = fits;
  const outputs = [...new Set(fits.map(({ output }) => output.name))];
  const blocks = [
    `# ${escape(`${outputs.join(", ")} against ${inputs.map(({ name }) => name).join(", ")}`)}`,
    escape(`Model: ${model.title}. Data: ${dataName}.`),
    fits.length > 1 ? table(comparisonRows(fits)) : "",
    ...fits.flatMap(section),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
