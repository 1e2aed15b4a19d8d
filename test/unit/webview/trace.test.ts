import { expect, test } from "vitest";
import { tracePieces } from "../../../src/webview/plot/trace";

const spans = (height) => tracePieces(height, 0, 100).map((piece) => [piece[0][0], piece.at(-1)[0]]);

test("a curve breaks at a pole and at a jump", () => {
  const halves = [
    [0, 40],
    [40.5, 100],
  ];
  expect(spans((x) => 300 / (x - 40.2))).toEqual(halves);
  expect(spans((x) => (x < 40.2 ? 0 : 50))).toEqual(halves);
});

test("a steep but continuous curve stays whole", () => {
  expect(spans((x) => 200 * Math.tanh(50 * (x - 40.2)))).toEqual([[0, 100]]);
});

test("nothing is drawn where the curve is undefined", () => {
  expect(spans((x) => Math.sqrt(x - 30))).toEqual([[30, 100]]);
});
