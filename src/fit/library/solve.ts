import type { Values } from "../../models/model";
import { fitEquation } from "../nonlinear/route";
import type { Monitor, Sample, Solution } from "../solution";
import type { Constraint } from "../spec";
import { derivedOf } from "./derived";
import type { Setting } from "./setting";

export interface Approach {
  guesses?: Values[];
  /** An earlier solution's values, which need only converge. */
  starts?: number[];
  /** Enough to rank the model: no search beyond the guesses, and no derived quantities. */
  effort?: "quick";
}

export const byName = (names: string[], values: number[]): Values =>
  Object.fromEntries(names.map((name, j) => [name, values[j]]));

export function solveModel(setting: Setting, sample: Sample, approach: Approach, monitor?: Monitor): Solution {
  const { model, equation, spec, notes } = setting;
  const { id, title, positive, standard, fractions = [] } = model;
  const names = equation.parameters;
  const standardise = (values: number[]): number[] => {
    const tidied = standard!(byName(names, values));
    return names.map((name) => tidied[name]);
  };
  const bounds = fractions.map((name): [string, Constraint] => [name, { min: 0, max: 1, ...spec.parameters?.[name] }]);
  const bounded =
    bounds.length > 0 ? { ...spec, parameters: { ...spec.parameters, ...Object.fromEntries(bounds) } } : spec;

  const options = { ...approach, model: { id, title }, positive, standardise: standard && standardise };
  const solution = fitEquation(sample, equation, bounded, options, monitor);
  const derived = approach.effort === "quick" ? [] : derivedOf(model, solution);
  return { ...solution, spec, derived, notes: [...notes, ...solution.notes] };
}
