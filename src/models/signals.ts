import { grid, inverses, times, upTo, type Model, type Values } from "./model";
import { eachPeak } from "./peaks";

const field = "Signals";
const TURN = 2 * Math.PI;

/** With the amplitude free in sign, these come within 23° of any phase. */
const phases = times([0, 1, 2, 3], Math.PI / 4);

/** A positive amplitude, and a phase within ±π. */
function standardWave(p: Values): Values {
  let { amplitude, phase } = p;
  if (amplitude < 0) [amplitude, phase] = [-amplitude, phase + Math.PI];
  return { ...p, amplitude, phase: phase - TURN * Math.round(phase / TURN) };
}

/** Over less than a cycle or so, waves are only a way to bend the curve. */
const unlessRepeated = (period: number, x: Float64Array, cycles = 1.25): string | undefined =>
  cycles * period > x[x.length - 1] - x[0] ? "The data are too short to show it repeat." : undefined;

const wave = {
  field,
  positive: ["frequency"],
  scales: { period: "1 / frequency", angularFrequency: "2 * pi * frequency" },
  standard: standardWave,
  objection: ({ frequency }, x) => unlessRepeated(1 / frequency, x, 0.5),
  origin: "any",
  searches: 1,
} satisfies Partial<Model>;

/** The fundamental and its multiples, up to `count`. */
function harmonics(trend: string, count: number): Omit<Model, "id" | "title"> {
  const angle = (k: number): string => `${2 * k} * pi * x / period`;
  return {
    field,
    formula: [trend, ...upTo(count).map((k) => `a${k} * cos(${angle(k)}) + b${k} * sin(${angle(k)})`)].join(" + "),
    order: ["period"],
    positive: ["period"],
    scales: {
      frequency: "1 / period",
      ...Object.fromEntries(upTo(count).map((k) => [`amplitude${k}`, `hypot(a${k}, b${k})`])),
    },
    objection: ({ period }, x) => unlessRepeated(period, x),
    origin: "any",
    searches: 1,
  };
}

export function fourierModel(count: number): Model {
  return {
    ...harmonics("a0", count),
    id: `fourier${count}`,
    title: `Fourier, ${count} harmonic${count > 1 ? "s" : ""}`,
    // The strongest cycle may be any of the harmonics.
    guess: ({ frequencies }) =>
      grid({ period: inverses(frequencies()).flatMap((period) => times(upTo(count), period)) }),
    handicap: 2 + 2 * count,
  };
}

export const signals: Model[] = [
  {
    ...wave,
    id: "sine",
    title: "Sine wave",
    formula: "offset + amplitude * sin(2 * pi * frequency * x + phase)",
    guess: ({ frequencies }) => grid({ frequency: frequencies(), phase: phases }),
    handicap: 3,
  },
  {
    ...wave,
    id: "damped-sine",
    title: "Damped sine wave",
    formula: "offset + amplitude * exp(-damping * x) * sin(2 * pi * frequency * x + phase)",
    scales: { ...wave.scales, tau: "1 / damping", Q: "hypot(2 * pi * frequency, damping) / (2 * damping)" },
    guess: ({ frequencies, span }) =>
      grid({ damping: times([1, 6], 1 / span), frequency: frequencies(), phase: phases }),
    handicap: 4,
  },
  {
    ...wave,
    id: "trend-sine",
    title: "Sine wave on a line",
    formula: "level + slope * x + amplitude * sin(2 * pi * frequency * x + phase)",
    objection: ({ frequency }, x) => unlessRepeated(1 / frequency, x),
    guess: ({ frequencies }) => grid({ frequency: frequencies(2), phase: phases }),
    handicap: 5,
  },
  {
    ...harmonics("level + slope * x + curvature * x^2", 2),
    id: "trend-season",
    title: "Trend plus season",
    guess: ({ frequencies }) => grid({ period: inverses(frequencies(2)).flatMap((period) => [period, 2 * period]) }),
    handicap: 6,
  },
  ...[2, 3, 5].map(fourierModel),
  {
    id: "resonance",
    title: "Resonance",
    field,
    formula: "gain / sqrt((1 - (x / f0)^2)^2 + (x / (Q * f0))^2)",
    domain: "nonnegative",
    positive: ["f0", "Q"],
    scales: { bandwidth: "f0 / Q", dampingRatio: "1 / (2 * Q)", peakFrequency: "f0 * sqrt(1 - 1 / (2 * Q^2))" },
    guess: ({ peaks, lengths }) => [
      ...eachPeak(peaks()).map(({ center, width }) => ({ f0: center, Q: (1.7 * center) / width })),
      ...grid({ f0: lengths(5), Q: [0.7] }),
    ],
    searches: 1,
    handicap: 4,
  },
];
