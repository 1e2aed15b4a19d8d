// Arithmetic with about 32 digits, from the exact rounding errors of sums and products.
import { indices, tallColumns } from "./matrix";

/** The number hi + lo, where lo is at most a rounding error of hi. */
export interface Wide {
  hi: number;
  lo: number;
}

export interface WideArray {
  hi: Float64Array;
  lo: Float64Array;
}

/** a + b − sum, exactly, where sum is the rounded a + b (Knuth). */
export function sumError(a: number, b: number, sum: number): number {
  const bPart = sum - a;
  return a - (sum - bPart) + (b - bPart);
}

/** Splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;

/** a·b − product, exactly, where product is the rounded a·b (Dekker). */
export function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

export const wide = (hi: number): Wide => ({ hi, lo: 0 });

export function wideSum(a: Wide, b: Wide): Wide {
  const sum = a.hi + b.hi;
  const error = sumError(a.hi, b.hi, sum) + a.lo + b.lo;
  const hi = sum + error;
  return { hi, lo: sumError(sum, error, hi) };
}

export function wideProduct(a: Wide, b: Wide): Wide {
  const hi = a.hi * b.hi;
  return { hi, lo: productError(a.hi, b.hi, hi) + a.hi * b.lo + a.lo * b.hi };
}

export function wideArrays(count: number, length: number): WideArray[] {
  const parts = tallColumns(2 * count, length);
  return indices(count).map((j) => ({ hi: parts[2 * j], lo: parts[2 * j + 1] }));
}

/** Adds (aHi + aLo)·(bHi + bLo) to entry i. */
function addProduct(
  hi: Float64Array,
  lo: Float64Array,
  i: number,
  aHi: number,
  aLo: number,
  bHi: number,
  bLo: number,
): void {
  const product = aHi * bHi;
  const sum = hi[i] + product;
  const error = sumError(hi[i], product, sum) + lo[i] + productError(aHi, bHi, product) + aHi * bLo + aLo * bHi;
  const total = sum + error;
  hi[i] = total;
  lo[i] = error - (total - sum);
}

/** target += factor·a·b, entry by entry, where `factor` is a power of two. */
export function addProducts(
  { hi, lo }: WideArray,
  { hi: aHi, lo: aLo }: WideArray,
  { hi: bHi, lo: bLo }: WideArray,
  factor = 1,
): void {
  for (let i = 0; i < hi.length; i++) addProduct(hi, lo, i, factor * aHi[i], factor * aLo[i], bHi[i], bLo[i]);
}

/** target += a·b. */
export function addMultiple({ hi, lo }: WideArray, { hi: aHi, lo: aLo }: WideArray, b: Wide): void {
  const [bHi, bLo] = [+b.hi, +b.lo];
  for (let i = 0; i < hi.length; i++) addProduct(hi, lo, i, aHi[i], aLo[i], bHi, bLo);
}

export function wideDot({ hi: aHi, lo: aLo }: WideArray, { hi: bHi, lo: bLo }: WideArray): Wide {
  let hi = 0;
  let lo = 0;
  for (let i = 0; i < aHi.length; i++) {
    const product = aHi[i] * bHi[i];
    const sum = hi + product;
    lo += sumError(hi, product, sum) + productError(aHi[i], bHi[i], product) + aHi[i] * bLo[i] + aLo[i] * bHi[i];
    hi = sum;
  }
  return wideSum(wide(hi), wide(lo));
}
