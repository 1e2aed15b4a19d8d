import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { csv, fitFile, panelOf, range, useEditor } from "./support/panel.mjs";

const line = csv(
  "x,y",
  range(10, 1).map((x) => [x, 1 + 2 * x]),
);

let editor;
useEditor(
  {
    files: {
      "rows.csv": csv(
        "volts,amps",
        range(20, 1).map((volts) => [volts, volts <= 10 ? 3 * volts : 500]),
      ),
      "gaps.csv": line.replace("4,9", "4,n/a"),
      "export.csv": Buffer.from(
        `\ufeffMessung 7\r\nZeit;Höhe\r\n${range(8, 1)
          .map((t) => `${t};${t},5`)
          .join("\r\n")}`,
        "utf16le",
      ),
      "dates.csv": csv(
        "day,count",
        range(6, 1).map((i) => [`0${i}/04/2025`, 10 * i]),
      ),
      "series.json": JSON.stringify(
        ["sort", "scan"].flatMap((name, k) => range(6, 1).map((n) => ({ name, n, time: (k + 2) * n }))),
      ),
      "arrays.py": "import math\nxs = [1, 2, 3, 4, 5]\nys = [4, 8, 12, 16, 20]\nprint(7)\n",
      "copied.tsv": line.replaceAll(",", "\t"),
      "words.csv": "only\nwords\nhere\n",
      "broken.json": '[{"x": 1, "y": 2},\n{"x": 2, "y": 3},\n{"x": 3 "y": 4}]',
      "binary.csv": new Uint8Array([0, 0, 1, 2, 0, 255, 0, 0, 0, 9, 0, 0]),
      "huge.csv": "",
      "large.csv": `x,y,note\n${range(60_000)
        .map((x) => `${x},${3 * x},${"a".repeat(900)}\n`)
        .join("")}`,
      "markup.csv": line.replace("x,y", "<img src=x>,\\href{y}</script>"),
    },
  },
  (launched) => (editor = launched),
);

test("a selection of rows takes its names from the header, and stays with its rows as lines are added", async () => {
  await editor.open("rows.csv");
  await editor.select([3, 1], [9, 1]);
  await editor.command("Curve Fit: Fit Data");
  const panel = await panelOf(editor, "rows.csv");
  expect(await panel.formula()).toMatch(/amps.*3.*volts/);
  expect(await panel.text(".read-summary")).toContain("6 rows, lines 3–8");

  await panel.click("Data");
  await panel.click("3");
  await editor.command("View: Focus First Editor Group");
  await editor.page.getByText(/^\s*Ln 3, Col 1\s*$/).waitFor();
  await editor.page.keyboard.press("ArrowUp");
  await editor.page.keyboard.insertText("0,900\n");
  await expect.poll(() => panel.text(".read-summary")).toContain("6 rows, lines 4–9");
  await editor.command("File: Save");
});

test("a skipped row is counted, and links to its line", async () => {
  const panel = await fitFile(editor, "gaps.csv");
  expect(await panel.text(".read-summary")).toContain("1 skipped");
  await panel.click("5");
  await editor.command("View: Focus First Editor Group");
  await editor.page.getByText("Ln 5, Col 1").waitFor();
});

test("a UTF-16 export with a title, semicolons and decimal commas needs no cleaning", async () => {
  const panel = await fitFile(editor, "export.csv");
  expect(await panel.plot.getAttribute("aria-label")).toMatch(/^Höhe against Zeit from 1 to 8/);
  expect(await panel.coefficient("c0")).toBeCloseTo(0.5, 9);
  await panel.click("Swap x and y");
  await expect.poll(() => panel.coefficient("c0")).toBeCloseTo(-0.5, 9);
});

test("dates that read in two ways are asked about", async () => {
  const panel = await fitFile(editor, "dates.csv", "failed");
  await panel.frame
    .locator(".problems")
    .getByRole("button", { name: /day first/i })
    .click();
  await expect.poll(() => panel.plot.getAttribute("aria-label")).toContain("from 2025-04-01 to 2025-04-06");
  expect(await panel.text(".legend")).toMatch(/in seconds since \d{4}-\d\d-\d\d.* UTC/);
});

test("rows can be filtered by a text column", async () => {
  const panel = await fitFile(editor, "series.json");
  await panel.click("Data");
  await panel.choose("Only rows where", "name");
  await panel.choose("Value of name", "scan");
  await expect.poll(panel.formula).toMatch(/= 3\D/);
  expect(await panel.statistic("n")).toBe(6);
});

test("array literals selected in source code are data", async () => {
  await editor.open("arrays.py");
  await editor.select([2, 1], [4, 1]);
  await editor.command("Curve Fit: Fit Data");
  expect(await (await panelOf(editor, "arrays.py")).formula()).toMatch(/ys.*= 4\D.*xs/);
});

test("Fit Clipboard fits copied cells", async () => {
  await editor.open("copied.tsv");
  await editor.select([1, 1], [12, 1]);
  await editor.page.keyboard.press("ControlOrMeta+C");
  await editor.command("Curve Fit: Fit Clipboard");
  expect(await (await panelOf(editor, "Clipboard")).coefficient("c1")).toBeCloseTo(2, 9);
});

test.each([
  ["words.csv", /number/i],
  ["broken.json", /line 3/i],
  ["binary.csv", /binary/],
])("%s is refused with its cause, inside the panel", async (name, cause) => {
  expect(await (await fitFile(editor, name, "failed")).text(".problems")).toMatch(cause);
  expect(await editor.notifications()).toEqual([]);
});

test("a file over the size limit is refused with the limit", async () => {
  truncateSync(editor.path("huge.csv"), 300 * 2 ** 20);
  expect(await (await fitFile(editor, "huge.csv", "failed")).text(".problems")).toContain("256 MB");
});

test("a file too large to be a document is fitted from its tab", async () => {
  await editor.open("large.csv");
  const openAnyway = editor.page.locator(".editor-group-container.active").getByRole("button", { name: "Open Anyway" });
  await openAnyway.or(editor.page.locator(".view-line", { hasText: "x,y,note" })).waitFor();
  if (await openAnyway.isVisible()) await openAnyway.click();
  await editor.page.locator(".view-line", { hasText: "x,y,note" }).waitFor();
  await editor.command("Curve Fit: Fit Data");
  expect(await (await panelOf(editor, "large.csv")).statistic("n")).toBe(60_000);
});

test("column names stay text", async () => {
  const panel = await fitFile(editor, "markup.csv");
  expect(await panel.text(".legend")).toContain("<img src=x>");
  expect(await panel.frame.locator("img, a").count()).toBe(0);
});
