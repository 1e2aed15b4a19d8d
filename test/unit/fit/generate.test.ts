import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { fit } from "../../../src/fit/fit";
import { generateData, presets, variablesOf } from "../../../src/fit/generate";

const x = { name: "x", from: -0.2, to: 0.2 };
const recipe = { formula: "10*x", ranges: [x], count: 3, noise: 0, seed: 1 };

test("writes round values of the formula", () => {
  expect(generateData(recipe)).toBe("x,y\n-0.2,-2\n0,0\n0.2,2\n");
});

test("lays two variables along a line or on a grid", () => {
  const ranges = [
    { name: "x", from: 0, to: 1 },
    { name: "y", from: 2, to: 3 },
  ];
  const two = { ...recipe, formula: "x + y", ranges, count: 2 };
  expect(generateData({ ...two, layout: "line" })).toBe("x,y,z\n0,2,2\n1,3,4\n");
  expect(generateData(two)).toBe("x,y,z\n0,2,2\n1,2,3\n0,3,3\n1,3,4\n");
  expect(variablesOf("height = v*sin(t)")).toEqual(["t", "v"]);
});

test("adds noise of the given size, by its seed", () => {
  const noisy = {
    ...recipe,
    formula: "0*x",
    ranges: [{ name: "x", from: 0, to: 1e-9 }],
    count: 5000,
    noise: 2,
    inputNoise: 0.5,
  };
  const spreads = readTable(generateData(noisy)).columns.map(({ values }) => Math.hypot(...values) / Math.sqrt(5000));
  expect(spreads).toEqual([expect.closeTo(0.5, 1), expect.closeTo(2, 1)]);
  expect(generateData(noisy)).toBe(generateData(noisy));
  expect(generateData({ ...noisy, seed: 2 })).not.toBe(generateData(noisy));
});

test.each([
  [{ formula: "a*x + b" }, /`a`, `b`, `x`/],
  [{ formula: "t" }, /`t` needs a range/],
  [{ formula: "1/x" }, /`x` is 0/],
  [{ count: 2e6 }, /limit/],
  [{ noise: -1 }, /0 or more/],
])("refuses %j", (change, message) => expect(() => generateData({ ...recipe, ...change })).toThrow(message));

test("the worked examples show what they promise", () => {
  const [quadratic, line, grid] = presets.map(({ recipe, spec }) => fit(readTable(generateData(recipe)), spec));
  expect(quadratic.warnings).toEqual([]);
  expect(quadratic.parameters.map(({ value }) => Math.round(value))).toEqual([2, 3, 2]);
  expect(line.warnings[0].message).toMatch(/`x2 = 3 \+ x1`.*5 of the 11/);
  expect(grid.parameters.map(({ value }) => Math.round(value))).toEqual([5, -2, 3, 4, 3, -1, -10]);
});
