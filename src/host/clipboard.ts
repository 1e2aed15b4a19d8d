import * as vscode from "vscode";

export async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage("Copied to the clipboard", 2000);
}
