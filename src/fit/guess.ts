// Which columns a person would plot, judged by their names and by a sample of their values.
import { bareName, distinctCells, findColumn, rowNumberName } from "../data/lookup";
import type { Column, Table } from "../data/table";
import type { FitSpec } from "./spec";

const SAMPLED_ROWS = 2000;
const MAX_GROUPS = 24;

const words = (list: string): RegExp => new RegExp(`(^|_)(${list.replaceAll(" ", "|")})s?\\d*(_|$)`);
const ID = /^(|unnamed_0|index|idx|i|row|rownames?|no|nr|obs|pid|seed|(.*_)?(id|index))$/;
const LABEL = /^(curve|group|run|trial|rep|replicate|repetition|subject|batch|series|block|channel|plate|thread)s?$/;
const SIGMA = words("sigma σ err yerr error sd se sem std stdev stddev stderr unc uncertainty dy");
const BOUND = /(^|_)[a-z]?(min|max|lower|upper|low|high|dark|ref|reference|setpoint)(_|$)/;
/** Names of inputs, the surest first. */
const INPUTS = [
  /^x\d*(_|$)/,
  words("n size length_n dose epoch step parameter param"),
  words("t time timestamp date datetime year month day hour elapsed age wave wavelength freq frequency angle"),
  words("conc concentration temp temperature iter iteration distance position depth"),
];
const OUTPUTS = [
  /^y\d*(_|$)/,
  words("real_time mean value loss response signal intensity absorbance transmittance reflectance score result"),
];

interface Profile {
  name: string;
  /** The name in lower case, its words joined by underscores. */
  key: string;
  isDate: boolean;
  varies: boolean;
  monotonic: boolean;
  /** Counts the rows: 0, 1, 2… or 1, 2, 3… */
  counts: boolean;
  /** The share of rows that have a value. */
  filled: number;
}

function keyOf(name: string): string {
  return bareName(name.replace(/([a-z])([A-Z])/g, "$1_$2"))
    .replace(/[^\p{L}\d]+/gu, "_")
    .replace(/^_|_$/g, "");
}

/** An ambiguous column is a candidate too: if it is the natural choice, the user is asked about it. */
function profileOf(column: Column): Profile {
  const cells = column.kind === "text" ? column.codes : column.values;
  const stride = Math.ceil(cells.length / SAMPLED_ROWS);
  let [rises, falls, present, counts, previous] = [false, false, 0, cells[0] === 0 || cells[0] === 1, NaN];
  for (let row = 0; row < cells.length; row += stride) {
    const value = cells[row];
    counts &&= value === cells[0] + row;
    if (Number.isNaN(value)) continue;
    rises ||= value > previous;
    falls ||= value < previous;
    previous = value;
    present++;
  }
  const isText = column.kind === "text";
  return {
    name: column.name,
    key: keyOf(column.name),
    isDate: isText ? column.ambiguity?.choices?.[0].option === "dateOrder" : column.kind === "date",
    varies: rises || falls || distinctCells(column, 2).length > 1,
    monotonic: !isText && rises !== falls,
    counts: counts && !isText,
    filled: (present * stride) / cells.length,
  };
}

/** Higher for a column that holds measurements, and not bookkeeping. Each test outweighs all those after it. */
function substance({ key, varies, counts, filled }: Profile): number {
  const isUnnamedIndex = counts && key === "column1";
  const tests = [
    filled > 0,
    varies,
    !ID.test(key) && !LABEL.test(key) && !isUnnamedIndex,
    !SIGMA.test(key),
    filled > 0.3,
  ];
  return tests.reduce((total, passes) => 2 * total + Number(passes), 0);
}

function rank(patterns: RegExp[], key: string): number {
  const place = patterns.findIndex((pattern) => pattern.test(key));
  return place < 0 ? 0 : patterns.length - place;
}

/** The first of the highest. */
function best(profiles: Profile[], score: (profile: Profile) => number): Profile | undefined {
  const scores = profiles.map(score);
  return profiles[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

function candidates(table: Table, taken: string[]): Profile[] {
  const free = table.columns.filter((c) => (c.kind !== "text" || c.ambiguity) && !taken.includes(c.name));
  return free.map(profileOf);
}

/** `needsY` leaves a column for y. With none to spare, x is the row number. */
export function guessX(table: Table, taken: string[], needsY: boolean): string {
  const profiles = candidates(table, taken).filter((profile) => profile.filled > 0);
  if (profiles.length <= Number(needsY)) return rowNumberName(table);
  // In a table of two columns, even a constant or an index is meant as x, and x comes first unless named otherwise.
  const isPair = needsY && profiles.length === 2;
  const top = Math.max(...profiles.map(substance));
  const peers = profiles.filter((profile) => substance(profile) === top);
  if (!isPair && needsY && peers.length === 1 && !peers[0].isDate && rank(INPUTS, peers[0].key) === 0) {
    const counter = profiles.find((profile) => profile !== peers[0] && profile.varies && !SIGMA.test(profile.key));
    return counter?.name ?? rowNumberName(table);
  }
  const pool = isPair ? profiles : peers;
  const chosen = best(pool, (profile) => {
    const named = profile.isDate ? 2.5 : rank(INPUTS, profile.key);
    // A time that wanders, beside a column in order, is a measurement: the time that something took.
    const isOrdered = profile.monotonic || named > 2 || profile === pool[0];
    return (
      (isOrdered ? 2 * named : named / 2) +
      (profile.monotonic ? 1.5 : 0) +
      Number(profile === pool[0]) -
      10 * Number(OUTPUTS[0].test(profile.key))
    );
  });
  return (chosen as Profile).name;
}

/** Prefers a column after x, as tables are mostly written. */
export function guessY(table: Table, taken: string[]): string | undefined {
  const place = (name: string): number => table.columns.findIndex((column) => column.name === name);
  const lastInput = place(taken[0]);
  return best(candidates(table, taken), (profile) => {
    const { key, isDate, name } = profile;
    const isAside = isDate || INPUTS[0].test(key) || BOUND.test(key);
    return 32 * substance(profile) + 16 * Number(!isAside) + 4 * rank(OUTPUTS, key) + Number(place(name) > lastInput);
  })?.name;
}

/** Columns to offer, which a fit never takes unasked. `spec.x` and `spec.y` are resolved. */
export function suggestColumns(table: Table, spec: FitSpec): { sigma?: string; group?: string } {
  const used = [...(spec.x ?? []), ...(spec.y ?? []), ...(spec.where ?? []).map(({ column }) => column)];
  const free = table.columns.filter((column) => !used.includes(column.name));
  const sigma = free.find(
    (column) =>
      column.kind === "number" && SIGMA.test(keyOf(column.name)) && !column.values.some((value) => value <= 0),
  );
  const x = spec.x?.length ? findColumn(table, spec.x[0]) : undefined;
  const group = free.find((column) => {
    if (column.kind === "text" ? column.ambiguity : !LABEL.test(keyOf(column.name))) return false;
    const count = distinctCells(column, MAX_GROUPS + 1).length;
    return count > 1 && count <= MAX_GROUPS && table.lines.length >= 3 * count && column !== x;
  });
  return { sigma: sigma?.name, group: group?.name };
}
