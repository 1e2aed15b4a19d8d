// Parsers for the values of options. Each takes the option's earlier value, so that it can be repeated.
import { InvalidArgumentError } from "commander";
import type { Constraint, Exclusion, FitSpec } from "../fit/spec";
import { parseDate, splitList } from "../notation";

export function toNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError(`"${text}" is not a number.`);
  return Number(text);
}

/** A number, or an ISO date as Unix seconds: in UTC unless it names a zone. */
export function toCoordinate(text: string): number {
  const seconds = parseDate(text);
  return Number.isNaN(seconds) ? toNumber(text) : seconds;
}

export const toPoint = (text: string): number[] => text.split(",").map(toCoordinate);

export const toStrength = (text: string): number | "auto" => (text === "auto" ? text : toNumber(text));

function split(text: string, separator: string, form: string): [string, string] {
  const at = text.indexOf(separator);
  if (at < 0) throw new InvalidArgumentError(`Write it as ${form}.`);
  return [text.slice(0, at).trim(), text.slice(at + separator.length).trim()];
}

/** `LOW:HIGH`, where either end may be empty. Dates hold colons, so `..` serves too. */
export function toRange(text: string): [number | undefined, number | undefined] {
  const [low, high] = split(text, text.includes("..") ? ".." : ":", "LOW:HIGH");
  const toEnd = (end: string): number | undefined =>
    /^([-+]?inf(inity)?)?$/i.test(end) ? undefined : toCoordinate(end);
  return [toEnd(low), toEnd(high)];
}

export function toFilter(text: string): NonNullable<FitSpec["where"]>[number] {
  const [column, equals] = split(text, "=", "COLUMN=VALUE");
  return { column, equals };
}

export function toExclusion(text: string): Exclusion {
  if (text.includes(",")) return { point: toPoint(text) };
  const [low = -Number.MAX_VALUE, high = Number.MAX_VALUE] = toRange(text);
  return { x: [low, high] };
}

export type NamedConstraint = [name: string, constraint: Constraint];

const constraints =
  (form: string, parse: (text: string) => Constraint) =>
  (text: string, earlier: NamedConstraint[] = []): NamedConstraint[] => [
    ...earlier,
    ...splitList(text).map((item): NamedConstraint => {
      const [name, value] = split(item, "=", form);
      return [name, parse(value)];
    }),
  ];

export const toStarts = constraints("NAME=VALUE", (text) => ({ start: toCoordinate(text) }));
export const toFixed = constraints("NAME=VALUE", (text) => ({ fixed: toCoordinate(text) }));
export const toBounds = constraints("NAME=LOW:HIGH", (text) => {
  const [min, max] = toRange(text);
  return { min, max };
});

export const repeated =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: Value[] = []): Value[] => [...earlier, parse(text)];
