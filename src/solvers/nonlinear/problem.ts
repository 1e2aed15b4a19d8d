// A formula on some rows. Each pass reduces the rows to a small triangle, so no Jacobian is ever stored.
import { compile } from "../../formula/compile";
import { BLOCK, type Kernel } from "../../formula/kernel";
import type { Expr } from "../../formula/tree";
import { cholesky } from "../../numeric/cholesky";
import { dot, type Matrix, zeroMatrix } from "../../numeric/matrix";
import { absorbRows } from "../../numeric/qr";
import type { Rows } from "../linear/basis";
import { gramFor } from "./gram";
import { prepareModel, type Model } from "./model";
import { columnLengths, solveStep, type Subproblem } from "./step";

export interface Limit {
  min: number;
  max: number;
  /** It may come as near to 0 as it likes, but never reach it. */
  isPositive?: boolean;
}

/** What stays the same on whichever rows a formula is fitted. */
export interface Task {
  expr: Expr;
  /** By parameter number. */
  limits: Limit[];
  /** Called often. It may throw. */
  tick?(): void;
}

export interface Trial {
  /** By parameter number. */
  values: number[];
  sse: number;
}

export type Point = Trial & Subproblem;

/** The normal equations square the condition number. Below this pivot, they keep fewer than 8 digits. */
const WEAK_PIVOT = 1e-7;
const MOST_GRAM_COLUMNS = 14;
const ROWS_BETWEEN_TICKS = 20_000;

export class Problem {
  readonly model: Model;
  readonly n: number;
  /** About how many multiplications its passes have taken. */
  work = 0;
  private readonly blocks: Float64Array[][] = [];
  readonly isBounded: boolean;
  private knownTotal?: number;
  private needsQr = false;
  private hasSingularRows = false;
  private rowsSinceTick = 0;

  constructor(
    readonly task: Task,
    readonly rows: Rows,
  ) {
    const { x, y, weights } = rows;
    this.model = prepareModel(task.expr, x.length, weights !== undefined);
    this.n = y.length;
    this.isBounded = task.limits.some(({ min, max }) => min > -Infinity || max < Infinity);
    const columns = [...x, y];
    if (weights) columns.push(squareRoots(weights));
    for (const expr of this.model.precomputed) columns.push(compile(expr)(x));
    for (let start = 0; start < this.n; start += BLOCK) {
      this.blocks.push(this.n > BLOCK ? columns.map((column) => column.subarray(start, start + BLOCK)) : columns);
    }
  }

  /** The SSE of the weighted mean. */
  get total(): number {
    return (this.knownTotal ??= totalSquares(this.rows));
  }

  /** The SSE and the linear model about these values. Undefined where the formula is. */
  linearise(values: number[]): Point | undefined {
    const upper = this.triangle(this.model.jacobian, values);
    if (!upper) return undefined;
    const lengths = columnLengths(upper);
    const sse = lengths.pop()! ** 2;
    return sse < Infinity ? { values, sse, upper, lengths, room: this.roomAt(values, lengths.length) } : undefined;
  }

  /** The same values with the best linear parameters (variable projection). */
  project(start: number[]): Trial | undefined {
    const { basis, free, linearCount: count } = this.model;
    const upper = this.triangle(basis, start);
    if (!upper) return undefined;
    const lengths = columnLengths(upper);
    let values = start.slice();
    for (let k = 0; k < count; k++) values[free[k]] = 0;
    const move = (change: number[]): void => {
      values = this.moved(values, change);
      for (let i = 0; i < count; i++) upper[i][count] -= dot(upper[i], change);
    };
    if (this.isBounded) move(this.roomAt(values, count)!.map(([down, up]) => Math.min(Math.max(0, down), up)));
    // A parameter that one step leaves on its bound may be freed by the next.
    for (let round = this.isBounded ? 2 : 1; round > 0; round--) {
      move(solveStep({ upper, lengths, room: this.roomAt(values, count) }).change);
    }
    const sse = upper.reduce((sum, row) => sum + row[count] * row[count], 0);
    return sse < Infinity ? { values, sse } : undefined;
  }

  /** The weighted y − curve at each row. */
  residuals(values: number[]): Float64Array {
    const { jacobian } = this.model;
    const residuals = new Float64Array(this.n);
    let start = 0;
    this.eachBlock(jacobian, values, (n) => {
      residuals.set(jacobian.outputs.at(-1)!.subarray(0, n), start);
      start += n;
    });
    return residuals;
  }

  /** The values after a step, whose entries are in the order of `model.free`. */
  moved(values: number[], change: number[]): number[] {
    const { free, linearCount } = this.model;
    const result = values.slice();
    for (let k = 0; k < change.length; k++) {
      const { min, max, isPositive } = this.task.limits[free[k]];
      const value = values[free[k]];
      const next = change[k] <= min - value ? min : change[k] >= max - value ? max : value + change[k];
      result[free[k]] = isPositive && k >= linearCount && next <= 0 ? value / 10 : next;
    }
    return result;
  }

  private roomAt(values: number[], count: number): Subproblem["room"] {
    if (!this.isBounded) return undefined;
    return this.model.free.slice(0, count).map((j, k) => {
      const { min, max, isPositive } = this.task.limits[j];
      const floor = isPositive && k >= this.model.linearCount ? Math.max(min, values[j] / 10) : min;
      return [floor - values[j], max - values[j]];
    });
  }

  private eachBlock(kernel: Kernel, values: number[], visit: (n: number) => void): void {
    this.work += (this.n + 100) * (5 * kernel.size + kernel.outputs.length ** 2);
    kernel.setParameters(values);
    for (const block of this.blocks) {
      const n = block[0].length;
      if ((this.rowsSinceTick += n) > ROWS_BETWEEN_TICKS) {
        this.rowsSinceTick = 0;
        this.task.tick?.();
      }
      kernel.run(block, n);
      if (this.hasSingularRows && kernel === this.model.jacobian) zeroSingularSlopes(kernel.outputs, n);
      visit(n);
    }
  }

  /** R, where RᵀR = AᵀA for the kernel's columns A: by Cholesky where that is accurate, and otherwise by QR. */
  private triangle(kernel: Kernel, values: number[]): Matrix | undefined {
    const { outputs } = kernel;
    const last = outputs.length - 1;
    const isOneBlock = this.blocks.length === 1;
    const triesGram = outputs.length <= MOST_GRAM_COLUMNS && (isOneBlock || !this.needsQr);
    if (triesGram) {
      const sums = zeroMatrix(outputs.length);
      const addGram = gramFor(outputs.length);
      this.eachBlock(kernel, values, (n) => addGram(sums, outputs, n));
      const upper = cholesky(sums, WEAK_PIVOT);
      if (upper || !(sums[last][last] < Infinity)) return upper;
      if (sums.some((row, j) => Number.isNaN(row[j]))) return this.retrySingular(kernel, values);
    }
    const upper = zeroMatrix(outputs.length);
    const absorb = (n: number): void =>
      absorbRows(
        upper,
        outputs.map((column) => column.subarray(0, n)),
      );
    if (triesGram && isOneBlock) absorb(this.n);
    else this.eachBlock(kernel, values, absorb);
    const lengths = columnLengths(upper);
    if (!lengths.every(Number.isFinite)) return this.retrySingular(kernel, values);
    this.needsQr = lengths.some((length, j) => upper[j][j] ** 2 <= WEAK_PIVOT * length ** 2);
    return upper;
  }

  private retrySingular(kernel: Kernel, values: number[]): Matrix | undefined {
    if (this.hasSingularRows || kernel !== this.model.jacobian) return undefined;
    this.hasSingularRows = true;
    return this.triangle(kernel, values);
  }
}

function totalSquares({ y, weights }: Rows): number {
  let weightSum = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    const offset = y[i] - y[0];
    weightSum += weight;
    sum += weight * offset;
    squares += weight * offset * offset;
  }
  return Math.max(0, squares - (sum * sum) / weightSum);
}

function squareRoots(weights: Float64Array): Float64Array {
  const roots = new Float64Array(weights.length);
  for (let i = 0; i < roots.length; i++) roots[i] = Math.sqrt(weights[i]);
  return roots;
}

/** Where a curve is finite and the chain rule gives 0·∞, as for (x/c)^b at x = 0, the curve is flat in its parameters. */
function zeroSingularSlopes(columns: Float64Array[], n: number): void {
  for (let j = 0; j < columns.length - 1; j++) {
    const column = columns[j];
    for (let i = 0; i < n; i++) if (column[i] * 0 !== 0) column[i] = 0;
  }
}
