import type { Table } from "../../data/table";
import { fittedRows } from "../../fit/fitted";
import type { Axis, Fit } from "../../fit/result";

const ROWS_IN_PART = 1024;

/** A spreadsheet would run text that begins like a formula, so an apostrophe goes before it. */
function textCell(text: string): string {
  // Where semicolons or tabs part the cells, a new one begins after each of them.
  const inert = Number.isFinite(Number(text)) ? text : text.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@])/g, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const valueCell = (value: number, { kind }: Axis): string =>
  kind === "date" ? new Date(Math.round(value * 1000)).toISOString() : `${value}`;

/** CSV with a row for each point that was fitted: its source line, its values, the curve there and the residual. */
export const fittedTable = (table: Table, fits: Fit[]): string => [...fittedTableParts(table, fits)].join("");

/** The same text a part at a time, so that it need not all be held. */
export function* fittedTableParts(table: Table, fits: Fit[]): Generator<string> {
  const [{ inputs, output, label }] = fits;
  const isOneColumn = fits.every((fit) => fit.output.name === output.name);
  const names = [...inputs.map(({ name }) => name), isOneColumn ? output.name : "y", "fitted", "residual"];
  const header = ["line", ...(label === undefined ? [] : ["curve"]), ...names].map(textCell).join(",");
  yield `${header}\n`;
  for (const fit of fits) {
    const { sample, fitted, residuals } = fittedRows(table, fit);
    const curve = fit.label === undefined ? "" : `,${textCell(fit.label)}`;
    for (let start = 0; start < fitted.length; start += ROWS_IN_PART) {
      const rows: string[] = [];
      for (let i = start; i < Math.min(fitted.length, start + ROWS_IN_PART); i++) {
        let row = sample.lines[i] + curve;
        for (let k = 0; k < inputs.length; k++) row += `,${valueCell(sample.x[k][i], inputs[k])}`;
        rows.push(`${row},${valueCell(sample.y[i], fit.output)},${valueCell(fitted[i], fit.output)},${residuals[i]}\n`);
      }
      yield rows.join("");
    }
  }
}
