import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { predict } from "../../../src/fit/predict";
import { library } from "../../../src/models/library";
import { seededRandom } from "../../../src/numeric/random";
import { examples } from "../models/examples";
import { curveOf, fitPoints, spaced, valuesOf } from "../models/points";

describe("each model recovers its own parameters at random scales", () => {
  const decades = (reach) => fc.integer({ min: -100 * reach, max: 100 * reach }).map((power) => 10 ** (power / 100));

  test.each(library.map((model, seed) => [model.id, seed]))("%s", (id, seed) => {
    const { from, to, values, fixedX, fixedY, geometric, units } = examples[id];
    const recovers = (xScale, yScale) => {
      const [X, Y] = [fixedX ? 1 : xScale, fixedY ? 1 : yScale];
      const truth = values(X, Y);
      const curve = curveOf(id, truth);
      const { normal } = seededRandom(seed);
      const x = spaced(from * X, to * X, 100, geometric);
      const result = fitPoints(x, (at) => curve(at) * (1 + 1e-6 * normal()), { model: id, units });
      result.parameters.forEach(({ name, value }) => expect(value / truth[name], name).toBeCloseTo(1, 2));
    };
    fc.assert(fc.property(decades(6), decades(8), recovers), { seed, numRuns: 2, unbiased: true, endOnFailure: true });
  });
});

const noise =
  (size, { normal } = seededRandom(1)) =>
  () =>
    size * normal();
const starts = (values) => Object.fromEntries(Object.entries(values).map(([name, start]) => [name, { start }]));

describe("derived quantities", () => {
  const x = spaced(0, 10, 40);
  const y = x.map(noise(0.05)).map((error, i) => 1 + 3 * 2 ** (-x[i] / 1.5) + error);

  test("have the error that they would have as parameters, and a scale's interval is even in log space", () => {
    const [halfLife] = fitPoints(x, (_, i) => y[i], { model: "decay" }).derived;
    const direct = fitPoints(x, (_, i) => y[i], { formula: "c + a * 2^(-x / h)" }).parameters[2];
    expect(halfLife.value / direct.value).toBeCloseTo(1, 6);
    expect(halfLife.standardError / direct.standardError).toBeCloseTo(1, 5);
    expect(halfLife.interval[0] * halfLife.interval[1]).toBeCloseTo(halfLife.value ** 2, 9);
  });

  test("are left out where they do not exist", () => {
    const names = (rate) =>
      fitPoints(x, (at) => Math.exp(rate * at), { model: "exponential" }).derived.map(({ name }) => name);
    expect([names(0.3), names(-0.3)]).toEqual([["doublingTime"], ["halfLife"]]);
  });
});

describe("the standard form, from starts that lead to another", () => {
  test.each([
    ["biexponential", { fast: 1, kFast: 1.5, slow: 3, kSlow: 15 }],
    ["oral-dose", { C0: 6.7, ka: 3, ke: 20 }],
    ["sine", { offset: 1, amplitude: -2, frequency: 11.3, phase: 7.3 }],
    [
      "gaussian2",
      { baseline: 0.2, height1: 2, center1: 1.63, sigma1: 0.03, height2: 1.5, center2: 1.37, sigma2: 0.04 },
    ],
  ])("%s", (id, other) => {
    const { from, to, values } = examples[id];
    const truth = values(1, 1);
    const curve = curveOf(id, truth);
    const found = valuesOf(fitPoints(spaced(from, to, 100), curve, { model: id, parameters: starts(other) }));
    for (const name in truth) expect(found[name], name).toBeCloseTo(truth[name], 6);
  });
});

describe("timestamps", () => {
  const [START, DAY] = [1.7e9, 86400];
  test.each(["exponential", "two-phase-decay", "michaelis-menten", "weibull", "damped-sine", "trend-season"])(
    "%s",
    (id) => {
      const truth = examples[id].values(DAY, 1);
      const curve = (at) => curveOf(id, truth)(at - START);
      const result = fitPoints(spaced(START, START + DAY, 101), curve, { model: id });
      for (const name in truth) expect(valuesOf(result)[name] / truth[name], name).toBeCloseTo(1, 5);
      expect(predict(result, [START + 5000]).y).toBeCloseTo(curve(START + 5000), 6);
      expect(result.warnings).toEqual([]);
    },
  );
});

describe("a thermistor's table", () => {
  const kiloOhms = spaced(0.5, 300, 40, true);
  const kelvin = (r) => 1 / (1.13e-3 + 2.34e-4 * Math.log(1000 * r) + 8.8e-8 * Math.log(1000 * r) ** 3);
  const celsius = (r) => kelvin(r) - 273.15;

  test("gives the constants for ohms and kelvins, and a curve in the columns' units", () => {
    const result = fitPoints(kiloOhms, celsius, { model: "steinhart-hart", x: ["R_kOhm"], y: ["T_C"] });
    expect(result.spec.units).toEqual({ x: "kΩ", y: "°C" });
    expect(valuesOf(result).A).toBeCloseTo(1.13e-3, 10);
    expect(predict(result, [10]).y).toBeCloseTo(celsius(10), 6);
  });

  test("may be the other way round", () => {
    const fahrenheit = kiloOhms.map((r) => 1.8 * celsius(r) + 32);
    const result = fitPoints(fahrenheit, (_, i) => kiloOhms[i], {
      model: "steinhart-hart",
      x: ["Temp (°F)"],
      y: ["R"],
    });
    expect(result.spec).toMatchObject({ model: "steinhart-hart-resistance", units: { x: "°F", y: "kΩ" } });
    expect(result.parameters.map(({ name, value }) => [name, Number(value.toPrecision(6))])).toEqual([
      ["A", 1.13e-3],
      ["B", 2.34e-4],
      ["C", 8.8e-8],
    ]);
  });

  test("is the other way round if the would-be resistance goes below 0", () => {
    const result = fitPoints(kiloOhms.map(celsius), (_, i) => kiloOhms[i], { model: "ntc-beta-temperature" });
    expect(result.spec).toMatchObject({ model: "ntc-beta", units: { x: "°C", y: "kΩ" } });
  });

  test("takes the units that are given over those that it would guess", () => {
    const result = fitPoints(kiloOhms, (r) => kelvin(r / 1000), { model: "steinhart-hart", units: { x: "ohm" } });
    expect(result.spec.units).toEqual({ x: "Ω", y: "K" });
    expect(valuesOf(result).B).toBeCloseTo(2.34e-4, 10);
  });

  test("is recognised by Auto", () => {
    expect(fitPoints(kiloOhms, celsius, { x: ["R_kOhm"], y: ["T_C"] }).model.id).toBe("steinhart-hart");
  });
});

test("a family has members that the library does not list", () => {
  const centers = [1, 2.2, 3, 4.5, 5.5];
  const peaks = (at) => centers.reduce((sum, center) => sum + Math.exp(-((at - center) ** 2) / 0.08), 0);
  const found = valuesOf(fitPoints(spaced(0, 7, 200), peaks, { model: "gaussian5" }));
  centers.forEach((center, i) => expect(found[`center${i + 1}`]).toBeCloseTo(center, 6));
});

test.each([
  [{ model: "gaussian99" }, /no model "gaussian99"/],
  [{ model: "logarithmic" }, /needs `x` above 0, but it is -1 on line 2/],
  [{ model: "arrhenius", units: { x: "K" } }, /above 0 K.*Check its unit/],
  [{ model: "arrhenius", units: { x: "m" } }, /"m" is not a unit of temperature/],
  [{ model: "gaussian", units: { x: "K" } }, /takes no unit/],
])("%j is refused", (spec, message) => {
  expect(() => fitPoints(spaced(-1, 8, 10), Math.exp, spec)).toThrow(message);
});
