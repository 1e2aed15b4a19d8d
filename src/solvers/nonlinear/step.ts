// The linear subproblem: minimise ‖r − Jδ‖² + Σ(dampingⱼ·δⱼ)² within bounds, given the triangle of [J r].
import { column, type Matrix, norm, solveUpper, zeros } from "../../numeric/matrix";
import { revealRank } from "../../numeric/qr";

/** Columns that cancel to this share of their length are too dependent to step along. */
export const DEPENDENT = 1e-11;
/** Damping by this many times its column's length holds a parameter still. */
const PIN = 1e40;

export interface Subproblem {
  upper: Matrix;
  /** The length of each column of J. */
  lengths: number[];
  /** How far each parameter may move, down and up. Absent if none is bounded. */
  room?: [number, number][];
}

export interface Step {
  change: number[];
  /** The fall in the SSE that the linear model predicts. */
  gain: number;
}

export function columnLengths(upper: Matrix): number[] {
  const lengths: number[] = [];
  for (let j = 0; j < upper.length; j++) lengths.push(norm(column(upper, j)));
  return lengths;
}

/** Adds the rows weightⱼ·δⱼ = weightⱼ·targetⱼ by Givens rotations, and solves. */
function solveDamped(upper: Matrix, weights: number[], targets: number[]): number[] {
  const p = weights.length;
  const rows = weights.some((weight) => weight > 0) ? upper.map((row) => row.slice()) : upper;
  const extra = zeros(p + 1);
  for (let j = 0; j < p; j++) {
    if (weights[j] === 0) continue;
    extra[j] = weights[j];
    extra[p] = weights[j] * targets[j];
    for (let i = j; i < p; i++) {
      if (extra[i] === 0) continue;
      const row = rows[i];
      const length = norm([row[i], extra[i]]);
      const cos = row[i] / length;
      const sin = extra[i] / length;
      for (let k = i; k <= p; k++) {
        const rotated = cos * row[k] + sin * extra[k];
        extra[k] = cos * extra[k] - sin * row[k];
        row[k] = rotated;
      }
      extra[i] = 0;
    }
  }
  return solveUpper(rows, column(rows, p).slice(0, p));
}

/** ‖r‖² − ‖r − Jδ‖², without the cancellation. */
function gainOf(upper: Matrix, change: number[]): number {
  const p = change.length;
  let gain = 0;
  for (let i = 0; i < p; i++) {
    let moved = 0;
    for (let j = i; j < p; j++) moved += upper[i][j] * change[j];
    gain += moved * (2 * upper[i][p] - moved);
  }
  return gain;
}

/** Undamped parameters that only repeat earlier ones stay still, as do those that press on a bound. */
export function solveStep({ upper, lengths, room }: Subproblem, damping?: number[]): Step {
  const p = upper.length - 1;
  const weights = damping?.slice() ?? zeros(p);
  const targets = zeros(p);
  const pin = (j: number, at: number): void => {
    weights[j] = PIN * (lengths[j] || 1);
    targets[j] = at;
  };
  if (weights.some((weight, j) => weight === 0 && Math.abs(upper[j][j]) <= 1e-6 * lengths[j])) {
    const { kept } = revealRank(upper, p, DEPENDENT);
    for (let j = 0; j < p; j++) if (weights[j] === 0 && !kept.includes(j)) pin(j, 0);
  }
  const solve = (): number[] =>
    solveDamped(upper, weights, targets).map((value, j) =>
      weights[j] >= PIN * (lengths[j] || 1) ? targets[j] : value,
    );
  if (!room) {
    const change = solve();
    return { change, gain: gainOf(upper, change) };
  }

  room.forEach(([down, up], j) => {
    const downhill = upper.reduce((sum, row) => sum + row[j] * row[p], 0);
    if (downhill > 0 ? up === 0 : down === 0) pin(j, 0);
  });
  // Walk towards the solution as far as the first bound, hold that parameter there, and solve again.
  let change = zeros(p);
  for (let round = 0; round <= p; round++) {
    const aim = solve();
    const allowed = aim.map((value, j) => Math.min(Math.max(value, room[j][0]), room[j][1]));
    const shares = aim.map((value, j) => (value === allowed[j] ? 1 : (allowed[j] - change[j]) / (value - change[j])));
    const share = Math.min(...shares);
    change = share < 1 ? change.map((value, j) => value + share * (aim[j] - value)) : allowed;
    if (!(share < 1)) break;
    pin(shares.indexOf(share), allowed[shares.indexOf(share)]);
  }
  return { change, gain: gainOf(upper, change) };
}
