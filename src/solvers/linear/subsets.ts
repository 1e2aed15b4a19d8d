// The subset of columns with the lowest BIC: a local search, then every subset that could beat it, if they are few.
import { dot, indices, norm, transpose } from "../../numeric/matrix";
import type { Part } from "./folds";
import { leaveOneOut } from "./leave-one-out";

export interface Subset {
  columns: number[];
  sse: number;
}

export interface Selection {
  /** The best subset found of each size, from 1 up. */
  subsets: Subset[];
  best: Subset;
  /** Whether no subset can be better. */
  isExact: boolean;
}

const MOST_SUBSETS = 2 ** 20;

/** Backward elimination costs too much to start from more columns than this. */
const LONGEST_START = 48;

/** A column that keeps less than this share of its length adds nothing that can be trusted. */
const LEAST_REMAINDER = 1e-10;

interface Remainder {
  column: number;
  vector: number[];
}

/** What is left of y and of the columns still on offer, once the chosen ones are projected out. */
interface State {
  chosen: number[];
  offered: Remainder[];
  residual: number[];
}

/** `prefixes` are the subsets of the first 1, 2, 3 … independent columns. `tick` is called between steps. */
export function selectColumns({ upper, rowCount }: Part, prefixes: Subset[], tick?: () => void): Selection {
  const vectors = transpose(upper);
  const residual = vectors.pop()!;
  const offered = vectors.map((vector, column) => ({ column, vector: scaled(vector, 1 / (norm(vector) || 1)) }));
  const empty: State = { chosen: [], offered, residual };
  const stateOf = (columns: number[]): State => columns.reduce(include, empty);

  // Each term costs log n, as in BIC, or 2·log p if that is more: about the most that one of p useless terms gains.
  const price = Math.max(Math.log(rowCount), 2 * Math.log(offered.length));
  const rounding = 1e-26 * dot(residual, residual) + Number.MIN_VALUE;
  const scoreOf = (sse: number, size: number): number =>
    rowCount * Math.log(sse + rounding) + (price * size * rowCount) / Math.max(rowCount - size - 1, 1e-3);
  const score = ({ sse, columns }: Subset): number => scoreOf(sse, columns.length);
  const bestOf = (subsets: Subset[]): Subset => subsets.reduce((a, b) => (score(b) < score(a) - 1e-6 ? b : a));

  const bySize = [...prefixes];
  const record = (subset: Subset): Subset => {
    const known = bySize[subset.columns.length - 1];
    if (!known || subset.sse + rounding < (known.sse + rounding) * (1 - 1e-9))
      bySize[subset.columns.length - 1] = subset;
    return subset;
  };

  /** Each subset with one column fewer and, when every column is on offer, its best refill. */
  const neighbours = (columns: number[], start: State): Subset[] => {
    const found: Subset[] = [];
    leaveOneOut(columns, start, include, (others) => {
      tick?.();
      if (others.chosen.length > 0) found.push(subsetOf(others));
      if (start === empty) found.push(...bestAddition(others));
    });
    return found.map(record);
  };

  const forward = (): Subset[] => {
    const path: Subset[] = [];
    for (let state = empty, [next] = bestAddition(state); next; [next] = bestAddition(state)) {
      tick?.();
      path.push(record(next));
      state = include(state, next.columns.at(-1)!);
    }
    return path;
  };

  const backward = (start: Subset): Subset[] => {
    const path = [start];
    while (path[0].columns.length > 1) {
      const { columns } = path[0];
      path.unshift(
        bestOf(neighbours(columns, { ...empty, offered: columns.toSorted((a, b) => a - b).map((j) => offered[j]) })),
      );
    }
    return path;
  };

  /** Drops, swaps or adds one column for as long as that helps. */
  const climb = (from: Subset): void => {
    const additions = bestAddition(stateOf(from.columns)).map(record);
    const next = bestOf([from, ...neighbours(from.columns, empty), ...additions]);
    if (next !== from) climb(next);
  };

  const starts = prefixes.slice(0, LONGEST_START).filter((_, k, all) => (all.length - 1 - k) % 4 === 0);
  for (const path of [prefixes, forward(), ...starts.map(backward)]) if (path.length > 0) climb(bestOf(path));

  // No subset fits better than all the columns do, which bounds the size of any that could win.
  const toBeat = score(bestOf(bySize));
  const largest = prefixes.filter(
    ({ columns }) => scoreOf(prefixes.at(-1)!.sse, columns.length) < toBeat + 1e-6,
  ).length;
  const depth = Math.min(largest, affordableSize(offered.length));
  const visitAll = (state: State): void => {
    bestAddition(state).forEach(record);
    if (state.chosen.length + 1 >= depth) return;
    if (state.chosen.length < 3) tick?.();
    for (const k of indices(state.offered.length - 1)) {
      visitAll(include({ ...state, offered: state.offered.slice(k) }, state.offered[k].column));
    }
  };
  if (depth === largest) visitAll(empty);
  const subsets = bySize.slice(0, prefixes.length);
  return { subsets, best: bestOf(subsets), isExact: depth === largest };
}

/** The largest size up to which every subset can be tried. */
function affordableSize(count: number): number {
  let size = 0;
  for (let ways = count, total = count; size < count && total <= MOST_SUBSETS; total += ways) {
    size++;
    ways *= (count - size) / (size + 1);
  }
  return size;
}

const scaled = (vector: number[], factor: number): number[] => vector.map((value) => value * factor);

const subsetOf = ({ chosen, residual }: State): Subset => ({ columns: chosen, sse: dot(residual, residual) });

/** `vector` without its part along `direction`. */
function rejection(vector: number[], direction: number[], squaredLength: number): number[] {
  const share = dot(vector, direction) / squaredLength;
  const rest = vector.slice();
  for (let i = 0; i < rest.length; i++) rest[i] -= share * direction[i];
  return rest;
}

/** One step of modified Gram–Schmidt. */
function include(state: State, column: number): State {
  const chosen = [...state.chosen, column];
  const direction = state.offered.find((remainder) => remainder.column === column)!.vector;
  const offered = state.offered.filter((remainder) => remainder.column !== column);
  const squaredLength = dot(direction, direction);
  if (squaredLength < LEAST_REMAINDER ** 2) return { chosen, offered, residual: state.residual };
  return {
    chosen,
    offered: offered.map(({ column, vector }) => ({ column, vector: rejection(vector, direction, squaredLength) })),
    residual: rejection(state.residual, direction, squaredLength),
  };
}

/** The subset with the one column more that lowers the SSE most, or none if no column is independent. */
function bestAddition({ chosen, offered, residual }: State): Subset[] {
  let best: Remainder | undefined;
  let bestGain = -1;
  for (const remainder of offered) {
    const squaredLength = dot(remainder.vector, remainder.vector);
    const gain = dot(remainder.vector, residual) ** 2 / squaredLength;
    if (squaredLength >= LEAST_REMAINDER ** 2 && gain > bestGain) [best, bestGain] = [remainder, gain];
  }
  if (!best) return [];
  const rest = rejection(residual, best.vector, dot(best.vector, best.vector));
  return [{ columns: [...chosen, best.column], sse: dot(rest, rest) }];
}
