import type { Problem } from "../protocol";
import { Refusal } from "../refusal";

/** Ends a call that a newer request, or the user, has cancelled. */
export class Cancelled extends Error {}

/** An error as the user should read it. A cancellation is no problem, so it goes on up. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Cancelled) throw error;
  if (error instanceof Refusal) return { message: error.message, ...error.details };
  return { message: `Curve Fit could not finish: ${error instanceof Error ? error.message : String(error)}` };
}
