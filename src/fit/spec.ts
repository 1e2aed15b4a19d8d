import * as v from "valibot";
import { readOptionsSchema } from "../data/options";
import { Refusal } from "../refusal";

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));
const names = v.array(v.string());
const range = v.tuple([finite, finite]);

const filterSchema = v.strictObject({ column: v.string(), equals: v.string() });

/** Rows are named by their values, which stay with them when lines move. */
const exclusionSchema = v.union([
  // One row: its inputs, then its y, and its group if it has one.
  v.strictObject({ point: v.array(finite), where: v.optional(filterSchema) }),
  // Every row in a range of the first input, or in a box.
  v.strictObject({ x: range, y: v.optional(range) }),
]);

const constraintSchema = v.strictObject({
  start: v.optional(finite),
  fixed: v.optional(finite),
  min: v.optional(finite),
  max: v.optional(finite),
});

/** What to fit. Whatever is absent is guessed or takes its default. */
export const fitSpecSchema = v.strictObject({
  read: v.optional(readOptionsSchema),

  x: v.optional(names),
  /** Several columns give a curve each, unless they are `replicates`. */
  y: v.optional(names),
  replicates: v.optional(v.boolean()),
  /** Keeps the rows whose cell in each of these columns is the given text. */
  where: v.optional(v.array(filterSchema)),
  exclude: v.optional(v.array(exclusionSchema)),
  /** One curve for each value of this column. */
  group: v.optional(v.string()),
  /** Parameters that all the curves have in common. */
  share: v.optional(names),

  /** `auto`, `poly`, `poly0` to `poly30`, or a library id. `formula` or `terms` stands in its place. */
  model: v.optional(v.string()),
  formula: v.optional(v.string()),
  terms: v.optional(names),
  /** Fits log(y), as a spreadsheet's exponential and power trendlines do. */
  logY: v.optional(v.boolean()),
  /** The columns' units, for library models that depend on them. */
  units: v.optional(v.strictObject({ x: v.optional(v.string()), y: v.optional(v.string()) })),
  parameters: v.optional(v.record(v.string(), constraintSchema)),

  sigma: v.optional(v.string()),
  absoluteSigma: v.optional(v.boolean()),
  /** How the scatter grows with y, when there is no sigma column. */
  scatter: v.optional(v.picklist(["constant", "sqrt", "proportional"])),
  robust: v.optional(v.boolean()),

  solver: v.optional(v.picklist(["direct", "descent"])),
  rate: v.optional(positive),
  tolerance: v.optional(positive),
  /** The share of rows held out for validation, in place of cross-validation. */
  holdout: v.optional(v.pipe(positive, v.ltValue(1))),
  penalty: v.optional(
    v.strictObject({
      kind: v.picklist(["ridge", "lasso"]),
      strength: v.union([v.pipe(finite, v.minValue(0)), v.literal("auto")]),
    }),
  ),
  selectTerms: v.optional(v.boolean()),
});

export type FitSpec = v.InferOutput<typeof fitSpecSchema>;
export type Filter = v.InferOutput<typeof filterSchema>;
export type Exclusion = v.InferOutput<typeof exclusionSchema>;
export type Constraint = v.InferOutput<typeof constraintSchema>;

/** Checks a spec that came from outside the engine. */
export const parseSpec = (input: unknown): FitSpec => parseOrRefuse(fitSpecSchema, input);

export function parseOrRefuse<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Refusal(`The setting "${v.getDotPath(issue) ?? "spec"}" is not valid. ${issue.message}.`);
}

/** Whether the model is a polynomial or a list of terms. */
export function isLinear({ formula, terms, model = "auto" }: FitSpec): boolean {
  return formula === undefined && (terms !== undefined || /^poly\d*$/.test(model));
}

export function isAuto({ formula, terms, model = "auto" }: FitSpec): boolean {
  return formula === undefined && terms === undefined && model === "auto";
}

/** Whether the model, its degree, its terms or its penalty are left to the data. */
export function choosesModel(spec: FitSpec): boolean {
  return isAuto(spec) || spec.model === "poly" || spec.selectTerms === true || spec.penalty?.strength === "auto";
}

/** Whether it asks for a curve for each group or y column. */
export function isSeries({ group, y = [], replicates }: FitSpec): boolean {
  return group !== undefined || (y.length > 1 && !replicates);
}

/** The spec without its model, and without the settings that belong to that model alone. */
export function withoutModel(spec: FitSpec): FitSpec {
  const ofModel = ["model", "formula", "terms", "logY", "units", "parameters", "share"];
  return Object.fromEntries(Object.entries(spec).filter(([name]) => !ofModel.includes(name)));
}
