// npm run bench -- [WORD...] [--cpu] [--skip-ml]. See docs/performance.md.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { build } from "../tools.mjs";
import { firstCurve } from "./first-curve.mjs";
import { fitsFromStarts, fitsWithoutStarts } from "./fits.mjs";
import { wholeProcesses } from "./processes.mjs";
import { python } from "./python.mjs";
import { extensionHost, largePanel } from "./responsiveness.mjs";
import { scaling } from "./scaling.mjs";

const sections = {
  fit: fitsFromStarts,
  search: fitsWithoutStarts,
  process: wholeProcesses,
  editor: firstCurve,
  host: extensionHost,
  panel: largePanel,
  scaling,
};

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { cpu: { type: "boolean", default: false }, "skip-ml": { type: "boolean" } },
});

build();
console.log(`${cpus()[0].model}, ${availableParallelism()} cores. ${options.cpu ? "CPU" : "Wall"} time.`);
console.log(`Node ${process.versions.node}, ${python("versions.py", [])}.`);

let matches = 0;
for (const [name, section] of Object.entries(sections)) {
  const isWanted = (...tags) => {
    const isMatch = words.every((word) => [name, ...tags.map(String)].includes(word));
    if (isMatch) matches++;
    return isMatch;
  };
  await section(isWanted, options);
}
if (matches === 0) {
  console.error(
    `No row has all of these words. Give a section (${Object.keys(sections).join(", ")}), a name or a size.`,
  );
  process.exitCode = 1;
}
