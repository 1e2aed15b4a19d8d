import type { Warning } from "./result";
import type { FitSpec } from "./spec";

/** Warnings whose remedies changed the spec `from`, with the same changes made to `onto`. */
export function rebaseRemedies(warnings: Warning[], from: FitSpec, onto: FitSpec): Warning[] {
  return warnings.map((warning) => {
    const { remedy } = warning;
    return remedy ? { ...warning, remedy: { ...remedy, spec: merge(from, remedy.spec, onto) as FitSpec } } : warning;
  });
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `onto`, with whatever differs between `before` and `after`. */
function merge(before: unknown, after: unknown, onto: unknown): unknown {
  if (before === after) return onto;
  if (!isRecord(before) || !isRecord(after)) return after;
  const target = isRecord(onto) ? onto : {};
  const keys = Object.keys({ ...target, ...before, ...after });
  const entries = keys.map((key) => [key, merge(before[key], after[key], target[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
