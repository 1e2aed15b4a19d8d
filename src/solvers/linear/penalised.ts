// Ridge and lasso, solved exactly, on a scaled problem.
import { cholesky, solveCholesky } from "../../numeric/cholesky";
import { column, dot, indices, type Matrix, solveUpper, zeroMatrix, zeros } from "../../numeric/matrix";
import { revealRank, triangulate } from "../../numeric/qr";
import { gramOf, type Penalty, type Problem } from "./problem";

/** The optimum at each of the strengths, which are positive and ascending. `tick` is called between steps. */
export function solvePenalised(
  problem: Problem,
  kind: Penalty["kind"],
  strengths: number[],
  tick?: () => void,
): number[][] {
  if (kind === "ridge") return strengths.map((strength) => (tick?.(), ridge(problem, strength)));
  const gram = gramOf(problem);
  let v = zeros(problem.spreads.length);
  return strengths
    .toReversed()
    .map(
      (strength) =>
        (v = lasso(
          gram,
          problem.spreads.map((spread) => strength * spread),
          v,
          tick,
        )),
    )
    .reverse();
}

/** Round strengths, ascending, from one that changes next to nothing to one that leaves next to nothing. */
export function strengthsToTry(problem: Problem, kind: Penalty["kind"]): number[] {
  const [weakest, strongest] = kind === "ridge" ? ridgeRange(problem) : lassoRange(problem);
  if (!(weakest > 0 && strongest < Infinity)) return [1];
  const [low, high] = [Math.floor(Math.log10(weakest)), Math.ceil(Math.log10(strongest))];
  const factors = high - low > 15 ? [1] : [1, 3];
  const strengths = indices(high - low).flatMap((k) => factors.map((factor) => `${factor}e${low + k}`));
  return [...strengths, `1e${high}`].map(Number);
}

/** A ridge halves a direction whose curvature is strength·spread², and curvatures run from about 1 to 1/condition². */
function ridgeRange({ upper, spreads }: Problem): [number, number] {
  const { condition } = revealRank(upper, spreads.length);
  const penalised = spreads.filter((spread) => spread > 0);
  return [1e-4 / (condition * Math.max(...penalised)) ** 2, 50 / Math.min(...penalised) ** 2];
}

/** The lasso keeps no term once its strength reaches the largest pull of y on one. */
function lassoRange(problem: Problem): [number, number] {
  const pulls = gramOf(problem)[problem.spreads.length];
  const largest = Math.max(...problem.spreads.map((spread, j) => (spread ? Math.abs(pulls[j]) / spread : 0)));
  return [1e-7 * largest, largest];
}

/** Least squares with one more row for each coefficient, which pulls it towards zero. */
function ridge({ upper, rowCount, spreads }: Problem, strength: number): number[] {
  const pulls = zeroMatrix(spreads.length, upper.length);
  spreads.forEach((spread, j) => (pulls[j][j] = Math.sqrt(rowCount * strength) * spread));
  const stacked = triangulate(pulls, upper);
  // A column of zeros has no spread to be pulled by, and gets the coefficient 0.
  stacked.forEach((row, j) => (row[j] ||= Infinity));
  return solveUpper(stacked, column(stacked, spreads.length).slice(0, -1));
}

/** Makes a step exist when active columns are dependent. It then runs along the dependence until one of them leaves. */
const DAMPING = 1e-13;

/**
 * An active-set method. While the signs of the coefficients stay, the objective is quadratic: step to its minimum,
 * stopping where a coefficient reaches zero. At a minimum, let in the column whose pull most exceeds its threshold.
 */
function lasso(gram: Matrix, thresholds: number[], start: number[], tick?: () => void): number[] {
  const v = start.slice();
  const size = v.length;
  const signs = v.map(Math.sign);
  const pullOn = (j: number): number => gram[j][size] - dot(gram[j], v);
  let active = indices(size).filter((j) => v[j] !== 0 || (thresholds[j] === 0 && gram[j][j] > 0));

  /** Whether it reached the minimum. */
  const step = (): boolean => {
    const system = active.map((i) => active.map((j) => gram[i][j]));
    let upper: Matrix | undefined;
    for (let damping = DAMPING; !upper; damping *= 10) {
      upper = cholesky(system.map((row, k) => row.with(k, row[k] + damping)));
    }
    const direction = solveCholesky(
      upper,
      active.map((j) => pullOn(j) - thresholds[j] * signs[j]),
    );
    const reaches = active.map((j, k) =>
      thresholds[j] * signs[j] * direction[k] < 0 ? -v[j] / direction[k] : Infinity,
    );
    const length = Math.min(1, ...reaches);
    active.forEach((j, k) => (v[j] = reaches[k] <= length ? 0 : v[j] + length * direction[k]));
    active = active.filter((_, k) => reaches[k] > length);
    return length === 1;
  };

  // Every round lowers the objective, so none repeats, unless by rounding at the optimum.
  const seen = new Set<string>();
  for (;;) {
    do tick?.();
    while (!step());
    const excesses = v.map((value, j) => (value === 0 && thresholds[j] > 0 ? Math.abs(pullOn(j)) / thresholds[j] : 0));
    const entering = excesses.indexOf(Math.max(...excesses));
    const pattern = v.map(Math.sign).join("");
    if (!(excesses[entering] > 1 + 1e-9) || seen.has(pattern)) break;
    seen.add(pattern);
    signs[entering] = Math.sign(pullOn(entering));
    if (!active.includes(entering)) active.push(entering);
  }
  // Once more, to remove what the damping left.
  step();
  return v;
}
