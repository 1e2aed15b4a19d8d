import * as vscode from "vscode";
import type { Range } from "../../data/ranges";
import type { Origin } from "../../protocol";
import { fileName, openedDocument, readText, sameUri } from "../files";

/** Moves a span with an edit. Text typed at either end joins it. */
function follow(span: Range, { rangeOffset, rangeLength, text }: vscode.TextDocumentContentChangeEvent): Range {
  const editEnd = rangeOffset + rangeLength;
  const growth = text.length - rangeLength;
  const pushesStart = editEnd < span.start || (editEnd === span.start && (rangeLength > 0 || text.endsWith("\n")));
  return {
    start: pushesStart ? span.start + growth : Math.min(span.start, rangeOffset),
    end: rangeOffset > span.end ? span.end : Math.max(span.end, editEnd) + growth,
  };
}

/** A reload from disk is one large edit. The selection must then be found by its content. */
function overwritesEnd(
  { rangeOffset, rangeLength, text }: vscode.TextDocumentContentChangeEvent,
  span: Range,
): boolean {
  return (
    text.includes("\n") && [span.start, span.end].some((end) => rangeOffset < end && end < rangeOffset + rangeLength)
  );
}

/** A panel's data: reads them, and follows them through edits, appends, renames and saves. */
export class Source {
  private readonly subscriptions: vscode.Disposable[];
  private watcher?: vscode.FileSystemWatcher;
  private unsavedText?: string;
  isDisposed = false;

  constructor(
    public origin: Origin,
    /** What the user selected, for as long as it can be followed through edits. */
    private spans: Range[],
    private readonly onChange: () => void,
  ) {
    const { workspace } = vscode;
    this.subscriptions = [
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!sameUri(document.uri, this.uri) || contentChanges.length === 0) return;
        const isLost = contentChanges.some((change) => this.spans.some((span) => overwritesEnd(change, span)));
        this.spans = isLost ? [] : this.spans.map((span) => contentChanges.reduce(follow, span));
        onChange();
      }),
      workspace.onDidCloseTextDocument((document) => {
        // A change of language also closes a document, and opens it again at once.
        if (!sameUri(document.uri, this.uri) || !document.isClosed) return;
        this.spans = [];
        this.origin = this.lastingOrigin;
        onChange();
      }),
      workspace.onDidSaveTextDocument((document) => {
        if (this.unsavedText && document.getText() === this.unsavedText) this.moveTo(document.uri);
      }),
      workspace.onDidRenameFiles(({ files }) => {
        const renamed = files.find(({ oldUri }) => sameUri(oldUri, this.uri));
        if (renamed) this.moveTo(renamed.newUri);
      }),
    ];
    this.watch();
  }

  get uri(): vscode.Uri | undefined {
    return this.origin.uri === undefined ? undefined : vscode.Uri.parse(this.origin.uri);
  }

  /** The name of an unsaved document will pass to another, so only its text lasts. */
  get lastingOrigin(): Origin {
    return this.unsavedText === undefined ? this.origin : { ...this.origin, uri: undefined, text: this.unsavedText };
  }

  /** The text, and the selection as it now stands if it is being followed. */
  async read(): Promise<{ text: string; spans: Range[] }> {
    const { uri } = this;
    if (!uri) return { text: this.origin.text ?? "", spans: [] };
    if (uri.scheme === "untitled") this.unsavedText = (await vscode.workspace.openTextDocument(uri)).getText();
    const text = this.unsavedText ?? (await readText(uri));
    return { text, spans: this.spans };
  }

  dispose(): void {
    this.isDisposed = true;
    this.watcher?.dispose();
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private moveTo(uri: vscode.Uri): void {
    this.origin = { name: fileName(uri), uri: uri.toString(), cursorLine: this.origin.cursorLine };
    this.unsavedText = undefined;
    this.watch();
    this.onChange();
  }

  /** An open document reports its own changes. This covers a file that is closed, or too large to open. */
  private watch(): void {
    this.watcher?.dispose();
    const { uri } = this;
    if (!uri || uri.scheme === "untitled") return;
    const changed = (file: vscode.Uri): void => {
      if (sameUri(file, uri) && !openedDocument(uri)) this.onChange();
    };
    // The file's own name might read as a pattern.
    const siblings = new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*");
    this.watcher = vscode.workspace.createFileSystemWatcher(siblings);
    this.watcher.onDidChange(changed);
    this.watcher.onDidCreate(changed);
    this.watcher.onDidDelete(changed);
  }
}
