// npm run solved -- [SET or NAME...] [--auto] [--trials N] [--seed N] [--rows N] [--verbose]. See docs/performance.md.
import { parseArgs } from "node:util";
import { evaluate, fit, parseEquation, seededRandom, tableOf } from "./engine.mjs";
import { sets } from "./shapes.mjs";

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    auto: { type: "boolean" },
    trials: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
    rows: { type: "string" },
    verbose: { type: "boolean" },
  },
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
  const { right, parameters } = parseEquation(formula, { inputs: ["x"] });
  const truth = parameters.map((name) => known[name]);
  const exact = x.map((at) => evaluate(right, [at], truth));
  const sorted = exact.toSorted();
  const noise = (sorted.at(-1) - sorted[0]) * 10 ** between(-3, -1.3);
  const y = exact.map((value) => value + noise * random.normal());
  return {
    table: tableOf({ x, y }),
    starts: Object.fromEntries(parameters.map((name) => [name, { start: known[name] }])),
    truthSse: y.reduce((sum, value, i) => sum + (value - exact[i]) ** 2, 0),
  };
}

/** The SSE must come near that of the true values, or of the optimum that they lead to if that is lower. */
function isSolved(shape, seed) {
  const { table, starts, truthSse } = generate(shape, seed);
  const [, formula] = shape;
  const columns = { x: ["x"], y: ["y"] };
  const target = Math.min(truthSse, fit(table, { ...columns, formula, parameters: starts }).statistics.sse);
  const { model, parameters, statistics, warnings } = fit(table, options.auto ? columns : { ...columns, formula });
  const excess = (statistics.n * statistics.rmse ** 2) / target;
  if (excess <= (options.auto ? 1.05 : 1.001) && parameters.length <= Object.keys(starts).length) return true;
  const codes = warnings.map(({ code }) => code);
  if (options.verbose) console.log(`    seed ${seed}: ${model.id}, ${excess.toPrecision(4)}× the SSE ${codes}`);
  return false;
}

const trials = Number(options.trials);
for (const [set, all] of Object.entries(sets)) {
  const shapes = all.filter(([name]) => words.length === 0 || words.includes(set) || words.includes(name));
  let total = 0;
  for (const shape of shapes) {
    const first = (Number(options.seed) * 100 + all.indexOf(shape)) * 1000;
    const solved = Array.from({ length: trials }, (_, trial) => isSolved(shape, first + trial)).filter(Boolean).length;
    if (solved < trials) console.log(`  ${shape[0]}: ${solved} of ${trials}`);
    total += solved;
  }
  const count = shapes.length * trials;
  if (count > 0) console.log(`${set}: ${total} of ${count} solved (${((100 * total) / count).toFixed(1)}%)`);
}
