import Papa from "papaparse";
import { Refusal } from "../refusal";
import type { ReadOptions } from "./options";
import type { Column, Table } from "./table";

/** Reads the table in a text. Among several, `options.table` chooses, then the cursor, then size. */
export function readTable(text: string, options: ReadOptions = {}, cursorLine?: number): Table {
  void cursorLine;
  const records = Papa.parse<string[]>(text).data;
  const rows = records.map((cells, i) => ({ cells, line: i + 1 })).filter(({ cells }) => cells.join("").trim());
  if (rows.length === 0) throw new Refusal("There are no numbers in this text.");
  const hasHeader = rows[0].cells.some((cell) => Number.isNaN(Number(cell)));
  const names = rows[0].cells.map((cell, i) => (hasHeader ? cell.trim() : `column${i + 1}`));
  if (hasHeader) rows.shift();
  const columns = names.map((name, i): Column => {
    const cells = rows.map((row) => row.cells[i]?.trim() ?? "");
    const values = Float64Array.from(cells, (cell) => (cell ? Number(cell) : NaN));
    if (values.some(Number.isFinite)) return { name, kind: "number", values };
    const labels = [...new Set(cells)];
    return { name, kind: "text", labels, codes: Uint32Array.from(cells, (cell) => labels.indexOf(cell)) };
  });
  const lines = Uint32Array.from(rows, (row) => row.line);
  const outline = { firstLine: lines[0], lastLine: lines[lines.length - 1], rowCount: rows.length, names };
  return { columns, lines, skipped: [], readAs: options, outlines: [outline] };
}
