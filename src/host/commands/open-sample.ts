import * as vscode from "vscode";
import { withEngine } from "../engine";
import { readText, showText } from "../files";
import type { Panels } from "../panel/panels";
import { originOf } from "./chosen-data";

/** Opens a copy, which the user can edit freely. */
export async function openSample(panels: Panels, extensionUri: vscode.Uri): Promise<void> {
  const sample = await withEngine(async (engine) => {
    const cooling = {
      label: "Cooling cup",
      detail: "Temperature against time, with the model left to Auto",
      preset: undefined,
    };
    const items = engine
      .call("presets")
      .then((presets) => [
        cooling,
        ...presets.map((preset) => ({ label: preset.title, detail: preset.description, preset })),
      ]);
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: "Choose a sample to open and fit",
      ignoreFocusOut: true,
    });
    if (!picked) return undefined;
    const text = picked.preset
      ? await engine.call("generateData", picked.preset.recipe)
      : await readText(vscode.Uri.joinPath(extensionUri, "media", "samples", "cooling.csv"));
    return { name: picked.label, text, spec: picked.preset?.spec ?? {} };
  });
  if (sample)
    panels.show({ origin: { ...originOf(await showText(sample.text)), name: sample.name }, spec: sample.spec });
}
