// What the models' guesses read off the data.
import type { Landmarks } from "../../models/model";
import { indices } from "../../numeric/matrix";
import type { Rows } from "../../solvers/linear/basis";
import { leastSquares } from "../../solvers/linear/least-squares";
import { strongestFrequencies } from "../../solvers/nonlinear/periodogram";
import { findPeaks } from "./peaks";

const FREQUENCIES = 3;

/** `few` is in order of x, and stands for the rows that `everyRow` gives. */
export function landmarksOf(few: Rows, everyRow = (): Rows => few): Landmarks {
  const [x] = few.x;
  const { y } = few;
  const [min, max] = [x[0], x[x.length - 1]];
  const span = max - min;
  const at = (share: number): number => x[Math.round(share * (x.length - 1))];

  /** The y of some rows, less the polynomial trend of the few. */
  function detrended(rows: Rows, degree: number): Float64Array {
    if (degree === 0) return rows.y;
    const centred = (value: number): number => (value - min) / span - 0.5;
    const powers = indices(degree + 1).map((power) => x.map((value) => centred(value) ** power));
    const { coefficients } = leastSquares(powers, y);
    return rows.y.map((value, i) => value - coefficients.reduceRight((sum, c) => sum * centred(rows.x[0][i]) + c));
  }

  return {
    min,
    max,
    span,
    positions: (count) => indices(count).map((i) => at((i + 0.5) / count) + 1e-6 * span),
    lengths: (count) => {
      const shortest = (x.find((value) => value > 0) ?? span) / 2;
      return indices(count).map((i) => shortest * ((2 * max) / shortest) ** (i / (count - 1)));
    },
    peaks: onceForEach((degree) => findPeaks(x, detrended(few, degree))),
    frequencies: onceForEach((degree) => {
      const wavering = detrended(few, degree);
      // A wave too fast for the few rows to follow shows only among them all.
      const all = isRough(wavering) ? everyRow() : few;
      return all.y.length > y.length
        ? strongestFrequencies(all.x[0], detrended(all, degree), FREQUENCIES, x)
        : strongestFrequencies(x, wavering, FREQUENCIES);
    }),
    step: () => {
      const edge = Math.ceil(y.length / 20);
      const [first, last] = [mean(y.subarray(0, edge)), mean(y.subarray(-edge))];
      // On a steady climb, the share of rows below a level tells where the level is crossed, whatever the noise.
      const crossing = (level: number): number =>
        at(mean(y.map((value) => Number((value - first) / (last - first) < level))));
      return { center: crossing(0.5), width: crossing(0.75) - crossing(0.25) || span / y.length };
    },
    regress: (target, terms) => {
      const rows = indices(y.length).map((i) => [target(x[i], y[i]), ...terms(x[i], y[i])]);
      const usable = rows.filter((row) => row.every(Number.isFinite));
      const [targets, ...columns] = rows[0].map((_, j) => Float64Array.from(usable, (row) => row[j]));
      return usable.length > 0 ? leastSquares(columns, targets).coefficients : columns.map(() => NaN);
    },
  };
}

function onceForEach<T>(compute: (degree: number) => T): (degree?: number) => T {
  const results: T[] = [];
  return (degree = 0) => (results[degree] ??= compute(degree));
}

const mean = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Whether neighbours differ about as much as any two values do. */
function isRough(values: Float64Array): boolean {
  const centre = mean(values);
  const steps = mean(values.subarray(1).map((value, i) => (value - values[i]) ** 2));
  return steps > mean(values.map((value) => (value - centre) ** 2));
}
