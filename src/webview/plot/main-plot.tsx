import type { VNode } from "preact";
import type { Extent } from "../../protocol";
import { IconButton, Link, Toggle } from "../controls/fields";
import { counted } from "../../notation";
import { formatNumber } from "../format";
import { includeAll } from "../state/exclusions";
import { fit, result, rowsKey, spec } from "../state/store";
import { isExcluding, look, resetZoom, view } from "../state/view";
import { componentsOf } from "./curves";
import { mainGestures } from "./gestures";
import { isSurface, mainScene, picture } from "./main-scene";
import { Plot } from "./plot";

/** The values span decades, and a linear axis crowds most of them into its first tenth. */
function wantsLog({ min, max, minPositive = max }: Extent, values: Float64Array): boolean {
  const crowded = values.reduce((count, value) => count + Number(value < max / 10), 0);
  return min >= 0 && max / minPositive >= 100 && crowded > 0.45 * values.length;
}

function LogSuggestion(): VNode | null {
  const { scatter } = result.value!;
  const { logX, logY } = view.value;
  const [x, y] = (["x", "y"] as const).map((axis) => wantsLog(scatter[axis], scatter.series[0].used[axis]));
  if (!(x || y) || logX !== undefined || logY !== undefined) return null;
  return (
    <span class="muted">
      Spans decades:{" "}
      <Link onClick={() => look({ logX: x, logY: y, x: undefined, y: undefined })}>
        use log {x && y ? "axes" : x ? "x" : "y"}
      </Link>
    </span>
  );
}

/** One line at a time about the plot: what the user is doing comes first. */
function Caption(): VNode | null {
  const { pinned, bands } = view.value;
  const excluded = result.value!.scatter.series.some(({ excluded }) => excluded.x.length > 0) || spec.value.exclude;
  if (isExcluding.value || excluded) {
    return (
      <span class="muted">
        {isExcluding.value
          ? "Click a point, or drag a box or range. "
          : `${counted(result.value!.excluded, "row")} excluded. `}
        {excluded && <Link onClick={includeAll}>Include all</Link>}
      </span>
    );
  }
  if (pinned && picture.value === "curve") {
    return (
      <span class="pinned">
        {pinned.title},{" "}
        {pinned.rowsKey === rowsKey.value ? `RMSE ${formatNumber(pinned.rmse, 3)}` : "as fitted earlier"}
      </span>
    );
  }
  if (bands && picture.value === "curve") {
    return (
      <span class="muted">{fit.value!.covarianceRoot ? "95% confidence and prediction" : "This fit has no bands"}</span>
    );
  }
  return isSurface.value ? null : <LogSuggestion />;
}

function CurveTools(): VNode {
  const { bands, components, pinned } = view.value;
  const { curve, model, statistics } = fit.value!;
  const pin = (): void =>
    look({ pinned: pinned ? undefined : { title: model.title, curve, rmse: statistics.rmse, rowsKey: rowsKey.value } });
  return (
    <>
      <Toggle title="Show 95% confidence and prediction bands" isOn={bands} onClick={() => look({ bands: !bands })}>
        Bands
      </Toggle>
      {componentsOf(fit.value!).length > 0 && (
        <Toggle title="Show each component" isOn={components} onClick={() => look({ components: !components })}>
          Parts
        </Toggle>
      )}
      <IconButton icon="pin" title="Pin this curve, to compare with the next" isOn={Boolean(pinned)} onClick={pin} />
    </>
  );
}

function Toolbar(): VNode {
  const { x, y, logX, logY, map } = view.value;
  const { scatter } = result.value!;
  return (
    <div class="toolbar">
      <div class="caption">
        <Caption />
      </div>
      <div class="row tight">
        {(x || y) && <IconButton icon="screen-full" title="Reset zoom" onClick={resetZoom} />}
        {isSurface.value ? (
          <>
            <Toggle title="Show a 3D surface" isOn={!map} onClick={() => look({ map: false })}>
              3D
            </Toggle>
            <Toggle title="Show a heat map" isOn={map} onClick={() => look({ map: true })}>
              Map
            </Toggle>
          </>
        ) : (
          <>
            {scatter.x.minPositive && fit.value!.inputs[0].kind !== "date" && (
              <Toggle title="Logarithmic x axis" isOn={logX} onClick={() => look({ logX: !logX, x: undefined })}>
                log x
              </Toggle>
            )}
            {scatter.y.minPositive && (
              <Toggle title="Logarithmic y axis" isOn={logY} onClick={() => look({ logY: !logY, y: undefined })}>
                log y
              </Toggle>
            )}
          </>
        )}
        {picture.value === "curve" && <CurveTools />}
        <Toggle
          title="Exclude points from the fit"
          isOn={isExcluding.value}
          onClick={() => (isExcluding.value = !isExcluding.value)}
        >
          Exclude
        </Toggle>
      </div>
    </div>
  );
}

export function MainPlot(): VNode | null {
  if (!mainScene.value) return null;
  return (
    <section class="main-plot" aria-label="Plot">
      <Toolbar />
      <Plot name="main" scene={mainScene.value} gestures={mainGestures()} />
    </section>
  );
}
