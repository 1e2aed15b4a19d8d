import type { VNode } from "preact";
import { Button } from "../controls/fields";
import { gifOfPlayback, pngOfPlot } from "../plot/pictures";
import { vscode } from "../state/connection";
import { fit, status } from "../state/store";
import { canPlay } from "../summary/loss";

export function Export(): VNode {
  const send = vscode.postMessage;
  const actions: [name: string, what: string, act: () => unknown][] = [
    ["Save Fit…", "A small file that opens this fit again", () => send({ type: "command", name: "saveFit" })],
    [
      "PNG…",
      "The plot, on white, fit for print",
      async () => send({ type: "export", extension: "png", bytes: await pngOfPlot() }),
    ],
    ["CSV…", "Fitted values and residuals", () => send({ type: "export", extension: "csv" })],
    ["Markdown…", "A short report", () => send({ type: "export", extension: "md" })],
  ];
  if (canPlay(fit.value!.loss)) {
    actions.push([
      "GIF…",
      "The fit converging",
      async () => send({ type: "export", extension: "gif", bytes: await gifOfPlayback() }),
    ]);
  }
  return (
    <div class="form exports">
      {actions.map(([name, what, act]) => (
        <div class="row" key={name}>
          <Button disabled={status.value !== "fitted"} onClick={act}>
            {name}
          </Button>
          <span class="muted">{what}</span>
        </div>
      ))}
    </div>
  );
}
