import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { csv, fitFile, jitter, panelOf, range, useEditor } from "./support/panel.mjs";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const decay = csv(
  "t,signal",
  range(40).map((t) => [t, t === 7 ? "" : 3 + 20 * Math.exp(-t / 8) + 0.3 * jitter(t)]),
);
const DRAWERS = ["Method", "Models", "Parameters", "Residuals", "Predict", "Code", "Data", "Export"];

let editor;
// All of this is in Restricted Mode.
useEditor(
  { restricted: true, files: { "kept.csv": decay, "saved.csv": decay, "themed.csv": decay } },
  (launched) => (editor = launched),
);

const tabs = (name) => editor.page.locator(".tab", { hasText: `Fit: ${name}` });

async function makeQuartic(panel) {
  await panel.choose("Model", "poly");
  await panel.choose("Degree", "poly4");
  await expect.poll(panel.formula).toMatch(/t\^\{?4\}?$/);
  return panel.formula();
}

test("a new fit takes the place of an untuned panel, and never of a tuned one", async () => {
  await editor.page.getByText("Restricted Mode").first().waitFor();
  await fitFile(editor, "kept.csv");
  const formula = await makeQuartic(await fitFile(editor, "kept.csv"));
  expect(await tabs("kept.csv").count()).toBe(1);

  await editor.rightClick("kept.csv", "Fit Data");
  await expect.poll(() => tabs("kept.csv").count()).toBe(2);
  await tabs("kept.csv").last().click({ button: "middle" });
  await expect.poll(async () => (await panelOf(editor, "kept.csv")).formula()).toBe(formula);
});

test("a panel survives a reload, and comes back after it is closed", async () => {
  const before = await panelOf(editor, "kept.csv");
  const formula = await before.formula();
  await before.click("log y");
  await editor.reload();
  const after = await panelOf(editor, "kept.csv");
  expect(await after.formula()).toBe(formula);
  expect(await after.frame.getByRole("button", { name: "log y" }).getAttribute("aria-pressed")).toBe("true");

  await tabs("kept.csv").click({ button: "middle" });
  await editor.command("Curve Fit: Reopen Last Fit");
  expect(await (await panelOf(editor, "kept.csv")).formula()).toBe(formula);
});

test("a saved fit points at its data, and opens to the same fit", async () => {
  const panel = await fitFile(editor, "saved.csv");
  const formula = await makeQuartic(panel);
  await panel.click("Export");
  const saved = JSON.parse(await panel.save("Save Fit…", "saved.curvefit.json"));
  expect(saved).toMatchObject({ version: 1, data: { path: "saved.csv" }, spec: { model: "poly4" } });

  await tabs("saved.csv").click({ button: "middle" });
  await editor.rightClick("saved.curvefit.json", "Fit Data");
  expect(await (await panelOf(editor, "saved.csv")).formula()).toBe(formula);
});

test("a fit of unsaved data holds them", async () => {
  await editor.command("Curve Fit: Open Sample");
  await editor.pick("Cooling cup");
  const panel = await panelOf(editor, "Cooling cup");
  const formula = await panel.formula();
  await panel.click("Export");
  expect(JSON.parse(await panel.save("Save Fit…", "Cooling cup.curvefit.json")).data.text).toMatch(
    /^minutes,temperature/,
  );
  await editor.rightClick("Cooling cup.curvefit.json", "Fit Data");
  expect(await (await panelOf(editor, "Cooling cup.curvefit.json")).formula()).toBe(formula);
});

test("each kind of theme applies at once, with no serious accessibility finding in any drawer", async () => {
  const panel = await fitFile(editor, "themed.csv");
  await panel.frame.evaluate(axe);
  const corner = () => panel.plot.evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  const themes = { "Light Modern": 255, "Dark High Contrast": 0, "Light High Contrast": 255, "Dark Modern": 31 };

  for (const [theme, background] of Object.entries(themes)) {
    await editor.command("Preferences: Color Theme");
    await editor.pick(theme);
    await expect.poll(corner).toBe(background);
    for (const drawer of DRAWERS) {
      await panel.click(drawer);
      const { violations } = await panel.frame.evaluate(() => window.axe.run({ preload: false }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${drawer}: ${id} ${html}`))).toEqual(
        [],
      );
    }
  }
});

test("the panel lets in no inline script", async () => {
  const { frame } = await panelOf(editor, "themed.csv");
  const ran = await frame.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBe(false);
});

test("nothing spills sideways at 360 pixels", async () => {
  const panel = await panelOf(editor, "themed.csv");
  const { x, y, width, height } = await editor.page.locator("iframe.webview:visible").boundingBox();
  await panel.drag([x - 1, y + height / 2], [x + width - 361, y + height / 2]);
  await expect.poll(() => panel.frame.evaluate(() => Math.abs(innerWidth - 360))).toBeLessThan(4);
  for (const drawer of DRAWERS) {
    await panel.click(drawer);
    expect(await panel.frame.evaluate(() => document.body.scrollWidth - document.body.clientWidth), drawer).toBe(0);
  }
});

test("the walkthrough has four steps", async () => {
  await editor.command("Welcome: Open Walkthrough...");
  await editor.pick("Get Started with Curve Fit");
  await expect.poll(() => editor.page.locator(".getting-started-step").count()).toBe(4);
});
