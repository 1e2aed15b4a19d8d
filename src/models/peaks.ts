import { upTo, type Landmarks, type Model, type Peak, type Values } from "./model";

const field = "Peaks";

/** A symmetric peak. Its formulas take the suffix that numbers it among several. */
interface Profile {
  id: string;
  name: string;
  /** The parameter that sets its width, and the FWHM when that is 1. */
  width: string;
  unitFwhm: number;
  term(i: string): string;
  fwhm(i: string): string;
  area(i: string): string;
}

export const gaussian: Profile = {
  id: "gaussian",
  name: "Gaussian",
  width: "sigma",
  unitFwhm: 2.355,
  term: (i) => `height${i} * exp(-(x - center${i})^2 / (2 * sigma${i}^2))`,
  fwhm: (i) => `2 * sqrt(2 * log(2)) * sigma${i}`,
  area: (i) => `height${i} * sigma${i} * sqrt(2 * pi)`,
};

export const lorentzian: Profile = {
  id: "lorentzian",
  name: "Lorentzian",
  width: "gamma",
  unitFwhm: 2,
  term: (i) => `height${i} / (1 + ((x - center${i}) / gamma${i})^2)`,
  fwhm: (i) => `2 * gamma${i}`,
  area: (i) => `pi * height${i} * gamma${i}`,
};

/** One peak has plain names, and several are numbered from 1. */
const suffixes = (count: number): string[] => (count === 1 ? [""] : upTo(count).map(String));

/** Each peak and dip at two widths, since a broad one lifts the median and so looks narrower than it is. */
export const eachPeak = (seen: Peak[][]): Peak[] =>
  seen.flat().flatMap(({ center, width }) => [0.8, 1.6].map((factor) => ({ center, width: factor * width })));

function startAt({ width, unitFwhm }: Profile, peak: Peak, i: number | string = ""): Values {
  return { [`center${i}`]: peak.center, [width + i]: peak.width / unitFwhm };
}

const startsAt = (profile: Profile, seen: Peak[][]): Values[] => eachPeak(seen).map((peak) => startAt(profile, peak));

const startAtAll = (profile: Profile, peaks: Peak[]): Values =>
  Object.assign({}, ...peaks.map((peak, k) => startAt(profile, peak, k + 1)));

const peakOf = ({ width, unitFwhm }: Profile, p: Values, i: string): Peak => ({
  center: p[`center${i}`],
  width: unitFwhm * p[width + i],
});

/** Starts with one more peak: where the simpler fit leaves one over, or by splitting one of its peaks in two. */
function addPeak(profile: Profile, count: number, simpler: Values, leftOver: Landmarks): Values[] {
  const found = suffixes(count - 1).map((i) => peakOf(profile, simpler, i));
  const splits = found.flatMap(({ center, width }, k) =>
    [0.3, 0.6].map((narrowing) => {
      const half = (side: number): Peak => ({ center: center + 0.28 * side * width, width: narrowing * width });
      return [...found.with(k, half(-1)), half(1)];
    }),
  );
  // A dip left within a peak means that it is two. Fitted as a dip, the two would grow without end and cancel.
  const signs = suffixes(count - 1).map((i) => Math.sign(simpler[`height${i}`]));
  const apart = (sign: number) => (seen: Peak) =>
    found.every(({ center, width }, k) => signs[k] === sign || Math.abs(seen.center - center) > width / 2);
  const [above, below] = leftOver.peaks();
  const additions = eachPeak([above.filter(apart(1)), below.filter(apart(-1))]).map((peak) => [...found, peak]);
  return [...additions, ...splits].map((peaks) => startAtAll(profile, peaks));
}

function leftToRight({ width }: Profile, count: number, p: Values): Values {
  const order = upTo(count).sort((i, j) => p[`center${i}`] - p[`center${j}`]);
  const moved = order.flatMap((from, k) => ["height", "center", width].map((name) => [name + (k + 1), p[name + from]]));
  return { ...p, ...Object.fromEntries(moved) };
}

/** A peak that the rows do not trace out is only a way to bend the curve, or to reach an outlier. */
function objectionTo(peaks: Peak[], x: Float64Array): string | undefined {
  const [min, max] = [x[0], x[x.length - 1]];
  const span = max - min;
  for (const { center, width } of peaks) {
    if (center < min - span / 20 || center > max + span / 20) return "A peak lies outside the data.";
    if (width > span * (peaks.length > 1 ? 0.5 : 2)) return "A peak is too wide for the data to show.";
    if (new Set(x.filter((value) => Math.abs(value - center) < 1.25 * width)).size < 3)
      return "A peak rests on one or two points.";
  }
  return undefined;
}

/** `count` peaks on a flat baseline. */
export function peakModel(profile: Profile, count: number): Model {
  const each = suffixes(count);
  const single: Model = {
    id: profile.id,
    title: `${profile.name} peak`,
    field,
    formula: ["baseline", ...each.map(profile.term)].join(" + "),
    positive: each.map((i) => profile.width + i),
    derived: Object.fromEntries(each.map((i) => [`area${i}`, profile.area(i)])),
    scales: Object.fromEntries(each.map((i) => [`FWHM${i}`, profile.fwhm(i)])),
    objection: (p, x) =>
      objectionTo(
        each.map((i) => peakOf(profile, p, i)),
        x,
      ),
    searches: count,
  };
  if (count === 1) return { ...single, guess: ({ peaks }) => startsAt(profile, peaks()) };
  return {
    ...single,
    id: profile.id + count,
    title: `${count} ${profile.name} peaks`,
    guess: ({ peaks }) =>
      peaks()
        .filter((seen) => seen.length >= count)
        .map((seen) => startAtAll(profile, seen.slice(0, count))),
    standard: (p) => leftToRight(profile, count, p),
    extends: {
      id: profile.id + (count > 2 ? count - 1 : ""),
      guess: (simpler, leftOver) => addPeak(profile, count, simpler, leftOver),
    },
    handicap: 2 * count,
  };
}

export const peaks: Model[] = [
  peakModel(gaussian, 1),
  {
    ...peakModel(gaussian, 1),
    id: "gaussian-slope",
    title: "Gaussian peak on a slope",
    formula: `baseline + slope * (x - center) + ${gaussian.term("")}`,
    order: ["baseline", "slope", "height", "center", "sigma"],
    guess: ({ peaks }) => startsAt(gaussian, peaks(1)),
    handicap: 5,
  },
  peakModel(lorentzian, 1),
  {
    id: "pseudo-voigt",
    title: "Pseudo-Voigt peak",
    field,
    formula:
      "baseline + height * (eta / (1 + 4 * ((x - center) / FWHM)^2) + (1 - eta) * exp(-4 * log(2) * ((x - center) / FWHM)^2))",
    order: ["baseline", "height", "center", "FWHM", "eta"],
    objection: ({ center, FWHM }, x) => objectionTo([{ center, width: FWHM }], x),
    positive: ["FWHM"],
    fractions: ["eta"],
    derived: { area: "height * FWHM / 2 * (eta * pi + (1 - eta) * sqrt(pi / log(2)))" },
    extends: { id: "gaussian", guess: ({ center, sigma }) => [{ eta: 0.5, center, FWHM: gaussian.unitFwhm * sigma }] },
    searches: 1,
    handicap: 4,
  },
  {
    id: "log-normal",
    title: "Log-normal peak",
    field,
    formula: "baseline + height * exp(-log(x / center)^2 / (2 * sigma^2))",
    objection: ({ center, sigma }, x) => objectionTo([{ center, width: gaussian.unitFwhm * sigma * center }], x),
    domain: "positive",
    positive: ["center", "sigma"],
    derived: { area: "height * center * sigma * sqrt(2 * pi) * exp(sigma^2 / 2)" },
    scales: { FWHM: "2 * center * sinh(sqrt(2 * log(2)) * sigma)", median: "center * exp(sigma^2)" },
    guess: ({ peaks }) =>
      eachPeak(peaks()).map(({ center, width }) => ({ center, sigma: Math.asinh(width / (2 * center)) / 1.177 })),
    searches: 1,
    handicap: 5,
  },
  {
    id: "emg",
    title: "Exp. modified Gaussian",
    field,
    // Far before the peak the exponential would overflow where erfc is already 0, so its argument is capped.
    formula:
      "baseline + area / (2 * tau) * exp(min(sigma^2 / (2 * tau^2) - (x - center) / tau, 500)) * erfc((sigma / tau - (x - center) / sigma) / sqrt(2))",
    order: ["baseline", "area", "center", "sigma", "tau"],
    objection: ({ center, sigma, tau }, x) => objectionTo([{ center, width: gaussian.unitFwhm * sigma + tau }], x),
    positive: ["sigma", "tau"],
    derived: { mean: "center + tau" },
    scales: { standardDeviation: "hypot(sigma, tau)" },
    extends: {
      id: "gaussian",
      guess: ({ center, sigma }) => [{ center: center - 0.7 * sigma, sigma: 0.7 * sigma, tau: sigma }],
    },
    searches: 1,
    handicap: 5,
  },
  ...[2, 3, 4].map((count) => peakModel(gaussian, count)),
  ...[2, 3, 4].map((count) => peakModel(lorentzian, count)),
];
