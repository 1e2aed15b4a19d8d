// The engine beside SciPy, NumPy and ml-levenberg-marquardt, from columns in memory to parameters with errors.
import { levenbergMarquardt } from "ml-levenberg-marquardt";
import { evaluate, fit } from "./engine.mjs";
import { generate, modelOf, problem, problems, startsOf } from "./problems.mjs";
import { python } from "./python.mjs";
import { compareSse, count, ms, table, times, verdict } from "./report.mjs";
import { plan, time } from "./timing.mjs";

const MILLION = 1_000_000;
const ML_TIMEOUT_S = 10;

function specOf(problem, { withStarts }) {
  if (problem.degree) return { model: `poly${problem.degree}` };
  const starts = Object.entries(startsOf(problem)).map(([name, start]) => [name, { start }]);
  return { formula: problem.formula, ...(withStarts && { parameters: Object.fromEntries(starts) }) };
}

/** The SSE is summed here from the returned curve over every row, not taken on the engine's word. */
function timeEngine(columns, spec, options) {
  const { y, ...inputs } = columns;
  const lines = Uint32Array.from(y.keys(), (row) => row + 2);
  const job = () => {
    const numeric = Object.entries(columns).map(([name, values]) => ({ name, kind: "number", values }));
    const data = { columns: numeric, lines, skipped: [], readAs: {}, outlines: [] };
    return fit(data, { x: Object.keys(inputs), y: ["y"], ...spec });
  };
  const { ms, result } = time(job, options);
  const { expr, values } = result.curve;
  const xs = Object.values(inputs);
  const inputsAt = (row) => xs.map((x) => x[row]);
  return { ms, sse: y.reduce((sum, value, row) => sum + (value - evaluate(expr, inputsAt(row), values)) ** 2, 0) };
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
  const headings = ["Fit", "Rows", "Curve Fit", "Python", "Speed-up", "Goal", "SSE", "ml-levenberg-marquardt"];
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
        timeMl(problem, columns, theirs.sse, options),
      );
    }
  }
}

export function fitsWithoutStarts(isWanted, options) {
  const headings = ["Fit", "Curve Fit", "curve_fit", "Time ratio", "Goal", "SSE"];
  const row = table("A million rows with no starting values, beside curve_fit with good ones", headings);
  const compare = (name, problem, spec, goal) => {
    if (!isWanted(name, MILLION)) return;
    const columns = generate(problem, MILLION);
    const ours = timeEngine(columns, spec, options);
    const theirs = timePython(problem, columns, options);
    const ratio = ours.ms / theirs.ms;
    const outcome = verdict(`under ${goal}×`, ratio < goal);
    row(name, ms(ours.ms), ms(theirs.ms), times(ratio), outcome, compareSse(ours.sse, theirs.sse));
  };
  for (const each of problems.filter(({ parameters }) => parameters)) {
    compare(each.name, each, specOf(each, { withStarts: false }), 1);
  }
  compare("auto", problem("gaussian"), { model: "auto" }, 3);
}
