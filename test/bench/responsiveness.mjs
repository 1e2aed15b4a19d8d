// A million rows in a real editor: the extension host's event loop, and the panel's drawing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchEditor } from "../editor/support/editor.mjs";
import { runInHost } from "../editor/support/in-host.mjs";
import { scratch } from "./engine.mjs";
import { generate, problem, toCsv } from "./problems.mjs";
import { ms, table, verdict } from "./report.mjs";
import { median, SETTLE_MS } from "./timing.mjs";

const peak = (rows) => toCsv(generate(problem("gaussian"), rows));

export async function extensionHost(isWanted) {
  if (!isWanted()) return;
  const results = join(scratch, "host.json");
  const files = { "large.csv": peak(1_000_000), "small.csv": peak(20) };
  await runInHost("test/bench/host.cjs", files, { CURVEFIT_RESULTS: results });
  const { steps, memory } = JSON.parse(readFileSync(results, "utf8"));

  const step = table("The extension host, with Auto on a million rows", ["Step", "Time", "Longest hold", "Goal"]);
  for (const [name, each] of Object.entries(steps)) {
    step(name, ms(each.ms), ms(each.heldMs), verdict("50 ms", each.heldMs <= 50));
  }
  const row = table("Its memory after opening and closing panels", ["Panels", "Heap", "Resident"]);
  memory.forEach(({ heap, resident }, i) => row([10, 110][i], `${heap.toFixed(1)} MB`, `${resident.toFixed(0)} MB`));
}

/** The time from each move of a drag to the frame that shows it. */
async function dragDelays({ page }, frame) {
  const { x, y, width, height } = await frame.locator(".plot.main canvas").boundingBox();
  await frame.evaluate(() => {
    window.delays = [];
    const record = (moved) => requestAnimationFrame(() => window.delays.push(performance.now() - moved));
    addEventListener("pointermove", () => record(performance.now()), true);
  });
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 120, y + height / 2 + 40, { steps: 60 });
  await page.mouse.up();
  return frame.evaluate("window.delays");
}

export async function largePanel(isWanted) {
  if (!isWanted()) return;
  const row = table("The panel, with Auto on a million rows", ["Step", "Time"]);
  const editor = await launchEditor({ files: { "large.csv": peak(1_000_000) } });
  const since = (started) => ms(performance.now() - started);
  try {
    await sleep(SETTLE_MS);
    await editor.rightClick("large.csv", "Fit Data");
    let started = performance.now();
    const frame = await editor.panel(".plot.main canvas");
    row("to the first curve", since(started));
    await editor.panel("main[data-state=fitted]");
    row("to the final fit", since(started));

    const delays = await dragDelays(editor, frame);
    row("a frame of panning", `${ms(median(delays))}, at worst ${ms(Math.max(...delays))}`);

    await frame.getByRole("combobox", { name: "Model" }).selectOption("biexponential");
    const cancel = frame.getByRole("button", { name: "Cancel" });
    await cancel.waitFor();
    started = performance.now();
    await cancel.dispatchEvent("click");
    await frame.getByRole("combobox", { name: "Model" }).selectOption("poly");
    await frame.getByText("Loss by degree").waitFor();
    row("Cancel, to the next fit", since(started));
  } finally {
    await editor.close();
  }
}
