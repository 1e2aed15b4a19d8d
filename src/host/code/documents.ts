import { dirname } from "node:path";
import * as vscode from "vscode";
import type { Range } from "../../codegen/tokens";

export const rangeIn = (document: vscode.TextDocument, { start, end }: Range): vscode.Range =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));

export const pathOf = (uri?: vscode.Uri): string | undefined => (uri?.scheme === "file" ? uri.fsPath : undefined);

/** The folders that a link may lead into: the workspace's or, with none open, the source file's own. */
export function rootsFor({ uri }: vscode.TextDocument): string[] {
  const folders = vscode.workspace.workspaceFolders?.flatMap((folder) => pathOf(folder.uri) ?? []) ?? [];
  return folders.length > 0 ? folders : [dirname(uri.fsPath)];
}
