// Single precision: polynomials are centred and scaled, and the rounding is measured by doing the sums in floats.
import { compile } from "../formula/compile";
import { evaluate } from "../formula/evaluate";
import { operators } from "../formula/operators";
import { isCall, tidy } from "../formula/print";
import { call, divide, isNumber, mapLeaves, number, parameter, subtract, type Curve, type Expr } from "../formula/tree";
import { Refusal } from "../refusal";
import { asPolynomial, horner, nest, type Polynomial, type Term } from "./polynomial";
import type { Subject } from "./subject";

/** The measured error is widened by this, for points between those tried and for other libraries' last bit. */
const MARGIN = 1.5;

/** The terms in t, where the given base is centre + scale·t, by the binomial theorem. */
function expand(terms: Map<string, number>, base: number, centre: number, scale: number): Map<string, number> {
  const expanded = new Map<string, number>();
  for (const [key, coefficient] of terms) {
    const powers: number[] = JSON.parse(key);
    const degree = powers[base];
    for (let k = 0, binomial = 1; k <= degree; binomial *= (degree - k) / (k + 1), k++) {
      const to = JSON.stringify(powers.with(base, k));
      expanded.set(to, (expanded.get(to) ?? 0) + coefficient * binomial * centre ** (degree - k) * scale ** k);
    }
  }
  return expanded;
}

/** Round numbers that map the values onto about −1 to 1. */
function frameOf(values: Float64Array): { centre: number; scale: number } {
  const sorted = values.filter(Number.isFinite).sort();
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const scale = Number(((high - low) / 2).toPrecision(2)) || 1;
  const step = 10 ** Math.floor(Math.log10(scale) - 1);
  return { centre: Math.fround(Math.round((low + high) / 2 / step) * step), scale: Math.fround(scale) };
}

/** The input of a product of the form a·exp(b·x), whose a may be too small or too large for a float. */
function growthInput({ bases, terms }: Polynomial): number | undefined {
  if (bases.length !== 1 || terms.length !== 1 || terms[0].powers[0] !== 1 || !isCall(bases[0], "exp"))
    return undefined;
  const exponent = asPolynomial(bases[0].args[0]);
  const [input] = exponent.bases;
  const isProportional = exponent.terms.length === 1 && exponent.terms[0].powers.join() === "1";
  return isProportional && input.kind === "variable" ? input.index : undefined;
}

function centred(curve: Curve, x: Float64Array[]): Curve {
  const [names, values] = [[...curve.names], [...curve.values]];
  const constant = (value: number): Expr => {
    names.push(`k${values.length - curve.values.length}`);
    return parameter(values.push(value) - 1);
  };
  const rewrite = (expr: Expr): Expr => {
    if (expr.kind !== "call") return expr;
    const { bases, terms } = asPolynomial(expr);
    const input = growthInput({ bases, terms });
    if (input !== undefined && isCall(expr, "*")) {
      const centre = number(frameOf(x[input]).centre);
      const atCentre = mapLeaves(expr, (leaf) => (leaf.kind === "variable" ? centre : leaf));
      const shifted = mapLeaves(bases[0], (leaf) => (leaf.kind === "variable" ? subtract(leaf, centre) : leaf));
      return call("*", constant(evaluate(atCentre, [], curve.values)), shifted);
    }
    const isPolynomial =
      isCall(expr, "+", "-") &&
      terms.some(({ coefficient, powers }) => !isNumber(coefficient, 1) && powers.some((power) => power > 0));
    if (!isPolynomial) return call(expr.operator, ...expr.args.map(rewrite));
    let sums = new Map<string, number>();
    for (const { coefficient, powers } of terms) {
      const key = JSON.stringify(powers);
      sums.set(key, (sums.get(key) ?? 0) + evaluate(coefficient, [], curve.values));
    }
    const scaled = bases.map((base, i) => {
      const { centre, scale } = frameOf(compile(base)(x, curve.values));
      sums = expand(sums, i, centre, scale);
      return divide(subtract(rewrite(base), number(centre)), number(scale));
    });
    const toTerm = ([key, value]: [string, number]): Term => ({
      coefficient: constant(value),
      powers: JSON.parse(key),
    });
    return nest({ bases: scaled, terms: [...sums].map(toTerm) });
  };
  return { expr: rewrite(curve.expr), names, values };
}

function inFloats(expr: Expr, x: Float64Array[], values: number[]): Float32Array {
  if (expr.kind === "variable") return Float32Array.from(x[expr.index]);
  if (expr.kind !== "call") return new Float32Array(x[0].length).fill(evaluate(expr, [], values));
  const apply: (...args: number[]) => number = operators[expr.operator];
  const args = expr.args.map((arg) => inFloats(arg, x, values));
  return args[0].map((_, i) => apply(...args.map((arg) => arg[i])));
}

/** The curve in a form whose rounding stays below a tenth of the RMSE, and the worst of that rounding. */
export function inSinglePrecision({ curve, sample, rmse }: Subject): { curve: Curve; error: number } {
  // A prime, so that the inputs are not floats already and their own rounding counts.
  const x = sample(4093);
  const exact = compile(curve.expr)(x, curve.values);
  const measure = (form: Curve): { curve: Curve; error: number } => {
    const errors = inFloats(tidy(form.expr), x, form.values).reduce(
      (worst, y, i) => (Number.isFinite(exact[i]) ? Math.max(worst, Math.abs(y - exact[i])) : worst),
      0,
    );
    const fits = form.values.every((value) => Number.isFinite(Math.fround(value)));
    return { curve: form, error: Number.isNaN(errors) || !fits ? Infinity : MARGIN * errors };
  };
  const plain = measure({ ...curve, expr: horner(curve.expr) });
  const scaled = measure(centred(curve, x));
  // The plain form keeps the model's own names, so it stays wherever centring gains little.
  const best = plain.error <= 2 * scaled.error && plain.error <= rmse / 10 ? plain : scaled;
  if (best.error <= rmse / 10) return best;
  const error = Math.min(plain.error, scaled.error);
  const outcome = error < Infinity ? `adds an error of up to ${error.toPrecision(2)}` : "overflows";
  throw new Refusal(
    `Single precision ${outcome} here, and a tenth of the RMSE is ${Number((rmse / 10).toPrecision(2))}. ` +
      "Use double precision, or measure the inputs from a nearer origin.",
  );
}
