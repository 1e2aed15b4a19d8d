import type { Fit } from "../../fit/result";
import type { Band, Result, Scatter } from "../../protocol";
import { counted } from "../../notation";
import { formatNumber, formatOn } from "../format";
import type { View } from "../state/view";
import { componentsOf, drivingInput, lineOf, paintLine } from "./curves";
import { clipped, paintRing, paintWith, traceLine } from "./marks";
import { seriesColor, type Palette } from "./palette";
import { scatterScene } from "./scatter-scene";
import { steps, widen, type Frame, type Pixel, type Scene } from "./scene";

export interface CurveSceneOptions {
  result: Result;
  /** The points in view. */
  scatter: Scatter;
  view: View;
  bands?: Band[];
  /** Points to ring: the cursor's row, and values read off the curve. */
  highlights: Pixel[];
  /** Points that the plot must reach. */
  readings: Pixel[];
  /** The curves to draw, which during playback are not the final ones. */
  curves: Fit["curve"][];
}

export function describeFit({ model, output, inputs, statistics }: Fit): string {
  const over = inputs.map((axis) => `${axis.name} from ${formatOn(axis, axis.min)} to ${formatOn(axis, axis.max)}`);
  return (
    `${output.name} against ${over.join(" and ")}: ${counted(statistics.n, "point")}, ` +
    `fitted by ${model.title} with RMSE ${formatNumber(statistics.rmse, 3)}.`
  );
}

function paintBand(context: CanvasRenderingContext2D, frame: Frame, band: Band, fillStyle: string): void {
  const { left, top, right, bottom } = frame.area;
  const place = (x: number, y: number): Pixel => [frame.x.pixel(x), Math.max(-1e4, Math.min(1e4, frame.y.pixel(y)))];
  for (const [kind, globalAlpha] of [
    ["prediction", 0.12],
    ["confidence", 0.25],
  ] as const) {
    const edge = (side: number): Pixel[] => band.flatMap((at) => (at[kind] ? [place(at.x, at[kind][side])] : []));
    clipped(context, [left, top], [right, bottom], () =>
      paintWith(context, { fillStyle, globalAlpha }, () => {
        traceLine(context, [...edge(0), ...edge(1).reverse()]);
        context.fill();
      }),
    );
  }
}

/** The data's extents, widened to hold the readings and the curves, though not as far as a pole would take them. */
function framed({ result, scatter, readings }: CurveSceneOptions): Scatter {
  const { min, max } = result.scatter.y;
  const reach = (max - min) / 2;
  const heights = result.series
    .flatMap(({ fit }) => steps(drivingInput(fit).min, drivingInput(fit).max, 100).map(lineOf(fit.curve, fit.path)))
    .filter((y) => y > min - reach && y < max + reach);
  const y = { ...widen(result.scatter.y, heights), minPositive: result.scatter.y.minPositive };
  return {
    series: scatter.series,
    x: widen(
      result.scatter.x,
      readings.map(([x]) => x),
    ),
    y: widen(
      y,
      readings.map(([, y]) => y),
    ),
  };
}

/** y against one input: the points, the curves and their bands. */
export function curveScene(options: CurveSceneOptions): Scene {
  const { result, view, bands, highlights, curves } = options;
  const fits = result.series.map(({ fit }) => fit);
  const colorOf = (palette: Palette, index: number): string =>
    fits.length > 1 ? seriesColor(palette, index) : palette.curve;
  const names = [...new Set(fits.map(({ output }) => output.name))];

  return scatterScene({
    scatter: framed(options),
    x: drivingInput(fits[0]),
    y: { ...fits[0].output, name: names.join(", ") },
    viewport: view,
    summary: fits.map((fit) => (fit.label ? `${fit.label}: ` : "") + describeFit(fit)).join(" "),
    under: (context, frame, palette) =>
      bands?.forEach((band, index) => paintBand(context, frame, band, colorOf(palette, index))),
    over(context, frame, palette) {
      if (view.pinned) {
        const pen = { color: palette.pinned, width: 2, dash: [9, 3, 2, 3] };
        paintLine(context, frame, lineOf(view.pinned.curve, fits[0].path), pen);
      }
      fits.forEach((fit, index) => {
        const color = colorOf(palette, index);
        const { min, max } = drivingInput(fit);
        for (const expr of view.components ? componentsOf(fit) : []) {
          paintLine(context, frame, lineOf({ ...curves[index], expr }), { color, width: 1, dash: [2, 2] });
        }
        paintLine(context, frame, lineOf(curves[index], fit.path), { color, width: 2 }, [min, max]);
      });
      for (const [x, y] of highlights) paintRing(context, [frame.x.pixel(x), frame.y.pixel(y)], palette.text);
    },
  });
}

/** For more inputs than can be drawn: a perfect fit would lie on the diagonal. */
export function predictedScene({ result, scatter, view, highlights }: CurveSceneOptions): Scene {
  const { fit } = result.series[0];
  return scatterScene({
    scatter: { ...result.scatter, series: scatter.series },
    x: { ...fit.output, name: `observed ${fit.output.name}` },
    y: { ...fit.output, name: `predicted ${fit.output.name}` },
    viewport: view,
    summary: `Predicted against observed. ${describeFit(fit)}`,
    over(context, frame, palette) {
      paintLine(context, frame, (x) => x, { color: palette.curve, width: 2 });
      for (const [x, y] of highlights) paintRing(context, [frame.x.pixel(x), frame.y.pixel(y)], palette.text);
    },
  });
}
