// Enough about units to recognise them, and to bring 900 µs and 1.2 ms to one scale.

const PREFIXES = new Map(
  Object.entries({
    ...{ p: 1e-12, n: 1e-9, u: 1e-6, µ: 1e-6, μ: 1e-6, m: 1e-3, c: 1e-2, k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12 },
    ...{ Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 },
  }),
);
const PREFIXED =
  /^([KMGT]i|[pnuµμmckKMGT])?(s|m|g|A|V|W|Wh|Hz|Pa|bar|J|N|F|H|S|T|K|Ω|[Oo]hms?|[Ll]|M|mol|eV|B|b|bit|bps|rad)(\/.+)?$/;
const SECONDS: [RegExp, number][] = [
  [/^(msecs?|milliseconds?)$/i, 1e-3],
  [/^(usecs?|microseconds?)$/i, 1e-6],
  [/^(secs?|seconds?)$/i, 1],
  [/^(mins?|minutes?)$/i, 60],
  [/^(h|hrs?|hours?)$/i, 3600],
  [/^(d|days?)$/i, 86400],
];
const OTHERS =
  /^([%‰°℃Å$€£¥×x]|[°º�] ?[CF]|C|deg(rees?)? ?[CF]?|celsius|kelvin|volts?|amps?|amperes?|watts?|met(er|re)s?|dB\w?|pp[mb]|rpm|psi|atm|torr|mmHg|px|fps|mph|ft|in|lbs?|oz|mi|yrs?|years?|bytes?|counts?|cps|a\.?u\.?|USD|EUR|GBP|CHF)$/i;

/** A unit as a multiple of its base. One that is not known is its own base. */
export function scaleOf(unit: string): { base: string; factor: number } {
  const time = SECONDS.find(([pattern]) => pattern.test(unit));
  if (time) return { base: "s", factor: time[1] };
  const match = PREFIXED.exec(unit);
  if (!match) return { base: unit.replace(/(?<=\w{3})s$/, ""), factor: 1 };
  return { base: match[2] + (match[3] ?? ""), factor: PREFIXES.get(match[1]) ?? 1 };
}

/** What a bare prefix multiplies by, as in 4.7k. */
export function multiplierOf(suffix: string): number | undefined {
  return PREFIXES.get(suffix);
}

export function isUnit(text: string): boolean {
  const [lead] = text.replace(/^1\//, "").split(/[/·*^²³\d-]/);
  return PREFIXED.test(lead) || OTHERS.test(lead) || SECONDS.some(([pattern]) => pattern.test(lead));
}

/** The unit in a name such as "Time (s)", or in a cell such as "[nm]". */
export function bracketedUnit(name: string): string | undefined {
  return /[([]([^()[\]]{1,24})[)\]]$/.exec(name)?.[1].trim();
}
