// Which units a calibration model's columns are in.
import { findModel } from "../../models/library";
import type { Model } from "../../models/model";
import { resistance, type Quantity, type Unit } from "../../models/units";
import { Refusal } from "../../refusal";
import type { Axis } from "../result";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";

type Side = "x" | "y";

const columnOf = (sample: Sample, side: Side): Axis => (side === "x" ? sample.inputs[0] : sample.output);

/** Last word first, because a unit follows the name. NFKC turns ℃ into °C, and the ohm and micro signs into Greek. */
const wordsOf = (text: string): string[] => (text.normalize("NFKC").match(/°?\p{L}+/gu) ?? []).reverse();
const labelOf = ({ name, unit = "" }: Axis): string[] => wordsOf(`${name} ${unit}`);

export const isCalled = (column: Axis, spelling: RegExp): boolean =>
  labelOf(column).some((word) => spelling.test(word));

function spelledUnit({ units }: Quantity, words: string[]): Unit | undefined {
  return words.flatMap((word) => units.filter((unit) => unit.spelling.test(word)))[0];
}

function isNamedFor(quantity: Quantity, column: Axis): boolean {
  const words = labelOf(column);
  // A bare `T` is as often a time, unless a unit of temperature follows it.
  return words.some((word) => quantity.spelling.test(word) && (word !== "T" || spelledUnit(quantity, words)));
}

/** For each of the model's quantities, whether its column is named for it. */
export function namedColumns({ units }: Model, sample: Sample): boolean[] {
  return (["x", "y"] as const).flatMap((side) =>
    units?.[side] ? isNamedFor(units[side], columnOf(sample, side)) : [],
  );
}

/** The model, or its mirror if the given units, the names or a resistance below 0 show the columns to be reversed. */
export function orient(model: Model, sample: Sample, spec: FitSpec): Model {
  const mirror = model.mirror && findModel(model.mirror);
  if (!mirror) return model;
  const evidence = (each: Model): number => {
    const given = (["x", "y"] as const).filter((side) =>
      each.units?.[side]?.units.some(({ symbol }) => symbol === spec.units?.[side]),
    );
    const isPossible = columnOf(sample, each.units?.x === resistance ? "x" : "y").min > 0;
    return 6 * given.length + 2 * namedColumns(each, sample).filter(Boolean).length + Number(isPossible);
  };
  return evidence(mirror) > evidence(model) ? mirror : model;
}

/** The unit that the spec gives, or that the column's label spells, or that its values make likely. */
export function chooseUnit(model: Model, sample: Sample, spec: FitSpec, side: Side): Unit | undefined {
  const quantity = model.units?.[side];
  const column = columnOf(sample, side);
  const given = spec.units?.[side];
  if (!quantity && given === undefined) return undefined;
  if (!quantity) throw new Refusal(`${model.title} takes no unit for \`${column.name}\`. Remove the unit.`);
  const withSymbol = (symbol: string): Unit | undefined => quantity.units.find((unit) => unit.symbol === symbol);

  if (given === undefined) {
    return spelledUnit(quantity, labelOf(column)) ?? withSymbol(quantity.likelyUnit(column.min, column.max));
  }
  const unit = withSymbol(given) ?? spelledUnit(quantity, wordsOf(given));
  if (unit) return unit;
  const choices = quantity.units.map(({ symbol }) => symbol).join(", ");
  throw new Refusal(`"${given}" is not a unit of ${quantity.name}. Give \`${column.name}\` one of ${choices}.`);
}
