// Each derived formula against the same quantity measured on the curve itself.
import { expect, test } from "vitest";
import { evaluate } from "../../../src/formula/evaluate";
import { parseEquation } from "../../../src/formula/parse";
import { findModel } from "../../../src/models/library";
import { examples } from "./examples";
import { curveOf, spaced } from "./points";

const at = (formula, values) =>
  evaluate(parseEquation(formula, { inputs: Object.keys(values) }).right, Object.values(values));

function measure(id) {
  const model = findModel(id);
  const p = examples[id].values(1, 1);
  const curve = curveOf(id, p);
  const f = (x) => curve(x) - (p.baseline ?? p.plateau ?? 0);
  const { from, to } = examples[id];
  const xs = spaced(from, to, 4001);
  const slope = (x) => (f(x + 1e-6) - f(x - 1e-6)) / 2e-6;
  const largest = (g) => xs.reduce((best, x) => (Math.abs(g(x)) > Math.abs(g(best)) ? x : best), xs[1]);
  const crossings = (level) => xs.filter((x, i) => i > 0 && (f(x) - level) * (f(xs[i - 1]) - level) <= 0);
  // x = middle + sinh(t)/20 reaches far into the tails.
  const integral = (g, start = -Infinity) =>
    spaced(-12, 12, 8001).reduce((sum, t) => {
      const x = (start === 0 ? 0 : p.center) + Math.sinh(t) / 20;
      return x > start ? sum + (g(x) * Math.cosh(t) * 0.003) / 20 : sum;
    }, 0);
  return { model, p, f, slope, top: () => largest(f), steepest: () => largest(slope), crossings, integral };
}

const width = ({ f, top, crossings }) => crossings(f(top()) / 2).reduce((a, b) => b - a);
const area = ({ f, integral }) => integral(f);
const areaFromZero = ({ f, integral }) => integral(f, 0);
const halfLife = ({ f, crossings }) => crossings(f(0) / 2)[0];
const steepestSlope = ({ slope, steepest }) => slope(steepest());
const peak = ({ top }) => top();
const peakHeight = ({ f, top }) => f(top());
const lag = ({ f, slope, steepest }) => steepest() - f(steepest()) / slope(steepest());
const riseTime = ({ p, crossings }) => crossings(0.9 * p.height)[0] - crossings(0.1 * p.height)[0];
const dose =
  (share) =>
  ({ p, crossings }) =>
    crossings(p.E0 + share * (p.Einf - p.E0))[0];

const measures = {
  decay: { halfLife },
  "stretched-exponential": { halfLife, meanLifetime: areaFromZero },
  "substrate-inhibition": { optimum: peak, peakRate: peakHeight },
  "oral-dose": { tmax: peak, Cmax: peakHeight, AUC: areaFromZero },
  logistic: { steepestSlope },
  "logistic-baseline": { steepestSlope, riseTime },
  "4pl": { EC10: dose(0.1), EC90: dose(0.9) },
  "5pl": { EC50: dose(0.5) },
  gompertz: { steepestSlope, lag },
  richards: { steepestSlope },
  weibull: { median: ({ p, crossings }) => crossings(p.height / 2)[0] },
  "erf-step": { riseTime },
  gaussian: { FWHM: width, area },
  lorentzian: { FWHM: width, area },
  "pseudo-voigt": { area },
  "log-normal": { FWHM: width, area: areaFromZero },
  emg: { mean: ({ f, integral }) => integral((x) => x * f(x)) / integral(f) },
  resonance: { peakFrequency: peak },
  usl: { peakConcurrency: peak },
};

test.each(Object.keys(measures))("%s", (id) => {
  const curve = measure(id);
  const formulas = { ...curve.model.scales, ...curve.model.derived };
  for (const [name, measured] of Object.entries(measures[id])) {
    expect(at(formulas[name], curve.p) / measured(curve), name).toBeCloseTo(1, 2);
  }
});
