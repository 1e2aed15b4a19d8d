import type { CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { palette } from "./palette";
import { GUTTER, type Frame, type Pixel, type Scene, type Targets } from "./scene";
import { Stage } from "./stage";

const REACH = 12;
const DRAG_THRESHOLD = 4;

/** One row in a scene. */
export interface Target {
  targets: Targets;
  index: number;
}

/** What a plot does with the pointer and the keys. */
export interface Gestures {
  pick(target: Target): void;
  /** Starts a drag, and returns what to do as it moves. */
  drag?(from: Pixel, frame: Frame): (to: Pixel) => void;
  /** Makes a drag draw a box. It spans the whole height when it is drawn flat, or along the x axis. */
  box?(from: Pixel, to: Pixel, isFullHeight: boolean, frame: Frame): void;
  zoom?(centre: Pixel, factor: number, frame: Frame): void;
  reset?(): void;
  toggle?(target: Target): void;
}

function nearest(scene: Scene, frame: Frame, [x, y]: Pixel): Target | undefined {
  let [best, least]: [Target | undefined, number] = [undefined, REACH ** 2];
  for (const targets of scene.targets) {
    for (let index = 0; index < targets.lines.length; index++) {
      const [px, py] = targets.place(index, frame);
      const distance = (px - x) ** 2 + (py - y) ** 2;
      if (distance < least) [best, least] = [{ targets, index }, distance];
    }
  }
  return best;
}

/** The row before or after this one in the file, among those in view. */
function neighbour(scene: Scene, frame: Frame, line: number, direction: number): Target | undefined {
  let [best, least]: [Target | undefined, number] = [undefined, Infinity];
  for (const targets of scene.targets) {
    targets.lines.forEach((other, index) => {
      const gap = (other - line) * direction;
      if (gap > 0 && gap < least && isInView(targets.place(index, frame), frame))
        [best, least] = [{ targets, index }, gap];
    });
  }
  return best;
}

const isInView = ([x, y]: Pixel, { area }: Frame): boolean =>
  x >= area.left - GUTTER && x <= area.right && y >= area.top && y <= area.bottom + GUTTER;

const isFullHeight = (from: Pixel, to: Pixel, { area }: Frame): boolean =>
  from[1] > area.bottom || Math.abs(to[1] - from[1]) < 2 * DRAG_THRESHOLD;

const ARROWS: Record<string, Pixel> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS: Record<string, number> = { "+": 0.8, "=": 0.8, "-": 1.25 };
const KEYS_HELP = "Left and right arrows step through the points, and Enter shows one in the data.";

export function Plot({ scene, gestures, name }: { scene: Scene; gestures: Gestures; name: string }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | undefined>(undefined);
  const press = useRef<{ from: Pixel; frame: Frame; move?: (to: Pixel) => void; hasMoved?: boolean } | undefined>(
    undefined,
  );
  const [focus, setFocus] = useState<{ series: number; line: number }>();
  const [box, setBox] = useState<CSSProperties>();

  useLayoutEffect(() => {
    stage.current = new Stage(canvas.current!);
    return () => stage.current?.destroy();
  }, []);
  useLayoutEffect(() => stage.current?.show(scene, palette.value), [scene, palette.value]);

  // The focus is kept by line, so that it stays on its row through a refit.
  const target = scene.targets
    .filter(({ series }) => series === focus?.series)
    .map((targets) => ({ targets, index: targets.lines.indexOf(focus!.line) }))
    .find(({ index }) => index >= 0);
  const focusOn = (next?: Target): void =>
    setFocus(next && { series: next.targets.series, line: next.targets.lines[next.index] });

  function onPointerDown(event: PointerEvent): void {
    const frame = stage.current?.frame;
    if (event.button !== 0 || !frame) return;
    const from: Pixel = [event.offsetX, event.offsetY];
    press.current = { from, frame, move: gestures.box ? undefined : gestures.drag?.(from, frame) };
    canvas.current?.setPointerCapture(event.pointerId);
  }

  function onPointerMove({ offsetX: x, offsetY: y }: PointerEvent): void {
    if (!press.current) return focusOn(stage.current?.frame && nearest(scene, stage.current.frame, [x, y]));
    const { from, frame, move } = press.current;
    press.current.hasMoved ||= Math.hypot(x - from[0], y - from[1]) > DRAG_THRESHOLD;
    if (!press.current.hasMoved) return;
    focusOn();
    move?.([x, y]);
    if (!gestures.box) return;
    const [top, bottom] = isFullHeight(from, [x, y], frame) ? [frame.area.top, frame.area.bottom] : [from[1], y];
    const sides = {
      left: Math.min(x, from[0]),
      top: Math.min(top, bottom),
      width: Math.abs(x - from[0]),
      height: Math.abs(bottom - top),
    };
    setBox(Object.fromEntries(Object.entries(sides).map(([side, pixels]) => [side, `${pixels}px`])));
  }

  function onPointerUp({ offsetX: x, offsetY: y }: PointerEvent): void {
    if (!press.current) return;
    const { from, frame, hasMoved } = press.current;
    press.current = undefined;
    setBox(undefined);
    if (hasMoved) return gestures.box?.(from, [x, y], isFullHeight(from, [x, y], frame), frame);
    const clicked = nearest(scene, frame, [x, y]);
    if (clicked) gestures.pick(clicked);
  }

  function onWheel(event: WheelEvent): void {
    if (!gestures.zoom || !stage.current?.frame) return;
    event.preventDefault();
    gestures.zoom([event.offsetX, event.offsetY], Math.exp(event.deltaY / 500), stage.current.frame);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const frame = stage.current?.frame;
    if (!frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const centre: Pixel = [frame.area.left + frame.area.width / 2, frame.area.top + frame.area.height / 2];
    const [dx, dy] = ARROWS[key] ?? [];
    if (key in ARROWS && event.shiftKey) gestures.drag?.(centre, frame)([centre[0] - 30 * dx, centre[1] - 30 * dy]);
    else if (dx) focusOn(neighbour(scene, frame, focus?.line ?? (dx > 0 ? 0 : 2 ** 32), dx) ?? target);
    else if (key in ZOOMS) gestures.zoom?.(centre, ZOOMS[key], frame);
    else if (key === "0") gestures.reset?.();
    else if (key === "Enter" && target) gestures.pick(target);
    else if ((key === "Delete" || key === "Backspace") && target) gestures.toggle?.(target);
    else return;
    event.preventDefault();
  }

  return (
    <div class={`plot ${name}`} data-tool={gestures.box ? "box" : target ? "point" : gestures.drag && "drag"}>
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={`${scene.summary} ${KEYS_HELP}`}
        {...{ onPointerDown, onPointerMove, onPointerUp, onWheel, onKeyDown }}
        onPointerLeave={() => focusOn()}
        onBlur={() => focusOn()}
        onDblClick={() => gestures.reset?.()}
      />
      {box && <div class="box" style={box} />}
      <div role="status">{target && stage.current?.frame && <Tip {...target} frame={stage.current.frame} />}</div>
    </div>
  );
}

function Tip({ targets, index, frame }: Target & { frame: Frame }): VNode {
  const [x, y] = targets.place(index, frame);
  const { left, top, width, height } = frame.area;
  const side = `${x > left + width / 2 ? "left" : "right"} ${y > top + height / 2 ? "above" : "below"}`;
  return (
    <div class="focus-ring" style={{ left: `${x}px`, top: `${y}px` }}>
      <div class={`tip ${side}`}>
        {targets.describe(index)}
        <div class="muted">
          line {targets.lines[index]}
          {targets.isExcluded && ", excluded"}
        </div>
      </div>
    </div>
  );
}
