import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { describeSelection } from "../../../src/data/selection";
import { Refusal } from "../../../src/refusal";
import { cellsOf, read } from "./support";

const settings = { seed: 1, numRuns: 400 };

const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const everyday = fc
  .tuple(fc.integer(), fc.integer({ min: 0, max: 6 }))
  .map(([digits, places]) => digits / 10 ** places);
const label = fc.constantFrom("red", "sky blue", "a,b", 'say "hi"', "é;ü", "two\nlines", "a|b");
const columnOf = (height) =>
  fc.oneof(
    ...[finite, everyday, fc.option(everyday, { nil: NaN }), label].map((cell) =>
      fc.array(cell, { minLength: height, maxLength: height }),
    ),
  );

/** The first column is whole, and its 0.25 shows the decimal mark. */
const tables = fc.integer({ min: 2, max: 12 }).chain((height) =>
  fc.array(columnOf(height), { minLength: 1, maxLength: 4 }).map((others) => {
    const columns = [
      Array.from({ length: height }, (_, row) => row + 0.25),
      ...others.filter((cells) => !cells.every(Number.isNaN)),
    ];
    const names = ["time", "alpha", "beta", "gamma", "delta"].slice(0, columns.length);
    return { names, columns, rows: columns[0].map((_, row) => columns.map((cells) => cells[row])) };
  }),
);

const delimited = fc
  .record({
    table: tables,
    delimiter: fc.constantFrom(",", ";", "\t", "|", " "),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
    mark: fc.constantFrom(".", ","),
    missing: fc.constantFrom("", "NA", "NaN", "#N/A"),
    above: fc.constantFrom([], ["Results of run 7"], ["# by hand", ""], ["Gain: 5", "Offset = 0.25", ""]),
    below: fc.constantFrom([], [""], ["", "End of data"]),
  })
  .map(({ table, delimiter, newline, quotes, mark, missing, above, below }) => {
    const write = (cell) =>
      typeof cell === "string"
        ? cell
        : Number.isNaN(cell)
          ? missing || (delimiter === " " ? "NA" : "")
          : String(cell).replace(".", mark);
    const body = Papa.unparse([table.names, ...table.rows.map((row) => row.map(write))], {
      delimiter,
      newline,
      quotes,
    });
    return { table, text: [...above, body, ...below].join(newline) };
  });

const json = fc.tuple(tables, fc.nat(3), fc.constantFrom(0, 2)).map(([table, layout, indent]) => {
  const { names, columns, rows } = table;
  const named = (cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]]));
  const value = [rows.map(named), { result: named(columns) }, { columns: names, data: rows }][layout];
  return {
    table,
    text: value ? JSON.stringify(value, null, indent) : rows.map((row) => JSON.stringify(named(row))).join("\n"),
  };
});

test.each([
  ["delimited", delimited],
  ["JSON", json],
])("a table in any %s dialect reads back exactly", (_, written) => {
  fc.assert(
    fc.property(written, ({ table, text }) => {
      const { columns, skipped } = readTable(text);
      expect(columns.map(({ name }) => name)).toEqual(table.names);
      expect(columns.map(cellsOf)).toEqual(table.columns);
      expect(skipped).toEqual([]);
    }),
    settings,
  );
});

test("every number is the double that Number gives", () => {
  const digits = fc
    .bigInt(0n, 10n ** 22n)
    .chain((whole) => fc.nat(22).map((point) => `${whole}`.replace(new RegExp(`(?<=^.{${point}})`), ".")));
  const halfway = fc.bigInt(2n ** 52n, 2n ** 53n).map((whole) => `${whole}.5`);
  const cells = fc.sample(
    fc.oneof(
      digits,
      halfway,
      finite.map(String),
      fc.double({ min: 1e-6, max: 1e6, noNaN: true }).map((value) => value.toExponential(18)),
    ),
    { seed: 1, numRuns: 20_000 },
  );
  expect(read(`n,v\n${cells.map((cell) => `0.5,${cell}`).join("\n")}`).v).toEqual(cells.map(Number));
});

test("mangled text gives a whole table or a refusal", () => {
  const scrap = fc.oneof(
    fc.constantFrom(..."\"'[]{}(),;:=|\t\n\r #/\\-.e0", "x = [", "03/04/25", "1:30", "\n\n"),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), scrap), { maxLength: 12 });
  fc.assert(
    fc.property(
      fc.oneof(delimited, json),
      edits,
      fc.option(fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), { freq: 2 }),
      (written, changes, marks) => {
        const text = changes.reduce(
          (old, [at, cut, put]) => old.slice(0, at % (old.length + 1)) + put + old.slice((at % (old.length + 1)) + cut),
          written.text,
        );
        const [a, b, c, d] = (marks ?? [0, 0, 0, 0]).map((mark) => mark % (text.length + 1)).sort((p, q) => p - q);
        try {
          const { columns, lines } = readTable(text, {
            selection: describeSelection(text, [
              { start: a, end: b },
              { start: c, end: d },
            ]),
          });
          expect(new Set(columns.map(({ name }) => name).filter(Boolean)).size).toBe(columns.length);
          for (const column of columns) expect(cellsOf(column)).toHaveLength(lines.length);
          expect(lines.every((line) => line >= 1)).toBe(true);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      },
    ),
    { ...settings, numRuns: 1500 },
  );
});
