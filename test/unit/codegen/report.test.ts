import Papa from "papaparse";
import { expect, test } from "vitest";
import { markdownReport } from "../../../src/codegen/report/markdown";
import { formatWithin } from "../../../src/notation";
import { fittedTable } from "../../../src/codegen/report/table";
import { readTable } from "../../../src/data/read";
import { fitSeries } from "../../../src/fit/series";

function fitted(header, labels) {
  const rows = labels.flatMap((label) => [1, 2, 6].map((y, x) => [label, x, y]));
  const table = readTable(Papa.unparse([header, ...rows]));
  return { table, fits: fitSeries(table, { group: "1", x: ["2"], y: ["3"], model: "poly1" }) };
}

test("the table has each row with its line, fitted value and residual", () => {
  const { table, fits } = fitted(["kind", "t", "size"], ["a", "b"]);
  const [header, ...rows] = Papa.parse(fittedTable(table, fits).trim(), { dynamicTyping: true }).data;
  expect(header).toEqual(["line", "curve", "t", "size", "fitted", "residual"]);
  expect(rows).toHaveLength(6);
  expect(rows[4]).toEqual([6, "b", 1, 2, expect.closeTo(3, 12), expect.closeTo(-1, 12)]);
});

test("no text in the table is a formula to a spreadsheet, or leaves its cell", () => {
  const { table, fits } = fitted(["kind", "=cmd()", 'a,"b"'], ["@SUM(A1)", "-2+3", "+x", "a;=b"]);
  const text = fittedTable(table, fits).trim();
  const [header, ...rows] = Papa.parse(text).data;
  expect(header.slice(2, 4)).toEqual(["'=cmd()", 'a,"b"']);
  expect([...new Set(rows.map((row) => row[1]))]).toEqual(["'@SUM(A1)", "'-2+3", "'+x", "a;'=b"]);
});

test("no text in the report is markup", () => {
  const { fits } = fitted(["kind", "<img src=x>", "a|b"], ["[x](https://example.com)", "**bold**"]);
  const report = markdownReport(fits, "my_data_.csv");
  expect(report).toContain("# a\\|b against \\<img src=x\\>");
  expect(report).toContain("| \\[x\\](https\\://example.com) | 0.5 ± 1.1 | 2.5 ± 0.87 | 3 | 0.7071 | 0.8929 |");
  expect(report).toContain("## \\*\\*bold\\*\\*");
  expect(report).toContain("y = 0.5 + 2.5*x");
});

test("a value shows as many digits as its error needs", () => {
  expect(formatWithin(1700086400.1234, 0.5)).toBe("1700086400.12");
  expect(formatWithin(1.23456e-9, 1e-9)).toBe("1.235e-9");
});
