import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csv, fitFile, jitter, range, useEditor } from "./support/panel.mjs";

const line = csv(
  "x,y",
  range(12, 1).map((x) => [x, (1 + 2 * x + 0.1 * jitter(x)).toFixed(3)]),
);
const doses = [0, ...range(11, -3, 0.5).map((power) => 10 ** power)];
const response = (dose, ec50) => 100 / (1 + dose / ec50);
const bell = (x, centre) => Math.exp(-((x - centre) ** 2) / 50);

let editor;
useEditor(
  {
    files: {
      "zoom.csv": line,
      "linked.csv": line,
      "exclude.csv": line,
      "use.csv": line,
      "live.json": JSON.stringify(range(8, 1).map((x) => [x, 5 * x])).replaceAll("],", "],\n"),
      "growing.csv": line,
      "doses.csv": csv(
        "dose,response",
        doses.map((dose, i) => [dose, response(dose, 0.3) + jitter(i)]),
      ),
      "peaks.csv": csv(
        "x,y",
        range(100).map((x) => [x, 1 + 5 * bell(x, 35) + 3 * bell(x, 55) + 0.02 * jitter(x)]),
      ),
      "drugs.csv": csv(
        "drug,dose,response",
        Object.entries({ weak: 3, strong: 0.03 }).flatMap(([drug, ec50], k) =>
          doses.map((dose, i) => [drug, dose, response(dose, ec50) * (1 + k / 50) + jitter(i + 20 * k)]),
        ),
      ),
      "triplicate.csv": csv(
        "x,first,second,third",
        range(8, 1).map((x) => [x, 2 * x - 1, 2 * x, 2 * x + 1]),
      ),
      "many.csv": csv(
        "x,y",
        range(50_000).map((x) => [x, x === 31_234 ? 40 : jitter(x)]),
      ),
    },
  },
  (launched) => (editor = launched),
);

test("the plot zooms about the pointer, pans, and resets", async () => {
  const panel = await fitFile(editor, "zoom.csv");
  const [sixth, seventh] = [await panel.pointOf(7), await panel.pointOf(8)];
  await editor.page.mouse.move(...sixth);
  await editor.page.mouse.wheel(0, -500 * Math.LN2);
  await panel.field("Reset zoom").waitFor();
  expect(((await panel.pointOf(8))[0] - sixth[0]) / (seventh[0] - sixth[0])).toBeCloseTo(2, 0);

  await panel.drag(sixth, [sixth[0] - 80, sixth[1]]);
  expect(Math.abs((await panel.pointOf(7))[0] - (sixth[0] - 80))).toBeLessThan(10);
  await panel.click("Reset zoom");
  expect(await panel.pointOf(8)).toEqual(seventh.map((pixel) => expect.closeTo(pixel, -0.5)));
});

test("a log axis is suggested, and keeps the zero dose beside it", async () => {
  const panel = await fitFile(editor, "doses.csv");
  await panel.frame.getByRole("button", { name: /^use log/ }).click();
  const [zero, first, second, third] = [
    await panel.pointOf(2),
    await panel.pointOf(3),
    await panel.pointOf(4),
    await panel.pointOf(5),
  ];
  expect(first[0] - zero[0]).toBeGreaterThan(15);
  expect(third[0] - second[0]).toBeCloseTo(second[0] - first[0], 0);
});

test("bands, components and a pinned model each add to the plot", async () => {
  const panel = await fitFile(editor, "peaks.csv");
  await panel.choose("Model", "gaussian");
  await expect.poll(() => panel.statistic("RMSE")).toBeGreaterThan(0.1);
  await panel.click("Pin this curve, to compare with the next");
  await panel.choose("Model", "gaussian2");
  await expect.poll(() => panel.statistic("RMSE")).toBeLessThan(0.02);
  expect(await panel.text(".pinned")).toMatch(/Gaussian.*RMSE/);

  for (const button of ["Parts", "Bands", "Pin this curve, to compare with the next"]) {
    const before = await panel.picture();
    await panel.click(button);
    await expect.poll(panel.picture).not.toBe(before);
  }
  await panel.click("Residuals");
  expect(await panel.frame.locator(".residuals canvas").getAttribute("aria-label")).toMatch(/^Residuals against x/);
});

test("among very many points a lone outlier is still drawn", async () => {
  const panel = await fitFile(editor, "many.csv");
  const { x, y, width } = await panel.plot.boundingBox();
  for (let share = 0.55; (await panel.frame.locator(".tip").count()) === 0 && share < 0.75; share += 0.01) {
    await editor.page.mouse.move(x + share * width, y + 22);
  }
  expect(await panel.text(".tip")).toContain("x 31234, y 40");
});

test("a point reveals its line, and the cursor's row lights up", async () => {
  const panel = await fitFile(editor, "linked.csv");
  const plain = await panel.picture();
  await editor.page.mouse.click(...(await panel.pointOf(6)));
  await expect.poll(panel.picture).not.toBe(plain);
  const lit = await panel.picture();
  await editor.command("View: Focus First Editor Group");
  await editor.page.getByText("Ln 6, Col 1").waitFor();
  await editor.page.keyboard.press("ArrowDown");
  await expect.poll(panel.picture).not.toBe(lit);
});

test("typing refits, and half-typed text leaves the last good fit marked as stale", async () => {
  const panel = await fitFile(editor, "live.json");
  await editor.command("View: Focus First Editor Group");
  await editor.page.keyboard.press("End");
  await editor.page.keyboard.insertText(" [9 4");
  await expect.poll(panel.state).toBe("stale");
  expect(await panel.formula()).toMatch(/= 5\D/);
  for (const key of ["Backspace", "Backspace"]) await editor.page.keyboard.press(key);
  await editor.page.keyboard.insertText(", 45],");
  await expect.poll(() => panel.statistic("n")).toBe(9);
  await expect.poll(panel.state).toBe("fitted");
  await editor.command("File: Save");
});

test("a file that another program appends to is refitted, open or closed", async () => {
  const panel = await fitFile(editor, "growing.csv");
  appendFileSync(editor.path("growing.csv"), "13,27\n");
  await expect.poll(() => panel.statistic("n")).toBe(13);
  await editor.page.locator(".tab", { hasText: /^growing\.csv/ }).click({ button: "middle" });
  appendFileSync(editor.path("growing.csv"), "14,29\n");
  await expect.poll(() => panel.statistic("n")).toBe(14);
});

test("points are excluded by click, box and range, stay with their rows, and come back", async () => {
  const panel = await fitFile(editor, "exclude.csv");
  const n = () => panel.statistic("n");
  await panel.click("Exclude");
  await editor.page.mouse.click(...(await panel.pointOf(4)));
  await expect.poll(n).toBe(11);

  const [sixth, seventh] = [await panel.pointOf(7), await panel.pointOf(8)];
  await panel.drag([sixth[0] - 9, sixth[1] + 9], [seventh[0] + 9, seventh[1] - 9]);
  await expect.poll(n).toBe(9);
  const last = await panel.pointOf(13);
  await panel.drag([last[0] - 9, sixth[1]], [last[0] + 9, sixth[1]]);
  await expect.poll(n).toBe(8);
  await panel.click("Undo");
  await expect.poll(n).toBe(9);
  expect(editor.read("exclude.csv")).toBe(line);

  editor.write("exclude.csv", line.replace("\n", "\n0,1\n"));
  await expect.poll(n).toBe(10);
  await panel.pointOf(5);
  expect(await panel.text(".tip")).toMatch(/^x 3,.*excluded/s);
  await panel.plot.press("Delete");
  await expect.poll(n).toBe(11);
  await panel.click("Include all");
  await expect.poll(n).toBe(13);
});

test("a label column is offered as a split, and the curves can share a parameter", async () => {
  const panel = await fitFile(editor, "drugs.csv");
  await panel.click("Split by drug");
  await panel.typeFormula("top/(1 + x/half)");
  const column = async (index) =>
    (await panel.frame.locator(`.comparison tbody td:nth-of-type(${index})`).allInnerTexts()).map(parseFloat);
  await expect.poll(async () => (await column(2)).sort()).toEqual([expect.closeTo(0.03, 2), expect.closeTo(3, 0)]);
  expect(new Set(await column(1)).size).toBe(2);

  await panel.click("Parameters");
  await panel.field("Share top").check();
  await expect.poll(async () => new Set(await column(1)).size).toBe(1);
  await panel.frame
    .locator(".comparison")
    .getByRole("button", { name: /strong/ })
    .click();
  expect(await panel.coefficient("half")).toBeCloseTo(0.03, 2);
});

test("several y columns give a curve each, or pool as replicates with their spread", async () => {
  const panel = await fitFile(editor, "triplicate.csv");
  await panel.choose("y column", "first");
  await panel.click("Data");
  await panel.field("second").check();
  await panel.field("third").check();
  await expect.poll(() => panel.frame.locator(".comparison tbody tr").count()).toBe(3);
  await panel.field("Pool as replicates").check();
  await expect.poll(() => panel.statistic("n")).toBe(24);
  await panel.pointOf(4);
  expect(await panel.text(".tip")).toContain("6 ± 1");
});

test("values are read off the curve both ways, and the result exports", async () => {
  const panel = await fitFile(editor, "use.csv");
  const reading = async (name) => parseFloat(await panel.text(`.reading:has-text("${name} ") >> strong`));
  await panel.click("Predict");
  await panel.type("Where y is", "11");
  await expect.poll(() => panel.text(".reading")).toMatch(/^x (4\.9|5(\.0| )).*95%/);
  await panel.type("At x", "20");
  await expect.poll(() => panel.text(".reading")).toMatch(/^y (40\.9|41).*95%.*extrapolated/);
  expect(await reading("Slope")).toBeCloseTo(2, 1);
  expect(await reading("Area")).toBeCloseTo(154, 0);

  await panel.click("Export");
  const png = await panel.save("PNG…", "use-fit.png");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 2400, 1600]);
  const rows = String(await panel.save("CSV…", "use-fit.csv"))
    .trim()
    .split(/\r?\n/);
  expect(rows).toHaveLength(13);
  expect(rows[0]).toMatch(/fitted.*residual/);
  expect(String(await panel.save("Markdown…", "use-fit.md"))).toMatch(/use\.csv.*RMSE/s);
});
