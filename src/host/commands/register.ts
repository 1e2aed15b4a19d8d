import * as vscode from "vscode";
import type { Panels } from "../panel/panels";
import { Cancelled, problemOf } from "../problem";

/** A command's error shows in the panel if the user is there, and otherwise in a notification. */
export function registerCommand<Args extends unknown[]>(
  name: string,
  panels: Panels,
  run: (panels: Panels, ...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`curvefit.${name}`, async (...args: Args) => {
    try {
      await run(panels, ...args);
    } catch (error) {
      if (panels.focused) panels.focused.report(error);
      else if (!(error instanceof Cancelled)) void vscode.window.showErrorMessage(problemOf(error).message);
    }
  });
}
