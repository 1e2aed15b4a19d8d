import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { read, refusalOf, utc } from "./support";

const x = [1, 2, 3];
const y = [1.5, 2.25, 4];

describe("the same table, however it was saved", () => {
  test.each(
    Object.entries({
      "semicolons and decimal commas": "x;y\r\n1;1,5\r\n2;2,25\r\n3;4\r\n",
      "quoted decimal commas": '"x","y"\n"1","1,5"\n"2","2,25"\n"3","4"',
      "a space after each comma": "x, y\n1, 1.5\n2, 2.25\n3, 4\n",
      "trailing separators and a title": "Run 7,,\nx,y,\n1,1.5,\n2,2.25,\n3,4,\n,,\n",
      "bare returns": "x\ty\r1\t1.5\r2\t2.25\r3\t4\r",
      "a blank line after each": "x,y\n\n1,1.5\n\n2,2.25\n\n3,4\n",
      "settings above": "Gain,5\nOffset,0.2\nOperator,Ann\nx,y\n1,1.5\n2,2.25\n3,4\n",
      "a footer": "x,y\n1,1.5\n2,2.25\n3,4\n\nEnd of run\nPoints,3\n",
      "a units row": "x,y\ns,mV\n1,1.5\n2,2.25\n3,4\n",
      "comments everywhere": "# made today\nx,y\n1,1.5 # first\n# 9,9\n2,2.25\n3,4\n",
      "a header in a comment": "# x y\n1 1.5\n2\t2.25\n  3   4\n",
      Markdown: "Some 2 words.\n\n| x | y |\n|--:|:-:|\n| 1 | 1.5 |\n| 2 | **2.25** |\n| 3 | 4 |\n\nMore.",
      psql: " x |  y\n---+-----\n 1 | 1.5\n 2 | 2.25\n 3 | 4\n(3 rows)\n",
      "drawn borders": "┌───┬───┐\n│ x │ y │\n├───┼───┤\n│ 1 │ 1.5 │\n│ 2 │ 2.25 │\n│ 3 │ 4 │\n└───┴───┘\n",
      "pairs in one cell": '"(x, y)"\n"(1, 1.5)"\n"(2, 2.25)"\n"(3, 4)"\n',
      "a log": "start\nx=1 y=1.5\nx=2 y=2.25\nsaving\nx=3 y=4\n",
      "a log whose fields change places": "x=1 y=1.5\ny=2.25 x=2\nx=3 y=4\n",
      "whole lines in quotes": '"x,y"\r\n"1,1.5"\r\n"2,2.25"\r\n"3,4"\r\n',
      "a log in colour": "\x1b[32mok\x1b[0m x=1 y=\x1b[1m1.5\x1b[0m\nok x=2 y=2.25\nok x=3 y=4\n",
      "a log in words": "x 1, y 1.5\nx 2, y 2.25\nx 3, y 4\n",
      "a log with two lines a record": "x: 1\ny: 1.5\nx: 2\ny: 2.25\nx: 3\ny: 4\n",
    }),
  )("%s", (_, text) => {
    expect(read(text)).toEqual({ x, y });
    expect(readTable(text).skipped).toEqual([]);
  });
});

describe("names", () => {
  test.each([
    ["1,2\n3,4\n", ["column1", "column2"]],
    [",y,y\n1,2,3\n2,4,5\n", ["column1", "y", "y_2"]],
    ["time,1,2\nsecond,Volt,Volt\n0.1,2,3\n0.2,4,5\n", ["time", "1", "2"]],
    ["time,10 mM,20 mM\n0.1,2,3\n0.2,4,5\n", ["time", "10 mM", "20 mM"]],
    ["2theta,counts\n5,2\n6,4\n", ["2theta", "counts"]],
    [",220.0\n0.1,2\n0.2,4\n", ["column1", "220.0"]],
    ["0,1,2\n0.5,1.5,2.5\n0.7,1.1,2.2\n", ["0", "1", "2"]],
    ['"a" "b"\n"1" 4 2\n"2" 5 9\n', ["column1", "a", "b"]],
    ["Time (s) Speed (m/s)\n1 2\n3 4\n", ["Time (s)", "Speed (m/s)"]],
    ["species     body mass\nArctic fox  3.3\nCow         465\n", ["species", "body mass"]],
    ["Data:  y  x\n  1.0E0  2.0E0\n  3.0E0  4.0E0\n", ["y", "x"]],
    ["NAME\tscan\nFIRST\t5\nPOINTS\t3\n5\t0.1\n6\t0.2\n7\t0.4\n", ["column1", "column2"]],
    ["   dose  mean level\n0   0.5         1.2\n1   1.0         2.3\n", ["column1", "dose", "mean level"]],
    ["n\n5\n6\n9\n", ["n"]],
  ])("%j", (text, names) => expect(readTable(text).columns.map(({ name }) => name)).toEqual(names));

  test("the option overrides the guess", () => {
    expect(read("10,20\n1,2\n3,4", { header: "yes" })).toEqual({ 10: [1, 3], 20: [2, 4] });
    expect(read(",20\n1,2\n3,4", { header: "no" }).column2).toEqual([20, 2, 4]);
  });
});

describe("no row is lost in silence", () => {
  test.each(["oops", "sensor,offline", "7,8,9", "7;8", "7", "7,ERR", "ERR,7", "NA,NA", '7,"8'])(
    "%s, at any place",
    (bad) => {
      for (const place of [0, 2, 4]) {
        // One line of words right below the header is as likely a header itself, and at the end, a footer.
        if ((bad === "sensor,offline" && place === 0) || (bad === "oops" && place === 4)) continue;
        const rows = ["1,10.5", "2,20.5", "3,30.5", "4,40.5"].toSpliced(place, 0, bad);
        const { columns, lines, skipped } = readTable(["x,y", ...rows].join("\n"));
        const isWhole = (_, row) => columns.every((column) => Number.isFinite(column.values[row]));
        expect(
          columns.map(({ name }) => name),
          `at ${place}`,
        ).toEqual(["x", "y"]);
        expect([...lines.filter(isWhole)]).toEqual([2, 3, 4, 5, 6].filter((line) => line !== place + 2));
        expect([...lines, ...skipped.map(({ line }) => line)].sort(), `at ${place}`).toEqual([2, 3, 4, 5, 6]);
      }
    },
  );

  test.each([
    ["dose,y\nblank,1\ncontrol,1.1\n1,2\n2,4\n3,6\n4,8\n", [1, 1.1, 2, 4, 6, 8]],
    ["dose,y\n1,2\n2,4\n3,6\n4,8\nhigh,9\nhigher,11\n", [2, 4, 6, 8, 9, 11]],
    ["id,x,y\nA1,1,2\nA2,2,4\n101,3,6\n102,4,8\n103,5,9\nB1,6,70\nB2,7,80\n", [2, 4, 6, 8, 9, 70, 80]],
  ])("rows that begin with text stay, at the top or the foot: %j", (text, y) => expect(read(text).y).toEqual(y));

  test("a label such as #1 is data, and a row that may be commented out is reported", () => {
    const { lines, skipped } = readTable("kind,x,y\n#1,0,1\n#ff0000,1,2\n#b,2,6\nb,0,1\n# note\nb,1,2\n");
    expect([[...lines], skipped]).toEqual([[2, 3, 5, 7], [{ line: 4, reason: "a comment" }]]);
    expect(read("kind,x,y\n#1,0,1\n#2,1,2\n").y).toEqual([1, 2]);
    expect(read("x,y\n0,1\n#1,9\n2,3\n").y).toEqual([1, 3]);
  });

  test("a total is no data point", () => {
    const { lines, skipped } = readTable("name,x,y\na,1,2\nb,2,5\nc,3,7\nTotal,6,14\n");
    expect([...lines]).toEqual([2, 3, 4]);
    expect(skipped).toEqual([{ line: 5, reason: "a summary of other rows" }]);
  });

  test("a quoted cell may span lines, but ditto marks hide no rows", () => {
    expect([...readTable('x,y,note\n1,2,"a\nb ""c"""\n2,3,d\n').lines]).toEqual([2, 4]);
    expect(read('x,y,note\n1,2,"\n2,3,"\n3,5,a\n').x).toEqual([1, 2, 3]);
  });

  test("between spaces a short row is skipped, as its cells have no sure place", () => {
    expect(readTable("a b c\n1 2 3\n2 4\n3 6 9\n4 8 12\n").skipped.map(({ line }) => line)).toEqual([3]);
  });

  test("notes beside the rows, and a sparse last column, do no harm", () => {
    expect(read("x,y\n1,2,,Gain,5\n2,3,,Mode,fast\n3,5\n4,7\n5,8\n").y).toEqual([2, 3, 5, 7, 8]);
    expect(read("x,y,z\n1,2,9\n2,3\n3,5\n4,7,8\n5,1\n").z).toEqual([9, NaN, NaN, 8, NaN]);
  });
});

describe("several tables", () => {
  const two = "a,b\n1,2\n2,4\n3,5\n\nt,v\n1,9\n2,8\n3,7\n4,6\n";

  test("the option chooses, then the cursor, then size", () => {
    expect(Object.keys(read(two))).toEqual(["t", "v"]);
    expect(Object.keys(read(two, {}, 3))).toEqual(["a", "b"]);
    expect(Object.keys(read(two, { table: 2 }, 3))).toEqual(["t", "v"]);
    expect(readTable(two).notes).toEqual(["There are 2 tables. This is table 2, on lines 7–10."]);
    expect(refusalOf(() => read(two, { table: 3 })).message).toMatch(/no table 3/);
  });

  test("a cursor among the settings does not choose them", () => {
    expect(read("Name,scan\nGain,5\nOffset,2\nSpan,9\n\nx,y\n1,2\n2,3\n3,5\n4,4\n", {}, 2).y).toEqual([2, 3, 5, 4]);
  });

  test("repeated blocks are one table, labelled by their titles", () => {
    expect(read("Cold\nx,y\n1,2\n2,3\n\nWarm\nx,y\n1,4\n2,6\n")).toEqual({
      x: [1, 2, 1, 2],
      y: [2, 3, 4, 6],
      block: ["Cold", "Cold", "Warm", "Warm"],
    });
    expect(read("1 2\n2 3\n\n\n1 4\n2 6\n").block).toEqual([1, 1, 2, 2]);
  });

  test("series laid along the lines are turned", () => {
    expect(read("x,1,2,3,4,5\ny,2,4,6,8,9\n")).toEqual({ x: [1, 2, 3, 4, 5], y: [2, 4, 6, 8, 9] });
  });
});

describe("refusals name the cause", () => {
  test.each([
    ["", /empty/],
    ["\nname,town\nAnn,Oslo\n", /No rows of numbers.*line 2/],
    ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", /binary.*line 3/],
    ["PK\x03\x04\x14\0", /workbook/],
    ["x\0,\0y\0\n\x001\0,\x002\0", /UTF-16/],
    ["x,y\n1,5,2,25\n2,5,3,75\n", /Line 2 has 4 cells, but the header has 2/],
    ["x = [1, 2, 3, 4, 5, 6, 7, 8, 9]\ny = [2, 4, 6, 8, 9, 12, 14, 16]\n", /`x` has 9 values.*`y` has 8/],
    ['year,sales\n1,"1.200"\n2,"980"\n3,"2.350"\n', /"1.200".*ambiguous/],
    ["day,v\n24-01-15,1\n24-02-15,2\n24-03-15,3\n", /"24-01-15".*ambiguous/],
    ["[1] 1.5 2.5 3.5\n[4] 4.5 5.5 6.5\n[7] 7.5 8.5 9.5\n", /Line 1 begins a vector/],
    ["A =\n\n   1.0e+03 *\n\n    0.0010    1.2000\n    0.0020    2.4100\n", /Line 3.*scales/],
  ])("%j", (text, message) => expect(refusalOf(() => read(text)).message).toMatch(message));

  test("one name over 1,5 is a question", () => {
    const text = "mass\n1,5\n2,25\n3,5\n";
    const [one] = refusalOf(() => read(text)).details.choices;
    expect(read(text, { [one.option]: one.value })).toEqual({ mass: [1.5, 2.25, 3.5] });
  });
});

test("a log line that lost its first field is reported, and one that gained a field is kept", () => {
  const { lines, skipped } = readTable("n=1 loss=0.9\nloss=0.7\nrank=0 n=3 loss=0.6\nsaved step=4\nn=4 loss=0.5\n");
  expect([...lines]).toEqual([1, 3, 5]);
  expect(skipped.map(({ line }) => line)).toEqual([2]);
});

test.each([
  [
    ["10%", "15%", "0.2", "5"],
    [10, 15, NaN, 5],
  ],
  [
    ["Jan-24", "Feb-24"],
    [utc("2024-01-01T00:00"), utc("2024-02-01T00:00")],
  ],
  [
    ["Mon Jan 15 2024 01:00:00 GMT+0100 (Central European Standard Time)", "2024-01-16"],
    [utc("2024-01-15T00:00"), utc("2024-01-16T00:00")],
  ],
  [
    ["4:05", "45:10", "1:41:20"],
    [245, 2710, 6080],
  ],
  [
    ["5.4301(2)", "5.4325(12)"],
    [5.4301, 5.4325],
  ],
  [
    ["1/8", "1/4", "3/8"],
    ["1/8", "1/4", "3/8"],
  ],
])("the cells %j", (cells, values) => {
  const n = cells.map((_, i) => i);
  expect(read(`n,v\n${cells.map((cell, i) => `${i},${cell}`).join("\n")}`)).toEqual({ n, v: values });
});

test("1 000 in aligned columns is one number only if the header says so", () => {
  const rows = "1 000    1.5\n2 500    3.1\n9 100    9.2\n";
  expect(read(`n        t\n${rows}`).n).toEqual([1000, 2500, 9100]);
  expect(read(rows).column2).toEqual([0, 500, 100]);
});

test("1.200 among hundreds is a question, whatever the other columns show", () => {
  const { columns } = readTable("year;sales;share\n1;1.200;0.5\n2;980;0.6\n3;2.350;0.7\n");
  expect(columns[1].ambiguity.message).toMatch(/"1.200".*ambiguous/);
});

test("whole minutes beside hours are converted once, whatever the name says", () => {
  const { columns, notes } = readTable("km,time (mm:ss)\n1,4:00\n10,45:10\n21,1:41:20\n");
  expect([[...columns[1].values], notes]).toEqual([[240, 2710, 6080], []]);
});
