import type { Exclusion, Filter } from "../../fit/spec";
import { ask } from "./connection";
import { change, columns, result, spec } from "./store";

/** The columns are pinned too, because an exclusion means nothing under others. */
function setExclusions(exclude: Exclusion[]): void {
  change({ ...columns.value, exclude: exclude.length > 0 ? exclude : undefined });
}

export const exclude = (exclusion: Exclusion): void => setExclusions([...(spec.value.exclude ?? []), exclusion]);

export const includeAll = (): void => setExclusions([]);

/** A range of more rows than this is lifted whole. */
const MOST_LISTED = 200;

function covers(exclusion: Exclusion, point: number[], where?: Filter): boolean {
  if ("point" in exclusion) {
    const isOfGroup = !exclusion.where || !where || exclusion.where.equals === where.equals;
    return isOfGroup && exclusion.point.every((value, i) => value === point[i]);
  }
  const within = (value: number, [low, high] = [-Infinity, Infinity]): boolean => low <= value && value <= high;
  return within(point[0], exclusion.x) && within(point[point.length - 1], exclusion.y);
}

/** Another group may have an equal row, which is not meant. */
function groupOf(series: number): Filter | undefined {
  const { fit } = result.value!.series[series];
  return fit.series?.group === undefined ? undefined : fit.spec.where?.at(-1);
}

/** The rows of a range, but for one, as points. */
function restOf(range: Exclusion, exceptLine: number): Exclusion[] {
  const { scatter, series, excluded } = result.value!;
  if ("point" in range || excluded > MOST_LISTED || series[0].fit.inputs.length > 1) return [];
  return scatter.series.flatMap(({ excluded: { x, y, lines } }, index) =>
    [...lines].flatMap((line, i) => {
      const point = [x[i], y[i]];
      return line !== exceptLine && covers(range, point) ? { point, where: groupOf(index) } : [];
    }),
  );
}

/** Excludes a used row, or includes an excluded one. */
export async function toggleRow(series: number, line: number, isExcluded: boolean): Promise<void> {
  const point = await ask("rowAt", series, line);
  if (!point) return;
  const where = groupOf(series);
  if (!isExcluded) return exclude(spec.value.replicates ? { x: [point[0], point[0]] } : { point, where });
  const exclusions = spec.value.exclude ?? [];
  const lifted = exclusions.findLast((exclusion) => covers(exclusion, point, where));
  setExclusions(exclusions.flatMap((exclusion) => (exclusion === lifted ? restOf(lifted, line) : exclusion)));
}
