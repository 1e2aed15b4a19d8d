import { chooseRows, takeRows } from "../../solvers/nonlinear/subsample";
import type { Sample } from "../solution";

/** About `size` rows in order of x, which keep narrow features and high frequencies. The axes are still the whole's. */
export function subsample(sample: Sample, size: number): Sample {
  const chosen = chooseRows(sample, size);
  return { ...sample, ...takeRows(sample, chosen), lines: Uint32Array.from(chosen, (row) => sample.lines[row]) };
}
