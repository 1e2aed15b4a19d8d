// How the time and memory of the other features grow with the rows, each as a whole process.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./engine.mjs";
import { generate, problem, toCsv } from "./problems.mjs";
import { curvefit, measure } from "./processes.mjs";
import { count, megabytes, ms, table, times, verdict } from "./report.mjs";

const SIZES = [100_000, 1_000_000];

/** The rows of a decay, each written by `format(x, y, row)`. */
function decayLines(rows, format) {
  const { x, y } = generate(problem("decay"), rows);
  return Array.from(x, (_, row) => format(x[row].toFixed(6), y[row].toFixed(5), row));
}
const decayCsv = (header, format) => (rows) => `${header}\n${decayLines(rows, format).join("\n")}\n`;

const files = {
  "decay.csv": decayCsv("x,y", (x, y) => `${x},${y}`),
  "quoted.csv": decayCsv('"x","y"', (x, y) => `"${x}","${y}"`),
  "commas.csv": decayCsv("x;y", (x, y) => `${x};${y}`.replaceAll(".", ",")),
  "dates.csv": decayCsv("x,y", (_, y, row) => `${new Date(1.7e12 + 60_000 * row).toISOString()},${y}`),
  "groups.csv": decayCsv("batch,x,y", (x, y, row) => `${"ABCDE"[row % 5]},${x},${y}`),
  "outliers.csv": decayCsv("x,y", (x, y, row) => `${x},${row % 50 === 7 ? 20 : y}`),
  "records.json": (rows) => `[\n${decayLines(rows, (x, y) => `{"x": ${x}, "y": ${y}}`).join(",\n")}\n]\n`,
  "surface.csv": (rows) => toCsv(generate(problem("surface"), rows)),
};

const line = ["--model", "poly1"];
const decay = ["--formula", problem("decay").formula];
const surface = ["--x", "x", "--x", "z", "--y", "y", "--model", "poly3"];

const features = {
  csv: ["decay.csv", ...line],
  quoted: ["quoted.csv", ...line],
  commas: ["commas.csv", ...line],
  dates: ["dates.csv", ...line],
  json: ["records.json", ...line],
  auto: ["decay.csv"],
  degree: ["decay.csv", "--model", "poly"],
  descent: ["decay.csv", "--model", "poly3", "--solver", "descent"],
  ridge: ["surface.csv", ...surface, "--ridge", "auto"],
  lasso: ["surface.csv", ...surface, "--lasso", "auto"],
  terms: ["surface.csv", ...surface, "--select-terms"],
  robust: ["outliers.csv", ...decay, "--robust"],
  groups: ["groups.csv", ...decay, "--group", "batch"],
  shared: ["groups.csv", ...decay, "--group", "batch", "--share", "t"],
  code: ["decay.csv", ...decay, "--code", "python"],
  bands: ["decay.csv", ...decay, "--at", "5", "--solve", "3", "--area"],
  export: ["decay.csv", ...decay, "--csv"],
};

export function scaling(isWanted, options) {
  const headings = ["Feature", ...SIZES.map((rows) => `${count(rows)} rows`), "Time", "Memory", "Goal"];
  const row = table("Growth with ten times the rows", headings);
  for (const [name, [file, ...args]] of Object.entries(features).filter(([name]) => isWanted(name))) {
    const [small, large] = SIZES.map((rows) => {
      writeFileSync(join(scratch, file), files[file](rows));
      return measure([...curvefit, "fit", join(scratch, file), ...args], options, 3);
    });
    const growth = [large.ms / small.ms, large.megabytes / small.megabytes];
    const sizes = [small, large].map((each) => `${ms(each.ms)}, ${megabytes(each.megabytes)}`);
    row(name, ...sizes, ...growth.map(times), verdict("under 10×", Math.max(...growth) <= 10));
  }
}
