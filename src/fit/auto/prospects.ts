// Models that cannot overtake the leader are not worth fitting, and they are the slowest to converge.
import { findStructure } from "../diagnostics/structure";
import { withErrors } from "../estimate";
import type { Setting } from "../library/setting";
import { residualsOf } from "../residuals";
import type { Sample } from "../solution";
import type { Trial } from "./trial";

/** A model this far behind in score is of no interest. */
const HOPELESS = 30;
/** One more peak or wave takes this many parameters. A gain that pays for more shows plainly in the residuals. */
const ONE_FEATURE = 3;

export class Prospects {
  private readonly monotoneSse: number;
  private readonly patterns = new Map<object, boolean>();

  /** The rows are in order of x. */
  constructor(private readonly rows: Sample) {
    this.monotoneSse = Math.min(risingSse(rows, 1), risingSse(rows, -1));
  }

  hasChance({ model, equation }: Setting, leader: Trial): boolean {
    const { sse, curve, spec } = leader.solution;
    const leastLoss = spec.absoluteSigma ? this.monotoneSse - sse : this.rows.y.length * Math.log(this.monotoneSse / sse);
    if (model.monotone && leastLoss > leader.score - leader.deviance + HOPELESS) return false;
    return equation.parameters.length <= curve.values.length + ONE_FEATURE || this.leavesRoom(leader);
  }

  /** Whether the residuals have a pattern, or the curve explains so little that a fast wave could pass for noise. */
  leavesRoom({ solution }: Trial): boolean {
    if (!this.patterns.has(solution)) {
      const residuals = residualsOf(this.rows, solution);
      const isRough = residuals.errorSquares > 0.01 * residuals.totalSquares;
      this.patterns.set(solution, isRough || findStructure(withErrors(this.rows, solution), residuals) !== undefined);
    }
    return this.patterns.get(solution)!;
  }
}

/** The least SSE of any curve along which sign·y never falls, by pooling adjacent violators. */
function risingSse({ y, weights }: Sample, sign: number): number {
  const pools: { mean: number; weight: number }[] = [];
  let sse = 0;
  for (let i = 0; i < y.length; i++) {
    let [mean, weight] = [sign * y[i], weights?.[i] ?? 1];
    while (pools.length > 0 && pools.at(-1)!.mean > mean) {
      const last = pools.pop()!;
      const share = last.weight / (last.weight + weight) || 0;
      sse += share * weight * (last.mean - mean) ** 2;
      mean += share * (last.mean - mean);
      weight += last.weight;
    }
    pools.push({ mean, weight });
  }
  return sse;
}
