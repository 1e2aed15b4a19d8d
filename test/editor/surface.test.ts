import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { csv, fitFile, jitter, panelOf, range, useEditor } from "./support/panel.mjs";

const three = range(60).map((i) => [jitter(i), jitter(i + 100), jitter(i + 200)]);

let editor;
useEditor(
  {
    files: {
      "three.csv": csv(
        "a,b,c,y",
        three.map(([a, b, c], i) => [a, b, c, 1 + 2 * a - 3 * b + c + 0.01 * jitter(i + 300)]),
      ),
    },
  },
  (launched) => (editor = launched),
);

async function openSample(title) {
  await editor.command("Curve Fit: Open Sample");
  await editor.pick(title);
  return panelOf(editor, title);
}

test("two inputs give a surface that turns, and a heat map", async () => {
  const panel = await openSample("Surface on a grid");
  expect(await panel.frame.locator(".coefficients tr").count()).toBe(7);
  expect(await panel.coefficient("c9")).toBeCloseTo(-10, 0);
  expect(await panel.plot.getAttribute("aria-label")).toMatch(/^3D surface/);

  const [x, y] = await panel.pointOf(2);
  await panel.drag([x + 100, y], [x + 160, y]);
  expect(Math.abs((await panel.pointOf(2))[0] - x)).toBeGreaterThan(5);

  await panel.click("Map");
  expect(await panel.plot.getAttribute("aria-label")).toMatch(/^Heat map/);
});

test("a penalty is tuned by validation or a slider, and shows no standard errors", async () => {
  const panel = await panelOf(editor, "Surface on a grid");
  await panel.click("Method");
  await panel.choose("Penalty", "ridge");
  await expect.poll(() => panel.text(".loss")).toMatch(/Loss by penalty.*validation/s);
  expect(await panel.text(".coefficients")).not.toContain("±");

  const validated = await panel.statistic("RMSE");
  await panel.field("Penalty strength").press("End");
  await expect.poll(() => panel.statistic("RMSE")).toBeGreaterThan(5 * validated);
});

test("inputs on one line are plotted along it, and the panel says why", async () => {
  const panel = await openSample("Surface along a line");
  expect(await panel.text("[data-code=underdetermined]")).toMatch(/x2 = 3 \+ x1.*5 of the 11/s);
  expect(await panel.plot.getAttribute("aria-label")).toMatch(/^y against/);
});

test("three inputs are plotted as predicted against observed", async () => {
  const panel = await fitFile(editor, "three.csv");
  await panel.click("Add an input");
  await panel.field("x2 column").waitFor();
  await panel.click("Add an input");
  await expect.poll(() => panel.plot.getAttribute("aria-label")).toMatch(/^Predicted against observed/);
  await expect.poll(() => panel.statistic("RMSE")).toBeLessThan(0.01);
});

test("playback waits to be asked, then moves the curve and the coefficients", async () => {
  const panel = await openSample("Quadratic");
  const [end, finalPicture] = [await panel.coefficient("c2"), await panel.picture()];
  expect(end).toBeCloseTo(2, 0);

  await panel.field("Iteration").fill("0");
  await expect.poll(() => panel.coefficient("c2")).toBe(0);
  expect(await panel.picture()).not.toBe(finalPicture);
  await panel.click("Step forward");
  await expect.poll(() => panel.text(".playback output")).toBe("1");

  await panel.click("Play the iterations");
  await expect.poll(() => panel.coefficient("c2")).toBeGreaterThan(1);
  await panel.click("Pause");
  await panel.click("Play the iterations");
  await expect.poll(() => panel.coefficient("c2")).toBe(end);
});

test("the GIF decodes to several different frames", async () => {
  const panel = await panelOf(editor, "Quadratic");
  await panel.click("Export");
  const gif = new GifReader(await panel.save("GIF…", "Quadratic-fit.gif"));
  const plots = range(gif.numFrames()).map((index) => {
    const pixels = Buffer.alloc(gif.width * gif.height * 4);
    gif.decodeAndBlitFrameRGBA(index, pixels);
    // The lower part, away from the iteration count.
    return pixels.subarray(pixels.length / 4).toString("base64");
  });
  expect(new Set(plots).size).toBeGreaterThan(10);
});

test("Generate Sample Data asks for a recipe and opens its rows", async () => {
  await editor.command("Curve Fit: Generate Sample Data");
  await editor.pick("Your own formula…");
  const answers = {
    "A formula": "y = 4 + 7*t",
    "value of t": "1, 5",
    "number of values": "5",
    "on y, then on x": "0, 0",
    seed: "3",
  };
  for (const [prompt, answer] of Object.entries(answers)) {
    await editor.page.locator(".quick-input-message", { hasText: prompt }).waitFor();
    await editor.page.locator(".quick-input-widget input[type=text]").fill(answer);
    await editor.page.keyboard.press("Enter");
  }
  await editor.page.locator(".view-line", { hasText: "5,39" }).waitFor();
  expect(await editor.page.locator(".editor-group-container.active .view-line").allInnerTexts()).toContain("2,18");
});
