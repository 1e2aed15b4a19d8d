import { findColumn, numericColumn } from "../data/lookup";
import type { Table } from "../data/table";
import { namesIn } from "../formula/parse";
import { listNames } from "../notation";
import { Refusal } from "../refusal";
import { guessX, guessY, numberedInputs, type Profile, profileColumns } from "./guess";
import { isAuto, isLinear, type FitSpec } from "./spec";

export { suggestColumns } from "./guess";

/**
 * The names of the columns to fit. Those that the spec gives come first, in its order; then those that its formula
 * or terms name; what is still missing is guessed.
 */
export function chooseColumns(table: Table, spec: FitSpec): { x: string[]; y: string[] } {
  const resolve = (name: string): string => numericColumn(table, name).name;
  let x = (spec.x ?? []).map(resolve);
  let y = (spec.y ?? []).map(resolve);

  // In a formula, `x` and `y` stand for the chosen columns, unless they are plainly columns themselves.
  const { left, right } = namesUsed(spec);
  const [output] = columnsNamed(table, left);
  if (output !== undefined && !y.includes(output) && (output !== "y" || y.length === 0)) y = [resolve(output)];
  let named = columnsNamed(table, right).filter((name) => !y.includes(name));
  const namesChosen = x.some((name) => named.includes(name));
  if (x.length > 0 && !namesChosen) named = named.filter((name) => name !== "x");
  const needsX = named.length === 0 || (right.includes("x") && !named.includes("x"));
  if (!needsX && !namesChosen) x = [];

  let profiles: Profile[] | undefined;
  const free = (): Profile[] => {
    const others = [spec.sigma, spec.group, ...(spec.where ?? []).map(({ column }) => column)];
    const taken = [...x, ...y, ...named, ...others.flatMap((name) => (name ? findColumn(table, name).name : []))];
    return (profiles ??= profileColumns(table, spec.where)).filter(({ name }) => !taken.includes(name));
  };
  if (x.length === 0 && needsX) {
    const numbered = isAuto(spec) || (isLinear(spec) && !spec.terms) ? numberedInputs(table, free()) : [];
    x = (numbered.length > 1 ? numbered : [guessX(table, free(), y.length === 0)]).map(resolve);
  }
  x = [...new Set([...x, ...named.map(resolve)])];
  if (y.length === 0) {
    // A column that should have held numbers makes the best complaint.
    const guess =
      guessY(
        free(),
        profiles?.find(({ name }) => name === x[0]),
      ) ?? table.columns.findLast(({ name, kind }) => kind === "text" && !x.includes(name))?.name;
    if (guess === undefined) throw new Refusal(`No column of numbers is left for y, besides ${listNames(x)}.`);
    y = [resolve(guess)];
  }

  const twice = y.find((name) => x.includes(name));
  if (twice !== undefined) throw new Refusal(`The column \`${twice}\` is both x and y. Choose another for one.`);
  return { x, y };
}

function namesUsed({ formula, terms = [] }: FitSpec): { left: string[]; right: string[] } {
  return formula === undefined ? { left: [], right: terms.flatMap((term) => namesIn(term).right) } : namesIn(formula);
}

/** The columns of numbers among some names. As in formulas, the micro sign and Greek mu are one letter. */
function columnsNamed({ columns }: Table, names: string[]): string[] {
  const fold = (name: string): string => (/[^ -~]/.test(name) ? name.normalize("NFKC") : name);
  return names.flatMap((name) => {
    const column = columns.find((each) => each.name === name) ?? columns.find((each) => fold(each.name) === fold(name));
    return column && (column.kind !== "text" || column.ambiguity) ? column.name : [];
  });
}
