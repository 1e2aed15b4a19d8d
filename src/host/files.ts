import { posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { checkFile } from "../data/limits";
import { Refusal } from "../refusal";

const LINES_AT_ONCE = 100_000;

export const fileName = (uri: vscode.Uri): string => posix.basename(uri.path);

export const sameUri = (a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean =>
  a !== undefined && a.toString() === b?.toString();

export function openedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

/** Joining a million lines at once would hold up every extension. After an edit meanwhile, it has to be at once. */
async function textOf(document: vscode.TextDocument): Promise<string> {
  const { version, lineCount } = document;
  let text = "";
  for (let line = 0; line < lineCount; line += LINES_AT_ONCE) {
    if (line > 0) await setImmediate();
    if (document.version !== version) return document.getText();
    text += document.getText(new vscode.Range(line, 0, line + LINES_AT_ONCE, 0));
  }
  return text;
}

/** The text as the user sees it, unsaved edits included. A file too large to be a document works too. */
export async function readText(uri: vscode.Uri): Promise<string> {
  const document = openedDocument(uri);
  if (document) return textOf(document);

  const refuse = (cause: string) => (): never => {
    throw new Refusal(`${fileName(uri)} ${cause}`);
  };
  const { size } = await vscode.workspace.fs.stat(uri).then(undefined, refuse("is missing. Was it moved or deleted?"));
  checkFile(fileName(uri), size);
  const bytes = await vscode.workspace.fs.readFile(uri);
  return vscode.workspace.decode(bytes, { uri }).then(undefined, refuse("is a binary file. Save the data as CSV."));
}

/** Shows a text file in the editor group that already has it, if one does. */
export function showFile(uri: vscode.Uri, options: vscode.TextDocumentShowOptions = {}): Thenable<void> {
  const holdsIt = (tab: vscode.Tab): boolean => tab.input instanceof vscode.TabInputText && sameUri(tab.input.uri, uri);
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const groups = [activeTabGroup, ...all];
  const group =
    groups.find(({ tabs }) => tabs.some(holdsIt)) ??
    groups.find(({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview));
  const viewColumn = group?.viewColumn ?? vscode.ViewColumn.Beside;
  return vscode.commands.executeCommand("vscode.open", uri, { viewColumn, ...options });
}

/** Opens text as a new, unsaved document. */
export async function showText(content: string): Promise<vscode.Uri> {
  const { uri } = await vscode.workspace.openTextDocument({ content });
  await showFile(uri);
  return uri;
}
