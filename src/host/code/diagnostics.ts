import * as vscode from "vscode";
import type { DamagedLink, LinkedFunction } from "../../codegen/link/find";
import { findMarkers, MARKER } from "../../codegen/link/marker";
import { Engine } from "../engine";
import { openedDocument, readText } from "../files";
import { Cancelled, problemOf } from "../problem";
import { dataOf } from "./links";

export const SOURCE = "Curve Fit";
export const STALE = "stale";

const PAUSE_MS = 300;

/** Marks the links whose data have changed or cannot be read. Until a document has a link, it starts nothing. */
export class LinkDiagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection("curvefit");
  private readonly engine = new Engine();
  private readonly subscriptions: vscode.Disposable[];
  private readonly linked = new Set<vscode.TextDocument>();
  /** By link and state of its data, so that typing in the source reads no data again. */
  private verdicts = new Map<string, Promise<string | undefined>>();
  /** The data files that the links name, whether or not they exist. */
  private watched = new Set<string>();
  private watcher?: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private queue = Promise.resolve();

  constructor(private readonly selector: vscode.DocumentSelector) {
    const { workspace, window } = vscode;
    this.subscriptions = [
      workspace.onDidOpenTextDocument((document) => this.scan(document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) return;
        this.touched(document.uri);
        if (this.linked.has(document)) this.schedule();
        else if (contentChanges.some((change) => mayAddLink(document, change))) this.scan(document);
      }),
      workspace.onDidCloseTextDocument((document) => {
        this.touched(document.uri);
        if (!this.linked.delete(document)) return;
        this.collection.delete(document.uri);
        this.schedule();
      }),
      // The watcher misses files that the workspace excludes.
      window.onDidChangeActiveTextEditor((editor) => editor && this.linked.has(editor.document) && this.schedule()),
    ];
    workspace.textDocuments.forEach((document) => this.scan(document));
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const part of [...this.subscriptions, this.collection, this.engine, this.watcher]) part?.dispose();
  }

  private scan(document: vscode.TextDocument): void {
    if (!vscode.languages.match(this.selector, document) || findMarkers(document.getText()).length === 0) return;
    this.linked.add(document);
    this.schedule();
  }

  /** A file or a folder has changed. */
  private touched({ path }: vscode.Uri): void {
    for (const data of this.watched) if (data === path || data.startsWith(`${path}/`)) this.schedule();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.queue = this.queue.then(() => {
        this.timer = undefined;
        return this.refresh().catch((error) => void (error instanceof Cancelled || console.error(error)));
      });
    }, PAUSE_MS);
  }

  private async refresh(): Promise<void> {
    const earlier = this.verdicts;
    this.verdicts = new Map();
    const watched = new Set<string>();
    for (const document of this.linked) {
      const { version } = document;
      const links = await this.engine.call("findLinks", document.getText());
      for (const found of links) {
        if (!("link" in found)) continue;
        const { path } = vscode.Uri.joinPath(document.uri, "..", found.link.data);
        for (const set of [watched, this.watched]) set.add(path);
      }
      const diagnostics = await Promise.all(links.map((found) => this.diagnose(document, found, earlier)));
      if (document.version !== version || !this.linked.has(document)) continue;
      this.collection.set(document.uri, diagnostics.flat());
      if (links.length === 0) this.linked.delete(document);
    }
    this.watched = watched;
    if (this.linked.size > 0) this.watcher ??= this.watch();
    else this.engine.rest();
  }

  private watch(): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher("**");
    for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) on((uri) => this.touched(uri));
    return watcher;
  }

  private async diagnose(
    document: vscode.TextDocument,
    found: LinkedFunction | DamagedLink,
    earlier: LinkDiagnostics["verdicts"],
  ): Promise<vscode.Diagnostic[]> {
    const mark = (message: string, code?: string): vscode.Diagnostic[] => {
      const start = document.positionAt(found.start);
      const range = new vscode.Range(start, document.lineAt(start).range.end);
      const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
      return [Object.assign(diagnostic, { source: SOURCE, code })];
    };
    if ("problem" in found) return mark(found.problem);
    try {
      const data = await dataOf(this.engine, document, found);
      const { mtime, size } = await vscode.workspace.fs.stat(data);
      const key = JSON.stringify([data.path, mtime, size, openedDocument(data)?.version, found.name, found.link]);
      const verdict =
        earlier.get(key) ?? readText(data).then((text) => this.engine.call("staleness", found.name, found.link, text));
      this.verdicts.set(key, verdict);
      const message = await verdict;
      return message ? mark(message, STALE) : [];
    } catch (error) {
      return mark(`${found.name} cannot be checked against its data. ${problemOf(error).message}`);
    }
  }
}

/** Looks only at the changed lines, so that typing in an unrelated file costs nothing. */
function mayAddLink(document: vscode.TextDocument, { text, range }: vscode.TextDocumentContentChangeEvent): boolean {
  const line = Math.min(range.start.line, document.lineCount - 1);
  return text.includes(MARKER) || document.lineAt(line).text.includes(MARKER);
}
