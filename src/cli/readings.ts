// The questions that can be asked of a fitted curve.
import type { Command } from "commander";
import { areaUnder, extremes, slopeAt, solveFor, type Crossing, type Extreme, type Reading } from "../fit/analyse";
import { predict, type Interval, type Prediction } from "../fit/predict";
import type { Axis, Fit } from "../fit/result";
import { Refusal } from "../refusal";
import * as parse from "./arguments";
import { formatNumber, formatWithin, showValue } from "../notation";

export interface ReadingFlags {
  at?: number[][];
  solve?: number[];
  slope?: number[];
  area?: true | ReturnType<typeof parse.toRange>;
  extremes?: boolean;
}

export interface Readings {
  predictions?: (Prediction & { x: number[]; extrapolated: boolean })[];
  solutions?: { y: number; crossings: Crossing[] }[];
  slopes?: (Reading & { x: number })[];
  area?: Reading & { from: number; to: number };
  extremes?: Extreme[];
}

export function addReadingOptions(command: Command): Command {
  return command
    .optionsGroup("Using the curve:")
    .option("--at <x,...>", "y at this x, with its intervals; repeatable", parse.repeated(parse.toPoint))
    .option("--solve <y>", "every x in range that gives this y; repeatable", parse.repeated(parse.toCoordinate))
    .option("--slope <x>", "the slope at this x; repeatable", parse.repeated(parse.toCoordinate))
    .option("--area [low:high]", "the area under the curve, by default over the data", parse.toRange)
    .option("--extremes", "the maxima and minima in range");
}

export function takeReadings(fit: Fit, flags: ReadingFlags): Readings {
  const { inputs } = fit;
  const [from = inputs[0].min, to = inputs[0].max] = Array.isArray(flags.area) ? flags.area : [];
  // With one input, a list is several places to look.
  const points = inputs.length === 1 ? flags.at?.flat().map((x) => [x]) : flags.at;
  return {
    predictions: points?.map((x) => {
      if (x.length !== inputs.length) throw new Refusal(`--at needs ${inputs.length} values, one for each input.`);
      return { x, ...predict(fit, x), extrapolated: inputs.some(({ min, max }, k) => x[k] < min || x[k] > max) };
    }),
    solutions: flags.solve?.map((y) => ({ y, crossings: solveFor(fit, y) })),
    slopes: flags.slope?.map((x) => ({ x, ...slopeAt(fit, x) })),
    area: flags.area && { from, to, ...areaUnder(fit, from, to) },
    extremes: flags.extremes ? extremes(fit) : undefined,
  };
}

function estimated(value: number, kind: Axis["kind"], confidence?: Interval, prediction?: Interval): string {
  const error = confidence && (confidence[1] - confidence[0]) / 4;
  const show = (at: number): string => showValue(at, kind, () => formatWithin(at, error));
  const ranges = [
    confidence && `95% interval ${confidence.map(show).join(" to ")}`,
    prediction && `for one measurement ${prediction.map(show).join(" to ")}`,
  ].filter(Boolean);
  return ranges.length > 0 ? `${show(value)} (${ranges.join("; ")})` : show(value);
}

export function describeReadings({ inputs, output }: Fit, readings: Readings): string[] {
  const { predictions = [], solutions = [], slopes = [], area, extremes = [] } = readings;
  const [input] = inputs;
  const is = ({ name, kind }: Axis, value: number): string =>
    `${name} = ${showValue(value, kind, () => formatNumber(value, 10))}`;
  return [
    ...predictions.map(({ x, y, confidence, prediction, extrapolated }) => {
      const answer = Number.isFinite(y) ? `= ${estimated(y, output.kind, confidence, prediction)}` : "is undefined";
      const place = x.map((value, k) => is(inputs[k], value)).join(", ");
      return `At ${place}${extrapolated ? ", outside the data" : ""}: ${output.name} ${answer}`;
    }),
    ...solutions.flatMap(({ y, crossings }) => {
      if (crossings.length === 0) return `The curve does not cross ${is(output, y)} within the data's range.`;
      return crossings.map(({ x, confidence, prediction }) => {
        return `${is(output, y)} at ${input.name} = ${estimated(x, input.kind, confidence, prediction)}`;
      });
    }),
    ...slopes.map(({ x, value, interval }) => `Slope at ${is(input, x)}: ${estimated(value, "number", interval)}`),
    ...(area ? [area] : []).map(({ from, to, value, interval }) => {
      return `Area from ${is(input, from)} to ${showValue(to, input.kind)}: ${estimated(value, "number", interval)}`;
    }),
    ...extremes.map(({ kind, x, y, atEdge }) => {
      const place = showValue(x, input.kind, () => formatWithin(x, (input.max - input.min) / 1e4));
      const title = `${kind === "maximum" ? "Maximum" : "Minimum"}${atEdge ? ", at the edge of the data" : ""}`;
      return `${title}: ${output.name} = ${estimated(y, output.kind)} at ${input.name} = ${place}`;
    }),
  ];
}
