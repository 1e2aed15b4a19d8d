// For each library model, a range of x and parameter values in standard form, at any scale X of x and Y of y.
const over = (from, to, values, more = {}) => ({ from, to, values, ...more });

const COUNTS = { fixedX: true, geometric: true };
const KELVIN_OHMS = { fixedX: true, fixedY: true, units: { x: "K", y: "Ω" } };
const OHMS_KELVIN = { fixedX: true, fixedY: true, geometric: true, units: { x: "Ω", y: "K" } };

const steinhart = () => ({ A: 1.13e-3, B: 2.34e-4, C: 8.8e-8 });
const beta = () => ({ R25: 4700, beta: 3950 });
const cost = over(4, 4096, (X, Y) => ({ cost: Y }), COUNTS);
const withOverhead = (share) => over(4, 4096, (X, Y) => ({ overhead: share * Y, cost: Y }), COUNTS);

function peaks(width, count) {
  return over(1, 2, (X, Y) => {
    const values = { baseline: 0.2 * Y };
    for (let i = 1; i <= count; i++) {
      values[`height${i}`] = (1 + (i % 3) / 2) * Y;
      values[`center${i}`] = (1.1 + (0.8 * i) / (count + 1)) * X;
      values[width + i] = (0.03 + 0.01 * (i % 2)) * X;
    }
    return values;
  });
}

function fourier(count) {
  return over(0, 1, (X, Y) => {
    const values = { a0: 2 * Y, period: 0.23 * X };
    for (let k = 1; k <= count; k++) Object.assign(values, { [`a${k}`]: Y / k, [`b${k}`]: (-0.7 * Y) / k });
    return values;
  });
}

export const examples = {
  proportional: over(0, 1, (X, Y) => ({ a: Y / X })),
  logarithmic: over(0.01, 1, (X, Y) => ({ a: 2 * Y, b: -Y })),
  reciprocal: over(0.1, 1, (X, Y) => ({ a: 2 * Y, b: X * Y })),
  power: over(0, 1, (X, Y) => ({ a: Y / X ** 1.7, b: 1.7 })),
  "power-offset": over(0.05, 1, (X, Y) => ({ a: Y * X ** 0.6, b: -0.6, c: Y })),
  exponential: over(0, 1, (X, Y) => ({ a: Y, b: 3 / X })),
  "exponential-offset": over(0, 1, (X, Y) => ({ a: -Y, b: 2 / X, c: 3 * Y })),
  rational: over(0, 1, (X, Y) => ({ a: Y, b: (9 * Y) / X, c: 3 / X })),
  rational2: over(0, 1, (X, Y) => ({ a0: Y, a1: Y / X, a2: -Y / X ** 2, b1: -3 / X, b2: 3 / X ** 2 })),
  "broken-line": over(5, 6, (X, Y) => ({ level: Y, slope1: Y / X, slope2: (-2 * Y) / X, breakpoint: 5.37 * X })),
  step: over(5, 6, (X, Y) => ({ edge: 5.37 * X, before: Y, after: 3 * Y })),

  decay: over(0, 1, (X, Y) => ({ plateau: Y, amplitude: 2 * Y, k: 5 / X })),
  "two-phase-decay": over(0, 1, (X, Y) => ({ plateau: Y, fast: 3 * Y, kFast: 25 / X, slow: 2 * Y, kSlow: 3 / X })),
  biexponential: over(0, 1, (X, Y) => ({ fast: 3 * Y, kFast: 15 / X, slow: Y, kSlow: 1.5 / X })),
  association: over(0, 1, (X, Y) => ({ plateau: Y, k: 4 / X })),
  "delayed-decay": over(0, 1, (X, Y) => ({ plateau: 3 * Y, amplitude: -2 * Y, k: 8 / X, onset: 0.31 * X })),
  "stretched-exponential": over(0, 1, (X, Y) => ({ amplitude: Y, tau: 0.2 * X, beta: 0.6 })),
  "michaelis-menten": over(0, 1, (X, Y) => ({ Vmax: Y, Km: 0.15 * X })),
  "substrate-inhibition": over(0, 1, (X, Y) => ({ Vmax: Y, Km: 0.08 * X, Ki: 0.4 * X })),
  arrhenius: over(280, 360, (X, Y) => ({ A: 1e8 * Y, Ea: 52000 }), { fixedX: true, units: { x: "K" } }),
  "oral-dose": over(0, 1, (X, Y) => ({ C0: Y, ka: 20 / X, ke: 3 / X })),

  logistic: over(4, 5, (X, Y) => ({ capacity: Y, rate: 14 / X, center: 4.4 * X })),
  "logistic-baseline": over(4, 5, (X, Y) => ({ baseline: 3 * Y, height: -2 * Y, rate: 20 / X, center: 4.6 * X })),
  hill: over(0, 1, (X, Y) => ({ Emax: Y, EC50: 0.3 * X, hill: 2.5 })),
  "4pl": over(0, 1, (X, Y) => ({ Einf: 0.2 * Y, E0: Y, EC50: 0.2 * X, hill: 1.8 })),
  "5pl": over(0, 1, (X, Y) => ({ Einf: 2 * Y, E0: 0.3 * Y, C: 0.2 * X, hill: 4, asymmetry: 0.5 })),
  gompertz: over(0, 1, (X, Y) => ({ capacity: Y, rate: 9 / X, center: 0.3 * X })),
  "gompertz-baseline": over(0, 1, (X, Y) => ({ baseline: Y, height: 2 * Y, rate: 12 / X, center: 0.4 * X })),
  richards: over(0, 1, (X, Y) => ({ capacity: Y, nu: 2.5, rate: 18 / X, center: 0.55 * X })),
  weibull: over(0, 1, (X, Y) => ({ baseline: Y, height: 2 * Y, scale: 0.4 * X, shape: 2.6 })),
  "erf-step": over(-1, 1, (X, Y) => ({ baseline: Y, height: 2 * Y, center: 0.2 * X, sigma: 0.15 * X })),

  gaussian: over(7, 8, (X, Y) => ({ baseline: Y, height: -2 * Y, center: 7.6 * X, sigma: 0.04 * X })),
  "gaussian-slope": over(0, 1, (X, Y) => ({
    baseline: Y,
    slope: 3 * (Y / X),
    height: Y,
    center: 0.3 * X,
    sigma: 0.05 * X,
  })),
  lorentzian: over(7, 8, (X, Y) => ({ baseline: Y, height: 2 * Y, center: 7.4 * X, gamma: 0.05 * X })),
  "pseudo-voigt": over(0, 1, (X, Y) => ({ baseline: Y, height: 4 * Y, eta: 0.4, center: 0.45 * X, FWHM: 0.1 * X })),
  "log-normal": over(0.01, 1, (X, Y) => ({ baseline: Y, height: 3 * Y, center: 0.2 * X, sigma: 0.5 })),
  emg: over(0, 1, (X, Y) => ({ baseline: Y, area: X * Y, tau: 0.1 * X, sigma: 0.03 * X, center: 0.3 * X })),
  ...Object.fromEntries([2, 3, 4].map((count) => [`gaussian${count}`, peaks("sigma", count)])),
  ...Object.fromEntries([2, 3, 4].map((count) => [`lorentzian${count}`, peaks("gamma", count)])),

  sine: over(0, 1, (X, Y) => ({ offset: Y, amplitude: 2 * Y, frequency: 11.3 / X, phase: -2.1 })),
  "damped-sine": over(0, 1, (X, Y) => ({
    offset: Y,
    amplitude: 2 * Y,
    damping: 4 / X,
    frequency: 6.4 / X,
    phase: 0.8,
  })),
  "trend-sine": over(0, 1, (X, Y) => ({ level: Y, slope: (9 * Y) / X, amplitude: Y, frequency: 7.7 / X, phase: 2.5 })),
  "trend-season": over(0, 1, (X, Y) => ({
    ...{ level: 30 * Y, slope: (9 * Y) / X, curvature: (14 * Y) / X ** 2 },
    ...{ a1: Y, b1: -Y, a2: 0.4 * Y, b2: 0.3 * Y, period: 0.11 * X },
  })),
  ...Object.fromEntries([2, 3, 5].map((count) => [`fourier${count}`, fourier(count)])),
  resonance: over(0, 1, (X, Y) => ({ gain: Y, f0: 0.42 * X, Q: 6 })),

  "steinhart-hart": over(300, 3e5, steinhart, OHMS_KELVIN),
  "steinhart-hart-resistance": over(250, 380, steinhart, KELVIN_OHMS),
  "ntc-beta": over(250, 380, beta, KELVIN_OHMS),
  "ntc-beta-temperature": over(300, 3e5, beta, OHMS_KELVIN),
  antoine: over(1, 100, (X, Y) => ({ A: 18.07 + Math.log10(Y), B: 1730.6, C: 233.4 }), {
    fixedX: true,
    units: { x: "°C" },
  }),
  cauchy: over(0.4, 1, (X, Y) => ({ A: 1.5 * Y, B: 0.04 * Y, C: 0.003 * Y }), { fixedX: true, units: { x: "µm" } }),

  ...Object.fromEntries(
    Object.entries({
      "log-n": 5,
      "sqrt-n": 20,
      "linear-n": 1e3,
      "n-log-n": 1e4,
      "n-squared": 4e6,
      "n-cubed": 1e10,
    }).flatMap(([id, share]) => [
      [id, cost],
      [`${id}-overhead`, withOverhead(share)],
    ]),
  ),
  amdahl: over(1, 128, (X, Y) => ({ single: Y, serial: 0.07 }), COUNTS),
  usl: over(1, 128, (X, Y) => ({ lambda: Y, sigma: 0.03, kappa: 0.0008 }), COUNTS),
  "learning-curve": over(10, 1e5, (X, Y) => ({ limit: 0.1 * Y, a: 3 * Y, alpha: 0.35 }), COUNTS),
};
