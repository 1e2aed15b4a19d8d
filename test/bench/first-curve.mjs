// From choosing a command in the palette to the drawn content of its webview, in a real editor.
import { setTimeout as sleep } from "node:timers/promises";
import { launchEditor } from "../editor/support/editor.mjs";
import { generate, problem, toCsv } from "./problems.mjs";
import { ms, table, times, verdict } from "./report.mjs";
import { median, SETTLE_MS } from "./timing.mjs";

const EDITORS = 5;

const files = { "peak.csv": toCsv(generate(problem("gaussian"), 1000)), "notes.md": "# Notes\n\nOne paragraph.\n" };
const panel = { file: "peak.csv", command: "Curve Fit: Fit Data", drawn: ".plot.main canvas" };
const preview = { file: "notes.md", command: "Markdown: Open Preview to the Side", drawn: "h1#notes" };

/** Runs in every frame, so that the times leave out Playwright's own delays. */
function watchFor(selector) {
  const timer = setInterval(() => {
    if (!document.querySelector(selector)) return;
    clearInterval(timer);
    window.drawnAt = Date.now();
  }, 4);
}

/** The times of the first and the second use in a new editor. */
async function timeTwice({ file, command, drawn }) {
  const editor = await launchEditor({ files });
  const once = async () => {
    await editor.open(file);
    await sleep(SETTLE_MS);
    await editor.command(command);
    const frame = await editor.panel(drawn);
    const drawnAt = await (await frame.waitForFunction("window.drawnAt")).jsonValue();
    const elapsed = drawnAt - (await editor.page.evaluate("window.clickedAt"));
    await editor.command("View: Close All Editors");
    return elapsed;
  };
  try {
    await editor.page.addInitScript(watchFor, drawn);
    await editor.page.evaluate(() => addEventListener("click", () => (window.clickedAt = Date.now()), true));
    return [await once(), await once()];
  } finally {
    await editor.close();
  }
}

export async function firstCurve(isWanted) {
  if (!isWanted()) return;
  const headings = ["Use", "Curve Fit", "Markdown preview", "Time ratio", "Goal"];
  const row = table("From the command to the first drawn curve: Auto on 1,000 rows", headings);
  const rounds = [];
  while (rounds.length < EDITORS) rounds.push([await timeTwice(panel), await timeTwice(preview)]);
  ["first in a new editor", "second"].forEach((name, use) => {
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side][use])));
    row(name, ms(ours), ms(theirs), times(ours / theirs), verdict("under 1.5×", ours <= 1.5 * theirs));
  });
}
