import { bothSigns, grid, times, type Landmarks, type Model, type Values } from "./model";
import { doses } from "./usual";

const field = "Growth and dose response";

/** S-curves about the step that the data show, and at either end in case only half of it is there. */
function steps({ step, min, max }: Landmarks, signs: (rates: number[]) => number[] = (rates) => rates): Values[] {
  const { center, width } = step();
  return [
    ...grid({ center: [center], rate: signs(times([0.7, 2, 6], 1 / width)) }),
    ...grid({ center: [min, max], rate: signs([1 / width]) }),
  ];
}

const eitherWay = (data: Landmarks): Values[] => steps(data, bothSigns);

/** Doses at which the response may be half its range. */
const halfDoses = ({ step, lengths }: Landmarks): number[] => [step().center, ...lengths(5)];

const outerDoses = { EC10: "EC50 / 9^(1 / hill)", EC90: "EC50 * 9^(1 / hill)" };

export const growth: Model[] = [
  {
    id: "logistic",
    title: "Logistic",
    field,
    formula: "capacity / (1 + exp(-rate * (x - center)))",
    monotone: true,
    derived: { steepestSlope: "capacity * rate / 4" },
    scales: { doublingTime: "log(2) / rate" },
    guess: eitherWay,
    handicap: 3,
  },
  {
    id: "logistic-baseline",
    title: "Logistic with baseline",
    field,
    formula: "baseline + height / (1 + exp(-rate * (x - center)))",
    monotone: true,
    positive: ["rate"],
    derived: { plateau: "baseline + height", steepestSlope: "height * rate / 4" },
    scales: { riseTime: "log(81) / rate" },
    guess: steps,
    handicap: 3,
  },
  {
    id: "hill",
    title: "Hill",
    field,
    formula: "Emax * (1 - 1 / (1 + (x / EC50)^hill))",
    monotone: true,
    usualFor: [doses],
    domain: "nonnegative",
    positive: ["EC50", "hill"],
    scales: outerDoses,
    origin: "start",
    guess: (data) => grid({ EC50: halfDoses(data), hill: [1, 3] }),
    handicap: 4,
  },
  {
    id: "4pl",
    title: "4PL dose response",
    field,
    formula: "Einf + (E0 - Einf) / (1 + (x / EC50)^hill)",
    order: ["E0", "Einf", "EC50", "hill"],
    monotone: true,
    usualFor: [doses],
    domain: "nonnegative",
    positive: ["EC50", "hill"],
    scales: outerDoses,
    origin: "start",
    guess: (data) => grid({ EC50: halfDoses(data), hill: [1, 3] }),
    handicap: 3.5,
  },
  {
    id: "5pl",
    title: "5PL dose response",
    field,
    formula: "Einf + (E0 - Einf) / (1 + (x / C)^hill)^asymmetry",
    order: ["E0", "Einf", "C", "hill", "asymmetry"],
    monotone: true,
    usualFor: [doses],
    domain: "nonnegative",
    positive: ["C", "hill", "asymmetry"],
    scales: { EC50: "C * (2^(1 / asymmetry) - 1)^(1 / hill)" },
    origin: "start",
    extends: { id: "4pl", guess: ({ EC50, hill }) => [{ C: EC50, hill, asymmetry: 1 }] },
    handicap: 6,
  },
  {
    id: "gompertz",
    title: "Gompertz",
    field,
    formula: "capacity * exp(-exp(-rate * (x - center)))",
    monotone: true,
    derived: { steepestSlope: "capacity * rate / exp(1)", lag: "center - 1 / rate" },
    guess: eitherWay,
    handicap: 4,
  },
  {
    id: "gompertz-baseline",
    title: "Gompertz with baseline",
    field,
    formula: "baseline + height * exp(-exp(-rate * (x - center)))",
    monotone: true,
    positive: ["rate"],
    derived: { plateau: "baseline + height", steepestSlope: "height * rate / exp(1)", lag: "center - 1 / rate" },
    guess: steps,
    handicap: 5,
  },
  {
    id: "richards",
    title: "Richards",
    field,
    formula: "capacity / (1 + nu * exp(-rate * (x - center)))^(1 / nu)",
    order: ["capacity", "rate", "center", "nu"],
    monotone: true,
    positive: ["nu"],
    derived: { steepestSlope: "capacity * rate / (1 + nu)^(1 + 1 / nu)" },
    extends: { id: "logistic", guess: ({ rate, center }) => [{ nu: 1, rate, center }] },
    handicap: 6,
  },
  {
    id: "weibull",
    title: "Weibull",
    field,
    formula: "baseline + height * (1 - exp(-(x / scale)^shape))",
    monotone: true,
    domain: "nonnegative",
    positive: ["scale", "shape"],
    derived: { plateau: "baseline + height" },
    scales: { median: "scale * log(2)^(1 / shape)" },
    origin: "start",
    guess: (data) => grid({ scale: halfDoses(data), shape: [1, 3] }),
    handicap: 5,
  },
  {
    id: "erf-step",
    title: "Error-function step",
    field,
    formula: "baseline + height / 2 * (1 + erf((x - center) / (sqrt(2) * sigma)))",
    monotone: true,
    positive: ["sigma"],
    derived: { plateau: "baseline + height" },
    // From 10% to 90% of a normal distribution.
    scales: { riseTime: "2.5631031310892007 * sigma" },
    guess: (data) => steps(data).map(({ center, rate }) => ({ center, sigma: 1.7 / rate })),
    handicap: 5,
  },
];
