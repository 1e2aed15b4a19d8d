import { expect, test } from "vitest";
import { evaluate } from "../../../../src/formula/evaluate";
import { seededRandom } from "../../../../src/numeric/random";
import { codesOf, expectDigits, range, solve, sseOf, valuesOf } from "./support";

function points(xAt, zAt, yAt = (x, z) => x * z) {
  const { normal } = seededRandom(1);
  const x = range(30, xAt);
  const z = x.map(zAt);
  return { x, z, y: x.map((v, i) => yAt(v, z[i]) + 0.1 * normal()) };
}
const even = (i) => i / 29;

test("too few points give the lowest degree, and one more makes it unique", () => {
  const two = solve({ x: [2, 5], y: [3, 8] }, { model: "poly2" });
  expectDigits(valuesOf(two), [-1 / 3, 5 / 3], 14);
  expect(two.warnings).toMatchObject([{ code: "underdetermined", remedy: { spec: { model: "poly1" } } }]);
  const three = solve({ x: [2, 5, 4], y: [3, 8, 7] }, { model: "poly2" });
  expectDigits(valuesOf(three), [-11 / 3, 4, -1 / 3], 14);
  expect(three.warnings).toEqual([]);
});

test.each([{}, { solver: "descent" }, { selectTerms: true }, { penalty: { kind: "ridge", strength: 0.1 } }])(
  "points along a line are named, and give a path: %j",
  (method) => {
    const { warnings, path, estimates } = solve(
      points(even, (x) => 3 - 2 * x),
      { model: "poly2", ...method },
    );
    expect(warnings[0].message).toMatch(/`z = 3 - 2\*x`.*only 3 of the 6.*No penalty.*points off the line/);
    expectDigits(
      path.inputs.map((input) => evaluate(input, [0.25])),
      [0.25, 2.5],
      13,
    );
    if (!method.selectTerms) expect(estimates.some(({ root }) => root)).toBe(false);
  },
);

test("the fit along a line is that of one input, and the remedy keeps it", () => {
  const columns = points(even, (x) => x + 3);
  const fit = solve(columns, { terms: ["1", "x", "z", "x*z", "x^2", "z^2", "x^2*z", "x*z^2", "x^2*z^2"] });
  const { sse } = solve({ x: columns.x, y: columns.y }, { model: "poly4" });
  const mended = solve(columns, fit.warnings[0].remedy.spec);
  expectDigits([fit.sse, sseOf(fit.curve, columns), mended.sse], [sse, sse, sse], 9);
});

test.each([
  ["a line saved to three decimals", points(even, (x) => Number((3 + 1.7 * x).toFixed(3))), "`z = 3 + 1.7*x`"],
  ["a parabola", points(even, (x) => 1 + x * x), "curve `z = 1 + x^2`"],
  ["a circle", points(Math.cos, (_, i) => Math.sin(i)), "`z^2 = 1 - x^2`"],
  ["two levels", points(even, (_, i) => i % 2), "`z` takes only 2 distinct values"],
  ["a constant input", points(even, () => 5), "`z = 5`"],
  [
    "a cross",
    points(
      (i) => (i % 2 ? 0.3 : 0.1 + i / 70),
      (_, i) => (i % 2 ? 0.1 + (i - 1) / 70 : 0.3),
    ),
    "`x*z = ",
  ],
])("names the relation in %s", (_, columns, words) => {
  expect(solve(columns, { model: "poly2" }).warnings[0].message).toContain(words);
});

test("inputs that nearly agree are no path when y follows their difference", () => {
  const columns = points(
    (i) => 1.7e9 + 1e5 * i,
    (start, i) => start + ((i * 37) % 100),
    (start, end) => end - start,
  );
  const fit = solve(columns, { model: "poly1" });
  expect(codesOf(fit)).toEqual([]);
  expect(fit.estimates[2].value).toBeCloseTo(1, 2);
});

test("shares that add up to 1, to three decimals, are named as nearly dependent", () => {
  const [a, b] = [range(40, (i) => ((i * 0.618034) % 1) / 2), range(40, (i) => ((i * 0.414214) % 1) / 2)];
  const saved = (values) => values.map((value) => Number(value.toFixed(3)));
  const y = a.map((_, i) => 3 * a[i] - b[i] + 0.05 * Math.sin(i * i));
  const { warnings } = solve(
    { a: saved(a), b: saved(b), c: saved(a.map((_, i) => 1 - a[i] - b[i])), y },
    { model: "poly1" },
  );
  expect(warnings).toMatchObject([
    { code: "poorly-determined", message: expect.stringMatching(/^`c = .*a.*b` nearly/) },
  ]);
});
