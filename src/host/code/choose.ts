import * as vscode from "vscode";
import type { CodeStyle } from "../../codegen/options";
import type { Engine } from "../engine";
import { Cancelled } from "../problem";

type Choice = vscode.QuickPickItem & Partial<CodeStyle>;

const FORMS: Choice[] = [
  { label: "", kind: vscode.QuickPickItemKind.Separator },
  { label: "Derivative…", description: "the slope of the curve", form: "derivative" },
  { label: "Inverse…", description: "x from y", form: "inverse" },
];

/** Asks for a language, and offers the derivative and the inverse on the way. */
export async function chooseStyle(engine: Engine, title: string, form?: CodeStyle["form"]): Promise<CodeStyle> {
  const { languages } = await engine.call("catalogue");
  const choices = languages.flatMap(({ id, title, hasSinglePrecision }): Choice[] => [
    { label: title, language: id },
    ...(hasSinglePrecision
      ? [{ label: `${title}, single precision`, language: id, precision: "single" as const }]
      : []),
  ]);
  const choice = await vscode.window.showQuickPick(form ? choices : [...choices, ...FORMS], {
    title: form ? `${title}: ${form}` : title,
    placeHolder: "Choose a language",
    ignoreFocusOut: true,
  });
  if (!choice) throw new Cancelled();
  const { language, precision } = choice;
  return language ? { language, precision, form } : chooseStyle(engine, title, choice.form);
}
