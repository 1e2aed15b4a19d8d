import "@vscode/codicons/dist/codicon.css";
import "katex/dist/katex.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/plot.css";
import { render, type VNode } from "preact";
import { ColumnPickers } from "./controls/columns";
import { ModelEditor, ModelPicker } from "./controls/model";
import { Drawers } from "./drawers/drawers";
import { MainPlot } from "./plot/main-plot";
import { loadCatalogue } from "./state/catalogue";
import { vscode } from "./state/connection";
import { result, status, table, undo } from "./state/store";
import { Coefficients, Comparison } from "./summary/coefficients";
import { Formula } from "./summary/formula";
import { Loss } from "./summary/loss";
import { Problems, Progress, ReadSummary } from "./summary/status";
import { Warnings } from "./summary/warnings";

function Panel(): VNode {
  return (
    <main data-state={status.value}>
      <Progress />
      {table.value && (
        <header>
          <div class="row pickers">
            <ColumnPickers />
            <ModelPicker />
          </div>
          <ModelEditor />
          <ReadSummary />
        </header>
      )}
      <Problems />
      {result.value && (
        <>
          <MainPlot />
          {result.value.series.length > 1 && <Comparison />}
          <Formula />
          <Warnings />
          <div class="details">
            <Coefficients />
            <Loss />
          </div>
        </>
      )}
      {(table.value || status.value === "failed") && <Drawers />}
    </main>
  );
}

window.addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyping) undo();
});

render(<Panel />, document.body);
vscode.postMessage({ type: "ready" });
void loadCatalogue();
