import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { launchEditor, until } from "./support/editor.mjs";
import { packVsix } from "./support/vsix.mjs";

const xs = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const records = (curve) => xs.map((x) => `    { "x": ${x}, "y": ${curve(x)} }`).join(",\n");
const parabola = (x) => 5 - 4 * x + 0.25 * x ** 2;

const files = {
  "line.csv": `x,y\n${xs.map((x) => `${x},${7 + 3 * x}`).join("\n")}\n`,
  "runs.json": `{\n  "first": [\n${records((x) => 100 * x)}\n  ],\n  "second": [\n${records(parabola)}\n  ]\n}\n`,
  "model.py": "",
};

/** The typeset formula in the newest panel, as it reads on screen. */
async function formulaShown(editor) {
  const panel = await editor.panel("main[data-state=fitted]");
  return (await panel.getByLabel("Fitted formula").locator(".katex-html").textContent()).replace(/[\s\u200b]/g, "");
}

test("the installed package takes data from a file to Python code that gives the right values", async () => {
  const vsix = packVsix();
  expect(statSync(vsix).size).toBeLessThan(2_000_000);
  const editor = await launchEditor({ vsix, files, settings: { "workbench.editor.enablePreview": false } });
  onTestFinished(() => editor.close());

  await editor.rightClick("line.csv", "Fit Data");
  expect(await formulaShown(editor)).toBe("y=7+3x");
  await editor.command("View: Close All Editors");

  await editor.open("model.py");
  await editor.open("runs.json");
  await editor.select([14, 13], [25, 4]);
  await editor.command("Curve Fit: Fit Data");
  expect(await formulaShown(editor)).toBe("y=5−4x+0.25x2");

  await editor.page.getByRole("tab", { name: "model.py" }).click();
  const panel = await editor.panel();
  await panel.getByRole("button", { name: "Insert", exact: true }).click();
  await editor.page.locator(".view-line", { hasText: /^def\s/ }).waitFor();
  const name = await until("the inserted function", async () => {
    await editor.command("File: Save All Files");
    return /^def (\w+)/m.exec(editor.read("model.py"))?.[1];
  });

  const program = `${editor.read("model.py")}\nprint([float(${name}(x)) for x in (0, 2.5, 9)])`;
  const values = JSON.parse(execFileSync("python3", ["-c", program], { encoding: "utf8" }));
  expect(values).toEqual([0, 2.5, 9].map((x) => expect.closeTo(parabola(x), 9)));
  expect(editor.errors).toEqual([]);
});
