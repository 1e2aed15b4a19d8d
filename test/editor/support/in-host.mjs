import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { root, usesDesktop } from "../../tools.mjs";
import { findDesktop } from "./desktop.mjs";
import { createProfile } from "./profile.mjs";

/** Calls a script's `run` inside the extension host of a clean editor, and gives the exit code. */
export async function runInHost(script, files, env) {
  const profile = createProfile({ files });
  try {
    return await runTests({
      vscodeExecutablePath: usesDesktop() ? await findDesktop() : join(root, "test/editor/support/as-desktop.mjs"),
      extensionDevelopmentPath: root,
      extensionTestsPath: join(root, script),
      extensionTestsEnv: { ...env, ELECTRON_RUN_AS_NODE: undefined },
      launchArgs: [profile.workspace, ...profile.args],
    });
  } finally {
    profile.remove();
  }
}
