// All that the editor runs on a file that has no link. It imports nothing.

export const MARKER = "curvefit-link";

/** The offset of each link comment. */
export function findMarkers(source: string): number[] {
  if (!source.includes(MARKER)) return [];
  const comments = source.matchAll(new RegExp(`^([ \\t\\ufeff]*)(?://|#|%)+ *${MARKER}\\b`, "gm"));
  return Array.from(comments, (match) => match.index + match[1].length);
}
