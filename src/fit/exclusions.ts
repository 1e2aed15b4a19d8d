import { partition } from "./indices";
import type { Exclusion, Filter } from "./spec";

/**
 * Splits `rows` into those kept and those excluded. `cells` holds the inputs, then y.
 * A point removes one row, so that one of two equal measurements can stay; a range removes all that it covers.
 */
export function applyExclusions(
  cells: Float64Array[],
  rows: Uint32Array,
  exclusions: Exclusion[],
  passes: (filter: Filter, row: number) => boolean = () => true,
): { kept: Uint32Array; excluded: Uint32Array; unmatched: Exclusion[] } {
  const [x, y] = [cells[0], cells[cells.length - 1]];
  const ranges = exclusions.filter((exclusion) => "x" in exclusion);
  const pointsAt = new Map<number, { point: number[]; where?: Filter }[]>();
  for (const exclusion of exclusions) {
    if (!("point" in exclusion) || exclusion.point.length !== cells.length) continue;
    pointsAt.set(exclusion.point[0], [...(pointsAt.get(exclusion.point[0]) ?? []), exclusion]);
  }

  const matched = new Set<Exclusion>();
  const isExcluded = (row: number): boolean => {
    const point = pointsAt
      .get(x[row])
      ?.find(
        (each) =>
          !matched.has(each) &&
          each.point.every((value, i) => value === cells[i][row]) &&
          (!each.where || passes(each.where, row)),
      );
    if (point) matched.add(point);
    let covered = false;
    for (const range of ranges) {
      if (!within(x[row], range.x) || (range.y && !within(y[row], range.y))) continue;
      matched.add(range);
      covered = true;
    }
    return covered || point !== undefined;
  };

  const [excluded, kept] = partition(rows, isExcluded);
  return { kept, excluded, unmatched: exclusions.filter((exclusion) => !matched.has(exclusion)) };
}

function within(value: number, ends: [number, number]): boolean {
  return value >= Math.min(ends[0], ends[1]) && value <= Math.max(ends[0], ends[1]);
}
