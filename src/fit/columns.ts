import { findColumn, listNames, numericColumn } from "../data/lookup";
import type { Table } from "../data/table";
import { namesIn } from "../formula/parse";
import { Refusal } from "../refusal";
import { guessX, guessY } from "./guess";
import type { FitSpec } from "./spec";

export { suggestColumns } from "./guess";

/**
 * The names of the columns to fit. Those that the spec gives come first, in its order; then those that its formula
 * or terms name; what is still missing is guessed.
 */
export function chooseColumns(table: Table, spec: FitSpec): { x: string[]; y: string[] } {
  const resolve = (name: string): string => numericColumn(table, name).name;
  const isColumn = (name: string): boolean =>
    table.columns.some((c) => c.name === name && (c.kind !== "text" || c.ambiguity));
  const { left, right } = namesUsed(spec);

  let y = (spec.y ?? []).map(resolve);
  const output = left.find(isColumn);
  if (output !== undefined && !y.includes(output) && (output !== "y" || y.length === 0)) y = [resolve(output)];

  let x = (spec.x ?? []).map(resolve);
  // Where other columns are chosen and the formula names none of them, `x` and `y` stand for the choice.
  const isAlias = (name: string): boolean => name === "x" && x.length > 0 && !x.some((input) => right.includes(input));
  const named = right.filter((name) => isColumn(name) && !y.includes(name) && !isAlias(name)).map(resolve);
  const usesAlias = right.includes("x") && !named.includes("x");
  if (named.length > 0 && !usesAlias && !named.some((name) => x.includes(name))) x = [];

  const aside = [spec.sigma, spec.group].flatMap((name) => (name === undefined ? [] : findColumn(table, name).name));
  if (x.length === 0 && (usesAlias || named.length === 0)) {
    x = [resolve(guessX(table, [...named, ...y, ...aside], y.length === 0))];
  }
  x = [...new Set([...x, ...named])];

  if (y.length === 0) {
    const guess = guessY(table, [...x, ...aside]);
    if (guess === undefined)
      throw new Refusal(`No column of numbers is left for y, besides ${listNames([...x, ...aside])}.`);
    y = [resolve(guess)];
  }
  const twice = y.find((name) => x.includes(name));
  if (twice !== undefined)
    throw new Refusal(`The column \`${twice}\` is both x and y. Choose another for one of them.`);
  return { x, y };
}

function namesUsed({ formula, terms = [] }: FitSpec): { left: string[]; right: string[] } {
  return formula === undefined ? { left: [], right: terms.flatMap((term) => namesIn(term).right) } : namesIn(formula);
}
