import * as v from "valibot";

/** The choices that a link remembers, so that a refit writes the same kind of function. */
export const codeStyleSchema = v.strictObject({
  language: v.string(),
  /** In place of the curve: its slope along the first input, or x as a function of y. */
  form: v.optional(v.picklist(["derivative", "inverse"])),
  precision: v.optional(v.picklist(["single"])),
});

export type CodeStyle = v.InferOutput<typeof codeStyleSchema>;

export interface CodeOptions extends CodeStyle {
  name?: string;
  /** The text of the file, whose words a name made from the columns avoids. */
  taken?: string;
  /** One level of indentation. */
  indent?: string;
  /** A bare expression in place of a function. */
  expression?: boolean;
}
