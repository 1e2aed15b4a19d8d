// Plain numbers, read in place. Slicing each for `Number` takes several times as long, for the same doubles.
import { type Cells, Kind } from "./store";

const [PLUS, COMMA, MINUS, POINT, ZERO, LOWER_E] = [43, 44, 45, 46, 48, 101];

/** Every power of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Adds the number that begins at `start` and returns where it ends, or returns `start` if there is none. */
export function scanNumber(cells: Cells, start: number, commaIsMark: boolean): number {
  const { text } = cells;
  const { length } = text;
  const sign = start < length ? text.charCodeAt(start) : 0;
  const first = sign === MINUS || sign === PLUS ? start + 1 : start;

  // The digits are head·10^tailLength + tail, each part an exact integer.
  let head = 0;
  let tail = 0;
  let tailLength = 0;
  let markAt = -1;
  let at = first;
  let code = 0;
  for (; at < length; at++) {
    code = text.charCodeAt(at);
    const digit = code - ZERO;
    if (digit >= 0 && digit <= 9) {
      if (head < 1e14) head = head * 10 + digit;
      else {
        tail = tail * 10 + digit;
        tailLength++;
      }
    } else if (markAt < 0 && (code === POINT || (code === COMMA && commaIsMark))) markAt = at;
    else break;
  }
  if (at - first === (markAt < 0 ? 0 : 1)) return start;
  const digitsEnd = at;
  let exponent = markAt < 0 ? 0 : markAt + 1 - at;

  if ((code | 32) === LOWER_E) {
    const exponentSign = text.charCodeAt(at + 1);
    let power = 0;
    let next = exponentSign === MINUS || exponentSign === PLUS ? at + 2 : at + 1;
    for (; next < length; at = ++next) {
      const digit = text.charCodeAt(next) - ZERO;
      if (digit < 0 || digit > 9) break;
      power = power * 10 + digit;
    }
    exponent += exponentSign === MINUS ? -power : power;
  }

  let value = NaN;
  if (exponent <= 0 && exponent >= -22) {
    if (tailLength === 0) value = head / POWERS[-exponent];
    else if (tailLength <= 6) value = divideLong(head, POWERS[tailLength], tail, POWERS[-exponent]);
  } else if (exponent > 0 && exponent <= 22 && tailLength === 0) value = head * POWERS[exponent];
  if (Number.isNaN(value)) value = Number(text.slice(first, at).replace(",", "."));
  if (value === Infinity) value = NaN;

  let kind: number = Kind.number;
  if (markAt >= 0) {
    const mayGroup = at === digitsEnd && at - markAt === 4 && markAt > first && markAt - first <= 3;
    kind = mayGroup && text.charCodeAt(first) !== ZERO ? Kind.doubtfulPoint : Kind.point;
    if (text.charCodeAt(markAt) === COMMA) kind++;
  }
  cells.add(kind, start, sign === MINUS ? -value : value);
  return at;
}

/** Adds the text from `start` to `end` as a number if it is a plain one, and otherwise as text of the given kind. */
export function addScalar(
  cells: Cells,
  start: number,
  end: number,
  commaIsMark: boolean,
  kind: number = Kind.text,
): number {
  const cell = cells.count;
  if (end > start && scanNumber(cells, start, commaIsMark) === end) return cell;
  cells.count = cell;
  return cells.add(end > start ? kind : Kind.empty, start, end - start);
}

/** (head·shift + tail) / divisor, correctly rounded, or NaN when it is too near halfway between doubles to tell. */
function divideLong(head: number, shift: number, tail: number, divisor: number): number {
  const high = head * shift;
  const low = productError(head, shift, high) + tail;
  const quotient = high / divisor;
  const product = quotient * divisor;
  const correction = (high - product - productError(quotient, divisor, product) + low) / divisor;
  const slack = quotient * 1e-27;
  const result = quotient + (correction + slack);
  return result === quotient + (correction - slack) ? result : NaN;
}

/** a·b − product exactly, by Dekker's splitting into halves of 26 bits. */
function productError(a: number, b: number, product: number): number {
  const aHigh = a * 134217729 - (a * 134217729 - a);
  const bHigh = b * 134217729 - (b * 134217729 - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
