import { addMultiple, addProducts, type Wide, wide, wideArrays, wideDot, wideSum } from "../../numeric/compensated";
import { column, dot, type Matrix, norm, solveUpper, solveUpperTransposed, zeros } from "../../numeric/matrix";
import { type Basis, forEachBlock, type Progress, type Rows, wideColumns } from "./basis";
import { type Factor, factorise, FEW_ROWS } from "./factor";
import { NO_FAMILY } from "./monomials";

export interface LeastSquares {
  /** One for each column; 0 for a column that is not kept. */
  coefficients: number[];
  /** The columns that are not combinations of earlier ones. Their count is the rank. */
  kept: number[];
  /** L, with a row for each kept column, where s²·L·Lᵀ is their covariance. */
  root: Matrix;
  sse: number;
}

/**
 * Minimises Σ w·(y − Σ cⱼ·columnⱼ)², to the digits that `lacksDigits` asks for. The values must be finite, and are not
 * written to.
 */
export function leastSquares(
  columns: Float64Array[],
  y: Float64Array,
  weights?: Float64Array,
  progress?: Progress,
): LeastSquares {
  const basis: Basis = { family: NO_FAMILY, intervals: [], others: columns.map((_, j) => (x) => x[j]) };
  const rows = { x: columns, y, weights };
  const factor = factorise(basis, rows, progress);
  const { kept, inverse: root } = factor;
  let optimum = solve(factor);
  const rounded = (): number[] => optimum.coefficients.map(({ hi }) => hi);
  if (lacksDigits(optimum, rounded(), root, y.length)) optimum = refine(basis, rows, factor, optimum, progress);

  const coefficients = zeros(columns.length);
  withoutNoise(optimum, rounded(), root).forEach((value, k) => (coefficients[kept[k]] = value));
  return { coefficients, kept, root, sse: optimum.sse };
}

export interface Optimum {
  /** Of the kept columns. */
  coefficients: Wide[];
  sse: number;
  /**
   * How far rounding may have moved the fitted values. A quantity with the root L has moved by up to this times ‖L‖.
   */
  error: number;
}

/** The optimum over the first `count` kept columns. */
export function solve({ upper, kept, contraction, condition }: Factor, count = kept.length): Optimum {
  const target = column(upper, kept.length);
  const coefficients = solveUpper(upper, target.slice(0, count));
  const residual = norm(target.slice(count));
  let cancelled = 0;
  for (let i = 0; i < count; i++) for (let j = i; j < count; j++) cancelled += Math.abs(upper[i][j] * coefficients[j]);
  return {
    coefficients: coefficients.map(wide),
    sse: residual ** 2,
    error: Number.EPSILON * (cancelled + condition * residual) + contraction * residual,
  };
}

/**
 * Whether to refine, which costs several times the fit. A small table gets 12 digits in every value and a middling one
 * 10. Among many rows, it is enough that rounding is under a thousandth of the standard errors.
 */
export function lacksDigits({ error, sse }: Optimum, values: number[], root: Matrix, rowCount: number): boolean {
  if (rowCount > FEW_ROWS && error < 1e-3 * Math.sqrt(sse / rowCount)) return false;
  const tolerance = rowCount * values.length < 1000 ? 1e-12 : 1e-10;
  return values.some((value, j) => error * norm(root[j]) > tolerance * Math.abs(value));
}

/** Zero in place of each value of an exact fit that is nothing but rounding error. */
export function withoutNoise({ error, sse }: Optimum, values: number[], root: Matrix): number[] {
  return sse > error ** 2 ? values : values.map((value, j) => (Math.abs(value) < error * norm(root[j]) ? 0 : value));
}

/** Iterative refinement: with the gradient g to twice the digits, the step (RᵀR)⁻¹g removes nearly all of the error. */
export function refine(basis: Basis, rows: Rows, factor: Factor, start: Optimum, progress?: Progress): Optimum {
  let { coefficients, sse, error } = start;
  for (let pass = 0; pass < 6; pass++) {
    const { gradient, squares } = wideGradient(basis, rows, factor.kept, coefficients, progress);
    const explained = solveUpperTransposed(factor.upper, gradient);
    coefficients = solveUpper(factor.upper, explained).map((step, j) => wideSum(coefficients[j], wide(step)));
    const removed = dot(explained, explained);
    sse = squares - removed > 64 * factor.contraction * squares ? squares - removed : 0;
    error = 64 * (factor.contraction * Math.sqrt(removed) + Number.EPSILON * start.error);
    if (error <= 1e-12 * start.error) break;
  }
  return { coefficients, sse, error };
}

function wideGradient(
  basis: Basis,
  rows: Rows,
  kept: number[],
  coefficients: Wide[],
  progress?: Progress,
): { gradient: number[]; squares: number } {
  const gradient = coefficients.map(() => wide(0));
  let squares = 0;
  forEachBlock(rows, progress, (block) => {
    const columns = wideColumns(basis, block);
    const [residuals, weights, products] = wideArrays(3, block.y.length);
    residuals.hi.set(block.y);
    coefficients.forEach(({ hi, lo }, k) => addMultiple(residuals, columns[kept[k]], { hi: -hi, lo: -lo }));
    if (block.weights) {
      weights.hi.set(block.weights);
      addProducts(products, weights, residuals);
    }
    const weighted = block.weights ? products : residuals;
    gradient.forEach((sum, k) => (gradient[k] = wideSum(sum, wideDot(columns[kept[k]], weighted))));
    squares += wideDot(residuals, weighted).hi;
  });
  return { gradient: gradient.map(({ hi }) => hi), squares };
}
