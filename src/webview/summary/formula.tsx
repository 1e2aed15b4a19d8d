import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls/fields";
import { Tex } from "../controls/text";
import { vscode } from "../state/connection";
import { series, status } from "../state/store";
import { playhead } from "../state/view";

const LONG_LATEX = 220;

/** A fraction cannot break across lines, so it shrinks a little before it has to scroll. */
function shrinkToFit(box: HTMLElement): void {
  const formula = box.lastElementChild as HTMLElement;
  formula.style.fontSize = "";
  const share = box.clientWidth / box.scrollWidth;
  if (share < 1) formula.style.fontSize = `max(10px, ${share - 0.01}em)`;
}

export function Formula(): VNode {
  const { fit, latex, legend } = series.value!;
  const disabled = status.value === "stale";
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const resize = (): void => shrinkToFit(box.current!);
    resize();
    window.addEventListener("resize", resize);
    document.fonts.addEventListener("loadingdone", resize);
    return () => {
      window.removeEventListener("resize", resize);
      document.fonts.removeEventListener("loadingdone", resize);
    };
  }, [latex]);
  return (
    <section class="fitted" aria-label="Formula">
      <div class={latex.length > LONG_LATEX ? "formula long" : "formula"}>
        <div ref={box} class="typeset" tabIndex={0} role="group" aria-label="Fitted formula">
          {fit.label !== undefined && (
            <span class="muted">
              {fit.series?.group} {fit.label}:{" "}
            </span>
          )}
          {playhead.value !== undefined && <span class="muted">Ends at </span>}
          <Tex latex={latex} />
        </div>
        <div class="row buttons">
          <Button
            title="Copy the formula as text"
            disabled={disabled}
            onClick={() => vscode.postMessage({ type: "command", name: "copyFormula" })}
          >
            Copy
          </Button>
          <Button
            isPrimary
            title="Insert a function at the cursor of the code editor last used"
            disabled={disabled}
            onClick={() => vscode.postMessage({ type: "command", name: "insertFormula" })}
          >
            Insert
          </Button>
        </div>
      </div>
      {legend.length > 0 && (
        <p class="legend muted">{legend.map(({ symbol, meaning }) => `${symbol}: ${meaning}`).join("; ")}</p>
      )}
    </section>
  );
}
