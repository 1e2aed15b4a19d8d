import { expect, test } from "vitest";
import { csv, fitFile, jitter, panelOf, range, useEditor } from "./support/panel.mjs";

const parabola = csv(
  "t,height",
  range(30).map((t) => [t, 5 + 2 * t - 0.5 * t * t + jitter(t)]),
);
const decay = csv(
  "t,signal",
  range(40).map((t) => [t, 3 + 20 * Math.exp(-t / 8) + 0.05 * jitter(t)]),
);
const ohms = (celsius) => 10 * Math.exp(3950 * (1 / (celsius + 273.15) - 1 / 298.15));

let editor;
useEditor(
  {
    files: {
      "first.csv": parabola,
      "degree.csv": parabola,
      "descent.csv": parabola,
      "typed.csv": decay,
      "ranked.csv": decay,
      "picked.csv": decay,
      "thermistor.csv": csv(
        "R_kOhm,T_C",
        range(20, 0, 5).map((celsius) => [ohms(celsius), celsius]),
      ),
      "spike.csv": csv(
        "x,y",
        range(30).map((x) => [x, x === 12 ? 60 : 1 + 2 * x + 0.1 * jitter(x)]),
      ),
    },
  },
  (launched) => (editor = launched),
);

test("the first view holds the plot, the formula and the loss without scrolling", async () => {
  const panel = await fitFile(editor, "first.csv");
  expect(await panel.statistic("n")).toBe(30);
  expect(await panel.coefficient("c2")).toBeCloseTo(-0.5, 1);
  expect(await panel.plot.getAttribute("aria-label")).toMatch(/^height against t from 0 to 29: 30 points/);
  expect(await panel.text(".loss")).toContain("Loss by degree");
  expect(await panel.frame.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  expect(await panel.frame.locator(".drawer, .warning").count()).toBe(0);

  await panel.click("Copy");
  await expect.poll(() => editor.clipboard()).toMatch(/^height = [\d.]+ \+ [\d.]+\*t - 0\.\d+\*t\^2$/);
});

test("a click in the loss plot takes that degree, and Undo goes back", async () => {
  const panel = await fitFile(editor, "degree.csv");
  const loss = panel.frame.locator(".loss canvas");
  const { width, height } = await loss.boundingBox();
  await loss.click({ position: { x: width * 0.75, y: height / 2 } });
  await expect.poll(panel.formula).toMatch(/t\^\{?5/);
  await panel.click("Undo");
  await expect.poll(panel.formula).not.toMatch(/t\^\{?3/);
});

test("descent shows its iterations, and a rate that diverges leaves the last fit marked as stale", async () => {
  const panel = await fitFile(editor, "descent.csv");
  await panel.click("Method");
  await panel.choose("Solver", "descent");
  await expect.poll(() => panel.text(".loss")).toContain("Loss by iteration");
  expect(await panel.coefficient("c2")).toBeCloseTo(-0.5, 1);

  await panel.type("Rate", "5");
  await expect.poll(panel.state).toBe("stale");
  expect(await panel.text(".problems")).toMatch(/rate/);
  expect(await panel.frame.getByRole("button", { name: "Insert", exact: true }).isDisabled()).toBe(true);
});

test("a typed formula is fitted with no starting values, and an error in one is pointed at", async () => {
  const panel = await fitFile(editor, "typed.csv");
  await panel.typeFormula("floor0 + top*exp(-t/life)");
  await expect.poll(() => panel.coefficient("life")).toBeCloseTo(8, 1);
  expect(await panel.text(".read-as")).toContain("Read as");

  await panel.click("Parameters");
  await panel.type("floor0: Fixed at", "2.5");
  await expect.poll(() => panel.coefficient("floor0")).toBe(2.5);

  await panel.type("Formula", "floor0 + top*epx(-t/life)");
  await expect.poll(() => panel.text(".pointer mark")).toBe("e");
  expect(await panel.text(".problems")).toContain("epx");
});

test("Auto ranks the models, and a click takes another", async () => {
  const panel = await fitFile(editor, "ranked.csv");
  const best = await panel.formula();
  expect(best).toMatch(/exp|e\^/);
  await panel.click("Models");
  const candidates = panel.frame.locator(".ranking button");
  await candidates.nth(2).click();
  await expect.poll(() => candidates.nth(2).getAttribute("aria-pressed")).toBe("true");
  expect(await panel.formula()).not.toBe(best);
});

test("Fit Data with Model takes a formula, and then a model by name", async () => {
  await editor.open("picked.csv");
  await editor.command("Curve Fit: Fit Data with Model…");
  await editor.pick("c + a*exp(-k*x)");
  const panel = await panelOf(editor, "picked.csv");
  expect(await panel.coefficient("k")).toBeCloseTo(1 / 8, 2);

  await editor.command("Curve Fit: Fit Data with Model…");
  await editor.pick("Cubic");
  await expect.poll(panel.formula).toMatch(/t\^\{?3/);
});

test("a calibration model shows the units that it assumes", async () => {
  const panel = await fitFile(editor, "thermistor.csv");
  await panel.choose("Model", "steinhart-hart");
  const units = () =>
    panel.frame.locator(".model select").evaluateAll((all) =>
      all
        .slice(1)
        .map(({ value }) => value)
        .sort(),
    );
  await expect.poll(units).toEqual(["kΩ", "°C"]);
  expect(await panel.statistic("RMSE")).toBeLessThan(1e-6);
});

test("an outlier is flagged by its line, with a remedy", async () => {
  const panel = await fitFile(editor, "spike.csv");
  await panel.typeFormula("a + slope*x");
  await expect.poll(() => panel.coefficient("slope")).toBeCloseTo(2, 0);
  expect(await panel.text("[data-code=outliers]")).toMatch(/\b14\b/);
  await panel.frame.locator("[data-code=outliers] button").last().click();
  await expect.poll(() => panel.coefficient("a")).toBeCloseTo(1, 0);
});

test("Open Sample fits the bundled data", async () => {
  await editor.command("Curve Fit: Open Sample");
  await editor.pick("Cooling cup");
  const panel = await panelOf(editor, "Cooling cup");
  expect(await panel.statistic("n")).toBe(41);
  expect(await panel.statistic("RMSE")).toBeLessThan(1.2);
});
