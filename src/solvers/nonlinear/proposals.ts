// Batches of candidates for the search: wholly new ones, or ones that keep most of the best optimum so far.
import { indicesIn, subtrees, termsOf } from "../../formula/structure";
import type { Expr } from "../../formula/tree";
import { Drawer } from "./draw";
import type { Leftover } from "./landscape";
import { strongestFrequencies } from "./periodogram";
import type { Problem, Trial } from "./problem";

const BATCH = 40;

export class Proposer {
  private readonly drawer: Drawer;
  private readonly blank: number[];
  /** The nonlinear parameters of each of the formula's terms. */
  private readonly terms: number[][];
  /** Sets of parameters that are worth drawing again together: each alone, and those of each term of any sum. */
  private readonly components: number[][];
  private readonly leftovers = new Map<Trial | undefined, Leftover>();

  /** The problem's rows are in order of x. `whole` has every row, and is where frequencies are looked for. */
  constructor(
    private readonly problem: Problem,
    private readonly whole: Problem,
  ) {
    const { expr, nonlinear } = problem.model;
    const setsOf = (sums: Expr[]): number[][] => {
      const terms = sums.flatMap((sum) => termsOf(sum));
      const sets = terms.map((term) => indicesIn(term.expr, "parameter").filter((j) => nonlinear.includes(j)));
      const proper = sets.filter((set) => set.length > 0 && set.length < nonlinear.length);
      return [...new Map(proper.map((set) => [set.toSorted().join(), set])).values()];
    };
    this.drawer = new Drawer(problem);
    this.blank = problem.task.limits.map(() => NaN);
    this.terms = setsOf([expr]);
    const larger = setsOf(subtrees(expr)).filter((set) => set.length > 1);
    this.components = [...nonlinear.map((j) => [j]), ...larger, ...larger, ...larger];
  }

  /** Completions of the given values. A small batch is less greedy, so it reaches other basins. */
  fresh(from = [this.blank]): number[][] {
    this.focusOn(undefined);
    const size = from[0] === this.blank && this.drawer.land.chance(0.25) ? 4 : BATCH;
    return this.batch(size, () => this.pick(from));
  }

  /** This finds a second peak or wave, and steps over small ridges. */
  near(best: Trial): number[][] {
    const { land } = this.drawer;
    this.focusOn(land.chance(0.75) ? best : undefined);
    if (land.chance(this.problem.model.isSmooth ? 0.15 : 0.4)) {
      const reach = land.logBetween(0.02, 1);
      const blend = (drawn: number[]): number[] =>
        best.values.map((value, j) => value + reach * land.between(0, 1) * (drawn[j] - value));
      return this.batch(BATCH / 4, () => this.blank).map(blend);
    }
    const loose = [...this.pick(this.components), ...(land.chance(0.4) ? this.pick(this.components) : [])];
    return this.redrawn(best, loose, land.chance(0.3) ? 3 : BATCH);
  }

  /** Of many terms, few land well at once. This places each in turn on what the others leave, with no descent. */
  sweep(start: Trial): Trial {
    let best = start;
    for (const term of this.terms) {
      this.focusOn(best);
      for (const values of this.redrawn(best, term, BATCH)) {
        const trial = this.problem.project(values);
        if (trial && trial.sse < best.sse) best = trial;
      }
    }
    return best;
  }

  get hasManyTerms(): boolean {
    return this.terms.length > 3;
  }

  private redrawn({ values }: Trial, loose: number[], size: number): number[][] {
    const kept = values.map((value, j) => (loose.includes(j) ? NaN : value));
    return this.batch(size, () => kept);
  }

  private batch(size: number, from: () => number[]): number[][] {
    return Array.from({ length: size }, () => this.drawer.complete(from()));
  }

  private pick<T>(choices: T[]): T {
    return choices[Math.floor(this.drawer.land.between(0, choices.length))];
  }

  /** Draws towards the residuals of a trial or, without one, towards y about its median. */
  private focusOn(trial: Trial | undefined): void {
    if (!this.leftovers.has(trial)) {
      const { problem, whole } = this;
      const { x, y } = problem.rows;
      const median = y.toSorted()[y.length >> 1];
      const found: number[][] = [];
      const everyRow = (): Float64Array => (trial ? whole.residuals(trial.values) : whole.rows.y);
      this.leftovers.set(trial, {
        residuals: trial ? problem.residuals(trial.values) : y.map((value) => value - median),
        frequencies: (i) => (found[i] ??= strongestFrequencies(whole.rows.x[i], everyRow(), 8, x[i].toSorted())),
      });
    }
    this.drawer.land.focusOn(this.leftovers.get(trial)!);
  }
}
