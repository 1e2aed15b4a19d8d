// From a table to the rows that a fit uses, with an account of every row left out.
import { distinctCells, findColumn, numericColumn } from "../data/lookup";
import type { NumericColumn, Table } from "../data/table";
import { listLines, listNames } from "../notation";
import { Refusal } from "../refusal";
import { applyExclusions } from "./exclusions";
import { allRows, partition } from "./indices";
import type { Axis, Warning } from "./result";
import type { Sample } from "./solution";
import type { Exclusion, Filter, FitSpec } from "./spec";

const LINES_IN_WARNING = 1000;

/** The columns of a fit, all of one length: the inputs, y, then sigma if there is one. */
interface Frame {
  columns: NumericColumn[];
  inputCount: number;
  lines: Uint32Array;
}

/** `spec.x` and `spec.y` are resolved. When every row is used, the sample shares the table's arrays. */
export function selectRows(table: Table, spec: FitSpec): Sample {
  let frame = frameOf(table, spec);
  const isFiltered = spec.where?.length || spec.exclude?.length;
  let axes = isFiltered ? [] : frame.columns.map(axisOf);
  let incomplete: Frame | undefined;
  let lost: Exclusion[] = [];
  if (isFiltered || axes.some((axis) => Number.isNaN(axis.min))) {
    const rows = sortRows(table, spec, frame);
    incomplete = take(frame, rows.incomplete);
    lost = rows.unmatched.length > 0 ? matchingNothing(table, frame, rows.unmatched) : [];
    frame = take(frame, rows.kept);
    axes = frame.columns.map(axisOf);
  }

  const { columns, inputCount, lines } = frame;
  const inputs = axes.slice(0, inputCount);
  const warnings: Warning[] = [];
  if (table.skipped.length > 0 || incomplete?.lines.length) warnings.push(skippedRows(table, incomplete));
  if (lost.length > 0) warnings.push(lostExclusions(lost, spec));
  checkEnough(inputs, lines, warnings);

  const isRowNumber = !table.columns.some((column) => column.name === inputs[0].name);
  return {
    inputs,
    output: axes[inputCount],
    x: columns.slice(0, inputCount).map((column) => column.values),
    y: columns[inputCount].values,
    weights: spec.sigma === undefined ? undefined : weightsOf(columns[inputCount + 1], lines),
    lines,
    warnings,
    notes: [
      ...(table.notes ?? []),
      ...(isRowNumber ? [`\`${axes[inputCount].name}\` is fitted against its row number, counted from 1.`] : []),
    ],
  };
}

/** The rows that `spec.exclude` removes, to be drawn in grey. */
export function excludedRows(table: Table, spec: FitSpec): Pick<Sample, "x" | "y" | "lines"> {
  const frame = frameOf(table, spec);
  const rows = spec.exclude?.length ? sortRows(table, spec, frame).excluded : new Uint32Array(0);
  const { columns, inputCount, lines } = take(frame, rows);
  return { x: columns.slice(0, inputCount).map((column) => column.values), y: columns[inputCount].values, lines };
}

/** The indices of the rows that pass every filter, among `count` that may hold the table several times over. */
export function rowsMatching(table: Table, where: FitSpec["where"] = [], count = table.lines.length): Uint32Array {
  if (where.length === 0) return allRows(count);
  const [{ cells, wanted }, ...others] = where.map((filter) => presentCodeOf(table, filter));
  const rows: number[] = [];
  for (let offset = 0; offset < count; offset += cells.length) {
    for (let row = cells.indexOf(wanted); row >= 0; row = cells.indexOf(wanted, row + 1)) {
      if (others.every((other) => other.cells[row] === other.wanted)) rows.push(offset + row);
    }
  }
  return Uint32Array.from(rows);
}

/** Replicates are stacked: the table's rows once for each y column. */
function frameOf(table: Table, { x = [], y = [], sigma, replicates }: FitSpec): Frame {
  const names = sigma === undefined ? [...x, y[0]] : [...x, y[0], sigma];
  const columns = names.map((name) => numericColumn(table, name));
  if (!replicates || y.length < 2) return { columns, inputCount: x.length, lines: table.lines };

  const height = table.lines.length;
  const lines = new Uint32Array(height * y.length);
  const stacked = columns.map((column) => ({ ...column, values: new Float64Array(lines.length) }));
  y.forEach((name, copy) => {
    lines.set(table.lines, copy * height);
    columns[x.length] = numericColumn(table, name);
    columns.forEach((column, i) => stacked[i].values.set(column.values, copy * height));
  });
  return { columns: stacked, inputCount: x.length, lines };
}

/** The range is NaN if a cell is missing. */
function axisOf({ name, kind, unit, values }: NumericColumn): Axis {
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > max) max = value;
    if (value >= min) continue;
    min = value;
    if (Number.isNaN(value)) break;
  }
  return unit === undefined ? { name, kind, min, max } : { name, kind, unit, min, max };
}

/** Sorts the rows that pass `where` into incomplete, excluded and kept. */
function sortRows(
  table: Table,
  spec: FitSpec,
  frame: Frame,
): ReturnType<typeof applyExclusions> & { incomplete: Uint32Array } {
  const rows = rowsMatching(table, spec.where, frame.lines.length);
  const cells = frame.columns.map((column) => column.values);
  const [complete, incomplete] = partition(rows, (row) => {
    for (const values of cells) if (Number.isNaN(values[row])) return false;
    return true;
  });
  if (!spec.exclude?.length) return { kept: complete, incomplete, excluded: new Uint32Array(0), unmatched: [] };
  const passes = (filter: Filter, row: number): boolean => {
    const { cells, wanted } = codeOf(table, filter);
    return cells[row % cells.length] === wanted;
  };
  return { ...applyExclusions(cells.slice(0, frame.inputCount + 1), complete, spec.exclude, passes), incomplete };
}

/** The filter's column as numbers, and the number that it asks for. */
function codeOf(table: Table, filter: Filter): { cells: Uint32Array | Float64Array; wanted: number } {
  const column = findColumn(table, filter.column);
  if (column.kind !== "text") return { cells: column.values, wanted: Number(filter.equals) };
  return { cells: column.codes, wanted: column.labels.indexOf(filter.equals) };
}

function presentCodeOf(table: Table, filter: Filter): ReturnType<typeof codeOf> {
  const code = codeOf(table, filter);
  if (code.cells.indexOf(code.wanted) >= 0) return code;
  const column = findColumn(table, filter.column);
  throw new Refusal(
    `No row has "${filter.equals}" in \`${column.name}\`. It holds ${listNames(distinctCells(column))}.`,
  );
}

function take({ columns, inputCount, lines }: Frame, rows: Uint32Array): Frame {
  const gather = <T extends Float64Array | Uint32Array>(from: T, to: T): T => {
    for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
    return to;
  };
  return {
    columns: columns.map((column) => ({ ...column, values: gather(column.values, new Float64Array(rows.length)) })),
    inputCount,
    lines: gather(lines, new Uint32Array(rows.length)),
  };
}

function weightsOf({ name, values }: NumericColumn, lines: Uint32Array): Float64Array {
  const weights = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    weights[row] = 1 / (values[row] * values[row]);
    if (values[row] > 0 && weights[row] < Infinity) continue;
    throw new Refusal(
      `Each sigma must be positive, since its row is weighted by 1/σ², but \`${name}\` is ${values[row]} on line ` +
        `${lines[row]}. Correct or exclude such rows, or fit without sigma.`,
      { line: lines[row] },
    );
  }
  return weights;
}

function checkEnough(inputs: Axis[], lines: Uint32Array, warnings: Warning[]): void {
  if (lines.length < 2) {
    const found = lines.length === 0 ? "there is none" : `there is only one row, on line ${lines[0]}`;
    const reasons = warnings.map((warning) => ` ${warning.message}`).join("");
    throw new Refusal(`A fit needs at least two rows of numbers, and ${found}.${reasons}`, { line: lines[0] });
  }
  if (inputs.every((axis) => axis.min === axis.max)) {
    const constants = inputs.map(({ name, min }) => `\`${name}\` is ${min}`).join(" and ");
    throw new Refusal(
      `Every row from line ${lines[0]} on has the same input: ${constants}. A curve needs an x that varies.`,
      { line: lines[0] },
    );
  }
}

function skippedRows({ skipped }: Table, incomplete: Frame | undefined): Warning {
  const causes: string[] = [];
  const missing = [...new Set(incomplete?.lines.toSorted())];
  const unread = skipped.map(({ line }) => line);
  if (incomplete && missing.length > 0) {
    const names = incomplete.columns.filter(({ values }) => values.some(Number.isNaN)).map(({ name }) => `\`${name}\``);
    causes.push(`no number in ${names.join(" or ")} on ${listLines(missing)}`);
  }
  if (unread.length > 0) causes.push(`could not read ${listLines(unread)} (${skipped[0].reason})`);
  const count = skipped.length + (incomplete?.lines.length ?? 0);
  return {
    code: "skipped-rows",
    count,
    message: `${count} ${count === 1 ? "row was" : "rows were"} left out: ${causes.join("; ")}.`,
    lines: [...missing, ...unread].sort((a, b) => a - b).slice(0, LINES_IN_WARNING),
  };
}

/** An exclusion that belongs to another group or another y column is not lost. */
function matchingNothing(table: Table, { columns, inputCount }: Frame, exclusions: Exclusion[]): Exclusion[] {
  const inputs = columns.slice(0, inputCount).map((column) => column.values);
  const rows = allRows(table.lines.length);
  let lost = exclusions;
  for (const column of table.columns) {
    if (column.kind === "text" || lost.length === 0) continue;
    lost = applyExclusions([...inputs, column.values], rows, lost).unmatched;
  }
  return lost;
}

function lostExclusions(lost: Exclusion[], spec: FitSpec): Warning {
  const [first] = lost;
  const example = "point" in first ? `the point (${first.point.join(", ")})` : `x from ${first.x.join(" to ")}`;
  const subject = lost.length === 1 ? "An exclusion matches" : `${lost.length} exclusions match`;
  return {
    code: "lost-exclusions",
    message: `${subject} no row of the data: ${example}. A row whose values were edited is back in the fit.`,
    remedy: { label: "Forget", spec: { ...spec, exclude: spec.exclude?.filter((each) => !lost.includes(each)) } },
  };
}
