// The separator is the one under which most lines are rows of values that agree with their neighbours.
import type { ReadOptions } from "../options";
import { type Dialect, rowTexts, scanGrid } from "./grid";
import { count, shapeOf, widthOf } from "./shapes";

/** Ties go to the earlier: a semicolon is seldom anything but a separator, while commas and spaces often are. */
const DIALECTS: (Dialect & { sign: RegExp })[] = [
  { separator: "tab", sign: /\t/ },
  { separator: "semicolon", sign: /;/ },
  { separator: "pipe", sign: /\|/ },
  { separator: "comma", sign: /,/ },
  { separator: "space", isAligned: true, sign: /\S \S/ },
  { separator: "space", sign: /\S[ \t]+\S/ },
  { separator: "none", sign: /^/ },
];

/** Numbers that a wrong separator has left stuck together. */
const STUCK = /^(?=.*\d)(?=.*[\s;|,])[-+\d.,eE\s;|]+$/;

export interface Verdict {
  dialect: Dialect;
  /** About how many lines of the sample it reads as rows. */
  rows: number;
  /** How many of those hold several values. */
  fullRows: number;
}

export function chooseDialect(sample: string, separator: ReadOptions["separator"]): Verdict {
  const allowed = DIALECTS.filter((dialect) =>
    separator ? dialect.separator === separator : dialect.sign.test(sample),
  );
  return allowed.map((dialect) => judge(sample, dialect)).reduce((best, next) => (next.rows > best.rows ? next : best));
}

function judge(sample: string, dialect: Dialect): Verdict {
  const grid = scanGrid(sample, dialect);
  const { separator, isAligned } = dialect;
  const spacesMayGroup = separator !== "space" && separator !== "none";
  let [points, fullRows, previousWidth, hasPhrases] = [0, 0, 0, false];
  for (let row = 0; row < grid.height; row++) {
    const shape = shapeOf(grid, row);
    if (!shape.includes("v")) continue;
    const texts = rowTexts(grid, row);
    const width = separator === "space" ? shape.lastIndexOf("v") + 1 : shape.length;
    const isStuck = texts.some(
      (text, i) =>
        text.length < 400 && STUCK.test(text) && (shape[i] === "t" || (!spacesMayGroup && text.includes(" "))),
    );
    // Whole numbers, so that equal readings tie exactly.
    const isSingle = widthOf(shape) === 1 || separator === "none";
    const worth = isStuck ? 2 : isSingle ? (separator === "none" ? 9 : 8) : 10;
    points += worth * (width === previousWidth ? 10 : 6);
    fullRows += Number(!isStuck && count(shape, "v") > 1);
    hasPhrases ||= texts.some((text) => text.includes(" "));
    previousWidth = width;
  }
  return { dialect, rows: isAligned && !hasPhrases ? 0 : points / 100, fullRows };
}
