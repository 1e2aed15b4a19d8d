// What the two pictures of a surface have in common.
import { interpolateViridis } from "d3-scale-chromatic";
import type { Fit } from "../../fit/result";
import { evaluate } from "../../formula/evaluate";
import type { Cloud, Interval } from "../../protocol";
import { formatOn } from "../format";
import { rangeAround, type Targets } from "./scene";

export interface Surface {
  fit: Fit;
  /** During playback, not the final curve. */
  curve: Fit["curve"];
  series: number;
  cloud: Cloud;
  cursorLine?: number;
}

export const heightAt = ({ curve }: Surface, u: number, v: number): number =>
  evaluate(curve.expr, [u, v], curve.values);

export const heightRange = ({ fit }: Surface): Interval => rangeAround(fit.output, false, 0.02);

export const shareOf = (value: number, [low, high]: Interval): number => (value - low) / (high - low);

/** Viridis reads the same to colour-blind people, and in grey. */
export const heightColor = (surface: Surface, y: number): string =>
  interpolateViridis(shareOf(y, heightRange(surface)));

export function cloudTargets({ fit, cloud, series }: Surface, place: Targets["place"]): Targets[] {
  const columns = [...cloud.x, cloud.y];
  const describe = (i: number): string =>
    [...fit.inputs, fit.output].map((axis, k) => `${axis.name} ${formatOn(axis, columns[k][i])}`).join(", ");
  return [{ series, isExcluded: false, lines: cloud.lines, place, describe }];
}
