import * as vscode from "vscode";
import { sameUri } from "../files";

/** Remembers the editors in order of use, since none is active while the panel has the focus. */
export class RecentEditors implements vscode.Disposable {
  private editors: vscode.TextEditor[] = [];
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.promote(editor));

  constructor() {
    [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor].forEach((editor) => this.promote(editor));
  }

  /** The files that can be written to and still have a tab, each with its group, most recent first. */
  get open(): { document: vscode.TextDocument; viewColumn: vscode.ViewColumn }[] {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    return this.editors.flatMap(({ document, viewColumn }) => {
      const own = tabs.filter(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, document.uri));
      const tab = own.find(({ group }) => group.viewColumn === viewColumn) ?? own[0];
      const isWritable = document.isUntitled || vscode.workspace.fs.isWritableFileSystem(document.uri.scheme);
      return tab && isWritable ? { document, viewColumn: tab.group.viewColumn } : [];
    });
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private promote(editor: vscode.TextEditor | undefined): void {
    if (!editor) return;
    this.editors = [
      editor,
      ...this.editors.filter(({ document }) => document !== editor.document && !document.isClosed),
    ];
  }
}
