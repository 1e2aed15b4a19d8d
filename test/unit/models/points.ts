import { readTable } from "../../../src/data/read";
import { fit } from "../../../src/fit/fit";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";
import { findModel } from "../../../src/models/library";

/** A library model as a function of x. */
export function curveOf(id, values) {
  const { right, parameters } = parseEquation(findModel(id).formula, { inputs: ["x"] });
  const listed = parameters.map((name) => values[name]);
  return (x) => evaluate(right, [x], listed);
}

export function spaced(from, to, count, geometric = false) {
  const shares = Array.from({ length: count }, (_, i) => i / (count - 1));
  return shares.map((share) => (geometric ? from * (to / from) ** share : from + (to - from) * share));
}

/** Fits y(x) as if it had been read from a file whose columns are `spec.x` and `spec.y`, or else x and y. */
export function fitPoints(x, y, spec = {}, watcher = undefined) {
  const columns = { x: ["x"], y: ["y"], ...spec };
  const text = [`${columns.x},${columns.y}`, ...x.map((at, i) => `${at},${y(at, i)}`)].join("\n");
  return fit(readTable(text), columns, watcher);
}

export const valuesOf = ({ parameters, derived }) =>
  Object.fromEntries([...parameters, ...derived].map(({ name, value }) => [name, value]));
