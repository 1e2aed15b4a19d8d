import type { Interval } from "../../protocol";
import { axisTitle } from "../format";
import { ticksOf } from "./axes";
import { describeFit } from "./curve-scene";
import { markerRadius, paintRing, paintText, paintWith, traceLine, traceMarker } from "./marks";
import type { Palette } from "./palette";
import { rangeAround, steps, type Frame, type Pixel, type Scene } from "./scene";
import { cloudTargets, heightAt, heightColor, heightRange, shareOf, type Surface } from "./surface";

const MESH = 26;

export interface Camera {
  azimuth: number;
  elevation: number;
}

/** A point of the cube from −1 to 1 that holds the data: the two inputs, then y. */
type Vector = number[];
type Project = (point: Vector) => { pixel: Pixel; depth: number };

/** Turns the cube about its vertical axis, tips it towards the viewer, and projects it in parallel. */
function projection({ azimuth, elevation }: Camera, { area }: Frame): Project {
  const [cosA, sinA, cosE, sinE] = [Math.cos(azimuth), Math.sin(azimuth), Math.cos(elevation), Math.sin(elevation)];
  const reach = Math.abs(cosA) + Math.abs(sinA);
  const tall = (area.height / 2 - 20) / (reach * Math.abs(sinE) + cosE);
  const wide = Math.min((area.width / 2 - 60) / Math.SQRT2, 1.8 * tall);
  return ([u, v, w]) => {
    const away = v * cosA + u * sinA;
    return {
      pixel: [
        area.left + area.width / 2 + 10 + wide * (u * cosA - v * sinA),
        area.top + area.height / 2 - 12 - tall * (w * cosE + away * sinE),
      ],
      depth: away * cosE - w * sinE,
    };
  };
}

/** The floor and the two far walls, ruled at the ticks, with labels along their near edges. */
function paintBox(
  context: CanvasRenderingContext2D,
  project: Project,
  surface: Surface,
  ranges: Interval[],
  palette: Palette,
): void {
  const isFurther = (point: Vector): number => (project(point).depth > 0 ? 1 : -1);
  const far = [isFurther([1, 0, 0]), isFurther([0, 1, 0]), -1];
  const sides = [
    [far[0], -far[1], 0],
    [-far[0], far[1], 0],
  ].sort((a, b) => project(a).pixel[0] - project(b).pixel[0]);
  const edges = [[0, -far[1], -1], [-far[0], 0, -1], sides[0]];

  [...surface.fit.inputs, surface.fit.output].forEach((axis, k) => {
    const ticks = ticksOf({ range: ranges[k], isDate: axis.kind === "date" }, 4);
    const along = (value: number): number => 2 * shareOf(value, ranges[k]) - 1;
    const [a, b] = [(k + 1) % 3, (k + 2) % 3];
    context.strokeStyle = "#80808055";
    for (const at of [-1, 1, ...ticks.map(({ value }) => along(value))]) {
      const corner = far.with(k, at);
      traceLine(
        context,
        [corner.with(a, -far[a]), corner, corner.with(b, -far[b])].map((p) => project(p).pixel),
      );
      context.stroke();
    }

    const beside = (at: number, gap: number): Pixel => {
      const [x, y] = project(edges[k].with(k, at)).pixel;
      if (k === 2) return [x - 6, y];
      const outward = project(edges[k].map((value, i) => (i === 2 ? value : 2 * value)).with(k, at)).pixel;
      const length = Math.hypot(outward[0] - x, outward[1] - y) || 1;
      return [x + (1.3 * gap * (outward[0] - x)) / length, y + 4 + (gap * (outward[1] - y)) / length];
    };
    const align = k === 2 ? "right" : "center";
    for (const { value, label } of ticks) paintText(context, label, beside(along(value), 11), palette.muted, align);
    const [x, y] = beside(k === 2 ? 1 : 0, 34);
    paintText(context, axisTitle(axis), k === 2 ? [x + 6, y - 14] : [x, y], palette.text, "center");
  });
}

/** The points and the fitted surface in 3D, painted from back to front. */
export function solidScene(surface: Surface, camera: Camera): Scene {
  const { fit, cloud, cursorLine } = surface;
  const ranges = [...fit.inputs.map((input) => rangeAround(input, false, 0.02)), heightRange(surface)];
  const toCube = (point: number[]): Vector => point.map((value, k) => 2 * shareOf(value, ranges[k]) - 1);
  const row = (i: number): Vector => toCube([cloud.x[0][i], cloud.x[1][i], cloud.y[i]]);
  const [us, vs] = fit.inputs.map(({ min, max }) => steps(min, max, MESH));
  const nodes = us.map((u) => vs.map((v) => [u, v, heightAt(surface, u, v)]));

  return {
    summary: `3D surface of ${describeFit(fit)}`,
    targets: cloudTargets(surface, (i, frame) => projection(camera, frame)(row(i)).pixel),
    paint(context, frame, palette) {
      const project = projection(camera, frame);
      const items: { depth: number; paint(): void }[] = [];

      for (let i = 0; i < MESH; i++) {
        for (let j = 0; j < MESH; j++) {
          const corners = [nodes[i][j], nodes[i + 1][j], nodes[i + 1][j + 1], nodes[i][j + 1]];
          if (!corners.every((corner) => Math.abs(toCube(corner)[2]) < 1.6)) continue;
          const projected = corners.map((corner) => project(toCube(corner)));
          const fillStyle = heightColor(surface, (corners[0][2] + corners[2][2]) / 2);
          const paint = (): void =>
            paintWith(context, { fillStyle, globalAlpha: 0.8 }, () => {
              traceLine(
                context,
                projected.map(({ pixel }) => pixel),
              );
              context.fill();
            });
          // By its furthest corner, so that a point on the surface is not hidden by its own tile.
          items.push({ depth: Math.max(...projected.map(({ depth }) => depth)), paint });
        }
      }

      cloud.lines.forEach((line, i) => {
        const { pixel, depth } = project(row(i));
        const paint = (): void => {
          Object.assign(context, { fillStyle: palette.text, strokeStyle: palette.background });
          traceMarker(context, pixel, markerRadius(cloud.y.length));
          context.stroke();
          context.fill();
          if (line === cursorLine) paintRing(context, pixel, palette.curve);
        };
        items.push({ depth, paint });
      });

      paintBox(context, project, surface, ranges, palette);
      for (const item of items.sort((a, b) => b.depth - a.depth)) item.paint();
    },
  };
}
