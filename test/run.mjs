// npm test: every check, from a fresh clone. One that fails does not stop the others.
import { build, findChromium, run, usesDesktop } from "./tools.mjs";

build();

const vitest = (project) => run("npx", ["vitest", "run", "--project", project]);

/** Installs the editor first, so that a slow download is not taken for a test that hangs. */
async function editorTests() {
  if (usesDesktop()) {
    await (await import("./editor/support/desktop.mjs")).findDesktop();
  } else {
    (await import("./editor/support/code-server.mjs")).findCodeServer();
    findChromium();
  }
  vitest("editor");
}

const checks = {
  Lint: () => run("npm", ["run", "--silent", "lint"]),
  Types: () => run("npm", ["run", "--silent", "types"]),
  "Unit tests": () => vitest("unit"),
  "Generated code": () => vitest("languages"),
  Packages: () => vitest("package"),
  [`Editor tests, in ${usesDesktop() ? "desktop VS Code" : "code-server and Chromium"}`]: editorTests,
};

const outcomes = [];
for (const [name, check] of Object.entries(checks)) {
  console.log(`\n== ${name}`);
  try {
    await check();
    outcomes.push(`passed  ${name}`);
  } catch (error) {
    outcomes.push(`FAILED  ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
console.log(`\n${outcomes.join("\n")}`);
