// Between a basis and the monomials that it stands for. Other columns pass through unchanged.
import { type Wide, wide, wideProduct, wideSum } from "../../numeric/compensated";
import { type Matrix, zeroMatrix } from "../../numeric/matrix";
import { type Basis, type Interval, sizeOf } from "./basis";

/** The variable u = (x − shift)/unit. */
export interface Frame {
  shift: number;
  unit: number;
}

export const PLAIN: Frame = { shift: 0, unit: 1 };

export interface Expansion {
  /** The coefficient of each monomial in u. */
  values: number[];
  /** Takes coefficients in the basis to `values`. */
  matrix: Matrix;
}

/** Rewrites a combination of the basis in monomials. Their coefficients cancel heavily, hence the wide arithmetic. */
export function expand(basis: Basis, coefficients: Wide[], frames: Frame[]): Expansion {
  const { powers, degrees, divisors } = basis.family;
  const tables = degrees.map((degree, input) => chebyshevInPowers(degree, basis.intervals[input], frames[input]));
  const matrix = zeroMatrix(coefficients.length);
  const sums = coefficients.map((coefficient, j) => (j < powers.length ? wide(0) : coefficient));
  for (let j = 0; j < coefficients.length; j++) {
    matrix[j][j] = 1;
    if (j >= powers.length) continue;
    for (const i of divisors[j]) {
      let entry = tables[0][powers[j][0]][powers[i][0]];
      for (let input = 1; input < tables.length; input++) {
        entry = wideProduct(entry, tables[input][powers[j][input]][powers[i][input]]);
      }
      matrix[i][j] = entry.hi;
      sums[i] = wideSum(sums[i], wideProduct(entry, coefficients[j]));
    }
  }
  return { values: sums.map(({ hi }) => hi), matrix };
}

/** Entry [k][m] is the coefficient of uᵐ in Tₖ(t), where t = slope·u + offset. */
function chebyshevInPowers(degree: number, { centre, scale }: Interval, { shift, unit }: Frame): Wide[][] {
  const slope = wideProduct(wide(unit), wide(scale));
  const offset = wideProduct(wideSum(wide(shift), wide(-centre)), wide(scale));
  const twiceSlope = wideSum(slope, slope);
  const twiceOffset = wideSum(offset, offset);
  const table = [[wide(1)], [offset, slope]];
  for (let k = 2; k <= degree; k++) {
    const previous = table[k - 1];
    const before = table[k - 2];
    const row: Wide[] = [];
    for (let m = 0; m <= k; m++) {
      let entry = m < k - 1 ? { hi: -before[m].hi, lo: -before[m].lo } : wide(0);
      if (m < k) entry = wideSum(entry, wideProduct(twiceOffset, previous[m]));
      if (m > 0) entry = wideSum(entry, wideProduct(twiceSlope, previous[m - 1]));
      row.push(entry);
    }
    table.push(row);
  }
  return table;
}

/** Column j holds the plain monomial j in the basis. So it takes the triangle of [basis | y] to that of [terms | y]. */
export function termsInBasis(basis: Basis): Matrix {
  const { powers, degrees, divisors } = basis.family;
  const tables = degrees.map((degree, input) => powersInChebyshev(degree, basis.intervals[input]));
  const matrix = zeroMatrix(sizeOf(basis) + 1);
  matrix.forEach((row, j) => (row[j] = 1));
  powers.forEach((member, j) => {
    for (const i of divisors[j]) {
      matrix[i][j] = member.reduce((entry, power, input) => entry * tables[input][power][powers[i][input]], 1);
    }
  });
  return matrix;
}

/** Entry [m][k] is the coefficient of Tₖ in xᵐ, from x·Tₖ = centre·Tₖ + (Tₖ₊₁ + T_|k−1|)/(2·scale). */
function powersInChebyshev(degree: number, { centre, scale }: Interval): Matrix {
  const table = zeroMatrix(degree + 1);
  table[0][0] = 1;
  for (let m = 0; m < degree; m++) {
    for (let k = 0; k <= m; k++) {
      table[m + 1][k] += centre * table[m][k];
      table[m + 1][k + 1] += table[m][k] / (2 * scale);
      table[m + 1][Math.abs(k - 1)] += table[m][k] / (2 * scale);
    }
  }
  return table;
}
