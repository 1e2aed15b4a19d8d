// Reading and working the fit panel, and data whose right answers are known.
import { existsSync, readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchEditor, until } from "./editor.mjs";

/** One editor for a file's tests. Each must leave the webview's console clean. */
export function useEditor(options, ready) {
  let editor;
  beforeAll(async () => ready((editor = await launchEditor(options))));
  afterEach(() => expect(editor.errors.splice(0)).toEqual([]));
  afterAll(() => editor?.close());
}

export const range = (count, from = 0, step = 1) => Array.from({ length: count }, (_, i) => from + i * step);

export const csv = (header, rows) => `${[header, ...rows].join("\n")}\n`;

/** Noise between −1 and 1 with no pattern that a model could fit. */
export const jitter = (i) => ((Math.abs(Math.sin(i * 12.9898 + 1)) * 43758.5453) % 2) - 1;

/** The panel titled after these data, once it has settled. */
export async function panelOf(editor, name, state = "fitted") {
  await editor.page.locator(".tab.active", { hasText: `Fit: ${name}` }).waitFor();
  // A panel opened in the place of another takes a moment to cover it.
  await until(`the panel of ${name}`, async () => (await (await editor.panel("main")).title()).endsWith(name));
  return new Panel(editor, await editor.panel(`main[data-state=${state}]`));
}

export async function fitFile(editor, name, state) {
  await editor.rightClick(name, "Fit Data");
  return panelOf(editor, name, state);
}

const toNumber = (text) => Number.parseFloat(text.replaceAll("−", "-").replaceAll(",", ""));

class Panel {
  constructor(editor, frame) {
    this.editor = editor;
    /** @type {import("playwright-core").Frame} */
    this.frame = frame;
    this.plot = frame.locator(".plot.main canvas");
  }

  click = (name) => this.frame.getByRole("button", { name, exact: true }).click();
  field = (label) => this.frame.getByLabel(label, { exact: true });
  choose = (label, option) => this.frame.getByRole("combobox", { name: label, exact: true }).selectOption(option);
  type = (label, text) => this.frame.getByRole("textbox", { name: label, exact: true }).fill(text);
  text = (selector = "main") => this.frame.locator(selector).first().innerText();
  state = () => this.frame.locator("main").getAttribute("data-state");
  formula = () => this.frame.locator(".typeset annotation").textContent();
  picture = () => this.plot.evaluate((canvas) => canvas.toDataURL());

  statistic = async (name) => toNumber(await this.text(`.coefficients dt:text-is("${name}") + dd`));

  async coefficient(name) {
    const heading = this.frame.getByRole("rowheader", { name: new RegExp(`^${name}\\b`) });
    return toNumber(await this.frame.locator(".coefficients tr", { has: heading }).locator("td").first().innerText());
  }

  async typeFormula(formula) {
    await this.choose("Model", "formula");
    await this.type("Formula", formula);
  }

  /** Steps by keyboard to the point of a source line, and gives its place on the page. */
  async pointOf(line) {
    await this.editor.page.mouse.move(0, 0);
    await this.plot.blur();
    await until(`the point of line ${line}`, async () => {
      await this.plot.press("ArrowRight");
      return new RegExp(`line ${line}\\b`).test(await this.text(".tip"));
    });
    const { x, y, width, height } = await this.frame.locator(".focus-ring").boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async drag(from, to) {
    const { mouse } = this.editor.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
  }

  /** Presses a button that asks where to save, accepts the name offered, and gives the file. */
  async save(button, offeredName) {
    await this.click(button);
    const input = this.editor.page.locator(".quick-input-widget input[type=text]");
    await until(`the name ${offeredName}`, async () => (await input.inputValue()).endsWith(offeredName));
    await this.editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    const path = this.editor.path(offeredName);
    return until(offeredName, () => existsSync(path) && readFileSync(path).length > 0 && readFileSync(path));
  }
}
