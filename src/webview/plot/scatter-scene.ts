import type { Axis } from "../../fit/result";
import type { Extent, Interval, Scatter, Viewport } from "../../protocol";
import { axisTitle, formatNumber, formatOn } from "../format";
import { clipped, paintPoints, paintText, paintWith } from "./marks";
import { seriesColor, type Palette } from "./palette";
import { GUTTER, rangeAround, type Frame, type Scene, type SceneAxis, type Targets } from "./scene";

export function sceneAxis(axis: Axis, extent: Extent, range?: Interval, isLog?: boolean): SceneAxis {
  const gutter = isLog && extent.min <= 0 ? (extent.min === 0 ? "0" : "≤0") : undefined;
  const isDate = axis.kind === "date";
  return { title: axisTitle(axis), range: range ?? rangeAround(extent, isLog), isLog, isDate, gutter };
}

function paintGutters(
  context: CanvasRenderingContext2D,
  frame: Frame,
  x: SceneAxis,
  y: SceneAxis,
  palette: Palette,
): void {
  const { left, top, bottom, width, height } = frame.area;
  paintWith(context, { fillStyle: palette.grid }, () => {
    if (x.gutter) context.fillRect(left - GUTTER + 3, top, GUTTER - 6, height);
    if (y.gutter) context.fillRect(left, bottom + 3, width, GUTTER - 6);
  });
  if (x.gutter)
    paintText(context, x.gutter, [frame.x.pixel(0), bottom + 11 + (y.gutter ? GUTTER : 0)], palette.muted, "center");
  if (y.gutter)
    paintText(context, y.gutter, [left - 4 - (x.gutter ? GUTTER : 0), frame.y.pixel(0)], palette.muted, "right");
}

function targetsOf({ series }: Scatter, x: Axis, y: Axis): Targets[] {
  return series.flatMap(({ used, excluded }, index) =>
    [used, excluded].map((points): Targets => {
      const error = (i: number): string => (points.errors?.[i] ? ` ± ${formatNumber(points.errors[i], 3)}` : "");
      return {
        series: index,
        isExcluded: points === excluded,
        lines: points.lines,
        place: (i, frame) => [frame.x.pixel(points.x[i]), frame.y.pixel(points.y[i])],
        describe: (i) => `${x.name} ${formatOn(x, points.x[i])}, ${y.name} ${formatOn(y, points.y[i])}${error(i)}`,
      };
    }),
  );
}

export interface ScatterSceneOptions {
  scatter: Scatter;
  x: Axis;
  y: Axis;
  viewport: Viewport;
  summary: string;
  /** Painted beneath the points, and over them. */
  under?: Scene["paint"];
  over: Scene["paint"];
}

export function scatterScene({ scatter, x, y, viewport, summary, under, over }: ScatterSceneOptions): Scene {
  const axes = {
    x: sceneAxis(x, scatter.x, viewport.x, viewport.logX),
    y: sceneAxis(y, scatter.y, viewport.y, viewport.logY),
  };
  return {
    summary,
    axes,
    targets: targetsOf(scatter, x, y),
    paint(context, frame, palette) {
      const { left, top, right, bottom } = frame.area;
      paintGutters(context, frame, axes.x, axes.y, palette);
      under?.(context, frame, palette);
      clipped(context, [left - (axes.x.gutter ? GUTTER : 0), top], [right, bottom + (axes.y.gutter ? GUTTER : 0)], () =>
        scatter.series.forEach(({ used, excluded }, index) => {
          const color = scatter.series.length > 1 ? seriesColor(palette, index) : palette.points;
          paintPoints(context, frame, excluded, "#888888", index);
          paintPoints(context, frame, used, color, index);
        }),
      );
      over(context, frame, palette);
    },
  };
}
