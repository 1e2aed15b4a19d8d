import * as vscode from "vscode";
import { findMarkers } from "../../codegen/link/marker";
import type { CodeStyle } from "../../codegen/options";
import { registerCommand } from "../commands/register";
import type { Panels } from "../panel/panels";
import { LinkDiagnostics, SOURCE, STALE } from "./diagnostics";
import { copyFormulaAs, insertFormula } from "./insert";
import { openFit, PREVIEW_SCHEME, previews, quotingSafely, refit } from "./links";

/** The line of each link comment. */
const linkLines = (document: vscode.TextDocument): number[] =>
  findMarkers(document.getText()).map((offset) => document.positionAt(offset).line);

function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
  return linkLines(document).flatMap((line, index) => {
    const lens = (title: string, command: string): vscode.CodeLens =>
      new vscode.CodeLens(document.lineAt(line).range, { title, command, arguments: [document.uri, index] });
    return [lens("Open Fit", "curvefit.openFit"), lens("Refit", "curvefit.refit")];
  });
}

const provideCodeActions: vscode.CodeActionProvider["provideCodeActions"] = (document, _, { diagnostics }) =>
  diagnostics
    .filter(({ source, code }) => source === SOURCE && code === STALE)
    .map((diagnostic) => {
      const index = linkLines(document).indexOf(diagnostic.range.start.line);
      const command = { title: "Refit", command: "curvefit.refit", arguments: [document.uri, index] };
      const action = new vscode.CodeAction("Refit", vscode.CodeActionKind.QuickFix);
      return Object.assign(action, { command, diagnostics: [diagnostic], isPreferred: true });
    });

/** The saved files of the languages that wake the extension. */
function sourceFiles({ extension }: vscode.ExtensionContext): vscode.DocumentSelector {
  const events: string[] = extension.packageJSON.activationEvents;
  return events.flatMap((event) => {
    const [kind, language] = event.split(":");
    return kind === "onLanguage" ? { language, scheme: "file" } : [];
  });
}

export function registerCode(context: vscode.ExtensionContext, panels: Panels): void {
  const { languages, workspace } = vscode;
  const selector = sourceFiles(context);
  // A menu passes the file that it was opened on, which is no style.
  const inserting = (expression: boolean) => (_: Panels, style?: CodeStyle) =>
    insertFormula(panels.current, expression, style?.language ? style : undefined);
  context.subscriptions.push(
    new LinkDiagnostics(selector),
    registerCommand("insertFormula", panels, inserting(false)),
    registerCommand("insertExpression", panels, inserting(true)),
    registerCommand("copyFormulaAs", panels, () => copyFormulaAs(panels.current)),
    registerCommand("openFit", panels, quotingSafely(openFit)),
    registerCommand("refit", panels, quotingSafely(refit)),
    languages.registerCodeLensProvider(selector, { provideCodeLenses }),
    languages.registerCodeActionsProvider(
      selector,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
      provideTextDocumentContent: (uri) => previews.get(uri.toString()),
    }),
    workspace.onDidCloseTextDocument(({ uri }) => previews.delete(uri.toString())),
  );
}
