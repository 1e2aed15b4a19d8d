#!/usr/bin/env node
// Takes the arguments that @vscode/test-electron gives desktop VS Code, and runs those tests in code-server.
import { setTimeout as sleep } from "node:timers/promises";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { profileAt } from "./profile.mjs";
import { openWebEditor } from "./web.mjs";

const TIME_LIMIT_MS = 600_000;

const { values } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath } = values;

let finish;
const finished = new Promise((resolve) => (finish = resolve));
const editor = await openWebEditor(profileAt(dirname(values["user-data-dir"])), {
  paths: { extensionDevelopmentPath, extensionTestsPath },
  async prepare(page) {
    await page.exposeFunction("codeAutomationLog", (type, args) => type === "error" && console.error(...args));
    await page.exposeFunction("codeAutomationExit", finish);
  },
});
process.exitCode = await Promise.race([finished, sleep(TIME_LIMIT_MS, 1, { ref: false })]);
await editor.close();
