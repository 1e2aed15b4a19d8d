// A left side such as log(y): the fit is made in that space, and the curve undoes it.
import { compile } from "../../formula/compile";
import { differentiate } from "../../formula/differentiate";
import { invert } from "../../formula/invert";
import type { Equation } from "../../formula/parse";
import { call, mapLeaves, variable, type Expr } from "../../formula/tree";
import { Refusal } from "../../refusal";
import { rangeOf } from "../../solvers/nonlinear/subsample";
import type { Sample, Solution } from "../solution";
import type { FitSpec } from "../spec";

const LOG_Y = call("log", variable(0));

/** The sample with the left side in place of y. A sigma of y becomes that of the left side, to first order. */
export function applyLeft(sample: Sample, left: Expr, spec: FitSpec): Sample {
  const y = compile(left)([sample.y]);
  let { weights } = sample;
  if (weights && spec.sigma !== undefined) {
    const slopes = compile(differentiate(left, { kind: "variable", index: 0 }))([sample.y]);
    weights = weights.map((weight, i) => weight / (slopes[i] * slopes[i]));
  }
  const row = y.findIndex((value, i) => !Number.isFinite(value + (weights ? weights[i] : 0)));
  if (row >= 0) {
    const line = sample.lines[row];
    const what = spec.logY ? "The logarithm" : "The left side";
    throw new Refusal(
      `${what} is undefined on line ${line}, where \`${sample.output.name}\` is ${sample.y[row]}. ` +
        `Exclude such rows, or fit \`${sample.output.name}\` itself.`,
      { line },
    );
  }
  const [min, max] = rangeOf(y);
  return { ...sample, y, weights, output: { ...sample.output, min, max } };
}

/** The function that gives y from the left side, on every row. */
function inverseOf(left: Expr, { y, output }: Sample, transformed: Float64Array): Expr {
  const inverse = invert(left, 0);
  const restored = inverse && compile(inverse)([transformed]);
  const slack = 1e-6 * Math.max(-output.min, output.max);
  if (restored?.every((value, i) => Math.abs(value - y[i]) <= slack)) return inverse!;
  throw new Refusal(
    `The left side cannot be solved for \`${output.name}\` on these rows, so it gives no curve. ` +
      `Rearrange the formula as \`${output.name} = …\`.`,
  );
}

export interface Space {
  /** The rows and the formula whose difference is minimised. */
  sample: Sample;
  /** The tree to fit, from the right side. */
  toFitted(right: Expr): Expr;
  /** The parts of a solution that follow from the right side as it was fitted. */
  describe(right: Expr): Pick<Solution, "sides" | "weights" | "notes"> & { expr: Expr };
}

export function spaceOf(sample: Sample, { left }: Pick<Equation, "left">, spec: FitSpec): Space {
  const same = (right: Expr): Expr => right;
  if (!left && !spec.logY) return { sample, toFitted: same, describe: (expr) => ({ expr, notes: [] }) };
  if (left && spec.logY) throw new Refusal("The formula already has a left side, so turn off fitting log(y).");

  const transformed = applyLeft(sample, left ?? LOG_Y, spec);
  const inverse = left && inverseOf(left, sample, transformed.y);
  const toFitted = left ? same : (right: Expr): Expr => call("log", right);
  const name = `\`${sample.output.name}\``;
  return {
    sample: transformed,
    toFitted,
    describe: (right) => ({
      expr: inverse ? mapLeaves(inverse, (leaf) => (leaf.kind === "variable" ? right : leaf)) : right,
      sides: { left: left ?? LOG_Y, right: toFitted(right) },
      weights: transformed.weights === sample.weights ? undefined : transformed.weights,
      notes: [
        `This minimises the error in ${left ? "the left side" : `the logarithm of ${name}`}, not in ${name} itself.`,
      ],
    }),
  };
}
