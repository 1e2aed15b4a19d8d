// Which of the library's models are worth trying on the data, and which the columns' names lead one to expect.
import { library } from "../../models/library";
import type { Model } from "../../models/model";
import { isTimestamp, rowOutsideDomain, settingOf, type Setting } from "../library/setting";
import { isCalled, namedColumns } from "../library/units";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";

const COUNTED =
  /^(n|size|count|length|items|elements|rows|threads|cores|workers|nodes|users|concurrency|epochs?|steps?)$/i;

/** One of these soon leads on data that turn, which rules out many others. */
const FIRST = ["gaussian", "sine"];

/** `few` stands for `all`, and has this many distinct values of x. */
export function suitableModels(few: Sample, all: Sample, distinct: number, spec: FitSpec): Setting[] {
  const [input] = all.inputs;
  const isCount =
    input.kind === "number" &&
    all.output.min > 0 &&
    input.min >= 1 &&
    (input.max >= 30 * input.min || isCalled(input, COUNTED)) &&
    few.x[0].every(Number.isInteger);

  const suits = (model: Model): boolean => {
    // The logarithm or reciprocal of a timestamp hangs on the year 1970.
    if (isTimestamp(input) && model.domain && !model.startsAtZero) return false;
    return model.suits === "named" ? namedColumns(model, all).every(Boolean) : model.suits !== "counts" || isCount;
  };
  const hasRoom = ({ model, equation: { parameters } }: Setting): boolean =>
    distinct > (model.tunable ? 2 : 1) * parameters.length && few.y.length > parameters.length + 1;

  return library
    .filter(suits)
    .sort((a, b) => Number(FIRST.includes(b.id)) - Number(FIRST.includes(a.id)))
    .map((model) => settingOf(model, all, spec))
    .filter((setting) => hasRoom(setting) && rowOutsideDomain(setting, all) < 0);
}

export function isExpected(model: Model, sample: Sample): boolean {
  if (model.units?.y) return namedColumns(model, sample).every(Boolean);
  return (model.usualFor ?? []).some(({ x, y }) => isCalled(sample.inputs[0], x) && (!y || isCalled(sample.output, y)));
}
