import { kebabCase } from "change-case";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "../refusal";

/** What to tell the user about an error, or nothing if it is a fault of the program. */
export function explainFailure(error: unknown, formula?: string): string[] | undefined {
  if (error instanceof Refusal) {
    const { position, choices = [] } = error.details;
    return [
      error.message,
      ...(formula === undefined || position === undefined ? [] : [`  ${formula}`, `  ${" ".repeat(position)}^`]),
      ...choices.map(({ option, value, label }) => `  --${kebabCase(option)} ${value}   ${label}`),
    ];
  }
  const { code, errno, path } = error as NodeJS.ErrnoException;
  if (code === "EEXIST") return [`${path} already exists, and was left as it is. Remove it, or give another name.`];
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return reason === undefined ? undefined : [`Cannot use ${path ?? "the file"}: ${reason}.`];
}
