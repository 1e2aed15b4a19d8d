// Dates, clock times and durations.
import type { ReadOptions } from "../options";
import { scaleOf } from "./units";

export type DateOrder = NonNullable<ReadOptions["dateOrder"]>;

/** A date's three numbers as written, and the seconds to add to its midnight in UTC. */
export interface WrittenDate {
  fields: [number, number, number];
  /** The orders that its spelling allows. */
  orders: DateOrder[];
  seconds: number;
}

export const DAY = 86400;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const ZONE_HOURS = new Map(
  Object.entries({
    Z: 0,
    UTC: 0,
    GMT: 0,
    CET: 1,
    CEST: 2,
    JST: 9,
    EST: -5,
    EDT: -4,
    CDT: -5,
    MST: -7,
    MDT: -6,
    PST: -8,
    PDT: -7,
  }),
);
const [YMD, DMY]: DateOrder[][] = [["ymd"], ["dmy"]];

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d):(\d\d(?:\.\d+)?)Z?)?$/;
const CLOCK =
  /(?:^|,? (?:at |- )?|[T_:])(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([AaPp])\.?[Mm]\.?)?(?: ?(Z|[A-Z]{3,4}))?(?: ?([-+])(\d\d?):?(\d\d)?)?(?= \d{4}$|$)/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

export function parseDate(text: string): WrittenDate | undefined {
  const iso = ISO.exec(text);
  if (iso) {
    const seconds = iso[4] === undefined ? 0 : +iso[4] * 3600 + +iso[5] * 60 + +iso[6];
    return { fields: [+iso[1], +iso[2], +iso[3]], orders: YMD, seconds };
  }
  const spelled = text
    .replace(/(?<=GMT\S+) \(.*\)$/, "")
    .replace(/^(\d{4})(\d\d)(\d\d)[T_](\d\d)(\d\d)(\d\d)/, "$1-$2-$3T$4:$5:$6");
  const clock = CLOCK.exec(spelled);
  const seconds = clock ? secondsOf(clock) : 0;
  const day = parseDay(clock ? spelled.replace(clock[0], "") : spelled);
  return day && !Number.isNaN(seconds) ? { fields: day.fields, orders: day.orders, seconds } : undefined;
}

function secondsOf([
  ,
  hours,
  minutes,
  seconds = "0",
  half,
  zone,
  sign,
  zoneHours,
  zoneMinutes = "0",
]: string[]): number {
  if (+hours > 24 || +minutes > 59) return NaN;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  let offset = zone ? (ZONE_HOURS.get(zone) ?? NaN) * 60 : 0;
  if (sign) offset = (sign === "-" ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
  return (hour * 60 + +minutes - offset) * 60 + Number(seconds.replace(",", "."));
}

function parseDay(text: string): Omit<WrittenDate, "seconds"> | undefined {
  const numeric = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?$/.exec(
    text.replace(/[年月]/g, "-").replace("日", ""),
  );
  if (numeric) {
    const [, first, mark, second, third] = numeric;
    const fields: WrittenDate["fields"] = [+first, +second, +third];
    if (first.length === 4) return third.length <= 2 ? { fields, orders: YMD } : undefined;
    // With points the day comes first, and 1.2.10 is a version.
    if (mark === ".") return third.length === 4 || text.length === 8 ? { fields, orders: DMY } : undefined;
    return third.length === 1
      ? undefined
      : { fields, orders: third.length === 4 ? ["dmy", "mdy"] : ["dmy", "mdy", "ymd"] };
  }
  const month = /^([12]\d{3})[-/M](\d\d)$/.exec(text) ?? /^(?=\d\d?[-/]([12]\d{3})$)(\d+)/.exec(text);
  if (month) return { fields: [+month[1], +month[2], 1], orders: YMD };
  const quarter = /^(\d{4})[- ]?Q([1-4])$/.exec(text) ?? /^(?=Q.[- ](\d{4})$)Q([1-4])/.exec(text);
  if (quarter) return { fields: [+quarter[1], 3 * +quarter[2] - 2, 1], orders: YMD };
  return parseNamedMonth(text.replace(WEEKDAY, ""));
}

function parseNamedMonth(text: string): Omit<WrittenDate, "seconds"> | undefined {
  const parts =
    text
      .toLowerCase()
      .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
      .match(/[a-z]+|\d+|[^-/., ]/g) ?? [];
  const words = parts.filter((part) => !/^\d/.test(part));
  const numbers = parts.filter((part) => /^\d/.test(part));
  const month =
    words.length === 1 && words[0].length >= 3 ? MONTHS.findIndex((name) => name.startsWith(words[0])) + 1 : 0;
  if (month === 0) return undefined;
  if (numbers[0]?.length === 4 && numbers.length <= 2)
    return { fields: [+numbers[0], month, +(numbers[1] ?? 1)], orders: YMD };
  // A spreadsheet's month and year.
  if (/^[a-z]+-\d\d$/i.test(text)) return { fields: [+numbers[0], month, 1], orders: YMD };
  return numbers.length === 2 ? { fields: [+numbers[0], month, +numbers[1]], orders: DMY } : undefined;
}

/** Unix seconds, or NaN if there is no such day. Years of two digits run from 1969 to 2068, as in POSIX. */
export function unixSeconds({ fields, seconds }: WrittenDate, order: DateOrder): number {
  const written = fields[order === "ymd" ? 0 : 2];
  const year = written >= 100 ? written : written + (written < 69 ? 2000 : 1900);
  const month = fields[order === "mdy" ? 0 : 1];
  const day = fields[order === "dmy" ? 0 : order === "mdy" ? 1 : 2];
  const midnight = Date.UTC(year, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || (day > 28 && midnight >= Date.UTC(year, month, 1))) return NaN;
  return midnight / 1000 + seconds;
}

const ELAPSED = /^(-?)(?:(\d+)(?: days?,? |[-.]))?(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?$/;

/** Seconds in "1:02:03.5", "2 days 03:00:00", "1:30 PM", "1m2.5s" or "PT1H30M". "1:30" is hours and minutes. */
export function parseDuration(text: string): number | undefined {
  const elapsed = ELAPSED.exec(text);
  if (elapsed) {
    const [, sign, days = "0", first, second, third, fraction] = elapsed;
    const whole =
      third === undefined && fraction ? +first * 60 + +second : +first * 3600 + +second * 60 + +(third ?? 0);
    return Number(`${sign}${+days * DAY + whole}.${fraction?.slice(1) ?? 0}`);
  }
  const clock = CLOCK.exec(text);
  if (clock?.[0] === text && clock[4]) return secondsOf(clock);
  if (!/^(\d[\d.]* ?[a-zµ]+ ?){2,4}$|^P(?=.*\d)(\d+D)?(T(\d[\d.]*[HMS]){1,3})?$/.test(text)) return undefined;
  let [total, previous] = [0, Infinity];
  for (const [, amount, unit] of text
    .replace("T", "")
    .toLowerCase()
    .matchAll(/([\d.]+) ?([a-zµ]+)/g)) {
    const { base, factor } = scaleOf(unit === "m" ? "min" : unit);
    total += base === "s" && factor < previous ? Number(amount) * factor : NaN;
    previous = factor;
  }
  return Number.isNaN(total) ? undefined : total;
}
