// A global fit: curves that have some parameters s in common.
//
// With s held, the curves are separate fits that any route can solve. Gauss–Newton then moves s on the residuals
// of those fits, and how each curve's own values θ follow s completes the covariance: its root is [L, dθ/ds·Lₛ].
import type { Table } from "../../data/table";
import { dot, indices, norm, solveUpper, transpose, zeros } from "../../numeric/matrix";
import { Refusal } from "../../refusal";
import { estimate, withErrors } from "../estimate";
import { describeFit } from "../fit";
import { spreadRows } from "../probes";
import { rebaseRemedies } from "../remedies";
import type { Fit } from "../result";
import type { Estimate, Solution } from "../solution";
import { listNames } from "../../notation";
import { descend, totalSse, type Optimum } from "./descend";
import { hold, type Held } from "./held";
import { fitEach, type Member, type Outcome } from "./members";

/** The values of so many separate fits are tried as starts. */
const STARTS = 5;

export function fitShared(
  table: Table,
  members: Member[],
  share: string[],
  progress: (share: number) => void,
): Outcome<Fit>[] {
  const started = performance.now();
  const names = [...new Set(share)];
  const firstHalf = (done: number): void => progress(done / 2);
  const separate = fitEach(members, firstHalf, (spec, progress) => estimate(table, spec, () => ({ progress })));
  const starts = results(separate).map(({ solution }) => sharedEstimates(solution, names));

  // A curve with too few rows of its own may have enough once the shared values are given.
  const tick = (): void => progress(0.5);
  const attempts = startingValues(starts).map((values) =>
    fitEach(members, tick, (spec) => hold(table, spec, names, values)),
  );
  const outcomes = attempts.reduce((a, b) => (isBetter(results(b), results(a)) ? b : a));
  const optimum = descend(results(outcomes), members[0].spec, (done) => progress((1 + done) / 2));

  const solutions = combine(optimum, starts[0]);
  const fitMs = (performance.now() - started) / solutions.length;
  const fits = optimum.curves.map(({ sample }, i) => describeFit(withErrors(sample, solutions[i]), fitMs));
  return outcomes.map((outcome) => ("result" in outcome ? { label: outcome.label, result: fits.shift()! } : outcome));
}

const results = <Result>(outcomes: Outcome<Result>[]): Result[] =>
  outcomes.flatMap((outcome) => ("result" in outcome ? [outcome.result] : []));

const isBetter = (a: Held[], b: Held[]): boolean => (a.length - b.length || totalSse(b) - totalSse(a)) > 0;

function sharedEstimates({ estimates }: Solution, names: string[]): Estimate[] {
  return names.map((name) => {
    const found = estimates.find((estimate) => estimate.name === name);
    if (found?.fixed) throw new Refusal(`\`${name}\` is fixed, so every curve has it already. Fix it or share it.`);
    if (found) return found;
    const known = listNames(estimates.map((estimate) => estimate.name));
    throw new Refusal(`There is no parameter \`${name}\` to share. The model has ${known}.`);
  });
}

/** The median of the separate fits' values, and the values of a few of them. */
function startingValues(starts: Estimate[][]): number[][] {
  const values = starts.map((estimates) => estimates.map(({ value }) => value));
  const median = transpose(values).map((column) => column.sort((a, b) => a - b)[column.length >> 1]);
  return [median, ...spreadRows(values.length, STARTS).map((i) => values[i])];
}

/** Each curve's solution, with the pooled variance and the errors that the shared parameters bring. */
function combine(optimum: Optimum, shared: Estimate[]): Solution[] {
  const { curves, slopes, upper, degreesOfFreedom, variance, steps } = optimum;
  const unit = (j: number): number[] => zeros(shared.length).with(j, 1);
  // The columns of Lₛ = R⁻¹.
  const sharedRoot = upper && indices(shared.length).map((j) => solveUpper(upper, unit(j)));

  return curves.map(({ solution, names, spec }, i) => {
    const width = Math.max(
      0,
      ...(solution.curveRoot ?? solution.estimates.map(({ root }) => root ?? [])).map((row) => row.length),
    );
    const widen = (own: number[], slope: number[]): number[] => [
      ...zeros(width).map((_, k) => own[k] ?? 0),
      ...(sharedRoot ?? []).map((column) => dot(slope, column)),
    ];
    const extend = (estimate: Estimate): Estimate => {
      const j = names.indexOf(estimate.name);
      if (j >= 0) return { ...shared[j], value: estimate.value, shared: true, root: sharedRoot && widen([], unit(j)) };
      const root = sharedRoot && estimate.root && widen(estimate.root, slopes[i].ofEstimate(estimate.name));
      return { ...estimate, root, fixed: estimate.fixed && !(root && norm(root) > 0) };
    };
    return {
      ...solution,
      spec,
      estimates: solution.estimates.map(extend),
      derived: solution.derived.map(extend),
      curveRoot: sharedRoot && solution.curveRoot?.map((row, k) => widen(row, slopes[i].ofCurveValue(k))),
      rank: solution.rank + names.length / curves.length,
      degreesOfFreedom,
      variance,
      iterations: steps.length - 1,
      loss: () => ({ by: "iteration", steps, chosen: steps.length - 1 }),
      notes: [...solution.notes, `The curves share ${listNames(names)}, and one estimate of the scatter.`],
      warnings: [...rebaseRemedies(solution.warnings, solution.spec, spec), ...optimum.warnings],
    };
  });
}
