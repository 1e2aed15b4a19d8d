// The engine as the worker runs it, but with its names kept for the profiler.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "../tools.mjs";

/** A folder that lasts as long as this process. */
export const scratch = mkdtempSync(join(tmpdir(), "curvefit-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const contents = `
  export { readTable } from "./src/data/read";
  export { estimate } from "./src/fit/estimate";
  export { fit } from "./src/fit/fit";
  export { evaluate } from "./src/formula/evaluate";
  export { parseEquation } from "./src/formula/parse";
  export { seededRandom } from "./src/numeric/random";`;
const outfile = join(scratch, "engine.cjs");
await build({
  stdin: { contents, resolveDir: root },
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  outfile,
});

const engine = await import(pathToFileURL(outfile));
export const { readTable, estimate, fit, evaluate, parseEquation, seededRandom } = engine.default;

/** A table of numeric columns, as if read from a file with a header. */
export function tableOf(columns, lines = Uint32Array.from(columns.y.keys(), (row) => row + 2)) {
  const numeric = Object.entries(columns).map(([name, values]) => ({ name, kind: "number", values }));
  return { columns: numeric, lines, skipped: [], readAs: {}, outlines: [] };
}
