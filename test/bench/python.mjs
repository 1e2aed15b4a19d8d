import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fromCondaForge, root } from "../tools.mjs";

export const findPython = () => fromCondaForge("scipy", "python", ["python", "numpy", "scipy", "pandas"]);
export const script = (name) => join(root, "test/bench/python", name);

/** Runs one of the scripts in python/ and parses the JSON that it prints. */
export function python(name, args, { cpu, input } = {}) {
  // OpenBLAS is left to pick its fastest kernel. Its idle threads spin, which would count as CPU time.
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith("OPENBLAS_")));
  if (cpu) env.OPENBLAS_NUM_THREADS = "1";
  return JSON.parse(execFileSync(findPython(), [script(name), ...args], { env, input, maxBuffer: 2 ** 28 }));
}
