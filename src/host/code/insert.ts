// Insert Formula, Insert as Expression and Copy Formula As.
import * as vscode from "vscode";
import type { CodeStyle } from "../../codegen/options";
import { Refusal } from "../../refusal";
import { copy } from "../clipboard";
import type { Panel } from "../panel/panel";
import { chooseStyle } from "./choose";
import { pathOf, rangeIn, rootsFor } from "./documents";
import type { Insertion } from "./service";

export async function copyFormulaAs(panel: Panel): Promise<void> {
  const { engine } = panel.session;
  const fit = await panel.fit();
  await copy(await engine.call("generateCode", fit, await chooseStyle(engine, "Copy Formula As")));
}

/** `style` comes from the panel. With no open file in its language, a new document is made. */
export async function insertFormula(panel: Panel, expression: boolean, style?: CodeStyle): Promise<void> {
  const { engine, dataUri } = panel.session;
  const fit = await panel.fit();
  const last = await panel.recent.lastCodeEditor(panel.session, style?.language);
  const chosen = last?.style ?? style ?? (await chooseStyle(engine, "Insert Formula into a New Document"));
  const options = { ...style, ...chosen, expression };

  if (!last) {
    // A refusal must come before a document is opened for nothing.
    const insertion = await engine.call("planInsertion", fit, options, {
      text: "",
      selection: { start: 0, end: 0 },
      roots: [],
    });
    return apply(await openNewDocument(options.language, panel), insertion);
  }
  const { document, viewColumn } = last;
  const editor = await vscode.window.showTextDocument(document, viewColumn);
  const { version } = document;
  const { insertSpaces, indentSize } = editor.options;
  const insertion = await engine.call(
    "planInsertion",
    fit,
    { ...options, indent: insertSpaces ? " ".repeat(Number(indentSize)) : "\t" },
    {
      text: document.getText(),
      selection: { start: document.offsetAt(editor.selection.start), end: document.offsetAt(editor.selection.end) },
      path: pathOf(document.uri),
      dataPath: pathOf(dataUri),
      roots: rootsFor(document),
    },
  );
  if (document.version !== version) throw new Refusal("The file changed meanwhile. Insert the formula again.");
  await apply(editor, insertion);
}

async function openNewDocument(id: string, { view }: Panel): Promise<vscode.TextEditor> {
  const wanted = id === "numpy" ? "python" : id;
  const language = (await vscode.languages.getLanguages()).includes(wanted) ? wanted : "plaintext";
  const beside = vscode.window.tabGroups.all.find((group) => group.viewColumn !== view.viewColumn);
  const document = await vscode.workspace.openTextDocument({ language });
  return vscode.window.showTextDocument(document, beside?.viewColumn ?? vscode.ViewColumn.Beside);
}

/** Makes the edits as one undo step, and leaves the function's name selected wherever it stands. */
async function apply(editor: vscode.TextEditor, { edits, names, caveat }: Insertion): Promise<void> {
  const { document } = editor;
  const imports = edits.slice(0, -1);
  const { start, end, text } = edits.at(-1)!;
  const snippet = new vscode.SnippetString();
  let written = 0;
  for (const name of names) {
    snippet.appendText(text.slice(written, name.start)).appendPlaceholder(text.slice(name.start, name.end), 1);
    written = name.end;
  }
  snippet.appendText(text.slice(written));

  const isImported = await editor.edit(
    (builder) => imports.forEach((edit) => builder.insert(document.positionAt(edit.start), edit.text)),
    { undoStopBefore: true, undoStopAfter: false },
  );
  const shift = imports.reduce((sum, edit) => sum + edit.text.length, 0);
  const range = rangeIn(document, { start: start + shift, end: end + shift });
  const stops = { undoStopBefore: imports.length === 0, undoStopAfter: true, keepWhitespace: true };
  if (!isImported || !(await editor.insertSnippet(snippet, range, stops))) {
    throw new Refusal("The formula could not be inserted. Is the file read-only?");
  }
  if (caveat) vscode.window.setStatusBarMessage(caveat, 8000);
}
