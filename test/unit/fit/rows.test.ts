import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { excludedRows, selectRows } from "../../../src/fit/rows";
import { refusalOf } from "../data/support";

const xy = { x: ["x"], y: ["y"] };
const sampleOf = (text, spec = {}) => selectRows(readTable(text), { ...xy, ...spec });

test("a clean table is shared, not copied", () => {
  const table = readTable("x,y,other\n3,5,\n1,9,2\n2,4,3");
  const sample = selectRows(table, xy);
  expect(sample.y).toBe(table.columns[1].values);
  expect(sample.inputs).toEqual([{ name: "x", kind: "number", min: 1, max: 3 }]);
  expect(sample.warnings).toEqual([]);
});

test("rows left out are counted and listed", () => {
  const { lines, warnings } = sampleOf("x,y\n1,2\n2,\n3,4\noops\n5,6\nNA,7\n");
  expect([...lines]).toEqual([2, 4, 6]);
  expect(warnings).toMatchObject([{ code: "skipped-rows", count: 3, lines: [3, 5, 7] }]);
});

test("the list is bounded, and the count is not", () => {
  const [warning] = sampleOf(`x,y\n1,2\n2,3\n${"3,NA\n".repeat(5000)}`).warnings;
  expect([warning.count, warning.lines.length]).toEqual([5000, 1000]);
});

describe("exclusions", () => {
  const text = "x,y,g\n1,2,a\n1,2,a\n2,5,a\n3,7,b\n4,9,b\n";

  test("a point removes one row, and a range all that it covers", () => {
    const exclude = [{ point: [1, 2] }, { x: [3, 9], y: [8, 10] }];
    expect([...sampleOf(text, { exclude }).lines]).toEqual([3, 4, 5]);
    expect([...excludedRows(readTable(text), { ...xy, exclude }).y]).toEqual([2, 9]);
  });

  test("one that matches nothing is reported, but not one in another group", () => {
    const spec = { where: [{ column: "g", equals: "a" }], exclude: [{ point: [4, 9] }, { point: [2, 6] }] };
    const [warning, ...others] = sampleOf(text, spec).warnings;
    expect([warning.code, others]).toEqual(["lost-exclusions", []]);
    expect(warning.remedy.spec.exclude).toEqual([{ point: [4, 9] }]);
  });
});

test("replicates are stacked, with their weights", () => {
  const sample = sampleOf("x,a,b,s\n1,2,3,0.5\n2,4,,2\n", { y: ["a", "b"], replicates: true, sigma: "s" });
  expect([sample.x[0], sample.y, sample.weights, sample.lines].map((list) => [...list])).toEqual([
    [1, 2, 1],
    [2, 4, 3],
    [4, 0.25, 4],
    [2, 3, 2],
  ]);
});

test("a single column is fitted against its row number, and says so", () => {
  const sample = sampleOf("y\n5\nNA\n9\n", { x: ["row"] });
  expect([...sample.x[0]]).toEqual([1, 3]);
  expect(sample.notes[0]).toMatch(/row number/);
});

test.each([
  ["x,y\n1,2\n", {}, /only one row, on line 2/],
  ["x,y\n1,2\n1,3\n", {}, /same input: `x` is 1/],
  ["x,y,s\n1,2,1\n2,3,0\n", { sigma: "s" }, /sigma must be positive.*line 3/],
  ["x,y,g\n1,2,a\n2,3,b\n", { where: [{ column: "g", equals: "c" }] }, /No row has "c".*`a` and `b`/],
])("refuses %j", (text, spec, message) => expect(refusalOf(() => sampleOf(text, spec)).message).toMatch(message));
