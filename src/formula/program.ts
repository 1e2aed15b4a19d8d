// Trees as one list of steps, in which equal subtrees are computed once.
import type { Expr } from "./tree";

export interface Step {
  node: Expr;
  /** The steps that give its arguments. */
  args: number[];
  /** Whether it changes from row to row. */
  perRow: boolean;
}

export interface Program {
  steps: Step[];
  /** The step that gives each tree. */
  results: number[];
}

function label(node: Expr): string {
  if (node.kind === "call") return node.operator;
  return node.kind + ("index" in node ? node.index : "value" in node ? node.value : "");
}

export function toProgram(exprs: Expr[]): Program {
  const steps: Step[] = [];
  const byNode = new Map<Expr, number>();
  const byContent = new Map<string, number>();

  function visit(node: Expr): number {
    let index = byNode.get(node);
    if (index !== undefined) return index;
    const args = node.kind === "call" ? node.args.map(visit) : [];
    const content = `${label(node)} ${args.join()}`;
    index = byContent.get(content);
    index ??= steps.push({ node, args, perRow: node.kind === "variable" || args.some((arg) => steps[arg].perRow) }) - 1;
    byContent.set(content, index);
    byNode.set(node, index);
    return index;
  }

  return { results: exprs.map(visit), steps };
}
