import type { Table } from "../../data/table";
import type { Fit } from "../../fit/result";
import { excludedRows, selectRows } from "../../fit/rows";
import type { Sample } from "../../fit/solution";
import { compile } from "../../formula/compile";
import type { Cloud, Points, Projection, Scatter, Viewport } from "../../protocol";
import { extentOf, thin } from "./thinning";

const CLOUD_SIZE = 4000;

type Rows = Pick<Sample, "x" | "y" | "lines" | "weights">;

/** A fit with the rows behind it. */
export interface Plotted {
  fit: Fit;
  used: Sample;
  excluded: Rows;
}

export function plot(table: Table, fit: Fit): Plotted {
  return { fit, used: selectRows(table, fit.spec), excluded: excludedRows(table, fit.spec) };
}

export const mainProjection = (fit: Fit): Projection => (fit.inputs.length === 1 || fit.path ? "data" : "predicted");

const fittedValues = ({ curve }: Fit, rows: Rows): Float64Array => compile(curve.expr)(rows.x, curve.values);

function project(fit: Fit, rows: Rows, projection: Projection): Points {
  const { y, lines, weights } = rows;
  const input = rows.x[fit.path?.driver ?? 0];
  const errors = fit.spec.sigma === undefined ? undefined : weights?.map((weight) => weight ** -0.5);
  if (projection === "data") return { x: input, y, lines, errors };
  const fitted = fittedValues(fit, rows);
  if (projection === "predicted") return { x: y, y: fitted, lines };
  return {
    x: mainProjection(fit) === "data" ? input : fitted,
    y: y.map((value, i) => value - fitted[i]),
    lines,
    errors,
  };
}

/** The mean and standard deviation of the y values at each x. */
function pool({ x, y, lines }: Points): Points {
  const rowsAt = new Map<number, number[]>();
  x.forEach((at, row) => rowsAt.get(at)?.push(row) ?? rowsAt.set(at, [row]));
  const groups = [...rowsAt.values()];
  const means = Float64Array.from(groups, (rows) => rows.reduce((sum, row) => sum + y[row], 0) / rows.length);
  const deviation = (rows: number[], i: number): number =>
    Math.sqrt(rows.reduce((sum, row) => sum + (y[row] - means[i]) ** 2, 0) / Math.max(1, rows.length - 1));
  return {
    x: Float64Array.from(rowsAt.keys()),
    y: means,
    lines: Uint32Array.from(groups, ([row]) => lines[row]),
    errors: Float64Array.from(groups, deviation),
  };
}

export function scatter(plotted: Plotted[], projection: Projection, viewport: Viewport): Scatter {
  const series = plotted.map(({ fit, used, excluded }) => {
    const points = project(fit, used, projection);
    const isPooled = fit.spec.replicates && projection === "data";
    return { used: isPooled ? pool(points) : points, excluded: project(fit, excluded, projection) };
  });
  const everything = series.flatMap(({ used, excluded }) => [used, excluded]);
  const extents = { x: extentOf(everything.map(({ x }) => x)), y: extentOf(everything.map(({ y }) => y)) };
  const thinned = (points: Points): Points => thin(points, extents, viewport);
  return {
    ...extents,
    series: series.map(({ used, excluded }) => ({ used: thinned(used), excluded: thinned(excluded) })),
  };
}

/** Where the rows of a source line stand in the main plot. */
export function locate(plotted: Plotted[], line: number): [number, number][] {
  return plotted.flatMap(({ fit, used, excluded }) =>
    [used, excluded].flatMap((rows): [number, number][] => {
      const row = rows.lines.indexOf(line);
      if (row < 0) return [];
      const only = (values: Float64Array): Float64Array => values.subarray(row, row + 1);
      const { x, y } = project(fit, { x: rows.x.map(only), y: only(rows.y), lines: rows.lines }, mainProjection(fit));
      return [[x[0], y[0]]];
    }),
  );
}

/** The inputs and y of a source line, which is how an exclusion names it. */
export function rowAt({ used, excluded }: Plotted, line: number): number[] | undefined {
  const rows = [used, excluded].find(({ lines }) => lines.includes(line));
  return rows && [...rows.x, rows.y].map((values) => values[rows.lines.indexOf(line)]);
}

/** Splits the rows into stretches and keeps two of each: the first, and the one furthest from the surface. */
export function cloud({ fit, used }: Plotted): Cloud {
  const fitted = fittedValues(fit, used);
  const distance = (row: number): number => Math.abs(used.y[row] - fitted[row]);
  const stretch = Math.ceil((2 * fitted.length) / CLOUD_SIZE);
  const kept = new Set<number>();
  for (let first = 0; first < fitted.length; first += stretch) {
    let furthest = first;
    for (let row = first; row < Math.min(first + stretch, fitted.length); row++) {
      if (distance(row) > distance(furthest)) furthest = row;
    }
    kept.add(first).add(furthest);
  }
  const from = (values: Float64Array): Float64Array => Float64Array.from(kept, (row) => values[row]);
  return { x: used.x.map(from), y: from(used.y), lines: Uint32Array.from(kept, (row) => used.lines[row]) };
}
