// The lines above a block of rows that name its columns.
import { isValue, tidy, typeOfText } from "../cells/classify";
import { bracketedUnit, isUnit } from "../cells/units";
import { type Grid, rowSource, rowTexts, splitLine } from "./grid";
import { count, isRule, shapeOf, widthOf } from "./shapes";

export interface Header {
  names: string[];
  units?: string[];
  /** The row of the names. */
  row: number;
  isComment: boolean;
  /** A row between the header and the data that is neither. */
  stray?: number;
}

/** Where a header is sought: upwards from the block's first row, but not above `floor`. */
export interface Site {
  grid: Grid;
  first: number;
  floor: number;
  /** The shape of the block's rows. */
  typical: string;
}

const LINES_SEARCHED = 40;

/** Words are the surest header; then a comment; then names of which some are numbers, as in `time,1,2`. */
export function findHeader(site: Site): Header | undefined {
  return climb(site, "words") ?? climb(site, "comments") ?? climb(site, "numbers");
}

function climb(site: Site, accepts: "words" | "comments" | "numbers"): Header | undefined {
  const { grid, first, floor } = site;
  let header: Header | undefined;
  let stray: number | undefined;
  for (let row = first - 1; row >= Math.max(floor, first - LINES_SEARCHED); row--) {
    const shape = shapeOf(grid, row);
    if (shape === "" && header && !isRule(grid, row)) break;
    if (shape === "" || (shape === "#" && accepts !== "comments")) continue;
    const names = namesOn(site, row, shape, accepts === "numbers" || header !== undefined);
    if (names) {
      header = {
        names,
        units: header?.names.map((unit) => bracketedUnit(unit) ?? unit.replace(/^(<.*>|-+|[a-z]+(32|64)|str)$/, "")),
        row,
        isComment: shape === "#",
        stray,
      };
      if (!areUnits(names)) break;
    } else if (header || stray !== undefined || accepts === "numbers") break;
    else if (shape !== "#") stray = row;
  }
  return header;
}

function namesOn(site: Site, row: number, shape: string, mayHoldNumbers: boolean): string[] | undefined {
  const { grid, typical, floor } = site;
  // Among other lines of its shape, `gain,5` is a setting.
  const allowsNumbers = mayHoldNumbers && (row === floor || shapeOf(grid, row - 1) !== shape);
  return spellings(site, row, shape === "#").find((names) => {
    const overValues = names.filter((_, i) => typical[i] === "v").map(typeOfText);
    if (!overValues.includes("text")) return false;
    if (overValues.some(isValue)) return allowsNumbers && names.length >= widthOf(typical);
    // One word is a title, unless there is room for no more or it ends a line that starts empty.
    const written = names.filter(Boolean).length;
    if (written === 1) return count(typical, "v") === 1 ? names.length >= widthOf(typical) : names[0] === "";
    return 2 * written >= count(typical, "v");
  });
}

/** The ways to split a line into names. Between spaces, only one that gives a name to each column will do. */
function spellings(site: Site, row: number, isComment: boolean): string[][] {
  const { grid, typical } = site;
  const source = rowSource(grid, row).replace(isComment ? /^[#%/!]+ */ : /^$/, "");
  const cells = (isComment ? splitLine(source, grid.dialect) : rowTexts(grid, row)).map(tidy);
  const width = widthOf(typical);
  if (grid.dialect.separator !== "space" && !isComment) return [withRowNames(site, cells)];

  const words = splitLine(source, { separator: "space" });
  const phrases = source.trim().split(/\s{2,}|\t/);
  const ways = [
    !isComment && isIndented(site, row) ? ["", ...phrases] : [],
    cells,
    phrases,
    source.trim().split(/\s+(?![\s([])/),
    words,
    source.split(/[,;]/).map(tidy),
    // As in "Data: y x".
    words[0]?.endsWith(":") ? words.slice(1) : [],
  ];
  const shifted = isComment ? [] : ways.map((names) => withRowNames(site, names));
  return [...ways, ...shifted].filter((names) => names.length === width);
}

/** Whether a line begins to the right of the data's first cell, as it does over the index of a printed frame. */
function isIndented({ grid: { cells, firsts }, first }: Site, row: number): boolean {
  const across = (offset: number): number => offset - cells.text.lastIndexOf("\n", offset - 1);
  return across(cells.starts[firsts[row]]) > across(cells.endOf(firsts[first]));
}

/** R and pandas write no name over the row labels, which are text or count the rows. */
function withRowNames({ grid, first, typical }: Site, names: string[]): string[] {
  if (names.length !== typical.length - 1 || typical.endsWith("-") || names.length === 0) return names;
  const { cells, firsts, dialect, height } = grid;
  const [label, nextLabel] = [firsts[first], firsts[Math.min(first + 1, height - 1)]];
  const isQuoted = cells.text[cells.starts[label] - 1] === '"';
  const counts = cells.values[nextLabel] === cells.values[label] + 1 && cells.values[label] <= 1;
  const isLabel =
    typical[0] === "t" ? typical.endsWith("v") : dialect.separator === "space" ? counts : counts && isQuoted;
  return isLabel ? ["", ...names] : names;
}

function areUnits(cells: string[]): boolean {
  const written = cells.filter(Boolean);
  const units = written.filter(
    (cell) => isUnit(cell) || /^([([<].*[)\]>]|-+|avg|smp|[a-z]{1,5}(32|64)|str|units?:?)$/i.test(cell),
  );
  const plain = units.filter((unit) => unit !== "x");
  return (
    2 * plain.length > written.length || (2 * plain.length === written.length && plain.some((unit) => unit.length > 1))
  );
}

/** A first row of numbers that names the columns: `,220.0` over a column that is never empty, `0,1,2`, or years. */
export function isNumericHeader(grid: Grid, row: number, typical: string): boolean {
  const names = rowTexts(grid, row);
  if (names[0] === "" && typical[0] !== "-") return names.length === typical.length && names.slice(1).every(Boolean);
  const numbers = names.filter((_, i) => typical[i] === "v").map(Number);
  if (numbers.length < 3 || row + 1 >= grid.height || numbers.some((number, i) => number !== numbers[0] + i))
    return false;
  const isYear = numbers[0] >= 1900 && numbers[0] <= 2100 && typical[0] === "t";
  return isYear || (names[0] === "0" && rowTexts(grid, row + 1).every((cell) => cell.includes(".")));
}
