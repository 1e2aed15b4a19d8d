import { fit } from "../../../src/fit/fit";
import { evaluate } from "../../../src/formula/evaluate";
import { seededRandom } from "../../../src/numeric/random";

/** Evenly spaced x, and y with seeded normal noise. */
export function points(curve, [from, to], n = 100, noise = 0.01) {
  const { normal } = seededRandom(7);
  const x = Array.from({ length: n }, (_, i) => from + ((to - from) * i) / (n - 1));
  return { x, y: x.map((value) => curve(value) + noise * normal()) };
}

export function fitTo(data, formula, spec = {}, watcher = {}) {
  const columns = Object.entries(data).map(([name, values]) => ({
    name,
    kind: "number",
    values: Float64Array.from(values),
  }));
  const table = { columns, lines: Uint32Array.from(data.y, (_, i) => i + 2), skipped: [], readAs: {}, outlines: [] };
  const result = fit(table, { x: ["x"], y: ["y"], formula, ...spec }, watcher);
  return {
    ...result,
    value: Object.fromEntries(result.parameters.map(({ name, value }) => [name, value])),
    error: Object.fromEntries(result.parameters.map(({ name, standardError }) => [name, standardError])),
    codes: result.warnings.map(({ code }) => code),
    at: (x) => evaluate(result.curve.expr, [x], result.curve.values),
  };
}

export const bell = (x, centre, width) => Math.exp(-(((x - centre) / width) ** 2) / 2);
