import * as v from "valibot";

/** A selected stretch of text, described by its content so that it can be found again after edits. */
const anchorSchema = v.strictObject({ line: v.number(), first: v.string(), last: v.string() });

/** Overrides of what the reader would otherwise detect. */
export const readOptionsSchema = v.strictObject({
  separator: v.optional(v.picklist(["comma", "semicolon", "tab", "pipe", "space"])),
  decimal: v.optional(v.picklist(["point", "comma"])),
  header: v.optional(v.picklist(["yes", "no"])),
  dateOrder: v.optional(v.picklist(["dmy", "mdy", "ymd"])),
  table: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  selection: v.optional(v.array(anchorSchema)),
});

export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;
