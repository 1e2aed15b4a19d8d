import { bothSigns, grid, inverses, times, type Landmarks, type Model, type Values } from "./model";
import { decayCounts, drugLevels } from "./usual";

const field = "General";

const exponents = (): Values[] => grid({ b: [-3, -2, -1, -0.5, -0.2, 0.2, 0.5, 1, 1.5, 2, 3, 5] });
const rates = ({ span }: Landmarks): Values[] => grid({ b: bothSigns(times([0.2, 1, 3, 8, 20, 60], 1 / span)) });
const growthTimes = { doublingTime: "log(2) / b", halfLife: "-log(2) / b" };

export const general: Model[] = [
  { id: "proportional", title: "Proportional", field, formula: "a * x", handicap: 1 },
  { id: "logarithmic", title: "Logarithmic", field, formula: "a + b * log(x)", domain: "positive" },
  { id: "reciprocal", title: "Reciprocal", field, formula: "a + b / x", domain: "nonzero", handicap: 3 },
  {
    id: "power",
    title: "Power law",
    field,
    formula: "a * x^b",
    monotone: true,
    domain: "nonnegative",
    origin: "start",
    logY: true,
    guess: exponents,
    handicap: 3,
  },
  {
    id: "power-offset",
    title: "Power law with offset",
    field,
    formula: "a * x^b + c",
    monotone: true,
    domain: "nonnegative",
    origin: "start",
    guess: exponents,
    handicap: 3,
  },
  {
    id: "exponential",
    title: "Exponential",
    field,
    formula: "a * exp(b * x)",
    origin: "any",
    monotone: true,
    usualFor: [decayCounts, drugLevels],
    scales: growthTimes,
    logY: true,
    guess: rates,
    handicap: 2.5,
  },
  {
    id: "exponential-offset",
    title: "Exponential with offset",
    field,
    formula: "a * exp(b * x) + c",
    origin: "any",
    monotone: true,
    scales: growthTimes,
    guess: rates,
    handicap: 3,
  },
  {
    id: "rational",
    title: "Rational 1/1",
    field,
    formula: "(a + b * x) / (1 + c * x)",
    origin: "any",
    monotone: true,
    derived: { asymptote: "b / c", pole: "-1 / c" },
    // The pole, at -1/c, is tried on either side of the data.
    guess: ({ min, max, span }) =>
      grid({ c: inverses(times([0.003, 0.03, 0.3, 3], span).flatMap((gap) => [gap - min, -gap - max])) }),
    handicap: 7,
  },
  {
    id: "rational2",
    title: "Rational 2/2",
    field,
    formula: "(a0 + a1 * x + a2 * x^2) / (1 + b1 * x + b2 * x^2)",
    searches: 1,
    origin: "any",
    // The denominator is tried as a multiple of (x - center)² + width², which has no real root.
    guess: ({ positions, span }) =>
      grid({ center: positions(5), width: times([0.05, 0.3, 1], span) }).map(({ center, width }) => {
        const b2 = 1 / (center ** 2 + width ** 2);
        return { b1: -2 * center * b2, b2 };
      }),
    handicap: 4,
  },
  {
    id: "broken-line",
    title: "Broken line",
    field,
    formula: "level + slope1 * min(x - breakpoint, 0) + slope2 * max(x - breakpoint, 0)",
    order: ["breakpoint", "level", "slope1", "slope2"],
    derived: { slopeChange: "slope2 - slope1" },
    guess: ({ positions }) => grid({ breakpoint: positions(20) }),
    handicap: 5,
  },
  {
    id: "step",
    title: "Step",
    field,
    formula: "x < edge ? before : after",
    derived: { height: "after - before" },
    monotone: true,
    guess: ({ positions, step }) => grid({ edge: [step().center, ...positions(20)] }),
    searches: 1,
  },
];
