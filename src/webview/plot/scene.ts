import type { ChartArea } from "chart.js";
import type { Extent, Interval } from "../../protocol";
import type { Palette } from "./palette";

export type Pixel = [x: number, y: number];

export interface SceneAxis {
  title: string;
  range: Interval;
  isLog?: boolean;
  isDate?: boolean;
  /** Names the strip beside a log axis that holds the values at or below zero. */
  gutter?: string;
}

export interface Scale {
  pixel(value: number): number;
  value(pixel: number): number;
}

/** A scene as laid out on a canvas. */
export interface Frame {
  area: ChartArea;
  x: Scale;
  y: Scale;
}

/** Rows that the pointer and the keyboard can reach. */
export interface Targets {
  series: number;
  isExcluded: boolean;
  lines: Uint32Array;
  place(index: number, frame: Frame): Pixel;
  describe(index: number): string;
}

/** A picture, ready for the panel, a PNG or a frame of a GIF. */
export interface Scene {
  /** For screen readers. */
  summary: string;
  axes?: { x: SceneAxis; y: SceneAxis };
  /** Room to the right of the axes, in pixels. */
  margin?: number;
  targets: Targets[];
  paint(context: CanvasRenderingContext2D, frame: Frame, palette: Palette): void;
}

export const GUTTER = 22;

export function scaleOf({ range, isLog }: SceneAxis, start: number, end: number): Scale {
  const [low, high] = isLog ? range.map(Math.log) : range;
  const slope = (end - start) / (high - low);
  if (!isLog) return { pixel: (value) => start + (value - low) * slope, value: (at) => low + (at - start) / slope };
  const gutter = start - (Math.sign(slope) * GUTTER) / 2;
  return {
    pixel: (value) => (value <= 0 ? gutter : start + (Math.log(value) - low) * slope),
    value: (at) => Math.exp(low + (at - start) / slope),
  };
}

/** A range that holds the values with some room around them. */
export function rangeAround({ min, max, minPositive = 1 }: Extent, isLog = false, room = 0.05): Interval {
  const [low, high] = isLog ? [minPositive, Math.max(max, minPositive)].map(Math.log) : [min, max];
  const pad = high - low > 1e-12 * Math.abs(high) ? (high - low) * room : Math.abs(high) * room || 1;
  return isLog ? [Math.exp(low - pad), Math.exp(high + pad)] : [low - pad, high + pad];
}

export function widen(extent: Extent, values: number[]): Extent {
  const finite = values.filter(Number.isFinite);
  const minPositive = Math.min(extent.minPositive ?? Infinity, ...finite.filter((value) => value > 0));
  return {
    min: Math.min(extent.min, ...finite),
    max: Math.max(extent.max, ...finite),
    minPositive: minPositive < Infinity ? minPositive : undefined,
  };
}

export const steps = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
