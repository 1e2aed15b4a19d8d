import { expect } from "vitest";
import { fitLinear } from "../../../../src/fit/linear/route";
import { selectRows } from "../../../../src/fit/rows";
import { evaluate } from "../../../../src/formula/evaluate";

export const range = (count, valueAt = (i) => i) => Array.from({ length: count }, (_, i) => valueAt(i));

/** Fits `y` against every other column but `sigma`. A column named `time` holds dates. */
export function solve(columns, options, monitor?) {
  const table = {
    columns: Object.entries(columns).map(([name, values]) => ({
      name,
      kind: name === "time" ? "date" : "number",
      values: Float64Array.from(values),
    })),
    lines: Uint32Array.from(columns.y, (_, row) => row + 2),
    skipped: [],
  };
  const x = Object.keys(columns).filter((name) => name !== "y" && name !== "sigma");
  const spec = { x, y: ["y"], ...(columns.sigma && { sigma: "sigma" }), ...options };
  const solution = fitLinear(selectRows(table, spec), spec, monitor);
  return {
    ...solution,
    get loss() {
      return solution.loss();
    },
  };
}

export const valuesOf = ({ estimates }) => estimates.map(({ value }) => value);
export const termsOf = ({ estimates }) => estimates.map(({ term }) => term);
export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

export const errorsOf = ({ estimates, sse, rank }, rowCount) =>
  estimates.map(({ root }) => Math.hypot(...root) * Math.sqrt(sse / (rowCount - rank)));

/** Summed from the curve's tree, row by row. */
export function sseOf({ expr, values }, { y, sigma, ...inputs }) {
  const at = (row) => Object.values(inputs).map((column) => column[row]);
  return y.reduce((sum, value, row) => sum + ((value - evaluate(expr, at(row), values)) / (sigma?.[row] ?? 1)) ** 2, 0);
}

export function expectDigits(actual, expected, digits) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, k) => expect(Math.abs(actual[k] / value - 1)).toBeLessThan(10 ** -digits));
}

export const mapColumns = (columns, change) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, change(values)]));
