import { posix } from "node:path";
import * as vscode from "vscode";
import type { FromPanel } from "../../protocol";
import { Refusal } from "../../refusal";
import { fileName, sameUri } from "../files";
import type { Panel } from "./panel";

/** Asks where to save, starting beside the data and under their name. The data file itself is never overwritten. */
export async function chooseTarget({ session }: Panel, suffix: string): Promise<vscode.Uri | undefined> {
  const data = session.dataUri?.scheme === "untitled" ? undefined : session.dataUri;
  const folder = data ? vscode.Uri.joinPath(data, "..") : vscode.workspace.workspaceFolders?.[0].uri;
  const name = posix.parse(session.request.origin.name).name + suffix;
  const target = await vscode.window.showSaveDialog({ defaultUri: folder && vscode.Uri.joinPath(folder, name) });
  if (sameUri(target, data)) throw new Refusal("That is the data file. Choose another name.");
  return target;
}

export async function save(target: vscode.Uri, bytes: Uint8Array): Promise<void> {
  await vscode.workspace.fs.writeFile(target, bytes);
  vscode.window.setStatusBarMessage(`Saved ${fileName(target)}`, 4000);
}

export async function exportFile(panel: Panel, message: Extract<FromPanel, { type: "export" }>): Promise<void> {
  const target = await chooseTarget(panel, `-fit.${message.extension}`);
  if (!target) return;
  if ("bytes" in message) return save(target, message.bytes);
  await panel.result();
  const { engine, request } = panel.session;
  await save(
    target,
    await (message.extension === "csv" ? engine.call("fittedTable") : engine.call("report", request.origin.name)),
  );
}
