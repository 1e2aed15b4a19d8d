// The contract between `fit` and the routes that solve: linear, nonlinear and Auto.
import type { Axis, Fit, LossHistory, Warning } from "./result";
import type { FitSpec } from "./spec";

/** The usable rows. The arrays may be the table's own, so they are never written to. */
export interface Sample {
  inputs: Axis[];
  output: Axis;
  x: Float64Array[];
  y: Float64Array;
  /** 1/σ² of each row. */
  weights?: Float64Array;
  /** The source line of each row. */
  lines: Uint32Array;
  /** About the rows left out. */
  warnings: Warning[];
  notes: string[];
}

export interface Estimate {
  name: string;
  value: number;
  /** Its row of L, where s²·L·Lᵀ is the covariance and s² the residual variance. Absent if no error is true. */
  root?: number[];
  /** A positive scale such as EC50, whose interval is computed in log space. */
  isScale?: boolean;
  fixed?: boolean;
  shared?: boolean;
  term?: string;
}

export interface Solution extends Pick<
  Fit,
  "spec" | "model" | "curve" | "sides" | "path" | "iterations" | "ranking" | "notes" | "warnings"
> {
  /** It can cost several more fits, so it is worked out only when asked for. */
  loss(): LossHistory;
  estimates: Estimate[];
  derived: Estimate[];
  /** L for the curve's values, without s². */
  curveRoot?: number[][];
  sse: number;
  /** How many parameters the data determined. */
  rank: number;
  /** 1/σ² of each row, where that is not the sample's. */
  weights?: Float64Array;
  /** The weights of `sse`, in a fit that was reweighted. In a robust one they differ from `weights`. */
  solvedWith?: Float64Array;
  /** s², where it is not `sse` over the degrees of freedom. */
  variance?: number;
  /** The degrees of freedom, where they are not the rows less the rank. */
  degreesOfFreedom?: number;
}

export interface Monitor {
  /** Called often during long work, with the share done. It cancels the fit by throwing. */
  progress?(share: number): void;
  /** A complete, true solution that a better one may yet replace. */
  interim?(solution: Solution): void;
}

export type Route = (sample: Sample, spec: FitSpec, monitor?: Monitor) => Solution;
