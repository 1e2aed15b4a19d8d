import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../../src/numeric/random";
import reference from "./reference.json";
import { expectDigits, mapColumns, range, solve, sseOf, termsOf, valuesOf } from "./support";

function noisy(count, curve, noise, seed = 1) {
  const { uniform, normal } = seededRandom(seed);
  const x = range(count, () => 2 * uniform() - 1);
  return { x, y: x.map((v) => curve(v) + noise * normal()) };
}

describe("the degree", () => {
  test("has NumPy's leave-one-out losses", () => {
    const { loss, spec } = solve(reference.few.columns, { model: "poly" });
    expectDigits(
      loss.steps.slice(0, 6).map((step) => step.validation),
      reference.few.validation,
      8,
    );
    expect(spec.model).toBe("poly2");
  });

  test.each([30, 300, 20_000])("is found from %d rows, by folds or by a held-out share", (count) => {
    const columns = noisy(count, (x) => 1 - x + 4 * x ** 3, 0.05);
    expect(solve(columns, { model: "poly" }).model.id).toBe("poly3");
    expect(solve(columns, { model: "poly", holdout: 0.3 }).model.id).toBe("poly3");
  });

  test("is the lowest that fits exact data", () => {
    expect(
      solve(
        noisy(40, (x) => x ** 4 - x, 0),
        { model: "poly" },
      ).model.id,
    ).toBe("poly4");
  });

  test("goes past 10 when that helps", () => {
    const columns = noisy(500, (x) => Math.sin(11 * x), 0.01);
    expect(sseOf(solve(columns, { model: "poly" }).curve, columns)).toBeLessThan(500 * 0.012 ** 2);
  });

  test("has a step for each degree, whose spec takes it", () => {
    const { columns } = reference.polynomials.weighted;
    const { loss } = solve(columns, { model: "poly3" });
    expect(loss.steps[loss.chosen].at).toBe(3);
    for (const { spec, training } of loss.steps) expectDigits([solve(columns, spec).sse / 50], [training], 8);
  });

  test.each([200, 12_000])("does not depend on the order of %d rows, many of them alike", (count) => {
    const columns = mapColumns(
      noisy(count, (x) => x * x, 0.3),
      (values) => values.map((v) => Math.round(4 * v)),
    );
    const losses = (rows) => solve(rows, { model: "poly" }).loss.steps.map((step) => step.validation);
    expectDigits(losses(mapColumns(columns, (values) => values.toReversed())), losses(columns), 9);
  });

  test("shares copies of a row among the folds", () => {
    const x = range(12_000, (i) => i % 4);
    const { steps } = solve({ x, y: x.map((v, i) => v + (i % 3)) }, { model: "poly" }).loss;
    expectDigits([steps[3].validation], [steps[3].training], 3);
  });
});

describe("terms", () => {
  const { columns, bestSseBySize, bestSubset } = reference.surface;

  test("are shown beside the mean alone", () => {
    const fit = solve(columns, { terms: ["x", "z"] });
    const mean = columns.y.reduce((a, b) => a + b) / 40;
    const total = columns.y.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    expectDigits(
      fit.loss.steps.map((step) => 80 * step.training),
      [total, fit.sse],
      10,
    );
  });

  test("are selected as a search of every subset selects them", () => {
    const fit = solve(columns, { model: "poly3", selectTerms: true });
    const upToChosen = fit.loss.steps.slice(0, fit.loss.chosen + 1);
    expectDigits(
      upToChosen.map((step) => 80 * step.training),
      bestSseBySize.slice(0, upToChosen.length),
      9,
    );
    expect(fit.estimates.map(({ name }) => name)).toEqual(bestSubset.map((place) => `c${place}`));
    expect(fit.spec).toEqual({ x: ["x", "z"], y: ["y"], terms: termsOf(fit) });
    expect(valuesOf(solve(columns, fit.spec))).toEqual(valuesOf(fit));
  });

  test("are found among 105", () => {
    const { uniform, normal } = seededRandom(3);
    const [x, z] = [range(600, () => 2 * uniform() - 1), range(600, () => 1 + uniform())];
    const y = x.map((v, i) => 2 + v * z[i] - 3 * v ** 5 * z[i] ** 2 + z[i] ** 4 + 0.01 * normal());
    expect(termsOf(solve({ x, z, y }, { model: "poly13", selectTerms: true }))).toEqual(["1", "x*z", "z^4", "x^5*z^2"]);
  });
});

test("long work reports progress that never goes back, and stops when that throws", () => {
  const columns = noisy(30_000, Math.exp, 0.1);
  const shares = [];
  solve(columns, { model: "poly" }, { progress: (share) => shares.push(share) });
  expect(shares.length).toBeGreaterThan(20);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  const cancel = () => {
    throw new Error("cancelled");
  };
  expect(() => solve(columns, { model: "poly2" }, { progress: cancel })).toThrow("cancelled");
});
