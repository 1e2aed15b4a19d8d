import * as vscode from "vscode";
import type { Fit } from "../../fit/result";
import type { FromPanel, Request, Result, ToPanel } from "../../protocol";
import { Refusal } from "../../refusal";
import { copy } from "../clipboard";
import type { RecentEditors } from "../code/editors";
import { sameUri, showFile } from "../files";
import { Cancelled, problemOf } from "../problem";
import { exportFile } from "./export";
import { page } from "./page";
import { Session } from "./session";
import type { Range } from "../../data/ranges";

/** Joins a webview to its session, and both to the editor. */
export class Panel {
  readonly session = new Session((message) => this.post(message));
  private isReady = false;
  private selected = 0;

  constructor(
    readonly view: vscode.WebviewPanel,
    readonly recent: RecentEditors,
    extensionUri: vscode.Uri,
  ) {
    const assets = vscode.Uri.joinPath(extensionUri, "dist");
    view.iconPath = vscode.Uri.joinPath(extensionUri, "media", "tab.svg");
    view.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    view.webview.html = page(view.webview, assets);

    const subscriptions = vscode.Disposable.from(
      this.session,
      view.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message).catch((e) => this.report(e))),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
        if (!sameUri(textEditor.document.uri, this.session.dataUri)) return;
        this.post({ type: "cursor", line: selections[0].active.line + 1 });
      }),
    );
    view.onDidDispose(() => {
      this.isReady = false;
      subscriptions.dispose();
    });
  }

  open(request: Request, spans: Range[] = []): void {
    this.selected = 0;
    this.session.open(request, spans);
  }

  /** The finished result of the latest request. A failed or stale fit is never handed out. */
  async result(): Promise<Result> {
    const { result, problem } = await this.session.settled();
    if (!result) throw new Refusal(`There is no fit to use. ${problem?.message ?? ""}`);
    return result;
  }

  /** The fit whose formula is on show. */
  async fit(): Promise<Fit> {
    const { series } = await this.result();
    return (series[this.selected] ?? series[0]).fit;
  }

  /** Shows an error inside the panel. */
  report(error: unknown): void {
    if (!(error instanceof Cancelled)) this.post({ type: "problem", problem: problemOf(error) });
  }

  post(message: ToPanel): void {
    if (message.type === "request") this.view.title = `Fit: ${message.request.origin.name}`;
    if (this.isReady) void this.view.webview.postMessage(message);
  }

  private async receive(message: FromPanel): Promise<unknown> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        return this.session.replay();
      case "fit":
        this.post({ type: "accepted" });
        return this.session.change(message.spec);
      case "cancel":
        return this.session.cancel();
      case "tuned":
        return (this.session.tuned = true);
      case "select":
        return (this.selected = message.series);
      case "reveal":
        return this.reveal(message.line);
      case "language": {
        const editor = await this.recent.lastCodeEditor(this.session);
        return editor && this.post({ type: "language", id: editor.style.language });
      }
      case "ask":
        return this.answer(message);
      case "command":
        return vscode.commands.executeCommand(`curvefit.${message.name}`, message.style);
      case "copy":
        return copy(message.text);
      case "export":
        return exportFile(this, message);
    }
  }

  private async reveal(line: number): Promise<void> {
    const { dataUri } = this.session;
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    if (dataUri) await showFile(dataUri, { selection, preserveFocus: true });
  }

  private async answer({ id, name, args }: Extract<FromPanel, { type: "ask" }>): Promise<void> {
    const reply = await this.session.engine.call(name, ...(args as never)).then(
      (value) => ({ value }),
      (error) => ({ problem: problemOf(error) }),
    );
    this.post({ type: "answer", id, ...reply });
  }
}
