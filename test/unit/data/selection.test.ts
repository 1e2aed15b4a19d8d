import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { readOptionsSchema } from "../../../src/data/options";
import { readTable } from "../../../src/data/read";
import { describeSelection } from "../../../src/data/selection";
import { read, refusalOf } from "./support";

/** Ranges are marked «so». */
function select(marked) {
  const marks = [...marked.matchAll(/[«»]/g)].map(({ index }, i) => index - i);
  const text = marked.replace(/[«»]/g, "");
  const ranges = marks.flatMap((start, i) => (i % 2 ? [] : { start, end: marks[i + 1] }));
  return { text, options: v.parse(readOptionsSchema, { selection: describeSelection(text, ranges) }) };
}

test.each([
  ["x,y\n1,2\n«2,4\n3,9\n»4,16\n", { x: [2, 3], y: [4, 9] }],
  ["«x,y\n1,2\n2,4»\n3,9\n", { x: [1, 2], y: [2, 4] }],
  ["x,y\n10,2\n2«0,4\n30,9»9\n40,16\n", { x: [20, 30], y: [4, 99] }],
  ["x,y\n«1,2»\n2,4\n«3,9»\n4,16\n«5,25»", { x: [1, 3, 5], y: [2, 9, 25] }],
  ["a,b,c\n1,«2,3»\n10,«20,30»\n100,«200,300»\n", { b: [2, 20, 200], c: [3, 30, 300] }],
  ["a  b  c\n«1»  2  «3»\n«4»  5  «6»\n", { a: [1, 4], c: [3, 6] }],
  ["x;y\n«1;1,234\n2;2,345»\n3;0,5\n", { x: [1, 2], y: [1.234, 2.345] }],
  ['[{"x":1,"y":2},{"x":2,«"y":4},{"x":3,"y":9},{"x":4»,"y":16},{"x":5,"y":25}]', { x: [2, 3, 4], y: [4, 9, 16] }],
  ['{"big":[[1,1],[2,2],[3,3],[4,4]],«"small":[[1,5],[2,6]]»}', { column1: [1, 2], column2: [5, 6] }],
  ['{"x":[1,2,3,4],"y":[5,«6,7,8»]}', { y: [6, 7, 8] }],
  ['[{"x":1 "y"\n«{"x":2,"y":4},\n{"x":3,"y":9},»\n{"x', { x: [2, 3], y: [4, 9] }],
  ["def f():\n    z = [7, 7, 7, 7]\n    «x = [1, 2, 3]\n    y = [2, 4, 9]»\n", { x: [1, 2, 3], y: [2, 4, 9] }],
  ["call(a, [«(1, 2), (2, 4), (3, 9)»])", { column1: [1, 2, 3], column2: [2, 4, 9] }],
  ["/*\n«n ms\n1 2\n2 4»\n*/ x = [1, 2, 3, 4, 5, 6]", { n: [1, 2], ms: [2, 4] }],
  ["code()\n«# n ms\n# 1 2\n# 2 4»\nmore()", { n: [1, 2], ms: [2, 4] }],
])("%j", (marked, columns) => {
  const { text, options } = select(marked);
  expect(read(text, options)).toEqual(columns);
});

test("nothing, or everything, is no selection", () => {
  expect(select("x,y\n«»1,2\n").options.selection).toBeUndefined();
  expect(select("«x,y\n1,2\n»").options.selection).toBeUndefined();
});

describe("after edits", () => {
  const { text, options } = select("x,y\n1,1.5\n2,4.5\n«3,9.5\n4,16.5\n5,25.5\n6,36.5»\n7,49.5\n");

  test.each([
    ["lines above", (old) => `# new\n${old.replace("1,1.5", "0,0.5\n1,1.5")}`, [9.5, 16.5, 25.5, 36.5]],
    ["a row right above", (old) => old.replace("3,9.5", "2.5,6\n3,9.5"), [9.5, 16.5, 25.5, 36.5]],
    [
      "both end values, and lines above",
      (old) => `# new\n${old.replace(",9.5", ",8").replace("36.5", "37")}`,
      [8, 16.5, 25.5, 37],
    ],
    ["a row inside", (old) => old.replace("5,25.5", "4.5,20\n5,25.5"), [9.5, 16.5, 20, 25.5, 36.5]],
    ["the first row deleted", (old) => old.replace("3,9.5\n", ""), [16.5, 25.5, 36.5]],
    ["other line ends", (old) => old.replaceAll("\n", "\r\n"), [9.5, 16.5, 25.5, 36.5]],
  ])("%s", (_, edit, y) => expect(read(edit(text), options).y).toEqual(y));

  test("rows keep the file's line numbers", () => {
    expect([...readTable(`\n${text}`, options).lines]).toEqual([5, 6, 7, 8]);
  });

  test("it is refused when it is gone", () => {
    expect(refusalOf(() => read("x,y\n10,1\n20,2\n30,3\n40,4\n50,5\n60,6\n", options)).message).toMatch(/no longer/);
  });
});

test("a column selection is small however tall, and follows its fields as they widen", () => {
  const rows = Array.from({ length: 2000 }, (_, i) => `${i},«${2 * i}.5,${3 * i}»,7`);
  const { text, options } = select(`a,b,c,d\n${rows.join("\n")}\n`);
  expect(JSON.stringify(options).length).toBeLessThan(250);
  const columns = read(`# note\n${text.replace("\n5,10.5,", "\n555555555,11.25,")}`, options);
  expect(Object.keys(columns)).toEqual(["b", "c"]);
  expect(columns.b).toHaveLength(2000);
  expect(columns.b[5]).toBe(11.25);
});
