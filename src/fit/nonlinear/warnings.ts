// What may be wrong with an optimum, in plain words.
import type { Warning } from "../result";
import type { Constraint, FitSpec } from "../spec";
import { listNames } from "../../notation";
import type { Errors } from "./errors";
import type { Redundancy } from "./redundancy";
import type { Outcome } from "./solve";

export interface Findings extends Outcome {
  errors: Errors;
  names: string[];
  spec: FitSpec;
  redundancy?: Redundancy;
}

function withConstraint(spec: FitSpec, name: string, constraint: Constraint): FitSpec {
  return { ...spec, parameters: { ...spec.parameters, [name]: constraint } };
}

export const isAtBound = ({ problem, run }: Outcome, j: number): boolean =>
  run.values[j] === problem.task.limits[j].min || run.values[j] === problem.task.limits[j].max;

function boundWarnings(findings: Findings): Warning[] {
  const { problem, run, names, spec } = findings;
  return problem.model.free
    .filter((j) => isAtBound(findings, j))
    .map((j) => {
      const [name, value, limit] = [names[j], run.values[j], problem.task.limits[j]];
      const isLower = value === limit.min;
      if (isLower && limit.isPositive) {
        return {
          code: "at-bound",
          message: `This model needs \`${name}\` above 0, and the data do not. Try another model.`,
        };
      }
      const loosened = { ...spec.parameters?.[name] };
      delete loosened[isLower ? "min" : "max"];
      return {
        code: "at-bound",
        message:
          `\`${name}\` stopped at its ${isLower ? "lower" : "upper"} bound, ${value}, so it has no standard error. ` +
          `Widen the bound, or fix \`${name}\` there.`,
        remedy: { label: "Remove the bound", spec: withConstraint(spec, name, loosened) },
      };
    });
}

function convergenceWarnings({ run }: Findings): Warning[] {
  if (run.stop === "converged") return [];
  const seen =
    run.stop === "limit"
      ? `The fit was still improving after ${run.history.length - 1} iterations, as when a parameter runs off to infinity`
      : "The fit stopped short of an optimum, as it does at the edge of where a formula is defined";
  return [{ code: "not-converged", message: `${seen}. Bound or fix a parameter, or try a simpler formula.` }];
}

function dependenceWarnings({ problem, run, errors, names, spec, redundancy }: Findings): Warning[] {
  if (errors.dependent.length === 0) return [];
  const involved = [...new Set(errors.dependent.flat())].sort((a, b) => a - b).map((j) => names[j]);
  const listed = listNames(involved);
  if (!redundancy) {
    const message =
      `The data do not determine ${listed}: very different values fit equally well. ` +
      "Add points where the curve would differ, fix a value that you know, or take a simpler model.";
    return [{ code: "poorly-determined", message }];
  }

  const { index: j, plainValues, places } = redundancy;
  const value = (plainValues ?? run.values)[j];
  const fix = `Fix \`${names[j]}\` at ${plainValues ? value : "a value that you know"}`;
  const seen =
    places < problem.model.free.length
      ? `The rows lie at only ${places} distinct places, too few to determine ${listed}`
      : involved.length === 1
        ? `${listed} has no effect on the curve at these rows`
        : `Only a combination of ${listed} is determined, not each separately: a change in one is undone by another`;
  return [
    {
      code: "underdetermined",
      message: `${seen}. ${fix}, or remove it.`,
      remedy: { label: `Fix ${names[j]}`, spec: withConstraint(spec, names[j], { fixed: value }) },
    },
  ];
}

function startWarnings({ isLocal, spec }: Findings): Warning[] {
  if (!isLocal) return [];
  const parameters = Object.entries(spec.parameters ?? {}).map(([name, given]) => [
    name,
    { ...given, start: undefined },
  ]);
  return [
    {
      code: "local-optimum",
      message: "This is the optimum that the starting values lead to. Another one, elsewhere, has a smaller error.",
      remedy: { label: "Drop the starting values", spec: { ...spec, parameters: Object.fromEntries(parameters) } },
    },
  ];
}

export const warningsOf = (findings: Findings): Warning[] =>
  [convergenceWarnings, dependenceWarnings, boundWarnings, startWarnings].flatMap((find) => find(findings));
