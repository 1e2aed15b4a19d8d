import type { Exclusion } from "../../fit/spec";
import { ask } from "./connection";
import { change, columns, spec } from "./store";

/** The columns are pinned too, because an exclusion means nothing under others. */
function setExclusions(exclude: Exclusion[]): void {
  change({ ...columns.value, exclude: exclude.length > 0 ? exclude : undefined });
}

export const exclude = (exclusion: Exclusion): void => setExclusions([...(spec.value.exclude ?? []), exclusion]);

export const includeAll = (): void => setExclusions([]);

function covers(exclusion: Exclusion, point: number[]): boolean {
  if ("point" in exclusion) return exclusion.point.every((value, i) => value === point[i]);
  const within = (value: number, [low, high] = [-Infinity, Infinity]): boolean => low <= value && value <= high;
  return within(point[0], exclusion.x) && within(point[point.length - 1], exclusion.y);
}

/** Excludes a used row, or lifts the exclusion that holds an excluded one. */
export async function toggleRow(series: number, line: number, isExcluded: boolean): Promise<void> {
  const point = await ask("rowAt", series, line);
  if (!point) return;
  if (!isExcluded) return exclude(spec.value.replicates ? { x: [point[0], point[0]] } : { point });
  const exclusions = spec.value.exclude ?? [];
  const lifted = exclusions.findLast((exclusion) => covers(exclusion, point));
  setExclusions(exclusions.filter((exclusion) => exclusion !== lifted));
}
