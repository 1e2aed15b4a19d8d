// Ridge and lasso: the strength, given or chosen by validation, and the direct solution.
import { type Part, splitRows } from "../../solvers/linear/folds";
import { solvePenalised, strengthsToTry } from "../../solvers/linear/penalised";
import { type Penalty, scaledProblem } from "../../solvers/linear/problem";
import { bestScore, validate } from "../../solvers/linear/validation";
import type { LossHistory } from "../result";
import type { FitSpec } from "../spec";
import { validationName } from "./degree";
import { fromPlain, hasConstant, plainPart, writeSeries } from "./plain";
import { type Choice, plainTriangle, type Reduced, type Solved, type Task, withOnes } from "./task";

export const PENALTY_NOTE = "A penalty shrinks the coefficients on purpose, so they have no true standard errors.";

/** The penalty of a spec whose strength is pinned. A strength of 0 is no penalty. */
export function pinnedPenalty({ penalty }: FitSpec): Penalty | undefined {
  return typeof penalty?.strength === "number" && penalty.strength > 0
    ? { kind: penalty.kind, strength: penalty.strength }
    : undefined;
}

export function chooseStrength(choice: Choice, reduced: Reduced, task: Task): Choice {
  const { spec } = choice;
  if (!spec.penalty || spec.penalty.strength === 0) return choice;
  const { kind, strength } = spec.penalty;
  const model = { ...choice.model, title: `${choice.model.title}, ${kind}` };
  if (strength !== "auto")
    return { ...choice, model, loss: () => validateStrengths(kind, strength, spec, reduced, task) };

  const loss = validateStrengths(kind, undefined, spec, reduced, task);
  const best = loss.steps[loss.chosen];
  const note = `The strength ${best.at} does best in ${validationName(task.sample.y.length, spec.holdout)}.`;
  return { ...choice, model, spec: best.spec!, notes: [...choice.notes, note], loss: () => loss };
}

export function solveWithPenalty(penalty: Penalty, reduced: Reduced, task: Task): Solved {
  const [plain] = plainFits(plainPart(reduced, task), penalty.kind, [penalty.strength], reduced, task);
  const { solved } = writeSeries(reduced, task.sample, [fromPlain(reduced)(plain)], {
    dropsZeros: penalty.kind === "lasso",
  });
  return { ...solved, notes: [...solved.notes, PENALTY_NOTE] };
}

function plainFits(
  part: Part,
  kind: Penalty["kind"],
  strengths: number[],
  reduced: Reduced,
  { progress }: Task,
): number[][] {
  const problem = scaledProblem(part, hasConstant(reduced));
  return solvePenalised(problem, kind, strengths, progress && (() => progress(1))).map(problem.restore);
}

/** Each fold scales its terms by its own training rows. */
function validateStrengths(
  kind: Penalty["kind"],
  given: number | undefined,
  spec: FitSpec,
  reduced: Reduced,
  task: Task,
): LossHistory {
  const { basis } = withOnes(reduced.basis);
  const { splits, whole } = splitRows(basis, task.sample, spec.holdout, task.progress);
  const plain = ({ upper, rowCount }: Part): Part => ({ upper: plainTriangle(basis, upper), rowCount });

  const grid = strengthsToTry(scaledProblem(plain(whole), hasConstant(reduced)), kind);
  const strengths = [...new Set([...grid, given ?? grid[0]])].sort((a, b) => a - b);
  const convert = fromPlain(reduced);
  const scores = validate(splits, whole, (part) =>
    plainFits(plain(part), kind, strengths, reduced, task).map((fit) => convert(fit).inBasis),
  );
  return {
    by: "strength",
    steps: strengths.map((strength, k) => ({
      at: strength,
      training: scores[k].training,
      validation: scores[k].validation,
      spec: { ...spec, penalty: { kind, strength } },
    })),
    chosen: given === undefined ? bestScore(scores) : strengths.indexOf(given),
  };
}
