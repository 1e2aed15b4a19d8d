// What a fit reports. It crosses postMessage, so an unknown value is absent: never NaN or Infinity.
import type { Curve, Expr } from "../formula/tree";
import type { FitSpec } from "./spec";

/** A column as fitted, with its range over the rows used. */
export interface Axis {
  name: string;
  kind: "number" | "date" | "duration";
  unit?: string;
  min: number;
  max: number;
}

export interface ModelName {
  /** `poly2`, a library id, `formula` or `terms`. */
  id: string;
  title: string;
}

export interface Parameter {
  name: string;
  value: number;
  standardError?: number;
  /** 95% confidence interval. */
  interval?: [number, number];
  fixed?: boolean;
  /** All the curves of a series have it in common. */
  shared?: boolean;
  /** The term that it multiplies, in a linear model. */
  term?: string;
}

export interface Statistics {
  n: number;
  /** The sum that was minimised, without any penalty. */
  sse: number;
  /** √(Σ(y − curve)²/n): unweighted, in the units of y. */
  rmse: number;
  /** 1 − SSE/SST, with SST about the mean, and both weighted and transformed as `sse` is. Absent for a constant y. */
  r2?: number;
  degreesOfFreedom: number;
  largestResidual: number;
  aicc?: number;
  bic?: number;
}

export interface Warning {
  code: string;
  /** What was seen and what to do. Backticks mark names and formulas. */
  message: string;
  /** Source lines that it is about. */
  lines?: number[];
  /** How many rows it is about, since `lines` may stop short. */
  count?: number;
  /** The request that would mend it. */
  remedy?: { label: string; spec: FitSpec };
}

export interface LossStep {
  /** The iteration, degree, penalty strength, count of terms, or the candidate's place. */
  at: number;
  label?: string;
  training: number;
  validation?: number;
  /** The curve's values at this iteration, for playback. */
  values?: number[];
  /** The request that takes this step as the fit. */
  spec?: FitSpec;
}

/** What the solver really computed. Every loss is J = SSE/(2n). */
export interface LossHistory {
  by: "iteration" | "degree" | "strength" | "terms" | "candidate";
  steps: LossStep[];
  /** Index of the step that is the fit. */
  chosen: number;
}

/** A model that Auto tried. */
export interface Candidate {
  model: ModelName;
  spec: FitSpec;
  curve: Curve;
  /** Its ranking score less the best one's. */
  deficit: number;
  /** Why it cannot be picked. */
  setAside?: string;
}

/** The inputs vary together along one path, so the data say nothing away from it. */
export interface Path {
  /** The input that the others follow. */
  driver: number;
  /** Each input as a function of variable 0, the driver. */
  inputs: Expr[];
}

/** The space that a formula with a left side was fitted in. */
export interface Sides {
  /** A function of variable 0, which is y. */
  left: Expr;
  /** A function of the inputs and the curve's values. */
  right: Expr;
}

/** How far a new observation falls from the curve, in the space that was fitted. */
export interface Noise {
  /** Its standard deviation is `scale`·|y|^`power`·σ(x). */
  scale: number;
  power: number;
  /** Knots [x, σ] of the sigma column along the first input. Without them σ is 1. */
  sigmas?: [number, number][];
  /** How many standard errors make half of a 95% interval. */
  coverageFactor: number;
}

export interface Fit {
  /** The request with every guess and choice filled in: columns, model, degree, terms, strength. */
  spec: FitSpec;
  /** Names this curve among several. */
  label?: string;
  /** The request for all of those curves, filled in likewise. `spec` gives this one alone. */
  series?: FitSpec;
  model: ModelName;
  inputs: Axis[];
  output: Axis;
  /** The one source of the plot, the formula and the code. It may be shifted where `parameters` are not. */
  curve: Curve;
  sides?: Sides;
  path?: Path;
  parameters: Parameter[];
  derived: Parameter[];
  /** Between `parameters`, in their order. */
  correlations?: number[][];
  /** L, where L·Lᵀ is the covariance of the curve's values. */
  covarianceRoot?: number[][];
  /** Absent when no degree of freedom is left to estimate it. */
  noise?: Noise;
  statistics: Statistics;
  /** Up to a few hundred of the rows' inputs, extremes included: where printed digits are checked. */
  probes: number[][];
  iterations: number;
  loss: LossHistory;
  ranking?: Candidate[];
  /** Choices made for the user, in plain words. Unlike warnings, they are no cause for doubt. */
  notes: string[];
  warnings: Warning[];
  /** From the table to the parameters and their errors. */
  fitMs: number;
}
