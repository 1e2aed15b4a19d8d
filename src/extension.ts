import * as vscode from "vscode";
import { registerCode } from "./host/code/register";
import { copyFormula } from "./host/commands/copy-formula";
import { fitClipboard } from "./host/commands/fit-clipboard";
import { fitData } from "./host/commands/fit-data";
import { fitWithModel } from "./host/commands/fit-with-model";
import { generateSampleData } from "./host/commands/generate-sample-data";
import { openSample } from "./host/commands/open-sample";
import { saveFit } from "./host/commands/saved-fit";
import { registerCommand } from "./host/commands/register";
import { PANEL_TYPE, Panels } from "./host/panel/panels";

export function activate(context: vscode.ExtensionContext): void {
  const panels = new Panels(context);
  const commands = {
    fit: fitData,
    fitWithModel,
    fitClipboard,
    copyFormula,
    saveFit,
    reopenLastFit: () => panels.reopenLast(),
    openSample: () => openSample(panels, context.extensionUri),
    generateSampleData,
  };
  registerCode(context, panels);
  context.subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, panels),
    ...Object.entries(commands).map(([name, run]) => registerCommand(name, panels, run)),
  );
}
