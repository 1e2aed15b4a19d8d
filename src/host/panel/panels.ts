import * as vscode from "vscode";
import type { Request } from "../../protocol";
import { Refusal } from "../../refusal";
import { RecentEditors } from "../code/editors";
import { Panel } from "./panel";
import type { Range } from "../../data/ranges";

export const PANEL_TYPE = "curvefit.panel";
const LAST_CLOSED = "lastClosed";

/** The open panels, most recently used first. */
export class Panels implements vscode.WebviewPanelSerializer<{ request?: Request }> {
  private panels: Panel[] = [];
  private readonly recent = new RecentEditors();

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.recent);
  }

  get current(): Panel {
    if (this.panels.length === 0) throw new Refusal('No fit is open. Run "Curve Fit: Fit Data" first.');
    return this.panels[0];
  }

  get focused(): Panel | undefined {
    return this.panels.find(({ view }) => view.active);
  }

  /** Shows a fit beside its data, in place of an untuned fit of the same data if there is one. */
  show(request: Request, spans: Range[] = []): Panel {
    const { uri } = request.origin;
    const spare = this.panels.find(({ session }) => !session.tuned && uri && session.request.origin.uri === uri);
    const viewColumn = this.columnBesideData();
    const panel =
      spare ??
      this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, "Fit", viewColumn, { retainContextWhenHidden: true }));
    panel.open(request, spans);
    spare?.view.reveal(viewColumn);
    this.promote(panel);
    return panel;
  }

  reopenLast(): void {
    const request = this.context.workspaceState.get<Request>(LAST_CLOSED);
    if (!request) throw new Refusal("No fit has been closed in this workspace.");
    this.show(request);
  }

  async deserializeWebviewPanel(view: vscode.WebviewPanel, state?: { request?: Request }): Promise<void> {
    if (state?.request) this.adopt(view).open(state.request);
    else view.dispose();
  }

  /** Fits gather in one editor group, so that each does not split the window again. */
  private columnBesideData(): vscode.ViewColumn {
    const { ViewColumn } = vscode;
    const dataColumn = vscode.window.activeTextEditor?.viewColumn;
    const columns = this.panels.map(({ view }) => view.viewColumn);
    const isEmpty = vscode.window.tabGroups.activeTabGroup.tabs.length === 0;
    return (
      columns.find((column) => column && column !== dataColumn) ?? (isEmpty ? ViewColumn.Active : ViewColumn.Beside)
    );
  }

  private adopt(view: vscode.WebviewPanel): Panel {
    const panel = new Panel(view, this.recent, this.context.extensionUri);
    this.panels.push(panel);
    if (view.active) this.promote(panel);
    view.onDidChangeViewState(() => view.active && this.promote(panel));
    view.onDidDispose(() => {
      this.panels = this.panels.filter((other) => other !== panel);
      void this.context.workspaceState.update(LAST_CLOSED, panel.session.lastingRequest);
    });
    return panel;
  }

  private promote(panel: Panel): void {
    this.panels = [panel, ...this.panels.filter((other) => other !== panel)];
  }
}
