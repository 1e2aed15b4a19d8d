const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const count = (value) => value.toLocaleString("en");
export const ms = (value) => `${digits.format(value)} ms`;
export const megabytes = (value) => `${Math.round(value)} MB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;
export const verdict = (goal, isMet) => `${goal}: ${isMet ? "met" : "MISSED"}`;

/** Prints a Markdown table a row at a time, since rows are slow to come. With no rows it prints nothing. */
export function table(title, headings) {
  const widths = headings.map((heading, column) => Math.max(heading.length, column === 0 ? 22 : 11));
  const print = (cells) => console.log(`| ${cells.map((cell, i) => String(cell).padEnd(widths[i])).join(" | ")} |`);
  let isStarted = false;
  return (...cells) => {
    if (!isStarted) {
      console.log(`\n### ${title}\n`);
      print(headings);
      print(widths.map((width) => "-".repeat(width)));
      isStarted = true;
    }
    print(cells);
  };
}

/** A time means nothing unless both sides reached the same optimum, so a difference fails the run. */
export function compareSse(ours, theirs) {
  if (Math.abs(ours - theirs) <= 1e-6 * theirs) return "same";
  process.exitCode = 1;
  return `DIFFERS: ${ours} against ${theirs}`;
}
