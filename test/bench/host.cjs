// Runs inside the extension host: how long its event loop is held, and what panels leave behind.
const { writeFileSync } = require("node:fs");
const { monitorEventLoopDelay } = require("node:perf_hooks");
const { setTimeout: sleep } = require("node:timers/promises");
const { setFlagsFromString } = require("node:v8");
const { runInNewContext } = require("node:vm");
const vscode = require("vscode");

const { executeCommand } = vscode.commands;
const file = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
const closeAll = () => executeCommand("workbench.action.closeAllEditors");

/** Copying the formula waits for the fit. */
async function fit(uri) {
  await executeCommand("curvefit.fit", uri);
  await executeCommand("curvefit.copyFormula");
}

async function watch(action) {
  await sleep(2000);
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(20);
  const started = performance.now();
  await action();
  const ms = performance.now() - started;
  delays.disable();
  return { ms, heldMs: delays.max / 1e6 };
}

async function largeFile() {
  const uri = file("large.csv");
  const steps = { "fit a file that is not open": await watch(() => fit(uri)) };
  await closeAll();
  const editor = await vscode.window.showTextDocument(uri);
  steps["fit an open document"] = await watch(() => fit(uri));
  steps["refit after a keystroke"] = await watch(async () => {
    await editor.edit((edit) => edit.insert(new vscode.Position(5, 0), "0"));
    await sleep(200);
    await executeCommand("curvefit.copyFormula");
  });
  editor.selection = new vscode.Selection(1000, 0, 900_000, 0);
  steps["fit a selection of 90%"] = await watch(() => fit(uri));
  await editor.document.save();
  await closeAll();
  return steps;
}

async function memoryAfterPanels(count) {
  for (let i = 0; i < count; i++) {
    await fit(file("small.csv"));
    await closeAll();
  }
  await sleep(2000);
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  const { heapUsed, rss } = process.memoryUsage();
  return { heap: heapUsed / 2 ** 20, resident: rss / 2 ** 20 };
}

exports.run = async () => {
  const memory = [await memoryAfterPanels(10), await memoryAfterPanels(100)];
  writeFileSync(process.env.CURVEFIT_RESULTS, JSON.stringify({ memory, steps: await largeFile() }));
};
