// Random places, lengths and frequencies at the scale of the data, from which candidates are drawn.
import type { Random } from "../../numeric/random";
import type { Rows } from "../linear/basis";
import { rangeOf } from "./subsample";

/** What is still to be explained: candidates are drawn towards it. */
export interface Leftover {
  /** At each row. */
  residuals: Float64Array;
  /** The strongest cycles per unit of an input. */
  frequencies(input: number): number[];
}

export class Landscape {
  /** The inputs at the current place, which is at or near the current row. */
  readonly here: number[];
  private row = 0;
  private readonly ranges: [number, number][];
  private leftover?: Leftover;
  private cumulative: Float64Array = new Float64Array(0);

  /** The rows are in order of the first input. */
  constructor(
    private readonly rows: Rows,
    private readonly random: Random,
  ) {
    this.here = rows.x.map((column) => column[0]);
    this.ranges = rows.x.map(rangeOf);
  }

  get y(): number {
    return this.rows.y[this.row];
  }

  focusOn(leftover: Leftover): void {
    if (leftover === this.leftover) return;
    let sum = 0;
    this.leftover = leftover;
    this.cumulative = leftover.residuals.map((residual) => (sum += residual * residual));
  }

  chance(probability: number): boolean {
    return this.random.uniform() < probability;
  }

  /** +1 with the given probability, and otherwise −1. */
  sign(probability = 0.5): number {
    return this.chance(probability) ? 1 : -1;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.random.uniform();
  }

  logBetween(low: number, high: number): number {
    return low * (high / low) ** this.random.uniform();
  }

  /** A positive number near 1, and now and then far from it. */
  factor(): number {
    return Math.exp(this.random.normal() * (this.chance(0.8) ? 1 : 3));
  }

  /** Goes to any row, more often to one that is badly explained or near the start. */
  jump(): void {
    const n = this.rows.y.length;
    const total = this.cumulative[n - 1];
    if (total > 0 && this.chance(0.45)) {
      const lot = this.between(0, total);
      this.goTo(this.cumulative.findIndex((sum) => sum >= lot));
    } else this.goTo(this.chance(0.85) ? this.random.below(n) : Math.floor(this.logBetween(1, n)));
  }

  /** Goes to a place just outside the data or well beyond, where a pole or a threshold could lie. */
  leave(): void {
    const isLow = this.chance(0.6);
    this.goTo(isLow ? 0 : Infinity);
    this.ranges.forEach(([min, max], i) => {
      const distance = (max - min) * this.logBetween(0.003, 10);
      this.here[i] = isLow ? min - distance : max + distance;
    });
  }

  /** Goes a few rows or many to either side. */
  stroll(): void {
    const n = this.rows.y.length;
    const by = this.sign() * Math.ceil(this.logBetween(this.chance(0.5) ? 0.5 : n / 40, n / 2));
    this.goTo(this.row + by >= 0 && this.row + by < n ? this.row + by : this.row - by);
  }

  /** A distance along an input over which the curve might change. */
  length(input: number): number {
    const [min, max] = this.ranges[input];
    const column = this.rows.x[input];
    const from = this.row;
    this.stroll();
    const near = Math.abs(column[this.row] - column[from]);
    this.goTo(from);
    return near > 0 && this.chance(0.45) ? near : (max - min) * this.logBetween(0.05, 4);
  }

  /** In radians per unit of an input. */
  frequency(input: number): number {
    const [min, max] = this.ranges[input];
    const peaks = this.leftover?.frequencies(input) ?? [];
    const slowest = 1 / (max - min);
    if (peaks.length === 0 || this.chance(0.15))
      return 2 * Math.PI * slowest * this.logBetween(0.1, this.rows.y.length / 4);
    const strong = (): number => peaks[Math.floor(peaks.length * this.random.uniform() ** 3)];
    // A wave that modulates another shows as the gap between two peaks.
    const peak = strong() - (this.chance(0.15) ? strong() : 0) || slowest;
    // The formula may square its wave, or have harmonics.
    const multiple = this.chance(0.75) ? 1 : this.chance(0.7) ? 1 / 2 : this.chance(0.5) ? 1 / 3 : 2;
    return 2 * Math.PI * multiple * Math.abs(peak + (this.chance(0.5) ? 0 : 0.3 * slowest * this.random.normal()));
  }

  private goTo(row: number): void {
    this.row = Math.min(Math.max(row, 0), this.rows.y.length - 1);
    for (let i = 0; i < this.here.length; i++) this.here[i] = this.rows.x[i][this.row];
  }
}
