import * as vscode from "vscode";
import type { FitSpec } from "../../fit/spec";
import { library } from "../../models/library";
import type { Panels } from "../panel/panels";
import { chosenData } from "./chosen-data";

type Item = vscode.QuickPickItem & { spec?: FitSpec };

function modelItems(): Item[] {
  const heading = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  return [
    { label: "Auto", description: "rank every model that suits the data", spec: {} },
    { label: "Polynomial", description: "degree chosen by validation", spec: { model: "poly" } },
    ...["Line", "Quadratic", "Cubic"].map((label, i) => ({ label, spec: { model: `poly${i + 1}` } })),
    ...library.flatMap(({ id, title, field, formula }, i) => [
      ...(field === library[i - 1]?.field ? [] : [heading(field)]),
      { label: title, description: formula, spec: { model: id } },
    ]),
  ];
}

function pickModel(): Promise<FitSpec | undefined> {
  const models = modelItems();
  const pick = vscode.window.createQuickPick<Item>();
  pick.placeholder = "Search the models, or type a formula such as a*exp(-x/t) + c";
  pick.items = models;
  pick.ignoreFocusOut = true;
  // Only labels are searched, so that a typed formula is never mistaken for a model whose formula resembles it.
  pick.onDidChangeValue((formula) => {
    const typed = { label: formula, description: "fit this formula", alwaysShow: true, spec: { formula } };
    const namesModel = models.some(({ label }) => label.toLowerCase().includes(formula.toLowerCase()));
    pick.items = namesModel ? models : [typed, ...models];
  });
  pick.show();
  return new Promise<FitSpec | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.spec));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}

export async function fitWithModel(panels: Panels, ...args: unknown[]): Promise<void> {
  if (panels.focused && !(args[0] instanceof vscode.Uri)) {
    const panel = panels.focused;
    const spec = await pickModel();
    if (spec) panel.post({ type: "model", spec });
    return;
  }
  const { origin, spans } = await chosenData(...args);
  const spec = await pickModel();
  if (spec) panels.show({ origin, spec, tuned: true }, spans);
}
