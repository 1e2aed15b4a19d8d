import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";
import { library } from "../../../src/models/library";
import { seededRandom } from "../../../src/numeric/random";
import { examples } from "../models/examples";
import { fitPoints, spaced } from "../models/points";

describe("each model recovers its own parameters at random scales", () => {
  const decades = (reach) => fc.integer({ min: -100 * reach, max: 100 * reach }).map((power) => 10 ** (power / 100));

  test.each(library.map((model, seed) => [model.id, model, seed]))("%s", (id, model, seed) => {
    const { from, to, values, fixedX, fixedY, geometric, units } = examples[id];
    const { right, parameters } = parseEquation(model.formula, { inputs: ["x"] });
    const recovers = (xScale, yScale) => {
      const [X, Y] = [fixedX ? 1 : xScale, fixedY ? 1 : yScale];
      const truth = parameters.map((name) => values(X, Y)[name]);
      const { normal } = seededRandom(seed);
      const x = spaced(from * X, to * X, 100, geometric);
      const result = fitPoints(x, (at) => evaluate(right, [at], truth) * (1 + 1e-6 * normal()), { model: id, units });
      result.parameters.forEach(({ name, value }, j) => expect(value / truth[j], name).toBeCloseTo(1, 2));
    };
    fc.assert(fc.property(decades(6), decades(8), recovers), { seed, numRuns: 2, unbiased: true, endOnFailure: true });
  });
});
