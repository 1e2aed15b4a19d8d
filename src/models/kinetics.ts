import { grid, times, type Landmarks, type Model, type Values } from "./model";
import { temperature } from "./units";
import { decayCounts, doses, drugLevels, enzymeRates } from "./usual";

const field = "Decay and kinetics";

const rates = ({ span }: Landmarks): number[] => times([0.3, 1, 3, 8, 20, 60, 200], 1 / span);

/** Pairs of rates, the faster one first. */
function ratePairs(data: Landmarks, fast: string, slow: string): Values[] {
  return grid({ [fast]: rates(data), [slow]: rates(data) }).filter((start) => start[fast] > start[slow]);
}

const twoPhases = {
  field,
  positive: ["kFast", "kSlow"],
  origin: "any",
  derived: { fractionFast: "fast / (fast + slow)" },
  scales: { halfLifeFast: "log(2) / kFast", halfLifeSlow: "log(2) / kSlow" },
  standard: (p) => (p.kFast >= p.kSlow ? p : { ...p, fast: p.slow, kFast: p.kSlow, slow: p.fast, kSlow: p.kFast }),
  guess: (data) => ratePairs(data, "kFast", "kSlow"),
  handicap: 3,
} satisfies Partial<Model>;

export const kinetics: Model[] = [
  {
    id: "decay",
    title: "One-phase decay or rise",
    field,
    formula: "plateau + amplitude * exp(-k * x)",
    origin: "any",
    monotone: true,
    usualFor: [decayCounts],
    positive: ["k"],
    scales: { halfLife: "log(2) / k", tau: "1 / k" },
    guess: (data) => grid({ k: rates(data) }),
    handicap: 2.5,
  },
  {
    ...twoPhases,
    id: "two-phase-decay",
    title: "Two-phase decay",
    formula: "plateau + fast * exp(-kFast * x) + slow * exp(-kSlow * x)",
    usualFor: [decayCounts],
  },
  {
    ...twoPhases,
    id: "biexponential",
    title: "Two-phase decay to zero",
    formula: "fast * exp(-kFast * x) + slow * exp(-kSlow * x)",
    usualFor: [decayCounts, drugLevels],
  },
  {
    id: "association",
    title: "Rise from zero",
    field,
    formula: "plateau * (1 - exp(-k * x))",
    monotone: true,
    positive: ["k"],
    scales: { halfTime: "log(2) / k", tau: "1 / k" },
    origin: "start",
    guess: (data) => grid({ k: rates(data) }),
    handicap: 3.5,
  },
  {
    id: "delayed-decay",
    title: "Delayed decay or rise",
    field,
    formula: "plateau + amplitude * exp(-k * max(x - onset, 0))",
    monotone: true,
    positive: ["k"],
    scales: { halfLife: "log(2) / k", tau: "1 / k" },
    guess: ({ positions, span }) => grid({ onset: positions(8), k: times([3, 15], 1 / span) }),
    handicap: 6,
  },
  {
    id: "stretched-exponential",
    title: "Stretched exponential",
    field,
    formula: "amplitude * exp(-(x / tau)^beta)",
    monotone: true,
    domain: "nonnegative",
    positive: ["tau", "beta"],
    scales: { halfLife: "tau * log(2)^(1 / beta)", meanLifetime: "tau * gamma(1 + 1 / beta)" },
    origin: "start",
    guess: ({ lengths }) => grid({ tau: lengths(6), beta: [0.5, 1.5] }),
    handicap: 5,
  },
  {
    id: "michaelis-menten",
    title: "Michaelis–Menten",
    field,
    formula: "Vmax * x / (Km + x)",
    monotone: true,
    usualFor: [enzymeRates, doses],
    domain: "nonnegative",
    positive: ["Km"],
    derived: { initialSlope: "Vmax / Km" },
    origin: "start",
    guess: ({ lengths }) => grid({ Km: lengths(8) }),
    handicap: 2.5,
  },
  {
    id: "substrate-inhibition",
    title: "Substrate inhibition",
    field,
    formula: "Vmax * x / (Km + x * (1 + x / Ki))",
    usualFor: [enzymeRates],
    domain: "nonnegative",
    positive: ["Km", "Ki"],
    derived: { peakRate: "Vmax / (1 + 2 * sqrt(Km / Ki))" },
    scales: { optimum: "sqrt(Km * Ki)" },
    origin: "start",
    guess: ({ lengths }) => grid({ Km: lengths(5), Ki: lengths(5) }).filter(({ Km, Ki }) => Km <= Ki),
    handicap: 5,
  },
  {
    id: "arrhenius",
    title: "Arrhenius",
    field,
    // The gas constant is in J/(mol K), so Ea is in J/mol.
    formula: "A * exp(-Ea / (8.314462618 * x))",
    monotone: true,
    domain: "positive",
    positive: ["A"],
    units: { x: temperature },
    logY: true,
    guess: ({ min, max }) => grid({ Ea: times([-3, 0.3, 1, 3, 8, 20], 8.314 / (1 / min - 1 / max)) }),
    suits: "named",
  },
  {
    id: "oral-dose",
    title: "Oral one-compartment",
    field,
    // C0 is the absorbed dose over the volume of distribution.
    formula: "C0 * ka / (ka - ke) * (exp(-ke * x) - exp(-ka * x))",
    usualFor: [drugLevels],
    domain: "nonnegative",
    positive: ["ka", "ke"],
    derived: { Cmax: "C0 * (ke / ka)^(ke / (ka - ke))", AUC: "C0 / ke" },
    scales: { halfLife: "log(2) / ke", tmax: "log(ka / ke) / (ka - ke)" },
    // The rates can change places; absorption is taken to be the faster.
    standard: (p) => (p.ka >= p.ke ? p : { C0: (p.C0 * p.ka) / p.ke, ka: p.ke, ke: p.ka }),
    origin: "start",
    guess: (data) => ratePairs(data, "ka", "ke"),
    handicap: 5,
  },
];
