// Sample data from a formula, and the worked examples.
import { compile } from "../formula/compile";
import { namesIn, parseEquation } from "../formula/parse";
import { seededRandom } from "../numeric/random";
import { Refusal } from "../refusal";
import type { FitSpec } from "./spec";

export interface Recipe {
  /** In one or two variables and numbers. `z = …` names the output column, which is otherwise `y`. */
  formula: string;
  ranges: { name: string; from: number; to: number }[];
  /** Evenly spaced values in each range, so a grid has its square as rows. */
  count: number;
  /** Whether two variables rise together or take every pair of values. A grid by default. */
  layout?: "line" | "grid";
  /** The standard deviation of the Gaussian noise on y. */
  noise: number;
  /** Likewise on each variable, added after y is computed, as an error of measurement is. */
  inputNoise?: number;
  seed: number;
}

export interface Preset {
  id: string;
  title: string;
  /** What the example shows. */
  description: string;
  recipe: Recipe;
  spec: FitSpec;
}

const MOST_ROWS = 1_000_000;

const surface = {
  formula: "y = 5 - 2*x1 + 3*x2 + 3*x1^2 - x2^2 + 4*x1*x2 - 10*x1^3",
  ranges: [
    { name: "x1", from: -1, to: 1 },
    { name: "x2", from: 2, to: 4 },
  ],
  count: 20,
  seed: 1,
};

const elevenTerms = {
  x: ["x1", "x2"],
  y: ["y"],
  terms: ["1", "x1", "x2", "x1*x2", "x1^2", "x2^2", "x1*x2^2", "x1^2*x2", "x1^2*x2^2", "x1^3", "x2^3"],
};

export const presets: Preset[] = [
  {
    id: "quadratic",
    title: "Quadratic",
    description: "Gradient descent on 20 noisy points of y = 2 + 3x + 2x²",
    recipe: {
      formula: "y = 2 + 3*x + 2*x^2",
      ranges: [{ name: "x", from: -2, to: 1.8 }],
      count: 20,
      noise: 1,
      seed: 1,
    },
    spec: { x: ["x"], y: ["y"], model: "poly2", solver: "descent", rate: 0.009, tolerance: 2.5e-6 },
  },
  {
    id: "surface-line",
    title: "Surface along a line",
    description: "Points on the line x2 = x1 + 3, which cannot decide between 11 terms",
    recipe: { ...surface, layout: "line", noise: 1 },
    spec: { ...elevenTerms, solver: "descent", rate: 0.001, tolerance: 2.5e-6 },
  },
  {
    id: "surface-grid",
    title: "Surface on a grid",
    description: "The same surface on a grid, where selection finds its 7 true terms",
    recipe: { ...surface, layout: "grid", noise: 0.1 },
    spec: { ...elevenTerms, selectTerms: true },
  },
];

/** The variables that need a range, in alphabetical order. Refuses a formula that cannot generate data. */
export function variablesOf(formula: string): string[] {
  const inputs = namesIn(formula).right.toSorted();
  if (parseEquation(formula, { inputs }).left)
    throw new Refusal("Write the formula as `y = …`, with only a name on the left.");
  if (inputs.length === 1 || inputs.length === 2) return inputs;
  const found = inputs.length === 0 ? "none" : inputs.map((name) => `\`${name}\``).join(", ");
  throw new Refusal(`The formula needs one or two variables, with numbers for the rest, and it has ${found}.`);
}

/** CSV with a header. The same recipe always gives the same text. */
export function generateData(recipe: Recipe): string {
  const { formula, ranges, count, layout = "grid", noise, inputNoise = 0, seed } = recipe;
  const rowCount = layout === "grid" ? count ** ranges.length : count;
  checkRecipe(recipe, rowCount);

  const names = ranges.map(({ name }) => name);
  const x = ranges.map(({ from, to }, input) => {
    const run = layout === "grid" ? count ** input : 1;
    const valueAt = (step: number): number => (from * (count - 1 - step) + to * step) / (count - 1);
    const values = Array.from({ length: count }, (_, step) =>
      rounded(valueAt(step), 1e-14 * Math.max(Math.abs(from), Math.abs(to))),
    );
    return new Float64Array(rowCount).map((_, row) => values[Math.floor(row / run) % count]);
  });
  const y = compile(parseEquation(formula, { inputs: names }).right)(x);
  const undefinedRow = y.findIndex((value) => !Number.isFinite(value));
  if (undefinedRow >= 0) {
    const point = names.map((name, input) => `\`${name}\` is ${x[input][undefinedRow]}`).join(" and ");
    throw new Refusal(`The formula has no value where ${point}. Change the range.`);
  }

  const { normal } = seededRandom(seed);
  const noisy = (value: number, spread: number): number =>
    spread > 0 ? rounded(value + spread * normal(), 1e-4 * spread) : value;
  const output = namesIn(formula).left[0] ?? ["y", "z", "w"].find((name) => !names.includes(name));
  const lines = [
    [...names, output].map((name) => (/[",\s]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(),
  ];
  y.forEach((value, row) => lines.push(`${x.map((values) => noisy(values[row], inputNoise))},${noisy(value, noise)}`));
  return `${lines.join("\n")}\n`;
}

/** Without the digits below `precision`. */
function rounded(value: number, precision: number): number {
  const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(precision)) + 1;
  return digits < 1 ? 0 : Number(value.toPrecision(Math.min(digits, 17)));
}

function checkRecipe({ formula, ranges, count, noise, inputNoise = 0, seed }: Recipe, rowCount: number): void {
  const missing = variablesOf(formula).find((variable) => !ranges.some(({ name }) => name === variable));
  if (missing !== undefined) throw new Refusal(`\`${missing}\` needs a range.`);
  for (const { name, from, to } of ranges) {
    if (!Number.isFinite(to - from) || from === to)
      throw new Refusal(`The range of \`${name}\` needs two different numbers.`);
  }
  if (!Number.isInteger(count) || count < 2) throw new Refusal("The count must be a whole number, 2 or more.");
  if (rowCount > MOST_ROWS)
    throw new Refusal(`That makes ${rowCount.toLocaleString("en")} rows. The limit is 1,000,000.`);
  if (![noise, inputNoise].every((spread) => spread >= 0 && spread < Infinity)) {
    throw new Refusal("Noise is a standard deviation, so it must be 0 or more.");
  }
  if (!Number.isInteger(seed)) throw new Refusal("The seed must be a whole number.");
}
