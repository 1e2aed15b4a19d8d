import { evaluate } from "../formula/evaluate";
import { invert } from "../formula/invert";
import type { Expr } from "../formula/tree";
import type { Fit, Noise } from "./result";
import { gradientOf, orFlat, propagate } from "./sensitivity";

export type Interval = [number, number];

/** The intervals are at 95%, and absent where the fit has no true errors or they have no end. */
export interface Prediction {
  y: number;
  /** Where the true curve lies. */
  confidence?: Interval;
  /** Where one new observation falls. */
  prediction?: Interval;
}

/** Errors are symmetric in the space that was fitted; `toY` leads back from it. */
interface FittedSpace {
  right: Expr;
  gradient: Expr[];
  toY?: Expr;
}

const spaces = new WeakMap<Fit, FittedSpace>();

function fittedSpace(fit: Fit): FittedSpace {
  let space = spaces.get(fit);
  if (!space) {
    const right = fit.sides?.right ?? fit.curve.expr;
    space = {
      right,
      gradient: gradientOf(right, fit.curve.values.length),
      toY: fit.sides && invert(fit.sides.left, 0),
    };
    spaces.set(fit, space);
  }
  return space;
}

export function predict(fit: Fit, inputs: number[]): Prediction {
  const { curve, covarianceRoot, noise } = fit;
  const at = (expr: Expr): number => evaluate(expr, inputs, curve.values);
  const y = at(curve.expr);
  if (!covarianceRoot || !noise || !Number.isFinite(y)) return { y };

  const { right, gradient, toY } = fittedSpace(fit);
  const centre = fit.sides ? at(right) : y;
  const around = (error: number): Interval | undefined => {
    const ends = [-1, 1].map((sign) => centre + sign * noise.coverageFactor * error);
    const [low, high] = toY ? ends.map((end) => evaluate(toY, [end])).sort((a, b) => a - b) : ends;
    // An interval that spans a pole of the left side comes back inside out.
    const slack = 1e-12 * Math.abs(y);
    return Number.isFinite(high - low) && low <= y + slack && y - slack <= high ? [low, high] : undefined;
  };
  const curveError = Math.hypot(...propagate(covarianceRoot, gradient.map(at).map(orFlat)));
  const scatter = noise.scale * Math.abs(y) ** noise.power * sigmaAt(noise, inputs[0]);
  return { y, confidence: around(curveError), prediction: around(Math.hypot(curveError, scatter)) };
}

/** Linear between the knots, and level beyond them. */
function sigmaAt({ sigmas }: Noise, x: number): number {
  if (!sigmas) return 1;
  const next = sigmas.findIndex(([knot]) => knot >= x);
  if (next <= 0) return sigmas[next === 0 ? 0 : sigmas.length - 1][1];
  const [[x0, sigma0], [x1, sigma1]] = [sigmas[next - 1], sigmas[next]];
  return sigma0 + ((sigma1 - sigma0) * (x - x0)) / (x1 - x0);
}
