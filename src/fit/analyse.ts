// Reading a curve of one input: x at a given y, slope, area and extremes.
import { compile } from "../formula/compile";
import { differentiate } from "../formula/differentiate";
import { evaluate } from "../formula/evaluate";
import type { Expr } from "../formula/tree";
import { Refusal } from "../refusal";
import { bisect, crossings, integrate } from "./calculus";
import { predict, type Interval } from "./predict";
import type { Fit } from "./result";
import { gradientOf, propagate } from "./sensitivity";

/** With its 95% confidence interval. */
export interface Reading {
  value: number;
  interval?: Interval;
}

/** An interval is absent where the band does not close around x. */
export interface Crossing {
  x: number;
  /** Where the true curve may reach this y. */
  confidence?: Interval;
  /** Where x may lie, if this y is one new measurement. */
  prediction?: Interval;
}

export interface Extreme {
  kind: "minimum" | "maximum";
  x: number;
  y: number;
  /** It is at an end of the data's range, and no turning point. */
  atEdge: boolean;
}

const GRID_STEPS = 4096;

function rangeOf({ inputs }: Fit): Interval {
  if (inputs.length > 1) throw new Refusal(`This needs a curve of one input, and the fit has ${inputs.length}.`);
  return [inputs[0].min, inputs[0].max];
}

const slopeOf = ({ curve }: Fit): Expr => differentiate(curve.expr, { kind: "variable", index: 0 });

/** Even steps, and more between the probes, which crowd where the rows do. */
function gridOver({ probes }: Fit, [from, to]: Interval): Float64Array {
  const steps = (a: number, b: number, count: number): number[] =>
    Array.from({ length: count }, (_, i) => a + ((b - a) * i) / count);
  const knots = probes.map(([x]) => x).filter((x) => x >= from && x <= to);
  const crowded = knots.slice(1).flatMap((knot, i) => steps(knots[i], knot, 4));
  return Float64Array.from(new Set([...steps(from, to, GRID_STEPS), ...crowded, to])).sort();
}

function reading({ covarianceRoot, noise }: Fit, value: number, gradient: () => number[]): Reading {
  if (!covarianceRoot || !noise) return { value };
  const reach = noise.coverageFactor * Math.hypot(...propagate(covarianceRoot, gradient()));
  return Number.isFinite(reach) ? { value, interval: [value - reach, value + reach] } : { value };
}

export function slopeAt(fit: Fit, x: number): Reading {
  rangeOf(fit);
  const { values } = fit.curve;
  const slope = slopeOf(fit);
  const at = (expr: Expr): number => evaluate(expr, [x], values);
  if (!Number.isFinite(at(slope) + at(fit.curve.expr))) throw new Refusal(`The curve has no finite slope at ${x}.`);
  return reading(fit, at(slope), () => gradientOf(slope, values.length).map(at));
}

/** The signed area between the curve and y = 0, by default over the data's range. */
export function areaUnder(fit: Fit, from?: number, to?: number): Reading {
  const [min, max] = rangeOf(fit);
  const [a, b] = [from ?? min, to ?? max];
  const { expr, values } = fit.curve;
  const grid = gridOver(fit, [Math.min(a, b), Math.max(a, b)]);
  const integralOf = (integrand: Expr): number => {
    const kernel = compile(integrand);
    return Math.sign(b - a) * integrate((x) => kernel([x], values), grid);
  };
  const area = integralOf(expr);
  if (!Number.isFinite(area)) throw new Refusal(`The curve has a pole or a gap between ${a} and ${b}, so no area.`);
  return reading(fit, area, () => gradientOf(expr, values.length).map(integralOf));
}

/** The turning points within the data's range, and its ends where they are higher or lower than all of those. */
export function extremes(fit: Fit): Extreme[] {
  const range = rangeOf(fit);
  const { expr, values } = fit.curve;
  const kernel = compile(expr);
  const height = (x: number): number => kernel([Float64Array.of(x)], values)[0];
  const grid = gridOver(fit, range);
  const turns = turningPoints(fit, grid).map(({ x, rising }): Extreme => {
    return { kind: rising ? "minimum" : "maximum", x, y: height(x), atEdge: false };
  });
  const heights = [...kernel([grid], values), ...turns.map(({ y }) => y)].filter(Number.isFinite);
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const edges = range.flatMap((x): Extreme[] => {
    const y = height(x);
    if (lowest === highest || (y > lowest && y < highest) || !Number.isFinite(y)) return [];
    return [{ kind: y <= lowest ? "minimum" : "maximum", x, y, atEdge: true }];
  });
  return [...turns, ...edges].sort((a, b) => a.x - b.x);
}

function turningPoints(fit: Fit, grid: Float64Array): { x: number; rising: boolean }[] {
  const kernel = compile(slopeOf(fit));
  return crossings((x) => kernel([x], fit.curve.values), grid, { acrossJumps: true });
}

/** Every x in the data's range at which the curve equals y. Intervals end where the bands pass that y. */
export function solveFor(fit: Fit, y: number): Crossing[] {
  const range = rangeOf(fit);
  const kernel = compile(fit.curve.expr);
  const gap = (x: Float64Array): Float64Array => kernel([x], fit.curve.values).map((value) => value - y);
  // With the turning points on the grid, no pair of crossings hides between two of its points.
  const coarse = gridOver(fit, range);
  const grid = Float64Array.from(new Set([...coarse, ...turningPoints(fit, coarse).map(({ x }) => x)])).sort();
  const gaps = gap(grid);
  const touches = grid.filter((_, i) => gaps[i] === 0 && gaps[i - 1] !== 0 && gaps[i + 1] !== 0);
  const roots = new Set([...touches, ...crossings(gap, grid).map(({ x }) => x)]);
  return [...roots]
    .sort((a, b) => a - b)
    .map((x) => ({ x, confidence: bandEnds(fit, x, y, "confidence"), prediction: bandEnds(fit, x, y, "prediction") }));
}

/** Walks out from x both ways, by growing steps, to where the band lets go of y. */
function bandEnds(fit: Fit, x: number, y: number, band: "confidence" | "prediction"): Interval | undefined {
  const [min, max] = rangeOf(fit);
  const holds = (at: number): boolean | undefined => {
    const ends = predict(fit, [at])[band];
    return ends && ends[0] <= y && y <= ends[1];
  };
  const [low, high] = [min - max, max - min].map((span) => {
    for (let inside = x, share = 2 ** -20; share <= 4; share *= Math.SQRT2) {
      const next = x + share * span;
      // Past the edge of the formula's domain, look just before that edge.
      const outside = holds(next) === undefined ? bisect((at) => holds(at) !== undefined, inside, next)[0] : next;
      if (holds(outside) === false) return bisect((at) => holds(at) === true, inside, outside)[0];
      if (outside !== next) break;
      inside = next;
    }
    return undefined;
  });
  return low === undefined || high === undefined ? undefined : [low, high];
}
