import { axisTitle } from "../format";
import { ticksOf } from "./axes";
import { describeFit } from "./curve-scene";
import { markerRadius, paintRing, paintText, traceMarker } from "./marks";
import type { Palette } from "./palette";
import { sceneAxis } from "./scatter-scene";
import type { Frame, Pixel, Scene } from "./scene";
import { cloudTargets, heightAt, heightColor, heightRange, shareOf, type Surface } from "./surface";

const CELL = 5;

function paintColorBar(context: CanvasRenderingContext2D, { area }: Frame, surface: Surface, palette: Palette): void {
  const range = heightRange(surface);
  const [left, top, height] = [area.right + 10, area.top + 18, area.height - 18];
  for (let offset = 0; offset < height; offset++) {
    context.fillStyle = heightColor(surface, range[1] - (offset / height) * (range[1] - range[0]));
    context.fillRect(left, top + offset, 10, 2);
  }
  paintText(context, axisTitle(surface.fit.output), [left, area.top + 6], palette.text, "left");
  for (const { value, label } of ticksOf({ range }, 4)) {
    paintText(context, label, [left + 14, top + height * (1 - shareOf(value, range))], palette.muted, "left");
  }
}

/** A heat map. Each point has the colour of its own y, so it stands out only where the fit misses it. */
export function mapScene(surface: Surface): Scene {
  const { fit, cloud, cursorLine } = surface;
  const [x, y] = fit.inputs.map((input) => sceneAxis(input, input));
  const place = (i: number, frame: Frame): Pixel => [frame.x.pixel(cloud.x[0][i]), frame.y.pixel(cloud.x[1][i])];
  return {
    summary: `Heat map of ${describeFit(fit)}`,
    axes: { x, y },
    margin: 72,
    targets: cloudTargets(surface, place),
    paint(context, frame, palette) {
      const { left, right, top, bottom } = frame.area;
      for (let px = Math.ceil(left); px < right; px += CELL) {
        for (let py = Math.ceil(top); py < bottom; py += CELL) {
          const height = heightAt(surface, frame.x.value(px + CELL / 2), frame.y.value(py + CELL / 2));
          if (!Number.isFinite(height)) continue;
          context.fillStyle = heightColor(surface, height);
          context.fillRect(px, py, Math.min(CELL + 0.5, right - px), Math.min(CELL + 0.5, bottom - py));
        }
      }
      context.strokeStyle = "#ffffffaa";
      cloud.y.forEach((height, i) => {
        context.fillStyle = heightColor(surface, height);
        traceMarker(context, place(i, frame), markerRadius(cloud.y.length) + 1);
        context.fill();
        context.stroke();
        if (cloud.lines[i] === cursorLine) paintRing(context, place(i, frame), "#ffffff");
      });
      paintColorBar(context, frame, surface, palette);
    },
  };
}
