// Since Tₐ·T_b = (Tₐ₊_b + T_|a−b|)/2, the Gram matrix of a Chebyshev basis follows from far fewer sums than it has
// entries: 2d + 1 for degree d in one input. One generated loop takes them all, and stores no column.
import { type Matrix, zeroMatrix, zeros } from "../../numeric/matrix";
import { type Basis, forEachBlock, type Interval, type Progress, type Rows } from "./basis";
import type { Family, Powers } from "./monomials";

/** For the basis B, the weights W and the residuals r = y − B·coefficients. */
export interface Sums {
  /** The upper half of BᵀWB. */
  gram: Matrix;
  /** BᵀWr. */
  gradient: number[];
  /** rᵀWr. */
  squares: number;
}

/** Adds to `totals` the moments, then the gradient, then the squares. */
type Kernel = (rows: Rows, intervals: Interval[], coefficients: number[], totals: number[]) => void;

interface Plan {
  moments: Powers[];
  /** Entry (i, j) of the Gram matrix is the mean of the moments at `entries[j][i]`. */
  entries: number[][][];
  kernels: { plain?: Kernel; weighted?: Kernel };
}

/** Past these sizes the loop is too long for the JavaScript engine to optimise. */
const MOST_MEMBERS = 140;
const MOST_MOMENTS = 800;

const plans = new WeakMap<Family, Plan>();

/** Undefined for a basis that has other columns, or too many. */
export function sumMoments(basis: Basis, rows: Rows, coefficients: number[], progress?: Progress): Sums | undefined {
  const { family, intervals, others } = basis;
  const size = family.powers.length;
  if (others.length > 0 || size === 0 || size > MOST_MEMBERS) return undefined;
  if (!plans.has(family)) plans.set(family, planMoments(family));
  const { moments, entries, kernels } = plans.get(family)!;
  if (moments.length > MOST_MOMENTS) return undefined;

  const kernel = (kernels[rows.weights ? "weighted" : "plain"] ??= generateKernel(family, moments, !!rows.weights));
  const totals = zeros(moments.length + size + 1);
  forEachBlock(rows, progress, (block) => kernel(block, intervals, coefficients, totals));

  const gram = zeroMatrix(size);
  for (let j = 0; j < size; j++) {
    for (let i = 0; i <= j; i++) {
      const places = entries[j][i];
      let sum = 0;
      for (let k = 0; k < places.length; k++) sum += totals[places[k]];
      gram[i][j] = sum / places.length;
    }
  }
  return { gram, gradient: totals.slice(moments.length, -1), squares: totals[totals.length - 1] };
}

function planMoments({ powers }: Family): Plan {
  const moments: Powers[] = [];
  const places = new Map<string, number>();
  const placeOf = (moment: Powers): number => {
    const key = moment.join();
    if (!places.has(key)) places.set(key, moments.push(moment) - 1);
    return places.get(key)!;
  };
  const entries = powers.map((b, j) => powers.slice(0, j + 1).map((a) => productMoments(a, b).map(placeOf)));
  return { moments, entries, kernels: {} };
}

function productMoments(a: Powers, b: Powers): Powers[] {
  const moments = [a.map((power, input) => power + b[input])];
  a.forEach((power, input) => {
    if (power > 0 && b[input] > 0) moments.push(...moments.map((sum) => sum.with(input, Math.abs(power - b[input]))));
  });
  return moments;
}

/** Only numbers and generated names go into the source. */
function generateKernel({ powers, degrees }: Family, moments: Powers[], isWeighted: boolean): Kernel {
  const body: string[] = [];
  const names = new Map<string, string>();
  const define = (source: string): string => {
    if (!names.has(source)) names.set(source, `v${body.push(`const v${body.length} = ${source};`) - 1}`);
    return names.get(source)!;
  };
  const times = (a: string, b: string): string => (a === "1" ? b : b === "1" ? a : define(`${a} * ${b}`));

  const chebyshev = degrees.map((degree, input) => {
    const T = ["1", define(`(x${input}[i] - centre${input}) * scale${input}`)];
    // From the two halves of k, so that no long chain of products holds the processor up.
    for (let k = 2; k <= 2 * degree; k++) T.push(define(`${times("2", T[k >> 1])} * ${T[(k + 1) >> 1]} - ${T[k & 1]}`));
    return T;
  });
  const value = (member: Powers, factor = "1"): string =>
    member.reduce((product, power, input) => times(product, chebyshev[input][power]), factor);

  const weight = isWeighted ? define("weights[i]") : "1";
  const residual = define(`y[i] - (${powers.map((member, j) => times(`c${j}`, value(member))).join(" + ")})`);
  const weighted = times(weight, residual);
  const addends = [
    ...moments.map((moment) => value(moment, weight)),
    ...powers.map((member) => times(weighted, value(member))),
    times(weighted, residual),
  ];

  const lines = <T>(items: T[], line: (item: T, k: number) => string): string => items.map(line).join("\n");
  const source = `
    const { x, y, weights } = rows;
    ${lines(degrees, (_, k) => `const x${k} = x[${k}], centre${k} = +intervals[${k}].centre, scale${k} = +intervals[${k}].scale;`)}
    ${lines(powers, (_, j) => `const c${j} = +coefficients[${j}];`)}
    ${lines(addends, (_, k) => `let s${k} = 0;`)}
    for (let i = 0; i < y.length; i++) {
      ${body.join("\n")}
      ${lines(addends, (addend, k) => `s${k} += ${addend};`)}
    }
    ${lines(addends, (_, k) => `totals[${k}] += s${k};`)}`;
  return new Function("rows", "intervals", "coefficients", "totals", source) as Kernel;
}
