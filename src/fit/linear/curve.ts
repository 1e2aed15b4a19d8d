// Writes a fit as a sum of terms that holds it in doubles: in the inputs themselves if it can, or else shifted.
import { compile } from "../../formula/compile";
import {
  add,
  type Curve,
  divide,
  type Expr,
  multiply,
  number,
  parameter,
  subtract,
  variable,
} from "../../formula/tree";
import type { Wide } from "../../numeric/compensated";
import { expand, type Frame, PLAIN } from "../../solvers/linear/expand";
import { totalDegree } from "../../solvers/linear/monomials";
import type { Axis } from "../result";
import type { Estimate, Sample } from "../solution";
import type { Reduced } from "./task";
import { type Design, monomial } from "./terms";

/** How a curve is written. */
export interface Form {
  /** Absent for the plain form. */
  frames?: Frame[];
  /** One for each column. */
  values: number[];
  /** How far rounding may move the curve as it is evaluated. */
  rounding: number;
}

/** Powers past this size, or below its inverse, leave too little room for their coefficients. */
const LARGEST_POWER = 1e120;

/** The steps that a date is rounded to, in seconds. */
const DATE_STEPS = [86400, 3600, 600, 60];

export const plainFrames = ({ inputs }: Sample): Frame[] => inputs.map(() => PLAIN);

/** The scatter about a fit, in the units of y. The first entry of a triangle that begins with a constant is √Σw. */
export const scatterOf = ({ factor }: Reduced, sse: number): number => Math.sqrt(sse) / Math.abs(factor.triangle[0][0]);

/** Rounding up to this is lost in the scatter, or in the digits of y. */
export const negligibleRounding = ({ output }: Sample, scatter: number): number =>
  Math.max(1e-7 * scatter, 1e-13 * Math.max(-output.min, output.max));

/** `plain` and `inBasis` are the same curve. */
export function chooseForm(reduced: Reduced, sample: Sample, plain: number[], inBasis: Wide[], sse: number): Form {
  const { design, basis } = reduced;
  const { degrees } = design.family;
  const { inputs } = sample;
  const plainForm = { values: plain, rounding: roundingOf(design, inputs, plainFrames(sample), plain) };
  const hasDate = degrees.some((degree, input) => degree > 0 && inputs[input].kind === "date");
  if (degrees.length === 0) return plainForm;
  if (!hasDate && plainForm.rounding <= negligibleRounding(sample, scatterOf(reduced, sse))) return plainForm;

  const degree = totalDegree(design.family.powers.at(-1)!);
  const frames = inputs.map((axis, input) => (degrees[input] > 0 ? frameOf(axis, degree) : PLAIN));
  const { values } = expand(basis, inBasis, frames);
  const rounding = roundingOf(design, inputs, frames, values);
  return hasDate || rounding < plainForm.rounding / 4 ? { frames, values, rounding } : plainForm;
}

function roundingOf({ family }: Design, inputs: Axis[], frames: Frame[], values: number[]): number {
  const reaches = inputs.map(
    ({ min, max }, k) => Math.max(frames[k].shift - min, max - frames[k].shift) / frames[k].unit || 1,
  );
  const sizes: number[] = [];
  let sum = 0;
  family.recurrences.forEach((recurrence, j) => {
    const size = (sizes[j] = recurrence ? sizes[recurrence.previous] * reaches[recurrence.input] : 1);
    sum += size < LARGEST_POWER && size > 1 / LARGEST_POWER ? size * Math.abs(values[j]) : Infinity;
  });
  return Number.isNaN(sum) ? Infinity : Number.EPSILON * sum;
}

/** A round shift near the middle of the axis: the higher the degree, the nearer. A unit only where powers need it. */
function frameOf({ min, max, kind }: Axis, degree: number): Frame {
  if (min === max) return { shift: min, unit: 1 };
  const centre = min / 2 + max / 2;
  const slack = (max - min) / Math.max(degree, 2);
  const dateStep = kind === "date" && DATE_STEPS.find((step) => step <= slack);
  const exponent = Math.floor(Math.log10(slack));
  const shift = dateStep
    ? Math.round(centre / dateStep) * dateStep
    : Number(`${Math.round(centre / 10 ** exponent)}e${exponent}`);
  const decade = Math.floor(Math.log10(max - min));
  return { shift, unit: (Math.abs(decade) + 1) * degree > 100 ? Number(`1e${decade}`) : 1 };
}

function framed({ shift, unit }: Frame, input: number): Expr {
  const shifted = shift < 0 ? add(variable(input), number(-shift)) : subtract(variable(input), number(shift));
  return divide(shifted, number(unit));
}

/** The sum of these columns' terms. Shifted coefficients are not the plain c0, c1 …, so they are named b0, b1 … */
export function curveOf(
  { terms, family }: Design,
  { frames, values }: Omit<Form, "rounding">,
  columns: number[],
): Curve {
  const inputs = frames?.map(framed);
  const termAt = (j: number): Expr =>
    inputs && j < family.powers.length ? monomial(family.powers[j], inputs) : terms[j].expr;
  return {
    expr: columns.reduce((sum, j, k) => add(sum, multiply(parameter(k), termAt(j))), number(0)),
    names: columns.map((j) => (frames ? "b" : "c") + terms[j].place),
    values: columns.map((j) => values[j]),
  };
}

export function estimatesOf({ terms }: Design, plain: number[], columns: number[], root?: number[][]): Estimate[] {
  return columns.map((j) => ({ name: `c${terms[j].place}`, value: plain[j], root: root?.[j], term: terms[j].text }));
}

export function notesOn({ frames }: Form): string[] {
  if (!frames) return [];
  return [
    "The formula is written about the middle of the data, where it keeps its digits. Its coefficients are `b0`, `b1`…, and those of the plain powers are `c0`, `c1`…",
  ];
}

export function sseOfCurve({ expr, values }: Pick<Curve, "expr" | "values">, { x, y, weights }: Sample): number {
  const fitted = compile(expr)(x, values);
  let sum = 0;
  for (let i = 0; i < y.length; i++) sum += (weights ? weights[i] : 1) * (y[i] - fitted[i]) * (y[i] - fitted[i]);
  return sum;
}
