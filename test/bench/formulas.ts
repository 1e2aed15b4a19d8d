// How often the search finds the optimum with no starting values, on generated data at random scales.
// npx esbuild test/bench/formulas.ts --bundle --platform=node | node - [SET or NAME...] [--trials N] [--seed N] [--rows N]
// --noise is a share of the range of y, --starts gives careless starting values, and --verbose lists each miss.
import { parseArgs } from "node:util";
import { fitEquation, fitFormula } from "../../src/fit/nonlinear/route";
import { compile } from "../../src/formula/compile";
import { evaluate } from "../../src/formula/evaluate";
import { parseEquation } from "../../src/formula/parse";
import { seededRandom } from "../../src/numeric/random";
import { sets } from "./formulas-sets";

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    trials: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
    rows: { type: "string" },
    starts: { type: "boolean" },
    noise: { type: "string" },
    verbose: { type: "boolean" },
  },
});

const axis = (name, values) => ({
  name,
  kind: "number" as const,
  min: values.reduce((a, b) => Math.min(a, b)),
  max: values.reduce((a, b) => Math.max(a, b)),
});

/** Data from the shape: 60 to 260 rows, even or not, with noise of 0.1% to 5% of the curve's range. */
function generate([, formula, domain, truths], seed) {
  const random = seededRandom(seed);
  const between = (low, high) => low + (high - low) * random.uniform();
  const scales = [10 ** between(-6, 6), 10 ** between(-6, 6) * (random.uniform() < 0.2 ? -1 : 1)];
  const offset = scales[0] * (random.uniform() < 0.5 ? 0 : 10 ** between(-1, 4));
  const known = { X: scales[0], Y: scales[1], O: offset };
  const valueOf = (text) => {
    const drawn = text.replace(/\[(.*?)\.\.(.*?)]/g, (_, low, high) => `(${between(+low, +high)})`);
    return evaluate(parseEquation(drawn, { inputs: Object.keys(known) }).right, Object.values(known));
  };
  const [, spacing, from, to] = /^(log )?(.*) to (.*)$/.exec(domain);
  const [low, high] = [from, to].map(valueOf);
  for (const [name, text] of truths.split(", ").map((truth) => truth.split("="))) known[name] = valueOf(text);

  const n = Number(options.rows ?? 60 + random.below(200));
  const isEven = random.uniform() < 0.5;
  const shares = Float64Array.from({ length: n }, (_, i) => (isEven ? i / (n - 1) : random.uniform()));
  const x = shares.map((share) => (spacing ? low * (high / low) ** share : low + (high - low) * share));
  const equation = parseEquation(formula, { inputs: ["x"] });
  const truth = equation.parameters.map((name) => known[name]);
  const exact = compile(equation.right)([x], truth);
  const { min, max } = axis("y", exact);
  const noise = (max - min) * Number(options.noise ?? 10 ** between(-3, -1.3));
  const y = exact.map((value) => value + noise * random.normal());
  const lines = Uint32Array.from(x, (_, i) => i + 1);
  const sample = { inputs: [axis("x", x)], output: axis("y", y), x: [x], y, lines, warnings: [], notes: [] };
  return { sample, equation, truth, truthSse: y.reduce((sum, value, i) => sum + (value - exact[i]) ** 2, 0) };
}

/** Solved means within 0.1% of the SSE of the true values, or of the optimum that they lead to if that is lower. */
function isSolved(shape, seed) {
  const { sample, equation, truth, truthSse } = generate(shape, seed);
  const model = { id: "formula", title: "" };
  const target = Math.min(truthSse, fitEquation(sample, equation, {}, { model, starts: truth }).sse);
  const { normal } = seededRandom(seed);
  const careless = equation.parameters.map((name, j) => [name, { start: truth[j] * Math.exp(normal() / 2) }]);
  const parameters = options.starts ? Object.fromEntries(careless) : undefined;
  const { sse, curve, warnings } = fitFormula(sample, { formula: shape[1], parameters });
  if (sse <= target * 1.001) return true;
  const list = (values) => values.map((value) => value.toPrecision(3)).join(" ");
  const codes = warnings.map(({ code }) => code);
  if (options.verbose)
    console.log(`    ${seed}: ${(sse / target).toPrecision(4)}× | ${list(truth)} | ${list(curve.values)} ${codes}`);
  return false;
}

const trials = Number(options.trials);
for (const [set, all] of Object.entries(sets)) {
  const shapes = all.filter(([name]) => words.length === 0 || words.includes(set) || words.includes(name));
  const started = process.cpuUsage();
  let total = 0;
  for (const shape of shapes) {
    const first = (Number(options.seed) * 100 + all.indexOf(shape)) * 1000;
    const solved = Array.from({ length: trials }, (_, trial) => isSolved(shape, first + trial)).filter(Boolean).length;
    if (solved < trials) console.log(`  ${shape[0]}: ${solved} of ${trials}`);
    total += solved;
  }
  const count = shapes.length * trials;
  const each = (process.cpuUsage(started).user / 1000 / count).toFixed(0);
  if (count > 0)
    console.log(`${set}: ${total} of ${count} solved (${((100 * total) / count).toFixed(1)}%), ${each} ms each`);
}
