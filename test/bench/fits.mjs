// The engine beside SciPy, NumPy and ml-levenberg-marquardt, from columns in memory to parameters with errors.
import { levenbergMarquardt } from "ml-levenberg-marquardt";
import { estimate, evaluate, fit, tableOf } from "./engine.mjs";
import { generate, modelOf, problem, problems, startsOf } from "./problems.mjs";
import { python } from "./python.mjs";
import { compareSse, count, ms, table, times, verdict } from "./report.mjs";
import { plan, time } from "./timing.mjs";

const MILLION = 1_000_000;
const ML_TIMEOUT_S = 10;
const WHOLE = "With diagnostics";

function specOf(problem, { withStarts }) {
  if (problem.degree) return { model: `poly${problem.degree}` };
  const starts = Object.entries(startsOf(problem)).map(([name, start]) => [name, { start }]);
  return { formula: problem.formula, ...(withStarts && { parameters: Object.fromEntries(starts) }) };
}

/** Times the stage that gives parameters and errors, as the peers do, and then the whole fit with its diagnostics. */
function timeEngine(columns, model, options) {
  const { y, ...inputs } = columns;
  const spec = { x: Object.keys(inputs), y: ["y"], ...model };
  const { lines } = tableOf(columns);
  // A new table for each run, so that nothing cached on it carries over.
  const newTable = () => tableOf(columns, lines);
  const { ms, result } = time(() => estimate(newTable(), spec), options);
  const whole = time(() => fit(newTable(), spec), options);
  return { ms, wholeMs: whole.ms, sse: sseOf(result.solution.curve, Object.values(inputs), y) };
}

/** Summed here over every row, not taken on the engine's word. */
function sseOf({ expr, values }, inputs, y) {
  const inputsAt = (row) => inputs.map((x) => x[row]);
  return y.reduce((sum, value, row) => sum + (value - evaluate(expr, inputsAt(row), values)) ** 2, 0);
}

function timePython(problem, columns, { cpu }) {
  const request = { ...problem, starts: startsOf(problem), rows: columns.y.length, plan, cpu };
  const input = Buffer.concat(Object.values(columns).map((column) => Buffer.from(column.buffer)));
  return python("fit.py", [JSON.stringify(request)], { cpu, input });
}

/** It has no test of convergence, so it is told the optimum's SSE and stops there. It gives no standard errors. */
function timeMl(problem, columns, sse, options) {
  if (!problem.parameters || options["skip-ml"]) return "";
  const settings = {
    initialValues: Object.values(startsOf(problem)),
    gradientDifference: 1e-7,
    errorTolerance: sse * (1 + 1e-6),
    maxIterations: 100,
    timeout: ML_TIMEOUT_S,
  };
  const model = modelOf(problem);
  try {
    const timed = time(() => levenbergMarquardt(columns, model, settings), options);
    return timed.result.iterations < settings.maxIterations ? ms(timed.ms) : "stops short";
  } catch (error) {
    if (!error.message.includes("execution time")) throw error;
    return `over ${ML_TIMEOUT_S} s`;
  }
}

export function fitsFromStarts(isWanted, options) {
  const headings = ["Fit", "Rows", "Curve Fit", "Python", "Speed-up", "Goal", "SSE", WHOLE, "ml-LM"];
  const row = table("The same fit from the same starting values", headings);
  for (const problem of problems) {
    for (const rows of [100, 10_000, MILLION].filter((rows) => isWanted(problem.name, rows))) {
      const columns = generate(problem, rows);
      const ours = timeEngine(columns, specOf(problem, { withStarts: true }), options);
      const theirs = timePython(problem, columns, options);
      const goal = rows === MILLION ? 3 : 2;
      row(
        `${problem.name} (${problem.peer})`,
        count(rows),
        ...[ms(ours.ms), ms(theirs.ms), times(theirs.ms / ours.ms), verdict(`${goal}×`, theirs.ms >= goal * ours.ms)],
        compareSse(ours.sse, theirs.sse),
        ms(ours.wholeMs),
        timeMl(problem, columns, theirs.sse, options),
      );
    }
  }
}

export function fitsWithoutStarts(isWanted, options) {
  const headings = ["Fit", "Curve Fit", "curve_fit", "Time ratio", "Goal", "SSE", WHOLE];
  const row = table("A million rows with no starting values, beside curve_fit with good ones", headings);
  const compare = (name, problem, spec, goal) => {
    if (!isWanted(name, MILLION)) return;
    const columns = generate(problem, MILLION);
    const ours = timeEngine(columns, spec, options);
    const theirs = timePython(problem, columns, options);
    const ratio = ours.ms / theirs.ms;
    const outcome = verdict(`under ${goal}×`, ratio < goal);
    row(name, ms(ours.ms), ms(theirs.ms), times(ratio), outcome, compareSse(ours.sse, theirs.sse), ms(ours.wholeMs));
  };
  for (const each of problems.filter(({ parameters }) => parameters)) {
    compare(each.name, each, specOf(each, { withStarts: false }), 1);
  }
  compare("auto", problem("gaussian"), { model: "auto" }, 3);
}
