import { seededRandom } from "../../../src/numeric/random";

/** A table of numeric columns, under a header line. */
export function tableOf(columns) {
  const entries = Object.entries(columns).map(([name, values]) => ({
    name,
    kind: "number",
    values: Float64Array.from(values),
  }));
  const lines = Uint32Array.from(entries[0].values, (_, row) => row + 2);
  return { columns: entries, lines, skipped: [], readAs: {}, outlines: [] };
}

/** n points of a curve from x = 0 to 10, with normal scatter of the given size, which may depend on y. */
export function points(curve, n, noise, seed = 1) {
  const random = seededRandom(seed);
  const x = Array.from({ length: n }, (_, i) => (10 * i) / (n - 1));
  const y = x.map(curve).map((y) => y + (typeof noise === "function" ? noise(y) : noise) * random.normal());
  return { x, y };
}

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
