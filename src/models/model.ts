import type { Quantity } from "./units";
import type { Naming } from "./usual";

/** Parameter values by name. */
export type Values = Record<string, number>;

export type Field =
  "General" | "Decay and kinetics" | "Growth and dose response" | "Peaks" | "Signals" | "Calibration" | "Software";

/** The width is the full width at half height. */
export interface Peak {
  center: number;
  width: number;
}

/** What can be read off a plot of the data, in the formula's own x and y. */
export interface Landmarks {
  min: number;
  max: number;
  span: number;
  /** Values of x, evenly spread through the rows. */
  positions(count: number): number[];
  /** Positive lengths of x in geometric steps, from the first gap to beyond the last row. */
  lengths(count: number): number[];
  /** The most prominent few peaks about a polynomial trend, and the most prominent few dips. */
  peaks(trendDegree?: number): [peaks: Peak[], dips: Peak[]];
  /** Where y is halfway between its ends, and the length of x that the middle half of the change takes. */
  step(): { center: number; width: number };
  /** The strongest cycles per unit of x, about a polynomial trend. */
  frequencies(trendDegree?: number): number[];
  /** Least-squares coefficients of a form that makes the model linear. */
  regress(target: (x: number, y: number) => number, terms: (x: number, y: number) => number[]): number[];
}

export interface Model {
  id: string;
  title: string;
  field: Field;
  /** y as a function of `x`. Every other name is a parameter. */
  formula: string;
  /** Parameters that the field lists first. The others follow in their order in the formula. */
  order?: string[];
  /** The values of x on which the formula means something. */
  domain?: "positive" | "nonnegative" | "nonzero";
  positive?: string[];
  /** Parameters that lie between 0 and 1. */
  fractions?: string[];
  /** Formulas of the parameters. */
  derived?: Record<string, string>;
  /** Derived quantities that exist only where they are positive. Their intervals are computed in log space. */
  scales?: Record<string, string>;
  /** The one way to write a curve that several sets of values give. */
  standard?(values: Values): Values;

  /** Candidate starts. Parameters that enter linearly need none. */
  guess?(data: Landmarks): Values[];
  /** Candidate starts that build on the fit of a simpler model, and on what that fit leaves over. */
  extends?: { id: string; guess(simpler: Values, leftOver: Landmarks): Values[] };

  /**
   * What x = 0 is to a formula whose parameters describe the curve there. "any": counting x from elsewhere gives the
   * same curves, so it is counted from its first value if 0 is far from the data. "start": the process begins at 0,
   * so only a timestamp is counted from its first value.
   */
  origin?: "any" | "start";
  /** The formula works in the first unit of each quantity. The columns may be in any of them. */
  units?: { x?: Quantity; y?: Quantity };
  /** The same law solved for the other column. */
  mirror?: string;
  /** Spreadsheets fit this trendline to log(y), so `logY` is worth offering. */
  logY?: boolean;

  /** Auto tries it only on counts, or only where the columns are named for its quantities. */
  suits?: "counts" | "named";
  /** Where the columns have such names, Auto keeps to this model unless the evidence for another is strong. */
  usualFor?: Naming[];
  /** Why these values, though they fit, do not describe what the model is meant to. `x` is sorted. */
  objection?(values: Values, x: Float64Array): string | undefined;
  /** It only rises or only falls, so Auto spares it data that turn. */
  monotone?: boolean;
  /** How many of its positions or frequencies can be tuned to any noise. Auto asks more rows and evidence for them. */
  searches?: number;
  /** What Auto adds to its BIC, so that a more general model wins among near equals. A line has 0; the default is 2. */
  handicap?: number;
}

/** Every combination of the given values. */
export function grid(choices: Record<string, number[]>): Values[] {
  return Object.entries(choices).reduce<Values[]>(
    (starts, [name, values]) => starts.flatMap((start) => values.map((value) => ({ ...start, [name]: value }))),
    [{}],
  );
}

export const times = (factors: number[], value: number): number[] => factors.map((factor) => factor * value);
export const inverses = (values: number[]): number[] => values.map((value) => 1 / value);
export const bothSigns = (values: number[]): number[] => values.flatMap((value) => [value, -value]);

/** 1, 2, … count. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);
