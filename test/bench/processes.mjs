// Whole processes: start-up, reading the file, fitting and printing.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../tools.mjs";
import { scratch } from "./engine.mjs";
import { generate, problem, startsOf, toCsv } from "./problems.mjs";
import { findPython, python, script } from "./python.mjs";
import { compareSse, count, megabytes, ms, table, times, verdict } from "./report.mjs";
import { median } from "./timing.mjs";

export const curvefit = [process.execPath, join(root, "dist/cli.js")];

/** The median time and peak memory of a command, and the start of its output. */
export function measure(command, { cpu }, runs) {
  const results = Array.from({ length: runs }, () => python("measure.py", command, { cpu }));
  return {
    ms: median(results.map((result) => (cpu ? result.cpuMs : result.wallMs))),
    megabytes: median(results.map((result) => result.megabytes)),
    output: results[0].output,
  };
}

const cases = [
  { model: "gaussian", rows: 1_000_000, speedUp: 2, boundsMemory: true },
  { model: "auto", rows: 1000, speedUp: 1 },
];

export function wholeProcesses(isWanted, options) {
  const headings = ["Model", "Rows", "Curve Fit", "Script", "Speed-up", "Our memory", "Its memory", "Goal", "SSE"];
  const row = table("The whole process, beside a pandas and SciPy script that fits one Gaussian", headings);
  const peak = problem("gaussian");
  const starts = JSON.stringify(Object.values(startsOf(peak)));
  const file = join(scratch, "peak.csv");
  for (const { model, rows, speedUp, boundsMemory } of cases.filter((each) => isWanted(each.model, each.rows))) {
    writeFileSync(file, toCsv(generate(peak, rows)));
    const ours = measure([...curvefit, "fit", file, "--model", model, "--json"], options, 5);
    const theirs = measure([findPython(), script("gaussian.py"), file, starts], options, 5);
    const isMet = theirs.ms >= speedUp * ours.ms && (!boundsMemory || ours.megabytes <= theirs.megabytes);
    row(
      model,
      count(rows),
      ...[ms(ours.ms), ms(theirs.ms), times(theirs.ms / ours.ms)],
      ...[megabytes(ours.megabytes), megabytes(theirs.megabytes)],
      verdict(`${speedUp}×${boundsMemory ? " in no more memory" : ""}`, isMet),
      compareSse(JSON.parse(ours.output).statistics.sse, JSON.parse(theirs.output).sse),
    );
  }
}
