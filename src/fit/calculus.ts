// Roots and integrals of a function that is evaluated at many points at once.

type Sampler = (x: Float64Array) => Float64Array;

/** Narrows the two points, of which `holds` is true at the first only, until they are neighbours. */
export function bisect(holds: (x: number) => boolean, inside: number, outside: number): [number, number] {
  for (let step = 0; step < 100; step++) {
    const middle = (inside + outside) / 2;
    if (middle === inside || middle === outside) break;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return [inside, outside];
}

/** Where f changes sign along the grid. A pole is no crossing, and a jump is one only on request. */
export function crossings(
  f: Sampler,
  grid: Float64Array,
  { acrossJumps = false } = {},
): { x: number; rising: boolean }[] {
  const at = (x: number): number => f(Float64Array.of(x))[0];
  const values = f(grid);
  const found: { x: number; rising: boolean }[] = [];
  let last = -1;
  values.forEach((value, i) => {
    if (value === 0) return;
    if (Math.sign(values[last]) === -Math.sign(value)) {
      const [x] = bisect((x) => Math.sign(at(x)) !== -Math.sign(value), grid[i], grid[last]);
      const onGrid = i - last === 2 ? grid[i - 1] : x;
      // Towards a root f shrinks, across a jump it keeps its size, and towards a pole it grows.
      const growth = Math.abs(at(onGrid)) / Math.max(Math.abs(value), Math.abs(values[last]));
      if (growth <= (acrossJumps ? 2 : 0.01)) found.push({ x: onGrid, rising: value > 0 });
    }
    last = i;
  });
  return found;
}

const GAUSS_NODE = Math.sqrt(3 / 5);
const TOLERANCE = 1e-11;
const MOST_HALVINGS = 60;
const MOST_PANELS = 100_000;

/** The three-point Gauss rule on each panel, given as pairs of ends. It never touches an end. */
function gauss(f: Sampler, ends: number[]): number[] {
  const nodes = new Float64Array((ends.length / 2) * 3);
  const halfWidths: number[] = [];
  for (let i = 0; i < ends.length; i += 2) {
    const half = (ends[i + 1] - ends[i]) / 2;
    for (let k = 0; k < 3; k++) nodes[3 * halfWidths.length + k] = ends[i] + half * (1 + (k - 1) * GAUSS_NODE);
    halfWidths.push(half);
  }
  const values = f(nodes);
  return halfWidths.map((half, i) => (half * (5 * values[3 * i] + 8 * values[3 * i + 1] + 5 * values[3 * i + 2])) / 9);
}

/** The integral along the grid. Panels are halved until that changes nothing; NaN if it never settles. */
export function integrate(f: Sampler, grid: Float64Array): number {
  let ends: number[] = [];
  for (let i = 1; i < grid.length; i++) ends.push(grid[i - 1], grid[i]);
  let wholes = gauss(f, ends);
  const tolerance = TOLERANCE * wholes.reduce((sum, part) => sum + Math.abs(part), 0);
  let total = 0;
  for (let halving = 0; halving < MOST_HALVINGS && wholes.length > 0 && wholes.length < MOST_PANELS; halving++) {
    const halfEnds = wholes.flatMap((_, i) => {
      const middle = (ends[2 * i] + ends[2 * i + 1]) / 2;
      return [ends[2 * i], middle, middle, ends[2 * i + 1]];
    });
    const halves = gauss(f, halfEnds);
    const [nextEnds, nextWholes]: number[][] = [[], []];
    for (const [i, whole] of wholes.entries()) {
      const [left, right] = [halves[2 * i], halves[2 * i + 1]];
      const isNarrowest = halfEnds[4 * i + 1] === ends[2 * i] || halfEnds[4 * i + 1] === ends[2 * i + 1];
      if (!Number.isFinite(left + right) || (isNarrowest && Math.abs(whole) > 1e6 * tolerance)) return NaN;
      if (Math.abs(left + right - whole) <= tolerance) total += left + right;
      else {
        nextEnds.push(...halfEnds.slice(4 * i, 4 * i + 4));
        nextWholes.push(left, right);
      }
    }
    [ends, wholes] = [nextEnds, nextWholes];
  }
  return wholes.length === 0 ? total : NaN;
}
