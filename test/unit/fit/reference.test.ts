// Against SciPy, statsmodels and lmfit. reference.py makes the values.
import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { areaUnder, slopeAt, solveFor } from "../../../src/fit/analyse";
import { fit } from "../../../src/fit/fit";
import { predict } from "../../../src/fit/predict";
import { fitSeries } from "../../../src/fit/series";
import reference from "./reference.json";

function expectClose(actual, expected, tolerance, what = "") {
  const [got, wanted] = [actual, expected].map((value) => [value].flat(2));
  expect(got, what).toHaveLength(wanted.length);
  wanted.forEach((value, i) => expect(Math.abs(got[i] / value - 1), `${what} ${got[i]}`).toBeLessThan(tolerance));
}

const fitCase = (name, spec) => fit(readTable(reference[name].data), { x: ["x"], y: ["y"], ...spec });

const reported = (result) => ({
  values: result.parameters.map(({ value }) => value),
  errors: result.parameters.map(({ standardError }) => standardError),
  intervals: result.parameters.map(({ interval }) => interval),
  correlations: result.correlations,
  ...result.statistics,
  ...predict(result, [4]),
});

test.each([
  ["quadratic", { model: "poly2" }, 1e-9],
  ["quadratic", { formula: "a + b*x + c*x^2" }, 1e-9],
  ["weighted", { model: "poly1", sigma: "sigma" }, 1e-9],
  ["absolute", { model: "poly1", sigma: "sigma", absoluteSigma: true }, 1e-6],
  ["leftSide", { formula: "log(y) = a + b*x" }, 1e-9],
  ["proportional", { model: "poly1", scatter: "proportional" }, 1e-6],
  ["proportional", { formula: "a + b*x", scatter: "proportional" }, 1e-6],
  ["sqrt", { model: "poly1", scatter: "sqrt" }, 1e-6],
  ["decay", { formula: "a*exp(-k*x) + c" }, 1e-5],
])("%s with %j", (name, spec, tolerance) => {
  const result = fitCase(name, spec);
  const actual = reported(result);
  const fields = Object.keys(reference[name]).filter((field) => field in actual);
  expect(fields.length).toBeGreaterThan(2);
  for (const field of fields) expectClose(actual[field], reference[name][field], tolerance, field);
  expect(result.warnings).toEqual([]);
});

test.each([{ model: "poly1" }, { formula: "a + b*x" }])("a robust fit with %j", (spec) => {
  const result = fitCase("robust", { ...spec, robust: true });
  expectClose(reported(result).values, reference.robust.values, 1e-6);
  // statsmodels counts the ignored rows' leverage, and we do not.
  expectClose(reported(result).errors, reference.robust.errors, 0.05);
  expect(result.notes.join()).toContain("lines 7, 14 and 19 not at all");
  expect(result.warnings).toEqual([]);
});

test("slope, area and x at a given y", () => {
  const { slopeAt4, areaFrom2To6, crossingsOf9, confidenceOf9, predictionOf9 } = reference.quadratic;
  const result = fitCase("quadratic", { model: "poly2" });
  expectClose(slopeAt(result, 4).interval, slopeAt4, 1e-9);
  expectClose(areaUnder(result, 2, 6).interval, areaFrom2To6, 1e-9);
  const crossings = solveFor(result, 9);
  expectClose(
    crossings.map(({ x }) => x),
    crossingsOf9.filter((x) => x <= 12),
    1e-9,
  );
  expectClose(crossings[0].confidence, confidenceOf9, 1e-9);
  expectClose(crossings[0].prediction, predictionOf9, 1e-9);
  expectClose(areaUnder(fitCase("decay", { formula: "a*exp(-k*x) + c" })).value, reference.decay.area, 1e-7);
});

test("the interval of a scale is that of its logarithm", () => {
  const { parameters } = fitCase("saturation", { model: "michaelis-menten" });
  expectClose(parameters.find(({ name }) => name === "Km").interval, reference.saturation.halfway, 1e-7);
});

test("a shared parameter gives the fit of all the rows together", () => {
  const { data, values, errors, confidenceOfB } = reference.shared;
  const fits = fitSeries(readTable(data), { formula: "a*exp(-k*x) + c", y: ["y"], group: "group", share: ["k"] });
  expectClose(
    fits.map((each) => reported(each).values),
    values,
    1e-5,
  );
  expectClose(
    fits.map((each) => reported(each).errors),
    errors,
    1e-5,
  );
  expectClose(predict(fits[1], [4]).confidence, confidenceOfB, 1e-6);
  expect(fits.flatMap(({ warnings }) => warnings)).toEqual([]);
});
