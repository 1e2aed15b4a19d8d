import { readTable } from "../../../src/data/read";
import { Refusal } from "../../../src/refusal";

export function cellsOf(column) {
  return column.kind === "text" ? Array.from(column.codes, (code) => column.labels[code]) : [...column.values];
}

/** A table's columns by name. */
export function read(text, options?, cursorLine?) {
  return Object.fromEntries(
    readTable(text, options, cursorLine).columns.map((column) => [column.name, cellsOf(column)]),
  );
}

export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error("It was not refused.");
}

export const utc = (iso) => Date.parse(`${iso}Z`) / 1000;
