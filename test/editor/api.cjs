// Runs inside the editor's extension host, with the real `vscode` module.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");
const { publisher, name, contributes } = require("../../package.json");

const { executeCommand } = vscode.commands;

const panels = () =>
  vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => tab.input instanceof vscode.TabInputWebview);

const started = [];
process.on("worker", (worker) => started.push(worker));
const workers = () => started.filter(({ threadId }) => threadId !== -1);

async function eventually(count, expected) {
  for (let tries = 0; tries < 300 && count() !== expected; tries++) await sleep(100);
  assert.equal(count(), expected);
}

async function fitLine() {
  await executeCommand("curvefit.fit", vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "line.csv"));
  await eventually(() => panels().length, 1);
}

async function copiedFormula() {
  await vscode.env.clipboard.writeText("nothing");
  await executeCommand("curvefit.copyFormula");
  return vscode.env.clipboard.readText();
}

async function wakingStartsNoWorker() {
  await vscode.extensions.getExtension(`${publisher}.${name}`).activate();
  const registered = await vscode.commands.getCommands();
  for (const { command } of contributes.commands) assert.ok(registered.includes(command), `${command} is missing`);
  assert.equal(workers().length, 0);
}

async function fittingAFileOpensAPanel() {
  await fitLine();
  assert.match(panels()[0].input.viewType, /curvefit/);
  assert.equal(await copiedFormula(), "y = 1 + 2*x");
}

async function theFitAfterAWorkerDiesWorks() {
  assert.equal(workers().length, 1);
  await workers()[0].terminate();
  assert.equal(await copiedFormula(), "nothing");
  await fitLine();
  assert.equal(await copiedFormula(), "y = 1 + 2*x");
}

async function closingAPanelEndsItsWorker() {
  await vscode.window.tabGroups.close(panels());
  await eventually(() => workers().length, 0);
}

exports.run = async () => {
  await wakingStartsNoWorker();
  await fittingAFileOpensAPanel();
  await theFitAfterAWorkerDiesWorks();
  await closingAPanelEndsItsWorker();
};
