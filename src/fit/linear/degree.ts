// Polynomials by degree: given, or chosen by validation.
import { indices } from "../../numeric/matrix";
import { rankOf } from "../../solvers/linear/factor";
import { FOLDS, splitRows } from "../../solvers/linear/folds";
import { countMonomials } from "../../solvers/linear/monomials";
import { nestedFits, simplestGoodScore, validate } from "../../solvers/linear/validation";
import type { LossHistory, LossStep, ModelName } from "../result";
import type { FitSpec } from "../spec";
import { basisOf, type Choice, type Task } from "./task";
import { HIGHEST_DEGREE, MOST_TERMS, polynomialDesign } from "./terms";

const TITLES = ["Constant", "Straight line", "Quadratic", "Cubic"];

/** Validation tries no degree above 1 whose rows·terms² is more than this: some seconds of work. */
const MOST_WORK = 2e10;

export function givenDegree(degree: number, spec: FitSpec, task: Task): Choice {
  const { inputs } = task.sample;
  return {
    design: polynomialDesign(
      inputs.map(({ name }) => name),
      degree,
    ),
    spec,
    model: nameOf(degree, inputs.length),
    notes: [],
    loss: () =>
      historyOf(
        validateDegrees(Math.max(degree, nextTop(0, task), nextTop(degree, task, 2)), spec, task).steps,
        degree,
      ),
  };
}

export function chooseDegree(spec: FitSpec, task: Task): Choice {
  let top = Math.max(1, nextTop(0, task));
  let trial = validateDegrees(top, spec, task);
  // An odd or even curve gains only at every second degree, so the last two tell whether to look further.
  while (trial.degree >= top - 1 && nextTop(top, task) > top)
    trial = validateDegrees((top = nextTop(top, task)), spec, task);

  const { degree, steps, method } = trial;
  return {
    ...givenDegree(degree, { ...spec, model: `poly${degree}` }, task),
    notes: [
      method
        ? `Degree ${degree} is the lowest that does about as well as any in ${method}.`
        : "There are too few rows to validate a degree.",
    ],
    loss: () => historyOf(steps, degree),
  };
}

export function validationName(rowCount: number, holdout?: number): string {
  if (holdout !== undefined) return `validation on ${Number((100 * holdout).toPrecision(3))}% of the rows`;
  return rowCount <= FOLDS ? "leave-one-out cross-validation" : `${FOLDS}-fold cross-validation`;
}

function nameOf(degree: number, inputCount: number): ModelName {
  const title =
    inputCount > 1 ? `Polynomial of total degree ${degree}` : (TITLES[degree] ?? `Polynomial of degree ${degree}`);
  return { id: `poly${degree}`, title };
}

/** The highest degree of the next round: up to `most` higher, with about twice the terms, and fewer terms than rows. */
function nextTop(top: number, { sample: { x, y } }: Task, most = 10): number {
  const terms = (degree: number): number => countMonomials(x.length, degree);
  const limit = Math.min(MOST_TERMS, y.length - 1, Math.sqrt(MOST_WORK / y.length));
  const wanted = Math.max(28, 2 * terms(top));
  let next = top;
  while (next < Math.min(top + most, HIGHEST_DEGREE) && terms(next) < wanted && terms(next + 1) <= limit) next++;
  return next;
}

/** Degrees that add no term which the data determine are not shown, unless one was asked for. */
function historyOf(steps: (LossStep & { isNew: boolean })[], degree: number): LossHistory {
  const shown = steps.flatMap(({ isNew, ...step }) => (isNew || step.at <= degree ? step : []));
  return { by: "degree", steps: shown, chosen: degree };
}

function validateDegrees(
  top: number,
  spec: FitSpec,
  { sample, progress }: Task,
): { steps: (LossStep & { isNew: boolean })[]; degree: number; method?: string } {
  const names = sample.inputs.map(({ name }) => name);
  const basis = basisOf(polynomialDesign(names, top), sample);
  const counts = indices(top + 1).map((degree) => countMonomials(names.length, degree));
  const { splits, whole } = splitRows(basis, sample, spec.holdout, progress);
  const scores = validate(splits, whole, ({ upper }) => nestedFits(basis, upper, counts));

  const { kept } = rankOf(basis, whole.upper);
  const ranks = counts.map((count) => kept.filter((j) => j < count).length);
  const trainingRows = Math.min(...splits.map(({ training }) => training.rowCount));
  const isValid = (degree: number): boolean =>
    ranks[degree] <= trainingRows && Number.isFinite(scores[degree].validation);
  const steps = scores.map(({ training, validation }, degree) => ({
    at: degree,
    training,
    ...(isValid(degree) && { validation }),
    spec: { ...spec, model: `poly${degree}` },
    isNew: ranks[degree] !== ranks[degree - 1],
  }));
  if (top === 0 || !isValid(1)) return { steps, degree: Math.min(top, 1) };
  const degree = simplestGoodScore(
    scores.filter((_, degree) => isValid(degree)),
    whole,
  );
  return { steps, degree, method: validationName(whole.rowCount, spec.holdout) };
}
