import type { RefusalDetails } from "../refusal";
import type { ReadOptions } from "./options";

/** Dates are Unix seconds and durations are seconds. A missing cell is NaN. */
export interface NumericColumn {
  name: string;
  kind: "number" | "date" | "duration";
  unit?: string;
  values: Float64Array;
}

/** A question about cells that read in two ways. */
export type Ambiguity = RefusalDetails & { message: string };

/** Row i holds `labels[codes[i]]`. */
export interface TextColumn {
  name: string;
  kind: "text";
  labels: string[];
  codes: Uint32Array;
  /** Set when the cells are numbers or dates, once this is answered. Only a fit that needs them asks it. */
  ambiguity?: Ambiguity;
}

export type Column = NumericColumn | TextColumn;

export interface SkippedLine {
  line: number;
  reason: string;
}

/** One of the tables that a text holds. */
export interface TableOutline {
  firstLine: number;
  lastLine: number;
  rowCount: number;
  names: string[];
}

export interface Table {
  /** Names are distinct and never empty. */
  columns: Column[];
  /** The source line of each row, from 1. */
  lines: Uint32Array;
  /** Lines among the rows that could not be read as rows. */
  skipped: SkippedLine[];
  /** Choices made in reading it, in plain words. */
  notes?: string[];
  /** The options as given or detected. Those that do not apply to the format are absent. */
  readAs: ReadOptions;
  /** Every table in the text, this one included: `readAs.table` counts them from 1. */
  outlines: TableOutline[];
}
