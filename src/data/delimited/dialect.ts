// The separator is the one under which most lines are rows of values that agree with their neighbours
// and with the line of words above them.
import { isUnit } from "../cells/units";
import type { ReadOptions } from "../options";
import { type Dialect, rowTexts, scanGrid } from "./grid";
import { count, shapeOf } from "./shapes";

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
const STUCK = /^(?=.*\d)(?=.*[\s;|,])[-+\d.,eE\s;|]+$|^[\d.]+[;|\t]/;

/** What a line is worth, in whole points so that equal readings tie exactly. */
const WORTH = { row: 100, wholeLine: 90, spaced: 85, loneCell: 80, stuck: 20 };
const WEIGHT = { agreeing: 10, alone: 3, named: 3 };

export interface Verdict {
  dialect: Dialect;
  points: number;
  /** How many lines of the sample hold a value, and how many hold several. */
  rows: number;
  fullRows: number;
}

export function chooseDialect(sample: string, separator: ReadOptions["separator"]): Verdict {
  const allowed = DIALECTS.filter((each) => (separator ? each.separator === separator : each.sign.test(sample)));
  const lineCount = sample.trim().split("\n").length;
  let best: Verdict | undefined;
  for (const dialect of allowed) {
    const verdict = judge(sample, dialect);
    if (!best || verdict.points > best.points) best = verdict;
    // Nearly every line is a row under its header.
    if (best.points > 0.95 * lineCount * WORTH.row * (WEIGHT.agreeing + WEIGHT.named)) break;
  }
  return best as Verdict;
}

function judge(sample: string, dialect: Dialect): Verdict {
  const grid = scanGrid(sample, dialect);
  const verdict = { dialect, points: 0, rows: 0, fullRows: 0 };
  let labelledRows = 0;
  let [previousWidth, headerWidth, hasPhrases] = [0, 0, false];
  for (let row = 0; row < grid.height; row++) {
    const shape = shapeOf(grid, row);
    if (/^-?t[t-]*$/.test(shape)) headerWidth = shape.length;
    if (!shape.includes("v")) continue;
    const texts = rowTexts(grid, row);
    const worth = worthOf(texts, shape, dialect);
    const width =
      dialect.separator === "space" ? Math.max(shape.lastIndexOf("v"), shape.lastIndexOf("?")) + 1 : shape.length;
    verdict.points += worth * (width === previousWidth ? WEIGHT.agreeing : WEIGHT.alone);
    if (shape.length > 1 && shape.length === headerWidth) verdict.points += worth * WEIGHT.named;
    verdict.rows++;
    labelledRows += Number(shape[0] === "t");
    verdict.fullRows += Number(worth > WORTH.stuck && count(shape, "v") > 1);
    hasPhrases ||= texts.some((text) => text.includes(" "));
    previousWidth = width;
  }
  verdict.dialect = { ...dialect, hasLabels: labelledRows >= 0.8 * verdict.rows };
  return dialect.isAligned && !hasPhrases ? { ...verdict, points: 0 } : verdict;
}

function worthOf(texts: string[], shape: string, { separator, isAligned }: Dialect): number {
  // In aligned columns 1 000 may be one number, but only a header makes that the likelier reading.
  if (isAligned && /^v{2,}$/.test(shape) && texts.some((text) => /\d \d/.test(text))) return WORTH.spaced - 1;
  const spacesMayGroup = separator !== "space" && separator !== "none";
  const isStuck = (text: string, i: number): boolean =>
    text.length < 400 && STUCK.test(text) && (shape[i] === "t" || (!spacesMayGroup && text.includes(" ")));
  if (texts.some(isStuck) || (separator === "space" && texts.includes("|"))) return WORTH.stuck;
  if (spacesMayGroup) return shape.length === 1 ? WORTH.loneCell : WORTH.row;
  // "12 ms" is one cell, but "1 apple" is more likely two.
  if (texts.some((text) => !isUnit(/^[-\d.,]+ (\p{L}+)$/u.exec(text)?.[1] ?? "s"))) return WORTH.loneCell - 1;
  if (separator === "none") return WORTH.wholeLine;
  return shape.length === 1 ? WORTH.loneCell : WORTH.spaced;
}
