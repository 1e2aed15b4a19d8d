import type { Pixel } from "./scene";

const STEP = 0.5;
/** A canvas draws lines to far-off points badly. */
const FAR = 1e4;
/** A step of more pixels than this is looked into. */
const SUSPECT_JUMP = 8;

/** Follows the steeper half of a step down. A continuous rise shrinks on the way; a pole or a break does not. */
function isBroken(height: (x: number) => number, [left, atLeft]: Pixel, [right, atRight]: Pixel): boolean {
  for (let depth = 0; depth < 20; depth++) {
    if (Math.abs(atRight - atLeft) <= SUSPECT_JUMP) return false;
    const middle = (left + right) / 2;
    const atMiddle = height(middle);
    if (Number.isNaN(atMiddle)) return true;
    if (Math.abs(atMiddle - atLeft) > Math.abs(atRight - atMiddle)) [right, atRight] = [middle, atMiddle];
    else [left, atLeft] = [middle, atMiddle];
  }
  return true;
}

/** The unbroken pieces of a curve that is given in pixels. */
export function tracePieces(heightAt: (x: number) => number, from: number, to: number): Pixel[][] {
  const height = (x: number): number => Math.max(-FAR, Math.min(FAR, heightAt(x)));
  const pieces: Pixel[][] = [[]];
  for (let x = from; x < to + STEP; x += STEP) {
    const point: Pixel = [Math.min(x, to), height(Math.min(x, to))];
    const last = pieces[pieces.length - 1].at(-1);
    const isUndefined = Number.isNaN(point[1]);
    if (last && (isUndefined || isBroken(height, last, point))) pieces.push([]);
    if (!isUndefined) pieces[pieces.length - 1].push(point);
  }
  return pieces.filter((piece) => piece.length > 1);
}
