// One model's fit, judged: its score, and whether it may be picked.
import { findLooseParameters } from "../diagnostics/determination";
import { withErrors } from "../estimate";
import type { Setting } from "../library/setting";
import { byName } from "../library/solve";
import { residualsOf, type Residuals } from "../residuals";
import type { Sample, Solution } from "../solution";
import { hasPole } from "./poles";

export interface Trial {
  /** Absent for a polynomial. */
  setting?: Setting;
  solution: Solution;
  /** −2·ln L, less a constant of the rows. */
  deviance: number;
  /** What the model pays for its parameters. */
  price: number;
  /** The two together. Lower is better. */
  score: number;
  isExact: boolean;
  setAside?: string;
}

/** Fits closer than this share of the size of y are all exact, and the simplest of them wins. */
const EXACT = 1e-11;

const REASONS: Record<string, string> = {
  "not-converged": "It did not converge.",
  underdetermined: "The data do not determine all its parameters.",
  "poorly-determined": "The data do not determine all its parameters.",
  "at-bound": "A parameter ran to the end of its range.",
};

/** The rows are in order of x. `isProportional` says that σ is to be taken as a multiple of the curve. */
export function judge(rows: Sample, solution: Solution, setting: Setting | undefined, isProportional: boolean): Trial {
  const residuals = residualsOf(rows, solution);
  const setAside = setting ? flawOf(setting, rows, solution, residuals) : warnedOf(solution);
  return rescore(rows, { setting, solution, setAside }, isProportional, residuals);
}

/** The same curve and verdict, with its score on these rows. */
export function rescore(
  rows: Sample,
  trial: Omit<Trial, "deviance" | "price" | "score" | "isExact">,
  isProportional: boolean,
  residuals = residualsOf(rows, trial.solution),
): Trial {
  const deviance = isProportional ? proportionalDeviance(rows, residuals) : devianceOf(trial.solution, residuals);
  const price = priceOf(rows.y.length, trial.solution, trial.setting);
  return {
    ...trial,
    deviance,
    price,
    score: deviance + price,
    isExact: residuals.errorSquares <= exactSquares(residuals),
  };
}

/** `rounding` is 64ε of the size of y. */
const exactSquares = ({ rounding, scaled }: Residuals): number =>
  Math.max(scaled.length * ((EXACT * rounding) / (64 * Number.EPSILON)) ** 2, Number.MIN_VALUE);

function devianceOf({ spec }: Solution, residuals: Residuals): number {
  const { errorSquares, scaled } = residuals;
  if (spec.absoluteSigma) return errorSquares;
  return scaled.length * (Math.log(Math.max(errorSquares, exactSquares(residuals))) - Math.log(scaled.length));
}

function proportionalDeviance({ y }: Sample, { fitted }: Residuals): number {
  let squares = 0;
  let logs = 0;
  for (let i = 0; i < y.length; i++) {
    squares += (y[i] / fitted[i] - 1) ** 2;
    logs += Math.log(Math.abs(fitted[i]));
  }
  return y.length * Math.log(Math.max(squares / y.length, EXACT ** 2)) + 2 * logs;
}

/** BIC's k·ln n, raised for few rows by the factor n/(n − k − 1) that AICc has. */
function priceOf(n: number, { curve, spec }: Solution, setting?: Setting): number {
  const k = curve.values.length;
  const correction = spec.absoluteSigma ? 1 : n / Math.max(n - k - 1, 1);
  // Beyond a quadratic, a polynomial is a last resort: it explains nothing, and is wild outside the data.
  const handicap = setting ? (setting.model.handicap ?? 2) : 2 * Math.max(k - 3, 0);
  // The best of n places or frequencies fits noise better than any given one does.
  const search = 2 * Math.log(n) * (setting?.model.searches ?? 0);
  return k * Math.log(n) * correction + handicap + search;
}

const warnedOf = ({ warnings }: Pick<Solution, "warnings">): string | undefined =>
  warnings.map(({ code }) => REASONS[code]).find(Boolean);

function flawOf({ model }: Setting, sample: Sample, solution: Solution, residuals: Residuals): string | undefined {
  const { curve } = solution;
  if (hasPole(curve, sample.inputs[0])) return "It has a pole inside the data.";
  return (
    model.objection?.(byName(curve.names, curve.values), sample.x[0]) ??
    warnedOf(solution) ??
    warnedOf({ warnings: findLooseParameters(withErrors(sample, solution), residuals) })
  );
}
