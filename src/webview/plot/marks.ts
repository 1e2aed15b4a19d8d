// The marks that scenes are painted with.
import type { Points } from "../../protocol";
import type { Frame, Pixel } from "./scene";

type Context = CanvasRenderingContext2D;

/** Beyond this many, points are squares, which are far quicker to fill. */
const MANY = 3000;

/** Each marker as a regular polygon: its number of corners and the angle of the first. */
const SHAPES = [undefined, [4, Math.PI / 4], [3, -Math.PI / 2], [4, 0], [3, Math.PI / 2]] as const;
export const MARKERS = ["●", "■", "▲", "◆", "▼"];

export function paintWith(context: Context, style: Partial<Context>, paint: () => void): void {
  context.save();
  Object.assign(context, style);
  paint();
  context.restore();
}

export function clipped(context: Context, [left, top]: Pixel, [right, bottom]: Pixel, paint: () => void): void {
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  paint();
  context.restore();
}

export function traceLine(context: Context, pixels: Pixel[]): void {
  context.beginPath();
  for (const [x, y] of pixels) context.lineTo(x, y);
}

export function traceMarker(context: Context, [x, y]: Pixel, radius: number, shape = 0): void {
  const polygon = SHAPES[shape % SHAPES.length];
  context.beginPath();
  if (!polygon) return context.arc(x, y, radius, 0, 2 * Math.PI);
  const [corners, first] = polygon;
  for (let corner = 0; corner < corners; corner++) {
    const angle = first + (2 * Math.PI * corner) / corners;
    context.lineTo(x + 1.3 * radius * Math.cos(angle), y + 1.3 * radius * Math.sin(angle));
  }
  context.closePath();
}

export const markerRadius = (count: number): number => (count <= 100 ? 3 : count <= 600 ? 2.2 : 1.5);

export function paintPoints(context: Context, frame: Frame, points: Points, color: string, shape = 0): void {
  const { x, y, errors } = points;
  const radius = markerRadius(x.length);
  paintWith(context, { fillStyle: color, strokeStyle: color, lineWidth: 1, globalAlpha: 0.8 }, () => {
    for (let i = 0; i < x.length; i++) {
      const [px, py] = [frame.x.pixel(x[i]), frame.y.pixel(y[i])];
      if (x.length > MANY) {
        context.fillRect(px - 1, py - 1, 2, 2);
        continue;
      }
      traceMarker(context, [px, py], radius, shape);
      context.fill();
      if (!errors?.[i]) continue;
      context.beginPath();
      context.moveTo(px, frame.y.pixel(y[i] - errors[i]));
      context.lineTo(px, frame.y.pixel(y[i] + errors[i]));
      context.stroke();
    }
  });
}

export function paintRing(context: Context, pixel: Pixel, color: string): void {
  paintWith(context, { strokeStyle: color, lineWidth: 2 }, () => {
    traceMarker(context, pixel, 7);
    context.stroke();
  });
}

export function paintText(context: Context, text: string, [x, y]: Pixel, color: string, align: CanvasTextAlign): void {
  paintWith(context, { fillStyle: color, textAlign: align, textBaseline: "middle" }, () =>
    context.fillText(text, x, y),
  );
}
