// Chooses the main plot for the result, and fetches what it needs from the worker.
import { computed } from "@preact/signals";
import type { Result, Viewport } from "../../protocol";
import { liveAnswer } from "../state/answer";
import { ask } from "../state/connection";
import { cursorLine, result, selected } from "../state/store";
import { camera, playhead, readings, view } from "../state/view";
import { curveScene, predictedScene } from "./curve-scene";
import { mapScene } from "./map-scene";
import { rangeAround, scaleOf, steps, widen, type Scene } from "./scene";
import { solidScene } from "./solid-scene";

const BAND_POINTS = 200;

export type Picture = "curve" | "predicted" | "solid" | "map";

export const picture = computed((): Picture => {
  if (result.value?.projection !== "predicted") return "curve";
  if (result.value.series[0].fit.inputs.length > 2) return "predicted";
  return view.value.map ? "map" : "solid";
});

export const isSurface = computed(() => picture.value === "solid" || picture.value === "map");

const isThinned = ({ series, scatter }: Result): boolean =>
  series.some(({ fit }, i) => scatter.series[i].used.x.length < fit.statistics.n);

/** The points in view, where the overview has too few of them. */
const detail = liveAnswer(() => {
  const { x, y, logX, logY } = view.value;
  const shown = result.value;
  if (!shown || !isThinned(shown) || isSurface.value || !(x || y || logX || logY)) return undefined;
  const viewport: Viewport = { x, y, logX, logY };
  return () => ask("scatter", shown.projection, viewport);
});

const bands = liveAnswer(() => {
  const { bands, x, logX } = view.value;
  if (!result.value || !bands || picture.value !== "curve") return undefined;
  const range =
    x ??
    rangeAround(
      widen(
        result.value.scatter.x,
        readings.value.map(([x]) => x),
      ),
      logX,
    );
  const scale = scaleOf({ title: "", range, isLog: logX }, 0, 1);
  return () => ask("bands", steps(0, 1, BAND_POINTS).map(scale.value));
});

const cloud = liveAnswer(() => {
  const index = selected.value;
  return isSurface.value ? () => ask("cloud", index) : undefined;
});

const cursorPoints = liveAnswer(() => {
  const line = cursorLine.value;
  return line === undefined || isSurface.value ? undefined : () => ask("locate", line);
});

/** The main plot, at the final fit or at one step of the way there. */
export function sceneAt(step: number | undefined): Scene | undefined {
  if (!result.value) return undefined;
  const { series, scatter } = result.value;
  const curves = series.map(({ fit }, i) => {
    const values = i === selected.value && step !== undefined ? fit.loss.steps[step]?.values : undefined;
    return values ? { ...fit.curve, values } : fit.curve;
  });

  if (isSurface.value) {
    const surface = {
      fit: series[selected.value].fit,
      curve: curves[selected.value],
      series: selected.value,
      cloud: cloud.value ?? { x: [], y: new Float64Array(), lines: new Uint32Array() },
      cursorLine: cursorLine.value,
    };
    return picture.value === "map" ? mapScene(surface) : solidScene(surface, camera.value);
  }

  return (picture.value === "curve" ? curveScene : predictedScene)({
    result: result.value,
    scatter: detail.value ?? scatter,
    view: view.value,
    bands: step === undefined ? bands.value : undefined,
    highlights: [...(cursorPoints.value ?? []), ...readings.value],
    readings: readings.value,
    curves,
  });
}

export const mainScene = computed(() => sceneAt(playhead.value));
