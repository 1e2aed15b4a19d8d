import digamma from "@stdlib/math-base-special-digamma";
import erf from "@stdlib/math-base-special-erf";
import erfc from "@stdlib/math-base-special-erfc";
import gamma from "@stdlib/math-base-special-gamma";
import lgamma from "@stdlib/math-base-special-gammaln";

/** Math.pow is many times slower than the few products that a polynomial's powers take. */
function power(base: number, exponent: number): number {
  if (!(exponent >= 2 && exponent <= 30) || exponent !== (exponent | 0)) return Math.pow(base, exponent);
  let result = 1;
  for (let bits = exponent | 0, square = base; bits > 0; bits >>= 1, square *= square) if (bits & 1) result *= square;
  return result;
}

/** Every operation that a tree can hold, with its value. A comparison gives 1 or 0. */
export const operators = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": power,
  neg: (a) => -a,
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  "==": (a, b) => Number(a === b),
  "!=": (a, b) => Number(a !== b),
  and: (a, b) => Number(a !== 0 && b !== 0),
  or: (a, b) => Number(a !== 0 || b !== 0),
  if: (condition, a, b) => (condition ? a : b),
  exp: Math.exp,
  expm1: Math.expm1,
  log: Math.log,
  log1p: Math.log1p,
  log2: Math.log2,
  log10: Math.log10,
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  abs: Math.abs,
  sign: Math.sign,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
  hypot: Math.hypot,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  asinh: Math.asinh,
  acosh: Math.acosh,
  atanh: Math.atanh,
  erf,
  erfc,
  gamma,
  lgamma,
  /** Arises only as the derivative of gamma and lgamma. */
  digamma,
  sigmoid: (a) => 1 / (1 + Math.exp(-a)),
} satisfies Record<string, (...args: number[]) => number>;

export type Operator = keyof typeof operators;
