// Inserting a formula, and keeping it in step with its data, in a real editor.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchEditor } from "./support/editor.mjs";

/** y = scale·exp(x/2), to rounding. */
const growth = (scale) =>
  `Time (h),Cell count\n${Array.from({ length: 12 }, (_, x) => `${x},${scale * Math.exp(x / 2)}\n`).join("")}`;

const PROGRAM = '"""Growth of a culture."""\n\nimport sys\n\n\nprint(cells(float(sys.argv[1])))\n';

let editor;
beforeAll(async () => {
  editor = await launchEditor({
    files: { "data/growth.csv": growth(3), "src/model.py": PROGRAM },
    settings: { "files.autoSave": "off" },
  });
});
afterAll(() => editor?.close());

const saved = async () => {
  await editor.command("File: Save");
  await expect.poll(() => editor.page.locator(".editor-group-container.active .tab.active.dirty").count()).toBe(0);
  return editor.read("src/model.py");
};
const cellsAt = (x) => Number(execFileSync("python3", [editor.path("src/model.py"), `${x}`], { encoding: "utf8" }));
const squiggles = () => editor.page.locator(".squiggly-warning").count();
const lens = (title) => editor.page.locator(".codelens-decoration a:visible", { hasText: title }).first();
const visibleCode = async () =>
  (await editor.page.locator(".editor-group-container.active .view-lines").last().innerText()).replaceAll(
    "\u00a0",
    " ",
  );
const notified = (text) => expect.poll(async () => (await editor.notifications()).join("\n")).toMatch(text);

test("with no code editor open, Insert asks for a language and leaves the data alone", async () => {
  await editor.open("data/growth.csv");
  await editor.command("Curve Fit: Fit Data");
  await editor.panel("main[data-state=fitted]");
  await editor.command("Curve Fit: Insert Formula");
  await editor.pick("Rust");
  await expect.poll(visibleCode).toContain("pub fn predict_cell_count(time: f64) -> f64 {");
  expect(await editor.page.locator(".tab.dirty", { hasText: "growth.csv" }).count()).toBe(0);
  await editor.command("View: Revert and Close Editor");
});

test("Copy Formula As offers each language, and the derivative", async () => {
  await editor.command("Curve Fit: Copy Formula As");
  await editor.pick("Derivative");
  await editor.pick("Spreadsheet formula");
  await expect.poll(() => editor.clipboard()).toBe("=3*0.5*EXP(0.5*A2)");
});

test("Insert is one undo step, adds the import, and offers the name for editing", async () => {
  await editor.open("src/model.py");
  await editor.select([5, 1], [5, 1]);
  const panel = await editor.panel();
  const insert = async () => {
    await panel.getByRole("button", { name: "Insert" }).first().click();
    await expect.poll(visibleCode).toContain("def predict_cell_count(time: float)");
  };
  await insert();
  await editor.command("Undo");
  expect(await saved()).toBe(PROGRAM);

  await insert();
  await editor.page.keyboard.type("cells");
  await editor.page.keyboard.press("Escape");
  expect(await saved()).toMatch(
    /^import sys\nimport math\n\n\n# curvefit-link v1 {"data":"..\/data\/growth.csv".*\ndef cells\(/m,
  );
  expect(cellsAt(4.5)).toBeCloseTo(3 * Math.exp(2.25), 9);
  await lens("Open Fit").waitFor();
  expect(await squiggles()).toBe(0);
});

test("changed data are marked, and the quick fix refits in one undo step", async () => {
  const before = editor.read("src/model.py");
  await editor.open("data/growth.csv");
  await editor.command("Select All");
  await editor.page.keyboard.insertText(growth(5));
  await editor.command("File: Save");
  await editor.open("src/model.py");
  await expect.poll(squiggles).toBeGreaterThan(0);

  await editor.select([7, 3], [7, 3]);
  await editor.command("Quick Fix");
  await editor.page.locator(".action-widget .monaco-list-row", { hasText: "Refit" }).waitFor();
  await editor.page.keyboard.press("Enter");
  await notified(/Refitted cells\. The RMSE was \S+ and is now \S+/);
  await expect.poll(squiggles).toBe(0);
  await saved();
  expect(cellsAt(4.5)).toBeCloseTo(5 * Math.exp(2.25), 9);

  await editor.command("Undo");
  expect(await saved()).toBe(before);
  await expect.poll(squiggles).toBeGreaterThan(0);
});

test("a hand edit is shown and never overwritten", async () => {
  const edited = editor.read("src/model.py").replace("return ", "return 1000 + ");
  editor.write("src/model.py", edited);
  await expect.poll(visibleCode).toContain("return 1000 + ");
  await lens("Refit").click();
  await notified("cells was edited by hand");
  await editor.page.locator(".monaco-diff-editor").waitFor();
  await editor.page.getByRole("button", { name: "Add as New Function" }).click();
  await expect.poll(visibleCode).toContain("def predict_cell_count(");
  await editor.command("View: Close Editor");
  await editor.open("src/model.py");
  expect(await saved()).toContain(edited.slice(edited.indexOf("def cells(")));
  expect(cellsAt(0)).toBeCloseTo(1003, 9);
});

test("Open Fit shows the linked fit", async () => {
  await editor.command("View: Close All Editors");
  await editor.open("src/model.py");
  await lens("Open Fit").click();
  await editor.panel("main[data-state=fitted]");
  await editor.command("Curve Fit: Copy Formula");
  await expect.poll(() => editor.clipboard()).toBe("y = 5*exp(0.5*x)");
});

test("a missing data file is named, and nothing changes", async () => {
  await editor.command("View: Close All Editors");
  await editor.open("src/model.py");
  const before = editor.read("src/model.py");
  rmSync(editor.path("data"), { recursive: true });
  await expect.poll(squiggles).toBeGreaterThan(0);
  await lens("Refit").click();
  await notified("There is no data file at ../data/growth.csv");
  expect(await saved()).toBe(before);
});
