// Which of the library's models are worth trying on the data, and which the columns' names lead one to expect.
import { findModel, library } from "../../models/library";
import { upTo, type Model } from "../../models/model";
import { isTimestamp, rowOutsideDomain, type Setting } from "../library/setting";
import { isCalled, namedColumns } from "../library/units";
import { spreadRows } from "../probes";
import type { Sample } from "../solution";

const COUNTED =
  /^(n|size|count|length|items|elements|rows|threads|cores|workers|nodes|users|concurrency|epochs?|steps?)$/i;

/** One of these soon leads on data that turn, which rules out many others. */
const FIRST = ["gaussian", "sine"];

/** Peaks are added one by one beyond those that the library lists, up to this many. */
const MOST_PEAKS = 8;

export function suitableModels(sample: Sample): Model[] {
  const [input] = sample.inputs;
  const isCount =
    input.kind === "number" &&
    sample.output.min > 0 &&
    input.min >= 1 &&
    (input.max >= 30 * input.min || isCalled(input, COUNTED)) &&
    spreadRows(sample.y.length).every((row) => Number.isInteger(sample.x[0][row]));

  const suits = (model: Model): boolean => {
    // The logarithm or reciprocal of a timestamp hangs on the year 1970.
    if (isTimestamp(input) && model.domain && !model.origin) return false;
    return model.suits === "named" ? namedColumns(model, sample).every(Boolean) : model.suits !== "counts" || isCount;
  };
  const peaks = upTo(MOST_PEAKS)
    .slice(1)
    .flatMap((count) => [`gaussian${count}`, `lorentzian${count}`]);
  const ids = new Set([...FIRST, ...library.map(({ id }) => id), ...peaks]);
  return [...ids].map((id) => findModel(id)!).filter(suits);
}

/** Whether the model is defined on every row, and the distinct values of x leave something to judge it by. */
export function hasRoom(setting: Setting, sample: Sample, distinct: number): boolean {
  const count = setting.equation.parameters.length;
  const isEnough = distinct > (setting.model.searches ? 2 : 1) * count && sample.y.length > count + 1;
  return isEnough && rowOutsideDomain(setting, sample) < 0;
}

export function isExpected(model: Model, sample: Sample): boolean {
  if (model.units?.y) return namedColumns(model, sample).every(Boolean);
  return (model.usualFor ?? []).some(({ x, y }) => isCalled(sample.inputs[0], x) && (!y || isCalled(sample.output, y)));
}
