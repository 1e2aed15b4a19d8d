// npm run accuracy -- FOLDER. See docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fit, readTable } from "./engine.mjs";
import { readNist } from "./nist.mjs";
import { table } from "./report.mjs";

/** The log relative error, up to the number of digits that NIST certifies. */
function correctDigits(actual, expected, certified) {
  const digits = -Math.log10(Math.abs(actual - expected) / (Math.abs(expected) || 1));
  return Math.min(certified, Math.max(0, digits || 0));
}

/** The fewest correct digits among the values, and among their standard errors. */
function score({ csv, spec, parameters }, start) {
  const starts = start === undefined ? [] : parameters.map(({ name, starts }) => [name, { start: starts[start] }]);
  const found = fit(readTable(csv), { ...spec, parameters: Object.fromEntries(starts) }).parameters;
  let pairs = parameters.map((certified, index) => [
    spec.formula ? found.find(({ name }) => name === certified.name) : found[index],
    certified,
  ]);
  // Terms may swap places or signs and leave the same curve: compare sizes, in order of size.
  if (spec.formula) {
    const bySize = (list) =>
      list.map((each) => ({ ...each, value: Math.abs(each.value) })).sort((a, b) => a.value - b.value);
    pairs = bySize(found).map((each, index) => [each, bySize(parameters)[index]]);
  }
  const fewest = (key) => Math.min(...pairs.map(([a, b]) => correctDigits(a[key], b[key], spec.formula ? 11 : 15)));
  return [fewest("value"), fewest("standardError")];
}

function report(title, sets, runs) {
  if (sets.length === 0) return;
  const row = table(`${title}: correct digits of the parameters (and of their errors)`, ["Set", ...Object.keys(runs)]);
  const cell = ([value, error]) => `${value.toFixed(1)} (${error.toFixed(1)})`;
  const scores = sets.map((set) => Object.values(runs).map((start) => score(set, start)));
  sets.forEach((set, index) => row(set.name, ...scores[index].map(cell)));
  const worst = (run) => [0, 1].map((part) => Math.min(...scores.map((each) => each[run][part])));
  row(`Worst of ${sets.length}`, ...scores[0].map((_, run) => cell(worst(run))));
}

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
const sets = readdirSync(folder)
  .filter((file) => file.endsWith(".dat"))
  .map((file) => ({ name: basename(file, ".dat"), ...readNist(readFileSync(join(folder, file), "utf8")) }));
if (sets.length === 0) {
  console.error("Usage: npm run accuracy -- FOLDER, where FOLDER holds the .dat files of NIST's regression data sets.");
  process.exit(1);
}

const [linear, nonlinear] = [false, true].map((wanted) => sets.filter(({ spec }) => "formula" in spec === wanted));
report("Linear", linear, { Digits: undefined });
report("Nonlinear", nonlinear, { "Start 1": 0, "Start 2": 1, "No start": undefined });
