import { distinctCells, rowNumberName } from "../../data/lookup";
import type { Column, Table } from "../../data/table";
import { showValue } from "../../notation";
import type { TableSummary } from "../../protocol";

const PREVIEW_ROWS = 50;
const MOST_LABELS = 500;
/** A numeric column with more distinct values than this holds measurements, not labels. */
const MOST_NUMERIC_LABELS = 24;

function cellText(column: Column, row: number): string {
  if (column.kind === "text") return column.labels[column.codes[row]];
  const value = column.values[row];
  return Number.isNaN(value) ? "" : showValue(value, column.kind);
}

function labelsOf(column: Column): string[] | undefined {
  const most = column.kind === "text" ? MOST_LABELS : Math.min(MOST_NUMERIC_LABELS, column.values.length / 2);
  const labels = distinctCells(column, most + 1);
  return labels.length <= most ? labels : undefined;
}

export function summarise(table: Table): TableSummary {
  const { columns, lines, readAs, outlines } = table;
  return {
    revision: performance.timeOrigin + performance.now(),
    columns: columns.map((column) => ({
      name: column.name,
      // Picking a column that reads in two ways asks which is meant.
      isNumeric: column.kind !== "text" || column.ambiguity !== undefined,
      labels: labelsOf(column),
    })),
    rowNumberName: rowNumberName(table),
    rowCount: lines.length,
    lineRange: [lines[0], lines[lines.length - 1]],
    preview: Array.from(lines.subarray(0, PREVIEW_ROWS), (line, row) => ({
      line,
      cells: columns.map((column) => cellText(column, row)),
    })),
    readAs,
    outlines,
  };
}
