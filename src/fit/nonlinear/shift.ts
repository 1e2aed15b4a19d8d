// Far from x = 0, as on timestamps, exponentials overflow and phases lose their digits. Many formulas give the same
// family of curves when x is counted from the first row instead.
import { subtrees } from "../../formula/structure";
import { call, number, parameter, type Expr } from "../../formula/tree";
import { revealRank, triangulate } from "../../numeric/qr";
import { typicalValues } from "../../solvers/nonlinear/draw";
import { narrowed } from "../../solvers/nonlinear/optimise";
import { Problem, type Limit } from "../../solvers/nonlinear/problem";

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
  // The move is the log of a parameter at 1, so that it is never taken for a linear one.
  const move = limits.length;
  const movable = shifted(expr, call("+", number(origin), call("log", parameter(move))));
  if (movable === expr) return false;
  const { rows } = narrowed(whole, 100);
  const problem = new Problem({ expr: movable, limits: [...limits, { min: 1, max: 1 }] }, rows);
  const { free } = problem.model;
  const isLoose = ({ min, max, isPositive }: Limit): boolean => max === Infinity && (min === -Infinity || !!isPositive);
  const order = [...free.filter((j) => j !== move && isLoose(limits[j])), move].map((j) => free.indexOf(j));
  const last = order.length - 1;

  let agreeing = 0;
  for (const values of typicalValues(new Problem({ expr: shifted(expr, number(origin)), limits }, rows), 60)) {
    const point = problem.linearise([...values, 1]);
    if (!point) continue;
    const upper = triangulate(point.upper.map((row) => order.map((k) => row[k])));
    const isNew = Math.abs(upper[last][last]) > 1e-6 * point.lengths[order[last]];
    if (isNew && revealRank(upper).kept.includes(last)) return false;
    if (++agreeing === 12) break;
  }
  return agreeing > 0;
}
