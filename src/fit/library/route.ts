// A library model, by its id.
import { findModel } from "../../models/library";
import { Refusal } from "../../refusal";
import { subsample } from "../nonlinear/subsample";
import type { Route, Sample } from "../solution";
import { Scout } from "./scout";
import { converted, rowOutsideDomain, settingOf, type Setting } from "./setting";
import { solveModel } from "./solve";
import { orient } from "./units";

const GUESSING_ROWS = 400;

export const fitLibraryModel: Route = (sample, spec, monitor) => {
  const model = findModel(spec.model ?? "");
  if (!model)
    throw new Refusal(`There is no model "${spec.model}". Choose one from the list of models, or type a formula.`);
  if (sample.x.length > 1) {
    throw new Refusal(
      `${model.title} takes one x column, not ${sample.x.length}. Choose one, or type a formula of them all.`,
    );
  }
  const setting = settingOf(orient(model, sample, spec), sample, spec);
  checkDomain(setting, sample);

  const isStarted = setting.equation.parameters.every((name) => {
    const { start, fixed } = spec.parameters?.[name] ?? {};
    return (start ?? fixed) !== undefined;
  });
  const guesses = isStarted ? [] : new Scout(subsample(sample, GUESSING_ROWS), sample).guesses(setting);
  return solveModel(setting, sample, { guesses }, monitor);
};

function checkDomain(setting: Setting, sample: Sample): void {
  const row = rowOutsideDomain(setting, sample);
  if (row < 0) return;
  const { model, spec } = setting;
  const [{ name }] = sample.inputs;
  const [line, value] = [sample.lines[row], sample.x[0][row]];
  const needed = { positive: "above 0", nonnegative: "to be 0 or more", nonzero: "to differ from 0" }[model.domain!];
  const unit = model.units?.x ? ` ${model.units.x.units[0].symbol}` : "";
  const advice = spec.units ? "Check its unit" : "Exclude such rows, or take another model";
  throw new Refusal(
    `${model.title} needs \`${name}\` ${needed}${unit}, but it is ${converted(value, setting.x)}${unit} on line ${line}. ${advice}.`,
    { line },
  );
}
