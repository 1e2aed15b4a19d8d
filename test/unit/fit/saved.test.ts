import { toJsonSchema } from "@valibot/to-json-schema";
import { readFileSync } from "node:fs";
import { format } from "prettier";
import { expect, test } from "vitest";
import { readTable } from "../../../src/data/read";
import { readSavedFit, savedFitSchema, writeSavedFit } from "../../../src/fit/saved";
import { fitSeries, seriesSpec } from "../../../src/fit/series";
import { points, tableOf } from "./generated";

const read = (name) => readFileSync(new URL(`saved/${name}`, import.meta.url), "utf8");

// Never edit that file: it stands for those that users have saved.
test("a version 1 file opens to the same fit", () => {
  const { data, spec } = readSavedFit(read("version-1.curvefit.json"));
  const fits = fitSeries(readTable(read(data.path), spec.read), spec);
  expect(fits.map(({ label, statistics, warnings }) => [label, statistics.n, warnings])).toEqual([
    ["A", 3, []],
    ["B", 3, []],
  ]);
  const values = fits.flatMap(({ parameters }) => parameters.map(({ value }) => value));
  expect(values).toEqual([1, 2.5, -2, 2.5].map((value) => expect.closeTo(value, 8)));
  // σ/√Σ(x − x̄)², over both sensors.
  expect(fits[0].parameters[1].standardError).toBeCloseTo(0.1 / 2, 8);
});

test.each([{}, { model: "poly" }, { model: "poly3", penalty: { kind: "ridge", strength: "auto" } }, { robust: true }])(
  "what was chosen for %j is saved, and gives the same curve",
  (request) => {
    const table = tableOf(points((x) => 2 + 9 * Math.exp(-x / 2), 40, 0.1));
    const fits = fitSeries(table, request);
    const { spec } = readSavedFit(writeSavedFit({ data: { text: "" }, spec: seriesSpec(fits) }));
    const [again] = fitSeries(table, spec);
    expect(spec.model).toBe(fits[0].model.id);
    expect(again.curve.values).toEqual(fits[0].curve.values.map((value) => expect.closeTo(value, 6)));
  },
);

test.each([
  ["{", /not valid JSON/],
  ['{ "version": 2, "future": true }', /newer/],
  ['{ "version": 1, "spec": {} }', /"data"/],
  ['{ "version": 1, "data": { "text": "" }, "spec": { "modle": "poly2" } }', /spec\.modle/],
])("%s is refused", (text, message) => {
  expect(() => readSavedFit(text)).toThrow(message);
});

// After a change to the spec: npx vitest run test/unit/fit/saved --update
test("the published schema is current", async () => {
  // JSON has no infinite numbers to rule out.
  const schema = { title: "A saved Curve Fit", ...toJsonSchema(savedFitSchema, { ignoreActions: ["finite"] }) };
  const text = await format(JSON.stringify(schema), { parser: "json", printWidth: 120 });
  await expect(text).toMatchFileSnapshot("../../../media/curvefit.schema.json");
});
