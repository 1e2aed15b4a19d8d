// One change after another: each must keep what it is not about.
import { expect, test } from "vitest";
import { csv, fitFile, jitter, panelOf, range, useEditor } from "./support/panel.mjs";

const decay = csv(
  "t,v",
  range(30).map((t) => [t, (1 + 10 * Math.exp(-t / 8) + 0.05 * jitter(t)).toFixed(3)]),
);
const rows = range(20, 1).map((x) => [x, x <= 10 ? 2 * x : x * x]);

let editor;
useEditor(
  {
    files: {
      "cards.csv": decay,
      "range.csv": decay,
      "terms.csv": decay,
      "rewritten.csv": csv("x,y", rows),
      "blanks.csv": csv(
        "drug,dose,effect",
        ["A", "B"].flatMap((drug, k) => range(6).map((dose) => [drug, dose, dose * (2 + k + jitter(dose) / 9)])),
      ),
      "code.py": "",
    },
  },
  (launched) => (editor = launched),
);

async function toggle(panel, line) {
  await panel.pointOf(line);
  await panel.plot.press("Delete");
}

test("another model keeps the exclusions, and a ranking of other rows is withdrawn", async () => {
  const panel = await fitFile(editor, "cards.csv");
  const cards = panel.frame.locator(".ranking button");
  await toggle(panel, 4);
  await expect.poll(() => panel.statistic("n")).toBe(29);
  await panel.click("Models");
  await panel.frame.locator("main[data-state=fitted]").waitFor();
  await cards.filter({ hasText: "Cubic" }).click();
  await expect.poll(panel.formula).toMatch(/t\^\{?3/);
  expect(await panel.statistic("n")).toBe(29);

  await toggle(panel, 6);
  await panel.frame.getByRole("button", { name: "Run Auto" }).waitFor();
  expect(await cards.count()).toBe(0);
});

test("one row of an excluded range can come back alone", async () => {
  const panel = await fitFile(editor, "range.csv");
  await panel.click("Exclude");
  const [first, last] = [await panel.pointOf(3), await panel.pointOf(6)];
  await panel.drag([first[0] - 5, first[1]], [last[0] + 5, first[1]]);
  await expect.poll(() => panel.statistic("n")).toBe(26);
  await toggle(panel, 4);
  await expect.poll(() => panel.statistic("n")).toBe(27);
});

test("a point that two groups have is excluded from one", async () => {
  const panel = await fitFile(editor, "blanks.csv");
  await panel.click("Split by drug");
  const counts = () => panel.frame.locator(".comparison tbody td:nth-last-child(2)").allInnerTexts();
  await expect.poll(counts).toEqual(["6", "6"]);
  await toggle(panel, 2);
  await expect.poll(counts).toEqual(["5", "6"]);
});

test("terms follow a swap of the columns, and a fixed value goes with its degree", async () => {
  const panel = await fitFile(editor, "terms.csv");
  await panel.choose("Model", "terms");
  await panel.click("Swap x and y");
  await expect.poll(panel.formula).toMatch(/ t = .*v$/);

  await panel.choose("Model", "poly");
  await panel.choose("Degree", "poly2");
  await panel.click("Parameters");
  await panel.type("c2: Fixed at", "0.5");
  await expect.poll(() => panel.coefficient("c2")).toBe(0.5);
  await panel.choose("Degree", "poly1");
  await expect.poll(panel.formula).toMatch(/ t = .*v$/);
});

test("a selection keeps its rows when the file is rewritten around its end", async () => {
  await editor.open("rewritten.csv");
  await editor.select([2, 1], [12, 1]);
  await editor.command("Curve Fit: Fit Data");
  const panel = await panelOf(editor, "rewritten.csv");
  editor.write("rewritten.csv", csv("x,y", [...rows.with(4, [5, 11]), [21, 441]]));
  await expect.poll(() => panel.statistic("RMSE")).toBeGreaterThan(0.1);
  expect(await panel.text(".read-summary")).toContain("10 rows, lines 2–11");
});

test("the Code drawer starts in the code editor's language, and inserts what it shows", async () => {
  editor.write("code.c", "");
  await editor.open("code.py");
  await editor.open("code.c");
  const panel = await fitFile(editor, "cards.csv");
  await panel.click("Code");
  await expect.poll(() => panel.text(".code-preview")).toContain("double predict_v(double t)");
  await panel.choose("Language", "python");
  await panel.click("Insert Code");
  await editor.page.locator(".view-line", { hasText: /def\spredict_v/ }).waitFor();
  expect(await editor.page.locator(".editor-group-container.active .tab.active").innerText()).toContain("code.py");
});
