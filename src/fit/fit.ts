import type { Table } from "../data/table";
import { diagnose } from "./diagnostics/diagnose";
import { estimate, withErrors, type Estimation } from "./estimate";
import { probesOf } from "./probes";
import { residualsOf } from "./residuals";
import type { Fit } from "./result";
import type { FitSpec } from "./spec";
import { statisticsOf } from "./statistics";
import { uncertaintyOf } from "./uncertainty";

const NO_FREEDOM = "There are no more points than parameters, so nothing is left to test the fit or to give it errors.";

export interface Watcher {
  /** Called often during long work, with the share done. It cancels the fit by throwing. */
  progress?(share: number): void;
  /** A complete, true fit that a better one may yet replace. */
  interim?(fit: Fit): void;
}

/** Fits one curve. The same table and spec always give the same fit. */
export function fit(table: Table, spec: FitSpec, { progress, interim }: Watcher = {}): Fit {
  const started = performance.now();
  const finish = (estimation: Estimation): Fit => describeFit(estimation, performance.now() - started);
  return finish(
    estimate(table, spec, (sample) => ({
      progress,
      interim: interim && ((solution) => interim(finish(withErrors(sample, solution)))),
    })),
  );
}

/** Adds everything that follows from the parameters: intervals, statistics and diagnostics. */
export function describeFit(estimation: Estimation, fitMs: number): Fit {
  const { sample, solution } = estimation;
  const { spec, model, curve, sides, path, iterations, ranking } = solution;
  let loss: Fit["loss"] | undefined;
  const residuals = residualsOf(sample, solution);
  return {
    spec,
    model,
    inputs: sample.inputs,
    output: sample.output,
    curve,
    sides,
    path,
    ...uncertaintyOf(estimation),
    statistics: statisticsOf(estimation, residuals),
    probes: probesOf(estimation, residuals),
    iterations,
    // The command line never asks.
    get loss() {
      return (loss ??= solution.loss());
    },
    ranking,
    notes: [...sample.notes, ...solution.notes, ...(estimation.scale === undefined ? [NO_FREEDOM] : [])],
    warnings: [...sample.warnings, ...solution.warnings, ...diagnose(estimation, residuals)],
    fitMs,
  };
}
