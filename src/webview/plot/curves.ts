// The functions of one input that the main plot draws.
import type { Fit } from "../../fit/result";
import { evaluate } from "../../formula/evaluate";
import { add, negate, number, someLeaf, type Curve, type Expr } from "../../formula/tree";
import type { Interval } from "../../protocol";
import { clipped, paintWith, traceLine } from "./marks";
import type { Frame } from "./scene";
import { tracePieces } from "./trace";

export type Line = (x: number) => number;

/** The input on the horizontal axis. */
export const drivingInput = (fit: Fit): Fit["output"] => fit.inputs[fit.path?.driver ?? 0];

/** The curve against one input. Any others follow the path that the data lie on. */
export function lineOf({ expr, values }: Pick<Curve, "expr" | "values">, path?: Fit["path"]): Line {
  return (x) => evaluate(expr, path ? path.inputs.map((input) => evaluate(input, [x])) : [x], values);
}

function summands(expr: Expr): Expr[] {
  if (expr.kind !== "call" || (expr.operator !== "+" && expr.operator !== "-")) return [expr];
  const [left, right] = expr.args.map(summands);
  return [...left, ...(expr.operator === "-" ? right.map(negate) : right)];
}

/** Each peak or phase of a sum, standing on the constant part. A linear model's terms mean nothing apart. */
export function componentsOf({ curve, model, inputs }: Fit): Expr[] {
  if (inputs.length > 1 || /^(poly\d|terms)/.test(model.id)) return [];
  const varies = (term: Expr): boolean => someLeaf(term, (leaf) => leaf.kind === "variable");
  const terms = summands(curve.expr);
  const baseline = terms.filter((term) => !varies(term)).reduce(add, number(0));
  const components = terms.filter(varies).map((term) => add(baseline, term));
  return components.length > 1 ? components : [];
}

export interface Pen {
  color: string;
  width: number;
  dash?: number[];
}

/** Paints a line, and fainter and dashed where it leaves the `measured` range. */
export function paintLine(
  context: CanvasRenderingContext2D,
  frame: Frame,
  line: Line,
  pen: Pen,
  measured?: Interval,
): void {
  const { left, right, top, bottom } = frame.area;
  const stroke = (from: number, to: number, dash: number[], globalAlpha: number): void =>
    paintWith(context, { strokeStyle: pen.color, lineWidth: pen.width, lineJoin: "round", globalAlpha }, () => {
      context.setLineDash(dash);
      for (const piece of tracePieces((at) => frame.y.pixel(line(frame.x.value(at))), from, to)) {
        traceLine(context, piece);
        context.stroke();
      }
    });
  const [first, last] = measured?.map((end) => Math.max(left, Math.min(right, frame.x.pixel(end)))) ?? [left, right];
  clipped(context, [left, top], [right, bottom], () => {
    stroke(left, first, [4, 4], 0.7);
    stroke(first, last, pen.dash ?? [], 1);
    stroke(last, right, [4, 4], 0.7);
  });
}
