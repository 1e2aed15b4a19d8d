import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { expect, onTestFinished, test } from "vitest";
import { root, usesDesktop } from "../tools.mjs";
import { findDesktop } from "./support/desktop.mjs";
import { createProfile } from "./support/profile.mjs";

test("the API tests pass in the extension host", async () => {
  const profile = createProfile({ files: { "line.csv": "x,y\n1,3.1\n2,4.9\n3,7.1\n4,8.9\n" } });
  onTestFinished(profile.remove);
  const exitCode = await runTests({
    vscodeExecutablePath: usesDesktop() ? await findDesktop() : join(root, "test/editor/support/as-desktop.mjs"),
    extensionDevelopmentPath: root,
    extensionTestsPath: join(root, "test/editor/api.cjs"),
    extensionTestsEnv: { ELECTRON_RUN_AS_NODE: undefined },
    launchArgs: [profile.workspace, ...profile.args],
  });
  expect(exitCode).toBe(0);
});
