// Lists as a message would say them.

const MOST_LISTED = 6;

function list(items: (string | number)[]): string {
  const shown = items.length > MOST_LISTED ? [...items.slice(0, 5), `${items.length - 5} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : `${shown[0]}`;
}

export const listNames = (names: string[]): string => list(names.map((name) => `\`${name}\``));

export const listLines = (lines: number[]): string => `${lines.length > 1 ? "lines" : "line"} ${list(lines)}`;
