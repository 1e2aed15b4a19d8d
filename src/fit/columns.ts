import { findColumn, numericColumn } from "../data/lookup";
import type { Table } from "../data/table";
import { Refusal } from "../refusal";
import { guessX, guessY } from "./guess";
import type { FitSpec } from "./spec";

export { suggestColumns } from "./guess";

/** The names of the columns to fit: those that the spec gives, or else a guess. */
export function chooseColumns(table: Table, spec: FitSpec): { x: string[]; y: string[] } {
  const resolve = (name: string): string => numericColumn(table, name).name;
  const aside = [spec.sigma, spec.group].flatMap((name) => (name === undefined ? [] : findColumn(table, name).name));
  const y = (spec.y ?? []).map(resolve);
  const x = (spec.x?.length ? spec.x : [guessX(table, [...y, ...aside], y.length === 0)]).map(resolve);
  if (y.length > 0) return { x, y };
  const guess = guessY(table, [...x, ...aside]);
  if (guess === undefined) throw new Refusal("No column of numbers is left for y.");
  return { x, y: [resolve(guess)] };
}
