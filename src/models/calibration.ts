import { grid, times, type Model, type Values } from "./model";
import { celsiusTemperature, resistance, temperature, wavelength } from "./units";

const field = "Calibration";

const thermistor = { field, domain: "positive", suits: "named" } satisfies Partial<Model>;
const fromResistance = { x: resistance, y: temperature };
const fromTemperature = { x: temperature, y: resistance };

const steinhartTerms = (ohms: number): number[] => [1, Math.log(ohms), Math.log(ohms) ** 3];
const steinhartValues = ([A, B, C]: number[]): Values => ({ A, B, C });

const betaTerms = (kelvin: number): number[] => [1, 1 / kelvin - 1 / 298.15];
const betaValues = ([logR25, beta]: number[]): Values[] => [{ R25: Math.exp(logR25), beta }];

export const calibration: Model[] = [
  {
    ...thermistor,
    id: "steinhart-hart",
    title: "Steinhart–Hart, T from R",
    formula: "1 / (A + B * log(x) + C * log(x)^3)",
    units: fromResistance,
    mirror: "steinhart-hart-resistance",
    guess: ({ regress }) => [steinhartValues(regress((_, kelvin) => 1 / kelvin, steinhartTerms))],
  },
  {
    ...thermistor,
    id: "steinhart-hart-resistance",
    title: "Steinhart–Hart, R from T",
    // The one real root of the cubic in log(R), in the form that stays accurate when C is small.
    formula: "exp(2 * sqrt(B / (3 * C)) * sinh(asinh(1.5 * (1 / x - A) / B * sqrt(3 * C / B)) / 3))",
    order: ["A", "B", "C"],
    positive: ["B", "C"],
    units: fromTemperature,
    mirror: "steinhart-hart",
    guess: ({ regress }) => {
      const { A, B, C } = steinhartValues(
        regress(
          (kelvin) => 1 / kelvin,
          (_, ohms) => steinhartTerms(ohms),
        ),
      );
      return [{ A, B, C: Math.max(C, 1e-6 * B) }];
    },
  },
  {
    ...thermistor,
    id: "ntc-beta",
    title: "NTC beta, R from T",
    formula: "R25 * exp(beta * (1 / x - 1 / 298.15))",
    units: fromTemperature,
    mirror: "ntc-beta-temperature",
    guess: ({ regress }) => betaValues(regress((_, ohms) => Math.log(ohms), betaTerms)),
  },
  {
    ...thermistor,
    id: "ntc-beta-temperature",
    title: "NTC beta, T from R",
    formula: "1 / (1 / 298.15 + log(x / R25) / beta)",
    positive: ["R25"],
    units: fromResistance,
    mirror: "ntc-beta",
    guess: ({ regress }) => betaValues(regress(Math.log, (_, kelvin) => betaTerms(kelvin))),
  },
  {
    id: "antoine",
    title: "Antoine vapour pressure",
    field,
    formula: "10^(A - B / (C + x))",
    usualFor: [{ x: temperature.spelling, y: /^(p|pressure)$/i }],
    units: { x: celsiusTemperature },
    logY: true,
    guess: ({ regress, min }) =>
      grid({ C: [230, ...times([0.3, 1, 3], 230).map((gap) => gap - min)] }).map(({ C }) => {
        const [A, B] = regress(
          (_, pressure) => Math.log10(pressure),
          (celsius) => [1, -1 / (C + celsius)],
        );
        return { A, B, C };
      }),
    suits: "named",
  },
  {
    id: "cauchy",
    title: "Cauchy refractive index",
    field,
    formula: "A + B / x^2 + C / x^4",
    domain: "positive",
    units: { x: wavelength },
    // At the helium d line, 587.56 nm.
    derived: { nd: "A + B / 0.58756^2 + C / 0.58756^4" },
    suits: "named",
  },
];
