// Open Fit and Refit, which act on one link of a document.
import * as vscode from "vscode";
import type { Edit } from "../../codegen/link/edits";
import type { LinkedFunction } from "../../codegen/link/find";
import { Refusal } from "../../refusal";
import { originOf } from "../commands/chosen-data";
import { withEngine, type Engine } from "../engine";
import { fileName, readText } from "../files";
import type { Panels } from "../panel/panels";
import { rangeIn, rootsFor } from "./documents";

export const PREVIEW_SCHEME = "curvefit-refit";

/** The refitted sources that are on show in a diff editor. */
export const previews = new Map<string, string>();

export async function dataOf(
  engine: Engine,
  document: vscode.TextDocument,
  { link }: LinkedFunction,
): Promise<vscode.Uri> {
  if (document.uri.scheme !== "file") throw new Refusal("Save this file first: its link leads from the file's folder.");
  return vscode.Uri.file(await engine.call("resolveData", document.uri.fsPath, link, rootsFor(document)));
}

/** The link with the given place among the document's links or, from the palette, the last one before the cursor. */
async function locate(
  engine: Engine,
  uri?: vscode.Uri,
  index?: number,
): Promise<{ document: vscode.TextDocument; source: string; found: LinkedFunction; data: vscode.Uri }> {
  const editor = vscode.window.activeTextEditor;
  const document = uri ? await vscode.workspace.openTextDocument(uri) : editor?.document;
  const source = document?.getText() ?? "";
  const links = await engine.call("findLinks", source);
  const cursor = document && editor ? document.offsetAt(document.lineAt(editor.selection.active.line).range.end) : 0;
  const found = index === undefined ? (links.findLast(({ start }) => start <= cursor) ?? links[0]) : links[index];
  if (!document || !found) throw new Refusal("This file has no function that is linked to data.");
  if ("problem" in found) throw new Refusal(found.problem);
  return { document, source, found, data: await dataOf(engine, document, found) };
}

export async function openFit(panels: Panels, uri?: vscode.Uri, index?: number): Promise<void> {
  const { found, data } = await withEngine((engine) => locate(engine, uri, index));
  panels.show({ origin: originOf(data), spec: found.link.spec, tuned: true });
}

export async function refit(_: Panels, uri?: vscode.Uri, index?: number): Promise<void> {
  const { document, source, found, plan } = await withEngine(async (engine) => {
    const located = await locate(engine, uri, index);
    const { source, found, data } = located;
    const progress = { location: vscode.ProgressLocation.Window, title: `Refitting ${found.name}` };
    const plan = await vscode.window
      .withProgress(progress, async () => engine.call("planRefit", source, found, await readText(data)))
      .then(undefined, (error: Error) => {
        throw error instanceof Refusal ? new Refusal(`${found.name} was left as it is. ${error.message}`) : error;
      });
    return { ...located, plan };
  });
  if (found.isEdited && !(await wantsCopy(document, found.name, plan.replaced))) return;
  await applyTo(document, source, plan.edits);
  const { showInformationMessage, showWarningMessage } = vscode.window;
  const show = plan.warnings.length > 0 ? showWarningMessage : showInformationMessage;
  void show(plainMessage([plan.message, ...plan.warnings].join(" ")));
}

/** A notification would make a link of [text](target), and the text here may be someone else's. */
const plainMessage = (text: string): string => text.replaceAll("](", "] (");

/** The command, with refusals that are safe to show although they quote the link. */
export const quotingSafely =
  (command: typeof refit): typeof refit =>
  (...args) =>
    command(...args).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(plainMessage(error.message)) : error;
    });

/** Shows what a refit would change. The user's own file is the editable side, so they can take any part of it. */
async function wantsCopy({ uri }: vscode.TextDocument, name: string, preview: string): Promise<boolean> {
  const refitted = uri.with({ scheme: PREVIEW_SCHEME, query: String(Date.now()) });
  previews.set(refitted.toString(), preview);
  await vscode.commands.executeCommand("vscode.diff", refitted, uri, `Refitted ↔ ${fileName(uri)}`);
  const answer = await vscode.window.showWarningMessage(
    `${name} was edited by hand, so it was left as it is. Revert a block of the difference to take the refit's version of it, or add the refit as a new function.`,
    "Add as New Function",
    "Keep Mine",
  );
  return answer === "Add as New Function";
}

async function applyTo(document: vscode.TextDocument, source: string, edits: Edit[]): Promise<void> {
  if (document.getText() !== source)
    throw new Refusal("The file changed meanwhile, so it was left as it is. Refit again.");
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits) change.replace(document.uri, rangeIn(document, edit), edit.text);
  if (!(await vscode.workspace.applyEdit(change))) throw new Refusal("The file could not be changed. Is it read-only?");
}
