import type { FunctionComponent, VNode } from "preact";
import { Icon } from "../controls/fields";
import { result, table } from "../state/store";
import { look, view } from "../state/view";
import { Code } from "./code";
import { Data } from "./data";
import { Export } from "./export";
import { Method } from "./method";
import { Models } from "./models";
import { Parameters } from "./parameters";
import { Predict } from "./predict";
import { Residuals } from "./residuals";

const WITH_FIT = { Method, Models, Parameters, Residuals, Predict, Code, Data, Export };

/** In a small panel, a drawer opens below the fold. */
const reveal = (drawer: HTMLElement | null): void =>
  void requestAnimationFrame(() => drawer?.scrollIntoView({ block: "nearest" }));

/** Everything beyond the first view. One opens at a time, so that the plot stays in sight. */
export function Drawers(): VNode {
  const drawers: Partial<Record<string, FunctionComponent>> = result.value
    ? WITH_FIT
    : table.value
      ? { Method, Data }
      : { Data };
  const open = view.value.drawer ?? "";
  const Content = drawers[open];
  return (
    <section class="drawers" aria-label="More">
      <div class="tabs">
        {Object.keys(drawers).map((name) => (
          <button
            key={name}
            aria-expanded={name === open}
            onClick={() => look({ drawer: name === open ? undefined : name })}
          >
            {name}
          </button>
        ))}
        <span class="spacer" />
        {Content && (
          <button aria-label={`Close ${open}`} title="Close" onClick={() => look({ drawer: undefined })}>
            <Icon name="chevron-down" />
          </button>
        )}
      </div>
      {Content && (
        <div key={open} ref={reveal} class="drawer" role="group" aria-label={open} tabIndex={0}>
          <Content />
        </div>
      )}
    </section>
  );
}
