// What the code computes: the curve, its derivative or its inverse.
import type { Axis, Fit } from "../fit/result";
import { compile } from "../formula/compile";
import { differentiate } from "../formula/differentiate";
import { invert } from "../formula/invert";
import { isCall } from "../formula/print";
import {
  add,
  call,
  divide,
  mapLeaves,
  multiply,
  number,
  power,
  subtract,
  type Curve,
  type Expr,
} from "../formula/tree";
import { Refusal } from "../refusal";
import { checkpoints } from "./digits";
import type { CodeStyle } from "./options";
import { asPolynomial, varies } from "./polynomial";

export interface Subject {
  curve: Curve;
  inputs: Axis[];
  /** Arguments from across the data's range, as columns, with about `steps` between the probes. */
  sample(steps?: number): Float64Array[];
  /** The RMSE of the fit, carried over to the units of the result. */
  rmse: number;
}

const X = { kind: "variable", index: 0 } as const;
const span = ({ min, max }: Axis): number => max - min;

/** The chain rule leaves its factors at the end of each product. This writes 2·a·exp(x) for a·exp(x)·2. */
function constantsFirst(expr: Expr): Expr {
  if (expr.kind !== "call") return expr;
  if (expr.operator !== "*") return call(expr.operator, ...expr.args.map(constantsFirst));
  const factors = (node: Expr): Expr[] => (isCall(node, "*") ? node.args.flatMap(factors) : [constantsFirst(node)]);
  const rank = (factor: Expr): number => (factor.kind === "number" ? 0 : varies(factor) ? 2 : 1);
  return factors(expr)
    .sort((a, b) => rank(a) - rank(b))
    .reduce(multiply);
}

/** The two solutions of y = c0 + c1·b + c2·b², each written both ways, since one of the ways cancels. */
function quadraticInverses(expr: Expr): (Expr | undefined)[] {
  const { bases, terms } = asPolynomial(expr);
  if (bases.length !== 1 || Math.max(...terms.map(({ powers }) => powers[0])) !== 2) return [];
  const [c0, c1, c2] = [0, 1, 2].map((degree) =>
    terms.reduce((sum, term) => (term.powers[0] === degree ? add(sum, term.coefficient) : sum), number(0)),
  );
  const rise = subtract(X, c0);
  const root = call("sqrt", add(power(c1, number(2)), multiply(multiply(number(4), c2), rise)));
  const fromBase = invert(bases[0], 0);
  const solutions = [root, call("neg", root)].flatMap((signed) => [
    divide(multiply(number(2), rise), add(c1, signed)),
    divide(subtract(signed, c1), multiply(number(2), c2)),
  ]);
  return solutions.map((b) => fromBase && mapLeaves(fromBase, (leaf) => (leaf.kind === "variable" ? b : leaf)));
}

function inverseOf(fit: Fit, { expr, values }: Curve): Expr {
  if (fit.inputs.length > 1) throw new Refusal("Only a curve of one input has an inverse.");
  const [input] = fit.inputs;
  const x = checkpoints(fit)[0].sort();
  const y = compile(expr)([x], values);
  const steps = y.slice(1).map((value, i) => value - y[i]);
  if (steps.some((step) => step > 0) === steps.some((step) => step < 0)) {
    throw new Refusal(`The curve has no inverse: it takes the same value at more than one \`${input.name}\`.`);
  }
  // Where a curve levels off, rounding has lost x, so the typical error decides.
  const errorOf = (inverse: Expr): number =>
    compile(inverse)([y], values)
      .map((value, i) => Math.abs(value - x[i]))
      .sort()[x.length >> 2];
  const candidates = [invert(expr, 0), ...quadraticInverses(expr)].filter((inverse) => inverse !== undefined);
  const within = (share: number): Expr | undefined => candidates.find((it) => errorOf(it) <= share * span(input));
  const best = within(1e-13) ?? within(1e-6);
  if (!best) throw new Refusal("This model has no inverse in closed form over the range of the data.");
  return best;
}

/** `curve` is the fitted one, with the digits that will be printed. */
export function subjectOf(fit: Fit, curve: Curve, form: CodeStyle["form"]): Subject {
  const { inputs, output, statistics } = fit;
  const sample = (steps?: number): Float64Array[] => checkpoints(fit, steps);
  const subject = { curve, inputs, sample, rmse: statistics.rmse };
  if (form === "derivative") {
    const expr = constantsFirst(differentiate(curve.expr, X));
    return { ...subject, curve: { ...curve, expr }, rmse: statistics.rmse / span(inputs[0]) };
  }
  if (form !== "inverse") return subject;
  return {
    curve: { ...curve, expr: inverseOf(fit, curve) },
    inputs: [output],
    sample: (steps) => [compile(curve.expr)(sample(steps), curve.values)],
    rmse: (statistics.rmse * span(inputs[0])) / span(output),
  };
}
