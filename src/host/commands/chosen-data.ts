import * as vscode from "vscode";
import type { Origin } from "../../protocol";
import { Refusal } from "../../refusal";
import { fileName, sameUri, showFile } from "../files";
import type { Range } from "../../data/ranges";

const LARGEST_SHOWN = 10 * 2 ** 20;

export interface ChosenData {
  uri: vscode.Uri;
  origin: Origin;
  spans: Range[];
}

export const originOf = (uri: vscode.Uri): Origin => ({ name: fileName(uri), uri: uri.toString() });

/** A file too large to be a document has no editor, but its tab still names it. */
function activeUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const inTab = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return vscode.window.activeTextEditor?.document.uri ?? (inTab ? input.uri : undefined);
}

/** Opening a very large file would take longer than fitting it. */
async function isWorthShowing(uri: vscode.Uri): Promise<boolean> {
  return (await vscode.workspace.fs.stat(uri)).size <= LARGEST_SHOWN;
}

/**
 * What a command was aimed at. The Explorer passes its whole selection as a second argument, and means the whole
 * file, whatever is selected in it.
 */
export async function chosenData(target?: unknown, explorerSelection?: unknown): Promise<ChosenData> {
  const uri = target instanceof vscode.Uri ? target : activeUri();
  if (!uri)
    throw new Refusal('Open a CSV or JSON file, or select some numbers, first. "Open Sample" shows an example.');

  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((editor) => sameUri(editor?.document.uri, uri));
  if (!editor && (await isWorthShowing(uri))) await showFile(uri, { preview: false });
  if (!editor || Array.isArray(explorerSelection)) return { uri, origin: originOf(uri), spans: [] };

  const { document, selections, selection } = editor;
  const spans = selections
    .filter(({ isEmpty }) => !isEmpty)
    .map(({ start, end }) => ({ start: document.offsetAt(start), end: document.offsetAt(end) }))
    .sort((a, b) => a.start - b.start);
  // A cursor that has not left the first line is no choice.
  const cursorLine = spans.length === 0 && selection.active.line > 0 ? selection.active.line + 1 : undefined;
  return { uri, origin: { ...originOf(uri), cursorLine }, spans };
}
