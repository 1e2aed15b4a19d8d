import * as vscode from "vscode";
import type { CodeStyle } from "../../codegen/options";
import { sameUri } from "../files";
import type { Session } from "../panel/session";

interface OpenFile {
  document: vscode.TextDocument;
  viewColumn: vscode.ViewColumn;
}

/** Remembers the editors in order of use, since none is active while the panel has the focus. */
export class RecentEditors implements vscode.Disposable {
  private editors: vscode.TextEditor[] = [];
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.promote(editor));

  constructor() {
    [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor].forEach((editor) => this.promote(editor));
  }

  /** The files that can be written to and still have a tab, each with its group, most recent first. */
  private get open(): OpenFile[] {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    return this.editors.flatMap(({ document, viewColumn }) => {
      const own = tabs.filter(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, document.uri));
      const tab = own.find(({ group }) => group.viewColumn === viewColumn) ?? own[0];
      const isWritable = document.isUntitled || vscode.workspace.fs.isWritableFileSystem(document.uri.scheme);
      return tab && isWritable ? { document, viewColumn: tab.group.viewColumn } : [];
    });
  }

  /** Where Insert writes: the latest file in a language that it knows, or in the one asked for, other than the session's data. */
  async lastCodeEditor(
    { dataUri, engine }: Session,
    preferred?: string,
  ): Promise<(OpenFile & { style: CodeStyle }) | undefined> {
    for (const editor of this.open) {
      const { uri, languageId } = editor.document;
      if (sameUri(uri, dataUri)) continue;
      const opening = editor.document.getText(new vscode.Range(0, 0, 200, 0));
      const language = await engine.call("languageOfFile", { languageId, path: uri.path, opening }, preferred);
      if (language && language === (preferred ?? language)) return { ...editor, style: { language } };
    }
    return undefined;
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
