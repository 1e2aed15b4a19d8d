import * as v from "valibot";

const index = v.pipe(v.number(), v.integer(), v.minValue(0));

/** A selected stretch of text, described by its content so that it can be found again after edits. */
const anchorSchema = v.strictObject({
  /** Its first and last lines, when it was described. */
  lines: v.tuple([index, index]),
  /** A little of the text on either side of each end. */
  start: v.tuple([v.string(), v.string()]),
  end: v.tuple([v.string(), v.string()]),
  /** For a column selection, the part of each line: fields `from` to `to`, split `by` a separator or into characters. */
  box: v.optional(
    v.strictObject({
      by: v.picklist(["tab", "semicolon", "pipe", "comma", "space", "character"]),
      from: index,
      to: index,
    }),
  ),
});

export type Anchor = v.InferOutput<typeof anchorSchema>;

/** Overrides of what the reader would otherwise detect. */
export const readOptionsSchema = v.strictObject({
  separator: v.optional(v.picklist(["comma", "semicolon", "tab", "pipe", "space", "none"])),
  decimal: v.optional(v.picklist(["point", "comma"])),
  header: v.optional(v.picklist(["yes", "no"])),
  dateOrder: v.optional(v.picklist(["dmy", "mdy", "ymd"])),
  table: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  selection: v.optional(v.array(anchorSchema)),
});

export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;
