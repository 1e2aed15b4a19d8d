// Changing the model, which takes its own settings with it and leaves the rest.
import type { Candidate } from "../../fit/result";
import type { FitSpec } from "../../fit/spec";
import { listen } from "./connection";
import { change, fit, spec } from "./store";

const OWN_SETTINGS: FitSpec = {
  model: undefined,
  formula: undefined,
  terms: undefined,
  parameters: undefined,
  share: undefined,
  units: undefined,
  logY: undefined,
};
const LINEAR_SETTINGS: FitSpec = {
  solver: undefined,
  rate: undefined,
  tolerance: undefined,
  holdout: undefined,
  penalty: undefined,
  selectTerms: undefined,
};

export function modelKind({ model = "auto", formula, terms }: FitSpec): string {
  if (formula !== undefined) return "formula";
  if (terms) return "terms";
  return /^poly\d*$/.test(model) ? "poly" : model;
}

export function switchModel(model: FitSpec): void {
  const isLinear = ["poly", "terms"].includes(modelKind(model));
  change({ ...OWN_SETTINGS, ...(!isLinear && LINEAR_SETTINGS), ...model });
}

/** Takes one of Auto's models, with the scatter that it was ranked under unless the user has chosen weights. */
export function takeCandidate({ model: { id }, spec: ranked }: Candidate): void {
  const { scatter = spec.value.sigma === undefined ? ranked.scatter : undefined } = spec.value;
  if (id === fit.value?.model.id) change({ model: id, scatter });
  else switchModel({ model: id, units: ranked.units, scatter });
}

listen((message) => message.type === "model" && switchModel(message.spec));
