// Far from x = 0, as on timestamps, exponentials overflow and phases lose their digits. Many formulas give the same
// family of curves when x is counted from the first row instead.
import { subtrees } from "../../formula/structure";
import { call, number, parameter, type Expr } from "../../formula/tree";
import { revealRank, triangulate } from "../../numeric/qr";
import { narrowed } from "../../solvers/nonlinear/optimise";
import { Problem } from "../../solvers/nonlinear/problem";
import { drawerFor } from "../../solvers/nonlinear/search";
import type { Axis } from "../result";

/** How many of its own widths the data lie from 0. */
export const remoteness = ({ min, max }: Axis): number => (max > min ? Math.max(min, -max) / (max - min) : 0);

const isX = (expr: Expr): boolean => expr.kind === "variable" && expr.index === 0;

/** The leaf that x is measured from or compared with in this node, if any. */
function partnerOf(node: Expr): Expr | undefined {
  if (node.kind !== "call" || !["+", "-", "<", "<=", ">", ">=", "min", "max"].includes(node.operator)) return undefined;
  const [a, b] = node.args;
  return isX(a) ? b : isX(b) ? a : undefined;
}

/** The tree with x − `by` for x, except where x is already measured from a number or from a position of its own. */
export function shifted(expr: Expr, by: Expr): Expr {
  const nodes = subtrees(expr);
  const partners = nodes.map(partnerOf);
  const count = (among: (Expr | undefined)[], index: number): number =>
    among.filter((node) => node?.kind === "parameter" && node.index === index).length;
  const isAnchor = (leaf?: Expr): boolean =>
    leaf?.kind === "number" || (leaf?.kind === "parameter" && count(partners, leaf.index) === count(nodes, leaf.index));
  function visit(node: Expr): Expr {
    if (isX(node)) return call("-", node, by);
    if (node.kind !== "call" || isAnchor(partnerOf(node))) return node;
    const args = node.args.map(visit);
    return args.every((arg, i) => arg === node.args[i]) ? node : call(node.operator, ...args);
  }
  return visit(expr);
}

/**
 * Whether the formula's curves are the same whatever x is counted from. They are if moving the origin does nothing
 * that the unbounded parameters cannot do: its column of the Jacobian then depends on theirs, at any values.
 */
export function isShiftable(whole: Problem, origin: number): boolean {
  const { expr, limits } = whole.task;
  const probe = limits.length;
  const movable = shifted(expr, parameter(probe));
  if (movable === expr) return false;
  const { rows } = narrowed(whole, 100);
  const centred = new Problem({ expr: shifted(expr, number(origin)), limits }, rows);
  // As the log of a parameter at 1, the move is never taken for a linear one.
  const by = call("+", number(origin), call("log", parameter(probe)));
  const problem = new Problem(
    { expr: shifted(expr, by), limits: [...limits, { min: -Infinity, max: Infinity }] },
    rows,
  );
  const { free, linearCount } = problem.model;
  const isLoose = (j: number): boolean =>
    j !== probe && limits[j].max === Infinity && (limits[j].min === -Infinity || limits[j].min === 0);
  const order = [...free.keys()].filter((k) => isLoose(free[k])).concat(free.indexOf(probe));

  const { drawer } = drawerFor(centred);
  let agreeing = 0;
  for (let draw = 0; draw < 60 && agreeing < 12; draw++) {
    const values = drawer.complete(limits.map(() => NaN));
    free.slice(0, linearCount).forEach((j, k) => (values[j] = 1 + k / 7));
    const point = problem.linearise([...(centred.project(values)?.values.map((v, j) => v || values[j]) ?? values), 1]);
    if (!point) continue;
    const upper = triangulate(point.upper.map((row) => order.map((k) => row[k])));
    const { kept } = revealRank(upper, order.length, 1e-12);
    const last = kept.length - 1;
    if (
      kept[last] === order.length - 1 &&
      Math.abs(upper[kept[last]][kept[last]]) > 1e-6 * point.lengths[order.at(-1)!]
    )
      return false;
    agreeing++;
  }
  return agreeing > 0;
}
