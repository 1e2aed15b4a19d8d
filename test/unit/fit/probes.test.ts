import { expect, test } from "vitest";
import { formulaText } from "../../../src/codegen/formula";
import { fit } from "../../../src/fit/fit";
import { robustScale } from "../../../src/fit/median";
import { compile } from "../../../src/formula/compile";
import { parseEquation } from "../../../src/formula/parse";
import { points, tableOf } from "./generated";

test.each([
  [1000, 4.2067],
  [1000, 8.7731],
  [30_000, 1.31337],
  [30_000, 6.90112],
])("the printed formula holds on all %d rows, with a peak a few rows wide at %d", (n, centre) => {
  const width = 15 / n;
  const { x, y } = points((x) => x + 2 * Math.exp(-(((x - centre) / width) ** 2)), n, 0.05);
  const parameters = { m: { start: centre }, w: { start: width } };
  const result = fit(tableOf({ x, y }), { formula: "a*x + h*exp(-((x - m)/w)^2)", parameters });
  const columns = [Float64Array.from(x)];
  const exact = compile(result.curve.expr)(columns, result.curve.values);
  const printed = compile(parseEquation(formulaText(result), { inputs: ["x"], output: "y" }).right)(columns);
  const worst = printed.reduce((most, value, i) => Math.max(most, Math.abs(value - exact[i])), 0);
  expect(worst / result.statistics.rmse).toBeLessThan(0.02);
});

test.each([1, 2, 3, 10, 101, 1000])("the robust scale of %d values is that of their sorted median", (n) => {
  const values = points(() => 0, n + 1, 3, n)
    .y.slice(1)
    .map(Math.round);
  const sizes = values.map(Math.abs).sort((a, b) => a - b);
  const median = (sizes[(n - 1) >> 1] + sizes[n >> 1]) / 2;
  expect(robustScale(Float64Array.from(values), 1)).toBeCloseTo(median * 1.482602218505602, 12);
});
