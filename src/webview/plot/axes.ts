import type { ScaleOptions } from "chart.js";
import { scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import { formatNumber } from "../format";
import type { Palette } from "./palette";
import { GUTTER, type SceneAxis } from "./scene";

export interface Tick {
  value: number;
  label: string;
}

/** Round values on the axis, about `count` of them. */
export function ticksOf({ range, isLog, isDate }: Omit<SceneAxis, "title">, count: number): Tick[] {
  const [low, high] = range;
  if (isDate) {
    const scale = scaleUtc([low * 1000, high * 1000], []);
    return scale.ticks(count).map((date) => ({ value: date.getTime() / 1000, label: scale.tickFormat()(date) }));
  }
  if (isLog && high / low > 4) {
    const leading = high / low > 200 ? [1] : [1, 2, 5];
    const values = scaleLog(range, []).ticks(Math.max(count, 4));
    const round = values.filter((value) => leading.includes(Number(value.toExponential(0)[0])));
    return round.map((value) => ({ value, label: formatNumber(value) }));
  }
  const digits = Math.min(16, Math.max(3, Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 3));
  return scaleLinear(range, [])
    .ticks(count)
    .map((value) => ({ value, label: formatNumber(value, digits) }));
}

/** The look that every chart's axes share. `across` is the other axis, whose gutter lies along this one. */
export function axisOptions(axis: SceneAxis, palette: Palette, across?: SceneAxis): ScaleOptions<"linear"> {
  const font = { family: palette.font, size: 11 };
  return {
    type: axis.isLog ? "logarithmic" : "linear",
    min: axis.range[0],
    max: axis.range[1],
    afterBuildTicks(scale) {
      const count = scale.isHorizontal() ? scale.chart.width / 95 : scale.chart.height / 55;
      scale.ticks = ticksOf(axis, Math.max(3, count));
    },
    title: { display: axis.title !== "", text: axis.title, color: palette.text, font, padding: 2 },
    ticks: {
      color: palette.muted,
      font,
      maxRotation: 0,
      padding: across?.gutter ? GUTTER + 2 : 4,
      callback: (_, index, ticks) => ticks[index].label,
    },
    grid: { color: palette.grid, drawTicks: false },
    border: { color: palette.grid },
  } as ScaleOptions<"linear">;
}
