// Which columns a person would plot, judged by their names and by a sample of their values.
import { bareName, distinctCells, rowNumberName } from "../data/lookup";
import type { Column, Table } from "../data/table";
import { rowsMatching } from "./rows";
import type { FitSpec } from "./spec";

const SAMPLED_ROWS = 2000;
const MAX_GROUPS = 24;

// These are tried on a name in lower case, with its words joined by underscores.
const anyWord = (list: string): RegExp => new RegExp(`(^|_)(${list.replaceAll(" ", "|")})s?\\d*(_|$)`);
const ID = /^(|unnamed_0|i|idx|row|rownames?|record|no|nr|obs|pid|seed|(.*_)?(id|index|number))$/;
const LABEL = /^(curve|group|run|trial|rep|replicate|repetition|subject|batch|series|block|channel|plate)s?$/;
const SIGMA = anyWord("sigma σ err yerr error sd se sem std stdev stddev stderr unc uncertainty dy");
const CALENDAR = /^(year|month|day|hour|minute|(.*_)?date)$/;
const SIDE_READING = /(^|_)[a-z]?(min|max|lower|upper|low|high|dark|ref|reference|setpoint)(_|$)/;
/** A table of these alone is a history, with no column for its steps. */
const METRIC = anyWord("loss acc accuracy");
/** The surest come first. */
const INPUTS = [
  /^x\d*(_|$)/,
  anyWord("n size dose epoch step parameter param"),
  anyWord(
    "t time timestamp date datetime year month week day hour minute second elapsed age wave wavelength freq frequency angle",
  ),
  anyWord("conc concentration temp temperature iter iteration distance position depth thread"),
];
const OUTPUTS = [
  /^y\d*(_|$)/,
  anyWord(
    "real_time mean average loss accuracy response signal intensity absorbance transmittance reflectance score result",
  ),
];

/** A column that could be fitted. One in question is a candidate too: if it is the natural choice, the user is asked. */
export interface Profile {
  name: string;
  key: string;
  place: number;
  isDate: boolean;
  hasUnit: boolean;
  sample: number[];
  /** Its values mostly run one way, though they may start over for each series. */
  isOrdered: boolean;
  /** They never repeat or turn back. */
  isStrict: boolean;
  /** Higher for measurements than for bookkeeping, and 0 for an empty column. */
  substance: number;
}

function keyOf(name: string): string {
  const words = bareName(name.replace(/([a-z])([A-Z])/g, "$1_$2")).match(/[\p{L}\d]+/gu);
  return words?.join("_") ?? "";
}

export function profileColumns(table: Table, where: FitSpec["where"]): Profile[] {
  const matching = where?.length ? rowsMatching(table, where) : undefined;
  const height = (matching ?? table.lines).length;
  const stride = Math.ceil(height / SAMPLED_ROWS);
  const rows: number[] = [];
  for (let i = 0; i < height; i += stride) rows.push(matching ? matching[i] : i);
  return table.columns.flatMap((column, place) =>
    column.kind === "text" && !column.ambiguity ? [] : profileOf(column, place, rows),
  );
}

function profileOf(column: Column, place: number, rows: number[]): Profile {
  const cells = column.kind === "text" ? column.codes : column.values;
  const sample = rows.map((row) => cells[row]);
  const present = sample.filter((value) => !Number.isNaN(value));
  let [rises, falls] = [0, 0];
  for (let i = 1; i < present.length; i++) {
    if (present[i] > present[i - 1]) rises++;
    else if (present[i] < present[i - 1]) falls++;
  }
  const key = keyOf(column.name);
  const isUnnamedIndex =
    key === "column1" && sample[0] <= 1 && sample.every((value, i) => value === sample[0] + rows[i]);
  // Each test outweighs all those after it.
  const tests = [
    rises + falls > 0 || (rows.length > SAMPLED_ROWS / 2 && distinctCells(column, 2).length > 1),
    !ID.test(key) && !LABEL.test(key) && !isUnnamedIndex,
    !SIGMA.test(key),
    2 * present.length >= sample.length || key.endsWith("_size"),
    present.length > 0 || distinctCells(column, 1).length > 0,
  ];
  return {
    name: column.name,
    key,
    place,
    isDate:
      column.kind === "text"
        ? column.ambiguity?.choices?.[0].option === "dateOrder"
        : column.kind === "date" || (falls === 0 && present.every(isUnixTime)),
    hasUnit: column.kind !== "text" && column.unit !== undefined,
    sample,
    isOrdered:
      column.kind !== "text" && Math.abs(rises - falls) > Math.max(0.65 * (rises + falls), 0.2 * present.length),
    isStrict: Math.max(rises, falls) === present.length - 1,
    substance: tests.at(-1) ? tests.reduce((total, passes) => 2 * total + Number(passes), 0) : 0,
  };
}

/** In seconds or in thousandths, millionths or billionths of one, from 2001 to 2039. */
function isUnixTime(value: number): boolean {
  return value >= 1e9 && value / 1000 ** Math.floor(Math.log10(value) / 3) < 2.2 && value < 1e19;
}

function rank(patterns: RegExp[], { key }: Profile): number {
  const place = patterns.findIndex((pattern) => pattern.test(key));
  return place < 0 ? 0 : patterns.length - place;
}

/** The profiles with the highest score, in their order. */
function best(profiles: Profile[], score: (profile: Profile) => number): Profile[] {
  const scores = profiles.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return profiles.filter((_, i) => scores[i] === top);
}

const inputRank = (profile: Profile): number => (profile.isDate ? 2.5 : rank(INPUTS, profile));

/** x1, x2… beside a single y are all inputs. */
export function numberedInputs({ columns }: Table, free: Profile[]): string[] {
  const outputs = columns.map(({ name }) => keyOf(name)).filter((key) => OUTPUTS[0].test(key));
  return outputs.join() === "y" ? free.filter(({ key }) => /^x_?\d+$/.test(key)).map(({ name }) => name) : [];
}

/** `needsY` leaves a column for y. With none to spare, x is the row number. */
export function guessX(table: Table, free: Profile[], needsY: boolean): string {
  const filled = free.filter((profile) => profile.substance > 0);
  if (filled.length <= Number(needsY)) return (needsY && loneInput(table, filled[0])) || rowNumberName(table);
  // In a table of two, even a constant or an index is meant as x.
  const isPair = needsY && filled.length === 2;
  const pool = isPair ? filled : best(filled, (profile) => profile.substance);
  if (needsY && pool.length === 1 && inputRank(pool[0]) === 0) {
    const counter = filled.find((profile) => profile !== pool[0] && profile.isOrdered && !SIGMA.test(profile.key));
    return counter?.name ?? rowNumberName(table);
  }
  const [chosen] = best(pool, (profile) => {
    const isFirst = profile === pool[0];
    // A later `time` that wanders is a measurement: the time that something took.
    const byName = inputRank(profile) * (isFirst || profile.isOrdered || inputRank(profile) > 2 ? 2 : 0.5);
    const isTimeTaken =
      !isFirst && pool[0].isOrdered && inputRank(profile) <= 2 && profile === pool.at(-1) && !isEven(profile);
    return (
      (isTimeTaken ? 0 : byName) +
      1.5 * Number(profile.isOrdered) +
      1.1 * Number(profile.isStrict && inputRank(profile) > 0) +
      Number(isFirst) * (isPair ? 2 : 1) -
      10 * rank(OUTPUTS, profile)
    );
  });
  return pool.every(({ key }) => METRIC.test(key)) && needsY ? rowNumberName(table) : chosen.name;
}

function isEven({ sample }: Profile): boolean {
  const step = (sample.at(-1)! - sample[0]) / (sample.length - 1);
  return (
    sample.length > 3 && sample.every((value, i) => Math.abs(value - sample[0] - i * step) < 1e-3 * Math.abs(step))
  );
}

/** The only numbers are x, not y, if a second column should have held y. */
function loneInput({ columns }: Table, only: Profile | undefined): string | undefined {
  const next = only && columns[only.place + 1];
  if (!next || columns.length > 2) return undefined;
  return INPUTS[0].test(only.key) || (inputRank(only) > 0 && distinctCells(next, 1).length === 0)
    ? only.name
    : undefined;
}

export function guessY(free: Profile[], x: Profile | undefined): string | undefined {
  const equals = best(free, (profile) => {
    const isAside =
      profile.isDate || CALENDAR.test(profile.key) || INPUTS[0].test(profile.key) || SIDE_READING.test(profile.key);
    const isAfterX = profile.place > (x?.place ?? -1);
    // A few repeated levels are settings of the experiment, and a nameless column with a unit is a measurement.
    const isLevels = new Set(profile.sample).size <= Math.min(4, profile.sample.length / 4);
    const isMeasured = profile.key.startsWith("column") ? profile.hasUnit : !isLevels;
    return (
      32 * profile.substance +
      16 * Number(!isAside) +
      4 * rank(OUTPUTS, profile) +
      2 * Number(isMeasured) +
      Number(isAfterX)
    );
  });
  // Where no name says what depends on what, a column that follows x closely beats one that hardly does.
  if (!x || inputRank(x) > 0 || x.key.startsWith("column") || equals.length < 2) return equals[0]?.name;
  const follows = (profile: Profile): number => Math.abs(correlation(x.sample, profile.sample));
  return ((follows(equals[0]) < 0.6 && equals.find((profile) => follows(profile) > 0.9)) || equals[0]).name;
}

function correlation(a: number[], b: number[]): number {
  const centred = (values: number[]): number[] => {
    const mean = values.reduce((total, value) => total + value, 0) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (u: number[], v: number[]): number => u.reduce((total, value, i) => total + value * v[i], 0);
  const [u, v] = [centred(a), centred(b)];
  return dot(u, v) / Math.sqrt(dot(u, u) * dot(v, v));
}

/** Columns to offer, which a fit never takes unasked. `spec.x` and `spec.y` are resolved. */
export function suggestColumns(table: Table, spec: FitSpec): { sigma?: string; group?: string } {
  const used = [...(spec.x ?? []), ...(spec.y ?? []), ...(spec.where ?? []).map(({ column }) => column)];
  const free = table.columns.filter((column) => !used.includes(column.name));
  const sigma = free.find(
    (column) =>
      column.kind === "number" && SIGMA.test(keyOf(column.name)) && !column.values.some((value) => value <= 0),
  );
  const labels = free.filter((column) => {
    if (column.kind === "text" ? column.ambiguity : !LABEL.test(keyOf(column.name))) return false;
    const count = distinctCells(column, MAX_GROUPS + 1).length;
    return count > 1 && count <= MAX_GROUPS && table.lines.length >= 3 * count;
  });
  return { sigma: sigma?.name, group: (labels.find(({ name }) => name.endsWith("_series")) ?? labels[0])?.name };
}
