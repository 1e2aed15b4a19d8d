// The `*.curvefit.json` file. It holds the request and not the answer, so it follows its data.
import * as v from "valibot";
import { Refusal } from "../refusal";
import { fitSpecSchema, parseOrRefuse } from "./spec";

const VERSION = 1;

const described = <Schema extends v.GenericSchema>(schema: Schema, text: string): Schema =>
  v.pipe(schema, v.description(text)) as v.GenericSchema as Schema;

export const savedFitSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: described(v.literal(VERSION), "The version of this format."),
  data: v.union([
    v.strictObject({ path: described(v.string(), "The data file, relative to this one, with forward slashes.") }),
    v.strictObject({ text: described(v.string(), "The data itself, when it has no file.") }),
  ]),
  spec: described(fitSpecSchema, "What to fit. Whatever is absent is guessed or takes its default."),
});

export type SavedFit = Pick<v.InferOutput<typeof savedFitSchema>, "data" | "spec">;

export function writeSavedFit({ data, spec }: SavedFit): string {
  // Checked on the way out too, so that nothing is saved that could not be opened.
  const saved = parseOrRefuse(savedFitSchema, { version: VERSION, data, spec });
  return `${JSON.stringify(saved, undefined, 2)}\n`;
}

export function readSavedFit(text: string): SavedFit {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`This saved fit is not valid JSON: ${(error as Error).message}.`);
  }
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), json)) {
    throw new Refusal(`This fit was saved in format ${json.version}, by a newer Curve Fit. Update to open it.`);
  }
  const { data, spec } = parseOrRefuse(savedFitSchema, json);
  return { data, spec };
}
