// Models that cannot overtake the leader are not worth fitting, and they are the slowest to converge.
import type { Model } from "../../models/model";
import { findStructure } from "../diagnostics/structure";
import { withErrors } from "../estimate";
import type { Setting } from "../library/setting";
import { residualsOf } from "../residuals";
import type { Sample } from "../solution";
import type { Trial } from "./trial";

/** A model this far behind in score is of no interest. */
const HOPELESS = 30;
/** The parameters of one more peak, and of a season. A gain that pays for more shows plainly in the residuals. */
const PEAK = 3;
const SEASON = 5;
const MUCH = 0.03;

export class Prospects {
  private readonly monotoneSse: number;
  private readonly patterns = new Map<object, boolean>();

  /** The rows are in order of x. */
  constructor(private readonly rows: Sample) {
    this.monotoneSse = Math.min(risingSse(rows, 1), risingSse(rows, -1));
  }

  allows(model: Model, ranking: Trial[]): boolean {
    const [leader] = ranking;
    return this.allowsTurns(model, leader) && this.allowsWaves(model, leader) && this.allowsExtending(model, ranking);
  }

  /** A third peak is looked for only if the second was worth having, and a fifth only if the four are true peaks. */
  private allowsExtending(model: Model, ranking: Trial[]): boolean {
    const simpler = (of?: Model): Trial | undefined =>
      ranking.find(({ solution }) => solution.model.id === of?.extends?.id);
    const parent = simpler(model);
    if (!parent) return !model.extends;
    if (parent.setAside && (model.searches ?? 0) > 4) return false;
    if (parent.score >= (simpler(parent.setting?.model)?.score ?? Infinity)) return false;
    const [leader] = ranking;
    const isInRunning = parent.score < leader.score + HOPELESS || leader.setting?.model.field === model.field;
    return isInRunning || this.leavesPattern(leader);
  }

  /** A peak or a trend that leaves only noise is no sum of waves, though a fast wave on a trend can pass for noise. */
  private allowsWaves({ field, id }: Model, leader: Trial): boolean {
    if (field !== "Signals" || id === "sine" || id === "resonance") return true;
    const led = leader.setting?.model;
    const isRuledOut = led?.field === "Peaks" || (led?.monotone && !id.startsWith("trend"));
    return !isRuledOut || this.leavesPattern(leader) || this.leavesMuch(leader);
  }

  /** No curve that only rises or only falls can do better than the best sequence that does. */
  private allowsTurns({ monotone }: Model, { solution: { sse, spec }, price }: Trial): boolean {
    const loss = spec.absoluteSigma ? this.monotoneSse - sse : this.rows.y.length * Math.log(this.monotoneSse / sse);
    return !(monotone && loss > price + HOPELESS);
  }

  allowsSize({ model, equation }: Setting, leader: Trial): boolean {
    const added = equation.parameters.length - leader.solution.curve.values.length;
    return added <= (model.field === "Signals" ? SEASON : PEAK) || this.leavesPattern(leader);
  }

  /** A wave with only a few rows to a cycle passes for noise, but leaves more of the variance than noise usually does. */
  private leavesMuch({ solution }: Trial): boolean {
    const { errorSquares, totalSquares } = residualsOf(this.rows, solution);
    return errorSquares > MUCH * totalSquares;
  }

  leavesPattern({ solution }: Trial): boolean {
    if (!this.patterns.has(solution)) {
      const structure = findStructure(withErrors(this.rows, solution), residualsOf(this.rows, solution));
      this.patterns.set(solution, structure !== undefined);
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
