// Which of the library's models are worth trying on the data.
import { library } from "../../models/library";
import type { Model } from "../../models/model";
import { isTimestamp, rowOutsideDomain, settingOf, type Setting } from "../library/setting";
import { namedColumns } from "../library/units";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";

/** `few` stands for `all`, and has this many distinct values of x. */
export function suitableModels(few: Sample, all: Sample, distinct: number, spec: FitSpec): Setting[] {
  const [input] = all.inputs;
  const isTime = isTimestamp(input);
  const isCount = input.kind === "number" && input.min >= 1 && input.max >= 3 * input.min && few.x[0].every(Number.isInteger);

  const suits = (model: Model): boolean => {
    // The logarithm or reciprocal of a timestamp hangs on the year 1970.
    if (isTime && model.domain && !model.origin) return false;
    return model.suits === "named" ? namedColumns(model, all).every(Boolean) : model.suits !== "counts" || isCount;
  };
  const hasRoom = ({ model, equation: { parameters } }: Setting): boolean =>
    model.tunable ? distinct >= 2 * parameters.length + 1 : distinct > parameters.length && few.y.length > parameters.length + 1;

  return library
    .filter(suits)
    .map((model) => settingOf(model, all, { ...spec, units: undefined }))
    .filter((setting) => hasRoom(setting) && rowOutsideDomain(setting, all) < 0);
}
