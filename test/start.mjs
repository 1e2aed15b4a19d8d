// npm start: builds, prints the fit of the sample, and opens an editor on it with the extension loaded.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startCodeServer } from "./editor/support/code-server.mjs";
import { createProfile, profileAt } from "./editor/support/profile.mjs";
import { build, cache, onPath, root, run, usesDesktop } from "./tools.mjs";

const SAMPLE = "cooling.csv";
const original = join(root, "media/samples", SAMPLE);

build();
run(process.execPath, ["dist/cli.js", "fit", original]);

// The profile is kept from one start to the next, with whatever was saved in its workspace.
const home = join(cache, "start");
const profile = existsSync(home)
  ? profileAt(home)
  : createProfile({ home, files: { [SAMPLE]: readFileSync(original) } });
const sample = join(profile.workspace, SAMPLE);
console.log(`\nIn the editor, right-click ${SAMPLE} and choose "Fit Data".`);

if (usesDesktop()) {
  const { desktopEnvironment, findDesktop } = await import("./editor/support/desktop.mjs");
  const args = [...profile.args, `--extensionDevelopmentPath=${root}`, "--disable-workspace-trust"];
  const installed = process.platform === "win32" ? undefined : onPath("code");
  run(installed ?? (await findDesktop()), [...args, profile.workspace, sample], { env: desktopEnvironment() });
} else {
  const server = await startCodeServer(profile, ["--disable-workspace-trust"]);
  console.log(`\nAddress:  ${server.address({ extensionDevelopmentPath: root, openFile: sample })}`);
  console.log(`Password: ${server.password}\n\nPress Ctrl+C to stop.`);
}
