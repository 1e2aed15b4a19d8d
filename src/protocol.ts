// Types only: the messages between the webview, the extension host and its worker.
import type { CodeStyle } from "./codegen/options";
import type { ReadOptions } from "./data/options";
import type { TableOutline } from "./data/table";
import type { Prediction } from "./fit/predict";
import type { Fit } from "./fit/result";
import type { FitSpec } from "./fit/spec";
import type { Questions } from "./host/worker/questions";
import type { RefusalDetails } from "./refusal";

export type Interval = [low: number, high: number];

/** Where the data are: in a document or file, or, once an unsaved document has gone, in `text`. */
export interface Origin {
  name: string;
  uri?: string;
  text?: string;
  /** Chooses among several tables. */
  cursorLine?: number;
}

/** All that it takes to open a panel again. */
export interface Request {
  origin: Origin;
  spec: FitSpec;
  /** The user has changed something, so a new fit must not replace this one. */
  tuned?: boolean;
}

export interface Problem extends RefusalDetails {
  message: string;
}

export interface TableSummary {
  /** Changes whenever the data are read again. */
  revision: number;
  /** `labels` holds the distinct values of a column that has few. */
  columns: { name: string; isNumeric: boolean; labels?: string[] }[];
  rowNumberName: string;
  rowCount: number;
  lineRange: Interval;
  preview: { line: number; cells: string[] }[];
  readAs: ReadOptions;
  outlines: TableOutline[];
}

/** The range of some values, and what it takes to put them on a log axis. */
export interface Extent {
  min: number;
  max: number;
  minPositive?: number;
}

/** What a scatter shows: y or its residual against the input, or the fitted y against the observed. */
export type Projection = "data" | "residual" | "predicted";

export interface Viewport {
  x?: Interval;
  y?: Interval;
  logX?: boolean;
  logY?: boolean;
}

/** Rows to draw. Where they are many, one stands for all that would cover the same pixels. */
export interface Points {
  x: Float64Array;
  y: Float64Array;
  lines: Uint32Array;
  /** Half the length of each error bar. */
  errors?: Float64Array;
}

export interface Scatter {
  series: { used: Points; excluded: Points }[];
  x: Extent;
  y: Extent;
}

/** Rows of a fit with two inputs. */
export interface Cloud {
  x: Float64Array[];
  y: Float64Array;
  lines: Uint32Array;
}

export type Band = (Prediction & { x: number })[];

export interface Catalogue {
  models: {
    id: string;
    title: string;
    field: string;
    formula: string;
    logY?: boolean;
    units: { x?: string[]; y?: string[] };
  }[];
  languages: { id: string; title: string; hasSinglePrecision: boolean }[];
}

export interface Series {
  fit: Fit;
  latex: string;
  /** What the formula's symbols stand for, where that is not plain. */
  legend: { symbol: string; meaning: string }[];
  /** The model with names in place of values. */
  modelLatex: string;
}

export interface Result {
  series: Series[];
  /** The whole of the main plot, on linear axes. */
  scatter: Scatter;
  projection: Projection;
  /** How many rows the user has excluded. */
  excluded: number;
}

/** How far a request got: to a table, to its columns, and to a result or else a problem. */
export interface Outcome {
  table?: TableSummary;
  columns?: { x: string[]; y: string[] };
  suggested?: { sigma?: string; group?: string };
  result?: Result;
  problem?: Problem;
}

export type { Questions };

export type ToPanel =
  | { type: "request"; request: Request; isNew: boolean }
  /** A `fit` message has arrived. What was sent before this is about an older request. */
  | { type: "accepted" }
  | { type: "progress"; share?: number }
  | { type: "outcome"; outcome: Outcome; isFinal: boolean }
  | { type: "problem"; problem: Problem }
  | { type: "cursor"; line: number }
  | { type: "language"; id: string }
  | { type: "model"; spec: FitSpec }
  | { type: "answer"; id: number; value?: unknown; problem?: Problem };

export type FromPanel =
  | { type: "ready" }
  | { type: "fit"; spec: FitSpec }
  | { type: "cancel" }
  | { type: "tuned" }
  | { type: "select"; series: number }
  | { type: "reveal"; line: number }
  | { type: "language" }
  | { type: "ask"; id: number; name: keyof Questions; args: unknown[] }
  | { type: "command"; name: "copyFormula" | "insertFormula" | "saveFit"; style?: CodeStyle }
  | { type: "copy"; text: string }
  | { type: "export"; extension: "csv" | "md" }
  | { type: "export"; extension: "png" | "gif"; bytes: Uint8Array };
