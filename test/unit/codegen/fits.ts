import type { Fit } from "../../../src/fit/result";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";

/** A fit with a known curve, for testing what is printed apart from how it was solved. */
export function fitOf(
  formula,
  values,
  { inputs = { x: [1, 10] }, output = "y", rmse = 0.01, kind = "number" } = {},
): Fit {
  const { right: expr, parameters: names } = parseEquation(formula, { inputs: Object.keys(inputs) });
  const curve = { expr, names, values: names.map((name) => values[name]) };
  const ranges = Object.values(inputs);
  const probes = Array.from({ length: 21 }, (_, row) =>
    ranges.map(([min, max], i) => min + (((row * (1 + 3 * i)) % 21) / 20) * (max - min)),
  );
  const y = probes.map((probe) => evaluate(expr, probe, curve.values));
  return {
    spec: { formula },
    model: { id: "formula", title: "Formula" },
    inputs: Object.entries(inputs).map(([name, [min, max]]) => ({ name, kind, min, max })),
    output: { name: output, kind: "number", min: Math.min(...y), max: Math.max(...y) },
    curve,
    parameters: names.map((name) => ({ name, value: values[name] })),
    statistics: { n: probes.length, rmse },
    probes,
    warnings: [],
  };
}

export const exactAt = ({ curve }, probe) => evaluate(curve.expr, probe, curve.values);
