// Runs inside the editor's extension host, with the real `vscode` module.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");
const { publisher, name, contributes } = require("../../package.json");

const panels = () =>
  vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => tab.input instanceof vscode.TabInputWebview);

async function fittingAFileOpensAPanel() {
  assert.equal(panels().length, 0);
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "line.csv");
  await vscode.commands.executeCommand("curvefit.fit", file);
  for (let tries = 0; tries < 300 && panels().length === 0; tries++) await sleep(100);
  assert.equal(panels().length, 1);
  assert.match(panels()[0].input.viewType, /curvefit/);
}

async function everyCommandIsRegistered() {
  assert.ok(vscode.extensions.getExtension(`${publisher}.${name}`).isActive);
  const registered = await vscode.commands.getCommands();
  for (const { command } of contributes.commands) assert.ok(registered.includes(command), `${command} is missing`);
}

exports.run = async () => {
  await fittingAFileOpensAPanel();
  await everyCommandIsRegistered();
};
