import { grid, inverses, type Model } from "./model";

const field = "Software";

/** A complexity class, alone and with a fixed cost. */
function complexity(id: string, order: string, term: string, domain: Model["domain"]): Model[] {
  const model: Model = {
    id,
    title: `O(${order})`,
    field,
    formula: `cost * ${term}`,
    domain,
    suits: "counts",
    handicap: 3,
  };
  return [
    model,
    {
      ...model,
      id: `${id}-overhead`,
      title: `O(${order}) with overhead`,
      formula: `overhead + ${model.formula}`,
      handicap: 4,
    },
  ];
}

export const software: Model[] = [
  ...complexity("log-n", "log n", "log2(x)", "positive"),
  ...complexity("sqrt-n", "√n", "sqrt(x)", "nonnegative"),
  ...complexity("linear-n", "n", "x", "nonnegative"),
  ...complexity("n-log-n", "n log n", "x * log2(x)", "positive"),
  ...complexity("n-squared", "n²", "x^2", "nonnegative"),
  ...complexity("n-cubed", "n³", "x^3", "nonnegative"),
  {
    id: "amdahl",
    title: "Amdahl's law",
    field,
    // `single` is the speed or throughput of one worker.
    formula: "single / (serial + (1 - serial) / x)",
    monotone: true,
    domain: "positive",
    fractions: ["serial"],
    scales: { maxSpeedup: "1 / serial" },
    guess: () => grid({ serial: [0.001, 0.01, 0.05, 0.2, 0.6] }),
    suits: "counts",
    handicap: 4,
  },
  {
    id: "usl",
    title: "Universal scalability law",
    field,
    formula: "lambda * x / (1 + sigma * (x - 1) + kappa * x * (x - 1))",
    domain: "nonnegative",
    positive: ["kappa"],
    fractions: ["sigma"],
    scales: { peakConcurrency: "sqrt((1 - sigma) / kappa)" },
    guess: ({ lengths }) => grid({ sigma: [0.005, 0.05, 0.3], kappa: inverses(lengths(5).map((peak) => peak ** 2)) }),
    suits: "counts",
    handicap: 4,
  },
  {
    id: "learning-curve",
    title: "Power-law learning curve",
    field,
    formula: "limit + a * x^(-alpha)",
    monotone: true,
    domain: "positive",
    positive: ["alpha"],
    // By what factor x must grow to halve the distance to the limit.
    scales: { halvingFactor: "2^(1 / alpha)" },
    guess: () => grid({ alpha: [0.1, 0.3, 0.6, 1, 2] }),
    suits: "counts",
    handicap: 4,
  },
];
