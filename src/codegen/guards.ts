// A curve can be finite where a step of it is not: 1/(1 + exp(800)), or a dose of zero raised to a negative power.
// IEEE arithmetic carries such steps through. Python, SQL and spreadsheets stop, so for them the steps are guarded.
import { compile } from "../formula/compile";
import { evaluate } from "../formula/evaluate";
import { isCall } from "../formula/print";
import { call, number, parameter, variable, type Curve, type Expr } from "../formula/tree";
import type { Subject } from "./subject";

const LARGEST_EXPONENT = number(700);

/** A test of whether a step leaves the finite numbers, at any of the points where the whole curve does not. */
function failureTest({ expr, values }: Curve, x: Float64Array[]): (step: Expr) => boolean {
  const whole = compile(expr)(x, values);
  return (step) => compile(step)(x, values).some((value, i) => !Number.isFinite(value) && Number.isFinite(whole[i]));
}

const RISKY = ["/", "^", "exp", "expm1", "log", "log2", "log10", "sinh", "cosh"] as const;

function someStep(expr: Expr, test: (step: Expr) => boolean): boolean {
  if (expr.kind !== "call") return false;
  return expr.args.some((arg) => someStep(arg, test)) || (isCall(expr, ...RISKY) && test(expr));
}

/** The data's range, and well beyond it on either side, since code is called there too. */
function reach({ inputs, sample }: Subject): Float64Array[] {
  return sample().map((column, i) => {
    const { min, max } = inputs[i];
    return Float64Array.of(...column, min - 10 * (max - min), max + 10 * (max - min));
  });
}

export const isDelicate = (subject: Subject): boolean =>
  someStep(subject.curve.expr, failureTest(subject.curve, reach(subject)));

export function guarded(subject: Subject): Curve {
  const { curve, inputs } = subject;
  const x = reach(subject);
  const isZero = (row: number): boolean => inputs.length === 1 && x[0][row] === 0;
  const overflows = failureTest(
    curve,
    x.map((column) => column.filter((_, row) => !isZero(row))),
  );
  const clamp = (expr: Expr): Expr => {
    if (expr.kind !== "call") return expr;
    const step = call(expr.operator, ...expr.args.map(clamp));
    if (!isCall(step, "exp", "expm1", "^", "cosh") || !overflows(step)) return step;
    const [a, b] = step.args;
    if (step.operator === "cosh") return call("cosh", call("min", call("abs", a), number(300)));
    if (step.operator !== "^") return call(step.operator, call("min", a, LARGEST_EXPONENT));
    const isPositive = compile(a)(subject.sample(), curve.values).every((base, row) => base > 0 || isZero(row));
    return isPositive ? call("exp", call("min", call("*", b, call("log", a)), LARGEST_EXPONENT)) : step;
  };
  const expr = clamp(curve.expr);
  if (!x[0].some((_, row) => isZero(row)) || !someStep(expr, failureTest(curve, [Float64Array.of(0)]))) {
    return { ...curve, expr };
  }
  const limit = evaluate(curve.expr, [0], curve.values);
  const named = curve.values.findIndex((value) => Math.abs(value - limit) <= 1e-14 * Math.abs(limit));
  const atZero = named < 0 ? number(limit) : parameter(named);
  return { ...curve, expr: call("if", call("==", variable(0), number(0)), atZero, expr) };
}
