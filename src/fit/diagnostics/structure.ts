// A pattern left in the residuals, which means that the model has the wrong shape.
import type { Estimation } from "../estimate";
import { orderedRows, takeRows } from "../probes";
import type { Residuals } from "../residuals";
import type { Warning } from "../result";
import { withoutModel } from "../spec";

/** A pattern must be this many standard deviations from chance, and hold this share of the residuals' variance. */
export const SIGNIFICANT = 3.5;
const NOTICEABLE = 0.05;
const MOST_WAVES = 12;
const MOST_INPUTS = 8;

export function findStructure({ sample, solution }: Estimation, { scaled, fitted }: Residuals): Warning | undefined {
  const { spec, rank } = solution;
  // A penalty leaves a trend in the residuals on purpose, and a fit that stopped early has its own warning.
  if (spec.penalty || solution.warnings.some(({ code }) => code === "not-converged")) return undefined;
  const orders = sample.x.slice(0, MOST_INPUTS).map((keys, k) => ({ keys, name: `\`${sample.inputs[k].name}\`` }));
  if (orders.length > 1) orders.push({ keys: fitted, name: "the fitted value" });
  const found = orders.find(({ keys }) => {
    const rows = orderedRows(keys);
    return hasPattern(takeRows(keys, rows), takeRows(scaled, rows), rank);
  });
  if (!found) return undefined;

  const message = `The residuals rise and fall with ${found.name} instead of scattering: the model misses part of the shape, so its errors and intervals are too narrow.`;
  const canSearch = !solution.ranking && sample.x.length === 1 && !spec.selectTerms && !spec.solver;
  return {
    code: "residual-structure",
    message,
    remedy: canSearch ? { label: "Find a model", spec: { ...withoutModel(spec), model: "auto" } } : undefined,
  };
}

function hasPattern(keys: Float64Array, residuals: Float64Array, rank: number): boolean {
  const n = residuals.length;
  // Rows with equal keys have no order, so each run of them becomes one value, with the variance of one row.
  const pooled: number[] = [];
  let squares = 0;
  for (let start = 0, end = 0; start < n; start = end) {
    let sum = 0;
    for (; end < n && (end === start || keys[end] === keys[start]); end++) {
      sum += residuals[end];
      squares += residuals[end] * residuals[end];
    }
    pooled.push(sum / Math.sqrt(end - start));
  }
  return hasSlowWaves(pooled, squares, n - rank) || followsNeighbours(pooled);
}

/** Neyman's smooth test: an F test of the first few cosines, which are orthogonal over the ranks. */
function hasSlowWaves(values: number[], squares: number, freedom: number): boolean {
  const count = values.length;
  let explained = 0;
  for (let waves = 1; waves <= Math.min(MOST_WAVES, count - 1, freedom - 3); waves++) {
    const sum = cosineSum(values, (Math.PI * waves) / count);
    explained += (2 * sum * sum) / count;
    const ratio = explained / waves / (Math.max(0, squares - explained) / (freedom - waves));
    if (explained > NOTICEABLE * squares && normalScoreOfF(ratio, waves, freedom - waves) > SIGNIFICANT) return true;
  }
  return false;
}

/** Σ values[i]·cos((i + ½)·angle), by the recurrence of the cosines. */
function cosineSum(values: number[], angle: number): number {
  const factor = 2 * Math.cos(angle);
  let cosine = Math.cos(angle / 2);
  let previous = cosine;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum += values[i] * cosine;
    const next = factor * cosine - previous;
    previous = cosine;
    cosine = next;
  }
  return sum;
}

/** Paulson's approximation: the normal deviate with the same tail as this F ratio. */
function normalScoreOfF(ratio: number, numerator: number, denominator: number): number {
  const [a, b] = [2 / (9 * numerator), 2 / (9 * denominator)];
  const inverseRoot = 1 / Math.cbrt(ratio);
  return (1 - b - (1 - a) * inverseRoot) / Math.sqrt(b + a * inverseRoot ** 2);
}

/** Correlation between neighbours, which finds a pattern too fast for the cosines. */
function followsNeighbours(values: number[]): boolean {
  let products = 0;
  let productSquares = 0;
  let squares = 0;
  for (let i = 1; i < values.length; i++) {
    const product = values[i] * values[i - 1];
    products += product;
    productSquares += product * product;
    squares += values[i] * values[i];
  }
  // The products' own spread is the yardstick, so that uneven scatter raises no alarm.
  return products > SIGNIFICANT * Math.sqrt(productSquares) && products > Math.sqrt(NOTICEABLE) * squares;
}
