import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { read, refusalOf, utc } from "./support";

const tabbed = (cells) => `n\tv\n${cells.map((cell, i) => `${i}\t${cell}`).join("\n")}`;
const column = (cells, options?) => read(tabbed(cells), options).v;

describe("numbers", () => {
  test.each([
    [
      ["1,234.5", "12", "1,234"],
      [1234.5, 12, 1234],
    ],
    [
      ["1.234,5", "1.234", "1.234.567"],
      [1234.5, 1234, 1234567],
    ],
    [
      ["1,234", "0,5"],
      [1.234, 0.5],
    ],
    [
      ["1 234,5", "12\u00a0000", "1'000"],
      [1234.5, 12000, 1000],
    ],
    [
      ["−1.5", "1.0D+03", "2×10^3", "0.12345-101", "３", "0x1F"],
      [-1.5, 1000, 2000, 0.12345e-101, 3, 31],
    ],
    [
      ["$1,200.50", "-$3", "($4)", "5-"],
      [1200.5, -3, -4, -5],
    ],
    [
      ["12%", "7.5 %"],
      [12, 7.5],
    ],
    [
      ["900 µs", "1.2 ms", "3 ms", "2 s", "4 kg"],
      [0.9, 1.2, 3, 2000, NaN],
    ],
    [
      ["470", "4.7k", "1M"],
      [470, 4700, 1e6],
    ],
    [
      ["0.1", "0.2", "30%"],
      [0.1, 0.2, NaN],
    ],
    [
      ["1", "", "NA", "n/a", "#DIV/0!", "-", "null", "-inf", "1e999"],
      [1, ...Array(8).fill(NaN)],
    ],
  ])("%j", (cells, values) => expect(column(cells)).toEqual(values));

  test("a unit comes from the cells, the units row or the name", () => {
    const { columns } = readTable("t (s),v,w\n-,[mV],-\n1,2,3 kg\n2,3,4 kg\n");
    expect(columns.map(({ unit }) => unit)).toEqual(["s", "mV", "kg"]);
  });

  test("a value with its error is two columns", () => {
    expect(read(tabbed(["1.5 ± 0.1", "2.5 ± 0.2"]))).toMatchObject({ v: [1.5, 2.5], v_error: [0.1, 0.2] });
  });

  test("a number at the end of a name is offered", () => {
    expect(read(tabbed(["sort/8", "sort/64", "find/8"]))).toMatchObject({
      v_series: ["sort", "sort", "find"],
      v_size: [8, 64, 8],
    });
  });
});

describe("1,234", () => {
  test("is a question when nothing settles it, and each answer holds", () => {
    const cells = ["1,234", "2,500"];
    const { line, choices } = refusalOf(() => column(cells)).details;
    expect(line).toBe(2);
    expect(choices.map(({ option, value }) => column(cells, { [option]: value }))).toEqual([
      [1.234, 2.5],
      [1234, 2500],
    ]);
  });

  test("is settled by another column, or by a cell far below", () => {
    expect(read("a;b\n0,5;1,234\n1,5;2,500").b).toEqual([1.234, 2.5]);
    expect(read("a;b\n0,5;1.234\n1,5;2.500").b).toEqual([1234, 2500]);
    expect(column([...Array(5000).fill("1.234"), "1.234,5"])[0]).toBe(1234);
  });

  test("waits if there are other columns to fit", () => {
    expect(readTable('x,y,z\n1,2,"1,234"\n2,3,"2,345"').columns[2].ambiguity.choices).toHaveLength(2);
  });
});

describe("dates and times", () => {
  test.each([
    ["2025-04-03", "2025-04-03T00:00"],
    ["2025/4/3 7:05", "2025-04-03T07:05"],
    ["2025-04-03T10:00:00.25+02:00", "2025-04-03T08:00:00.25"],
    ["2025-04-03 10:00:00,5 UTC", "2025-04-03T10:00:00.5"],
    ["20250403T101500Z", "2025-04-03T10:15"],
    ["03.04.2025", "2025-04-03T00:00"],
    ["4/23/2025 12:30 AM", "2025-04-23T00:30"],
    ["23-Apr-25", "2025-04-23T00:00"],
    ["April 3rd, 2025", "2025-04-03T00:00"],
    ["Thu, 03 Apr 2025 10:00:00 GMT", "2025-04-03T10:00"],
    ["Thu Apr  3 10:00:00 EST 2025", "2025-04-03T15:00"],
    ["03/Apr/2025:10:00:00 -0100", "2025-04-03T11:00"],
    ["2025-04", "2025-04-01T00:00"],
    ["Q2 2025", "2025-04-01T00:00"],
  ])("%s", (cell, iso) => expect(column([cell, cell])[0]).toBe(utc(iso)));

  test("a day that does not exist is missing", () => {
    expect(column(["2025-02-28", "2025-02-30"])[1]).toBeNaN();
  });

  test("the order is settled by the column, or asked", () => {
    expect(column(["03/04/2025", "13/04/2025"])[0]).toBe(utc("2025-04-03T00:00"));
    const cells = ["03/04/2025", "05/04/2025"];
    const { choices } = refusalOf(() => column(cells)).details;
    expect(choices.map(({ label }) => label)).toEqual(["Day first: 2025-04-03", "Month first: 2025-03-04"]);
    expect(column(cells, { dateOrder: "mdy" })[0]).toBe(utc("2025-03-04T00:00"));
    expect(refusalOf(() => column(["25/01/20", "25/01/21"])).details.choices.map(({ value }) => value)).toEqual([
      "dmy",
      "ymd",
    ]);
  });

  test.each([
    [
      ["1:02:03.5", "02:03.5", "2 days 03:00:00"],
      [3723.5, 123.5, 183600],
    ],
    [
      ["45s", "1m30s", "PT1H"],
      [45, 90, 3600],
    ],
    [
      ["11:30 PM", "12:15 AM"],
      [84600, 87300],
    ],
  ])("%j", (cells, seconds) => expect(column(cells)).toEqual(seconds));

  test("a date beside a time of day makes one column", () => {
    expect(read("Date,Time,v\n2025-04-03,10:00,1\n2025-04-04,09:30,2").Date_Time).toEqual([
      utc("2025-04-03T10:00"),
      utc("2025-04-04T09:30"),
    ]);
  });
});
