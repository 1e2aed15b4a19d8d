// `curvefit table`
import type { Command } from "commander";
import { refuseIfAmbiguous } from "../data/lookup";
import { readTable } from "../data/read";
import type { Column, Table } from "../data/table";
import { addReadOptions, specFrom, type ReadFlags } from "./request";
import { openSource } from "./source";
import { counted, showValue } from "../notation";
import { alignColumns, joinParagraphs } from "./terminal";

const PREVIEW_ROWS = 5;
const LISTED_SKIPS = 20;

export function defineTable(command: Command): void {
  command
    .description("show how a file is read")
    .argument("[file]", "CSV, JSON or other text, or - for standard input")
    .option("--json", "print every value as JSON");
  addReadOptions(command).action(async (file: string | undefined, flags: ReadFlags & { json?: boolean }) => {
    const source = await openSource(file);
    const table = readTable(source.text, specFrom(flags, source.spec).read);
    table.columns.forEach(refuseIfAmbiguous);
    process.stdout.write(flags.json ? `${JSON.stringify(tableAsJson(table))}\n` : tableAsText(table));
  });
}

/** JSON writes a missing number, which is NaN, as null. */
function tableAsJson({ columns, skipped, readAs, outlines }: Table): object {
  const withValues = (column: Column): object => {
    const { name, kind } = column;
    if (kind === "text") return { name, kind, values: Array.from(column.codes, (code) => column.labels[code] || null) };
    return { name, kind, unit: column.unit, values: Array.from(column.values) };
  };
  return { columns: columns.map(withValues), skipped, readAs, tables: outlines };
}

function tableAsText({ columns, lines, skipped, readAs, outlines }: Table): string {
  const cell = (column: Column, row: number): string => {
    if (column.kind === "text") return column.labels[column.codes[row]].slice(0, 24);
    return Number.isNaN(column.values[row]) ? "-" : showValue(column.values[row], column.kind);
  };
  const shown = Array.from(lines.subarray(0, PREVIEW_ROWS), (_, row) => row);
  const preview = columns.map((column, k) => [
    `${k + 1}`,
    column.name,
    column.kind !== "text" && column.unit ? `${column.kind} (${column.unit})` : column.kind,
    ...shown.map((row) => cell(column, row)),
    lines.length > PREVIEW_ROWS ? "..." : "",
  ]);
  const { separator, decimal, header, dateOrder } = readAs;
  const dialect = Object.entries({ separator, decimal, header, "date order": dateOrder }).filter(([, value]) => value);
  const tables = outlines.map(({ rowCount, firstLine, lastLine, names }, i) => [
    `--table ${i + 1}`,
    `${counted(rowCount, "row")}, lines ${firstLine}-${lastLine}`,
    names.join(", "),
  ]);
  return joinParagraphs([
    [
      `${counted(lines.length, "row")}, lines ${lines[0]}-${lines.at(-1)}; ${skipped.length} skipped`,
      ...(dialect.length > 0 ? [`Read with ${dialect.map((entry) => entry.join(": ")).join(", ")}`] : []),
    ],
    alignColumns(preview),
    [
      ...skipped.slice(0, LISTED_SKIPS).map(({ line, reason }) => `Skipped line ${line}: ${reason}`),
      ...(skipped.length > LISTED_SKIPS ? [`and ${skipped.length - LISTED_SKIPS} more, which --json lists`] : []),
    ],
    outlines.length > 1 ? [`This is table ${readAs.table} of ${outlines.length}:`, ...alignColumns(tables)] : [],
  ]);
}
