// What the pointer and the keys do on each plot.
import type { Interval } from "../../protocol";
import { vscode } from "../state/connection";
import { exclude, toggleRow } from "../state/exclusions";
import { fit } from "../state/store";
import { camera, isExcluding, look, resetZoom } from "../state/view";
import { picture } from "./main-scene";
import type { Gestures, Target } from "./plot";
import type { Frame, Pixel } from "./scene";

const RADIANS_PER_PIXEL = 0.01;

const toggle = ({ targets, index }: Target): void =>
  void toggleRow(targets.series, targets.lines[index], targets.isExcluded);

export const pointGestures: Gestures = {
  toggle,
  pick(target) {
    if (isExcluding.value) toggle(target);
    else vscode.postMessage({ type: "reveal", line: target.targets.lines[target.index] });
  },
};

/** Shows what lies between these corners of the frame, unless doubles cannot resolve or hold it. */
function lookAt(frame: Frame, move: (corner: Pixel) => Pixel): void {
  const [low, high] = [move([frame.area.left, frame.area.bottom]), move([frame.area.right, frame.area.top])];
  const x: Interval = [frame.x.value(low[0]), frame.x.value(high[0])];
  const y: Interval = [frame.y.value(low[1]), frame.y.value(high[1])];
  const isUsable = ([from, to]: Interval): boolean => to - from > 1e-12 * Math.abs(to) && to - from < 1e300;
  if (isUsable(x) && isUsable(y)) look({ x, y });
}

const panAndZoom: Omit<Gestures, "pick"> = {
  drag: (from, frame) => (to) => lookAt(frame, ([x, y]) => [x + from[0] - to[0], y + from[1] - to[1]]),
  // Over an axis, the wheel zooms that axis alone.
  zoom([cx, cy], factor, frame) {
    const [alongX, alongY] = [cx < frame.area.left ? 1 : factor, cy > frame.area.bottom ? 1 : factor];
    lookAt(frame, ([x, y]) => [cx + (x - cx) * alongX, cy + (y - cy) * alongY]);
  },
  reset: resetZoom,
};

const rotate: Gestures["drag"] = (from) => {
  const start = camera.value;
  return (to) => {
    const elevation = Math.max(0.05, Math.min(1.4, start.elevation + (to[1] - from[1]) * RADIANS_PER_PIXEL));
    camera.value = { azimuth: start.azimuth + (to[0] - from[0]) * RADIANS_PER_PIXEL, elevation };
  };
};

const excludeBox: Gestures["box"] = (from, to, isFullHeight, frame) => {
  const { left, bottom } = frame.area;
  const [x, y] = [frame.x, frame.y].map((scale, k): Interval => {
    const [a, b] = [scale.value(from[k]), scale.value(to[k])];
    // A box that reaches into the gutter of a log axis takes in what lies there.
    const gutter = scale.pixel(0);
    const takesGutter =
      gutter === scale.pixel(-1) && [from, to].some((at) => (k === 0 ? at[0] < left : at[1] > bottom));
    return [takesGutter ? -Number.MAX_VALUE : Math.min(a, b), Math.max(a, b)];
  });
  exclude(isFullHeight ? { x } : { x, y });
};

export function mainGestures(): Gestures {
  if (picture.value === "map") return pointGestures;
  if (picture.value === "solid") return { ...pointGestures, drag: rotate };
  const canBox = isExcluding.value && picture.value === "curve" && !fit.value?.path?.driver;
  return { ...pointGestures, ...panAndZoom, box: canBox ? excludeBox : undefined };
}
