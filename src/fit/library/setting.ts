// A library model set to the columns at hand: their units, and the start of time.
import { parseEquation, type Equation } from "../../formula/parse";
import { add, divide, mapLeaves, multiply, number, parameter, subtract, variable, type Expr } from "../../formula/tree";
import type { Model } from "../../models/model";
import type { Unit } from "../../models/units";
import type { Axis } from "../result";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";
import { chooseUnit } from "./units";

/** The formula's own value is the column's times `factor`, plus `offset`. */
export type Conversion = Pick<Unit, "factor" | "offset">;

export interface Setting {
  model: Model;
  /** In the columns' own units. */
  equation: Equation;
  x: Conversion;
  y: Conversion;
  /** The request, with the model and its units pinned. */
  spec: FitSpec;
  notes: string[];
}

export const converted = (value: number, { factor, offset }: Conversion): number => value * factor + offset;

/** A date, or a number that looks like Unix time in seconds or finer. */
export function isTimestamp({ kind, min, max }: Axis): boolean {
  return kind === "date" || (min > 5e8 && max < 1.25 * min);
}

function originOf({ origin }: Model, axis: Axis, { logY }: FitSpec): number {
  const { min, max } = axis;
  // A spreadsheet's trendline keeps x as it is.
  const isFar = origin === "any" && !logY && Math.max(min, -max) > 2 * (max - min);
  return isFar || (origin && isTimestamp(axis)) ? min : 0;
}

export function settingOf(model: Model, sample: Sample, request: FitSpec): Setting {
  const [input] = sample.inputs;
  const [xUnit, yUnit] = [chooseUnit(model, sample, request, "x"), chooseUnit(model, sample, request, "y")];
  const start = originOf(model, input, request);
  const x = xUnit ?? { factor: 1, offset: -start };
  const y = yUnit ?? { factor: 1, offset: 0 };

  const { right, parameters: appearing } = parseEquation(model.formula, { inputs: ["x"] });
  const parameters = [...new Set([...(model.order ?? []), ...appearing])];
  const ownX = shifted(multiply(number(x.factor), variable(0)), x.offset);
  const ownY = mapLeaves(right, (leaf) => {
    if (leaf.kind === "variable") return ownX;
    return leaf.kind === "parameter" ? parameter(parameters.indexOf(appearing[leaf.index])) : leaf;
  });

  const spec: FitSpec = { ...request, model: model.id };
  const notes = start
    ? [`\`${input.name}\` is counted from its first value, and the parameters describe the curve from there.`]
    : [];
  if (xUnit) {
    spec.units = { x: xUnit.symbol, ...(yUnit && { y: yUnit.symbol }) };
    const taken = `\`${input.name}\` is taken to be in ${xUnit.symbol}`;
    const own = [model.units?.x, model.units?.y].flatMap((quantity) => quantity?.units[0].symbol ?? []);
    notes.push(
      `${taken}${yUnit ? ` and \`${sample.output.name}\` in ${yUnit.symbol}` : ""}. The parameters are for ${own.join(" and ")}.`,
    );
  }
  return {
    model,
    equation: { right: divide(shifted(ownY, -y.offset), number(y.factor)), parameters },
    x,
    y,
    spec,
    notes,
  };
}

const shifted = (expr: Expr, by: number): Expr => (by < 0 ? subtract(expr, number(-by)) : add(expr, number(by)));

/** The first row at which the model means nothing, or -1. */
export function rowOutsideDomain({ model: { domain }, x }: Setting, sample: Sample): number {
  const least = converted(sample.inputs[0].min, x);
  if (!domain || least > 0 || (least === 0 && domain === "nonnegative")) return -1;
  return sample.x[0].indexOf(domain === "nonzero" ? 0 : sample.inputs[0].min);
}
