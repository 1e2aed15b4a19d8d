import * as vscode from "vscode";
import { Refusal } from "../../refusal";
import { showText } from "../files";
import type { Panels } from "../panel/panels";
import { originOf } from "./chosen-data";

export async function fitClipboard(panels: Panels): Promise<void> {
  const text = await vscode.env.clipboard.readText();
  if (text.trim() === "") throw new Refusal("The clipboard holds no text. Copy some cells first.");
  panels.show({ origin: { ...originOf(await showText(text)), name: "Clipboard" }, spec: {} });
}
