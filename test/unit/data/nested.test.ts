import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { read, refusalOf } from "./support";

const x = [1, 2, 3];
const y = [1.5, 2.25, 4];

describe("named columns", () => {
  test.each(
    Object.entries({
      records: '[{"x":1,"y":1.5},{"y":2.25,"x":2},{"x":"3","y":"4"}]',
      "comments and trailing commas": '// note\n[{"x":1,"y":1.5,}, /* two */ {"x":2,"y":2.25},{"x":3,"y":4},]',
      "JSON Lines": '{"x":1,"y":1.5}\n{"x":2,"y":2.25}\n\n{"x":3,"y":4}\n',
      columns: '{"x":[1,2,3],"y":[1.5,2.25,4],"title":"run"}',
      "deep inside": '{"meta":{"n":3},"result":{"points":[{"x":1,"y":1.5},{"x":2,"y":2.25},{"x":3,"y":4}]}}',
      "a row of names": '[["x","y"],[1,1.5],[2,2.25],[3,4]]',
      "pandas columns": '{"x":{"0":1,"1":2,"2":3},"y":{"0":1.5,"2":4,"1":2.25}}',
      "pandas index": '{"0":{"x":1,"y":1.5},"1":{"x":2,"y":2.25},"2":{"x":3,"y":4}}',
      "pandas split": '{"columns":["x","y"],"index":[0,1,2],"data":[[1,1.5],[2,2.25],[3,4]]}',
      "pandas table":
        '{"schema":{"fields":[{"name":"x"},{"name":"y"}]},"data":[{"x":1,"y":1.5},{"x":2,"y":2.25},{"x":3,"y":4}]}',
      Python:
        "import numpy as np\n# it's data\nx = np.array([1, 2, 3], dtype=float)\ny: list[float] = [\n  1.5,\n  2.25,\n  4,\n]\nplot(x, y)\n",
      "Python dicts": "rows = [{'x': 1, 'y': 1.5}, {'x': 2, 'y': 2.25}, {'x': 3, 'y': 4}]",
      TypeScript: "const x: number[] = [1, 2, 3];\nexport const y = [1.5, 2.25, 4];",
      "JavaScript objects": "const points = [\n  { x: 1, y: 1.5 },\n  { x: 2, y: 2.25 },\n  { x: 3, y: 4 },\n];",
      C: "int main(void) {\n  int x[3] = {1, 2, 3};\n  float y[] = {1.5f, 2.25f, 4.f};\n}",
      Java: "int[] x = new int[]{1, 2, 3};\nvar y = List.of(1.5, 2.25, 4d);",
      Rust: "let x: Vec<f64> = vec![1.0, 2.0, 3.0];\nlet y = [1.5_f64, 2.25, 4.0];",
      Go: "x := []int{1, 2, 3}\ny := []float64{1.5, 2.25, 4}",
      R: "x <- c(1, 2, 3)\ny <- c(1.5, 2.25, 4)",
      MATLAB: "x = [1 2 3]; % input\ny = [1.5; 2.25; 4];",
    }),
  )("%s", (_, text) => expect(read(text)).toMatchObject({ x, y }));
});

describe("columns by position", () => {
  test.each([
    "[[1,1.5],[2,2.25],[3,4]]",
    "[1,1.5]\n[2,2.25]\n[3,4]",
    "data = [(1, 1.5), (2, 2.25), (3, 4)]",
    "(1, 1.5),\n(2, 2.25),\n(3, 4),",
    "double table[3][2] = {{1, 1.5}, {2, 2.25}, {3, 4}};",
    "points = [Point(1, 1.5), Point(2, 2.25), Point(3, 4)]",
    "A = [1 1.5; 2 2.25; 3 4];",
    "A = [1 1.5\n     2 2.25\n     3 4];",
    "[[1.   1.5 ]\n [2.   2.25]\n [3.   4.  ]]",
    "array([[1.  , 1.5 ],\n       [2.  , 2.25],\n       [3.  , 4.  ]])",
    '{"1": 1.5, "2": 2.25, "3": 4}',
  ])("%j", (text) => expect(Object.values(read(text))).toEqual([x, y]));
});

test("plain numbers are one column, and what is not a number is missing", () => {
  expect(read("[1, null, NaN, -Infinity, 2]")).toEqual({ column1: [1, NaN, NaN, NaN, 2] });
  expect(read("y = [1, 1/3, 2 * k, 4, 5]")).toEqual({ y: [1, NaN, NaN, 4, 5] });
});

test("the arguments of a call are not data", () => {
  expect(read("x = np.linspace(0, 10, 3)\ny = [1.5, 2.25, 4]")).toEqual({ y });
});

test("nested fields are named by their paths, and rows know their lines", () => {
  const text = '[\n{"n": 1, "time": {"mean": 2}},\n{"n": 2},\n{"n": 3, "time": {"mean": 5}}\n]';
  expect(read(text)).toEqual({ n: x, "time.mean": [2, NaN, 5] });
  expect([...readTable(text).lines]).toEqual([2, 3, 4]);
});

test("series in records are one table, with the fields around them", () => {
  const text = '[{"name":"a","x":[1,2,3,4],"y":[2,3,4,5]},{"name":"b","x":[1,2,3,4],"y":[6,7,8,9]}]';
  expect(read(text)).toEqual({ name: [..."aaaabbbb"], x: [1, 2, 3, 4, 1, 2, 3, 4], y: [2, 3, 4, 5, 6, 7, 8, 9] });
  expect(read('[{"name":"a","x":[1,2,3],"y":[2,3,4]},{"name":"b","x":[1,2,3,4],"y":[6,7,8,9]}]').y).toEqual([
    2, 3, 4, 6, 7, 8, 9,
  ]);
});

test("columns of unequal length are not read as one alone", () => {
  expect(refusalOf(() => read('{"x":[1,2,3,4],\n"y":[1,2,3]}')).message).toMatch(/`x` has 4.*`y` has 3/);
});

test("a stray line among JSON Lines is reported", () => {
  const { lines, skipped } = readTable('{"x":1,"y":2}\nWarning: it\'s slow\n{"x":2,"y":3}\n{"x":3,"y":');
  expect([...lines]).toEqual([1, 3]);
  expect(skipped.map(({ line }) => line)).toEqual([2, 4]);
});

test.each([
  ['[\n{"x":1,"y":2}\n{"x":2,"y":3}]', 3, /comma is missing/],
  ['[{"x":1,"y":2},\n{"x":2,"y":}]', 2, /value is missing/],
  ["[[1,2],\n[2,,3]]", 2, /value is missing/],
  ['[{"x":1,"y":2},\n{"x":2,"y":3\n', 2, /ends before/],
  ['[{"x":1,"y":2},\n{"x":2,"y":3]]', 2, /cannot close/],
  ['[{"x":1,\n"y:2},\n{"x":2,"y":3}]', 2, /string is not closed/],
  ['{"x":[1,2,3],\n"y" [1,2,3]}', 2, /comma|key/],
  ["[".repeat(100_000), 1, /64/],
])("broken JSON %#", (text, line, cause) => {
  const { message, details } = refusalOf(() => read(text));
  expect(message).toMatch(cause);
  expect(details.line).toBe(line);
});

test("fields that are left out, among records that all differ, are mentioned", () => {
  const records = Array.from({ length: 200 }, (_, x) => ({ x, [`only${x}`]: 1 }));
  expect(readTable(JSON.stringify(records)).notes).toEqual([expect.stringMatching(/only their first \d+ fields/)]);
});
