// Numbers as people dress them: grouped, with a unit or a currency, or in Fortran's notation.
import { Kind } from "./store";
import { isUnit, multiplierOf } from "./units";

export interface Quantity {
  value: number;
  /** What it shows about the decimal mark: one of the kinds of number. */
  kind: number;
  /** As written, with a leading space if it stood apart. */
  unit: string;
}

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF)`;
const DIGITS = String.raw`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d[\d.,_]*|[.,]\d+`;
const EXPONENT = String.raw`(?:[eEdD]| ?[×x*·] ?10\^)([-+]?\d+)|(?<=\.\d{4,})([-+]\d{3})`;
const UNIT = String.raw` ?[\p{L}\p{Sc}%‰°℃×�][\p{L}\p{Sc}%°�/·*^²³⁻¹.]*(?:(?<=[\p{L}^])-?[1-4])?`;
const QUANTITY = new RegExp(`^([-+]?) ?(?:(${CURRENCY}) ?)?([-+]?)(${DIGITS})(?:${EXPONENT})?(${UNIT})?$`, "u");
/** As in 5.4301(2). */
const UNCERTAINTY = /(?<=\.\d+)\(\d{1,3}\)/;
const GROUPED_BY_COMMAS = /^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

export function parseQuantity(text: string): Quantity | undefined {
  if (/^0x[\da-f]+$/i.test(text)) return { value: Number(text), kind: Kind.number, unit: "" };
  // Accountants bracket a negative amount, or put its sign last.
  const match =
    QUANTITY.exec(text) ??
    QUANTITY.exec(text.replace(UNCERTAINTY, "")) ??
    QUANTITY.exec(text.replace(/^\((\P{L}*)\)$|^([\d.,]+)-$/u, "-$1$2"));
  if (!match) return undefined;
  const [, outerSign, currency, innerSign, digits, exponent, bareExponent, suffix = ""] = match;
  // Letters that touch the digits make a name, such as 2theta or 3b, unless they are a known unit.
  if (suffix && suffix[0] !== " " && !isUnit(suffix) && !multiplierOf(suffix)) return undefined;

  const power = exponent ?? bareExponent;
  const { plain, kind } = ungroup(digits, power === undefined);
  const value = Number(outerSign + innerSign + plain + (power === undefined ? "" : `e${power}`));
  if (!Number.isFinite(value)) return undefined;
  return { value, kind, unit: suffix || (currency ? ` ${currency}` : "") };
}

function ungroup(digits: string, mayBeDoubtful: boolean): { plain: string; kind: number } {
  const plain = digits.replace(/[ '’_]/g, "");
  const comma = plain.includes(",");
  if (!comma && !plain.includes(".")) return { plain, kind: Kind.number };
  if (/^\d*[.,]\d*$/.test(plain)) {
    const isDoubtful = mayBeDoubtful && /^[1-9]\d{0,2}[.,]\d{3}$/.test(plain);
    return { plain: plain.replace(",", "."), kind: (isDoubtful ? Kind.doubtfulPoint : Kind.point) + Number(comma) };
  }
  if (GROUPED_BY_COMMAS.test(plain)) return { plain: plain.replaceAll(",", ""), kind: Kind.point };
  if (GROUPED_BY_POINTS.test(plain)) return { plain: plain.replaceAll(".", "").replace(",", "."), kind: Kind.comma };
  return { plain: "NaN", kind: Kind.number };
}

/** The halves of "(1.2, 3.4)", "[1.2 3.4]" or "1.2 ± 0.1". */
export function parsePair(text: string): [string, string] | undefined {
  const inner = /^[([{<](.*)[)\]}>]$/.exec(text)?.[1].trim();
  for (const separator of inner === undefined ? [/±|\+\/-/] : [";", ", ", ",", / +/]) {
    const halves = (inner ?? text).split(separator).map((half) => half.trim());
    if (halves.length === 2 && halves.every(parseQuantity)) return [halves[0], halves[1]];
  }
  return undefined;
}
