// A clean, real VS Code for tests and scripts to drive as a user would.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root, usesDesktop } from "../../tools.mjs";
import { openDesktopEditor } from "./desktop.mjs";
import { createProfile, writeFile } from "./profile.mjs";
import { openWebEditor } from "./web.mjs";

const PATIENCE_MS = 60_000;

/**
 * Opens an editor on a temporary workspace. The extension is this checkout's last build, unless `vsix` is given.
 * @param {object} [options]
 * @param {Record<string, string | Uint8Array>} [options.files] The workspace, by relative path.
 * @param {Record<string, unknown>} [options.settings] User settings.
 * @param {string} [options.theme] "Dark Modern", "Light Modern", "Default High Contrast"...
 * @param {string} [options.vsix] A package to install.
 * @param {boolean} [options.restricted] Leaves the workspace untrusted.
 * @param {{width: number, height: number}} [options.viewport]
 * @param {number} [options.scale] Device pixels to a CSS pixel.
 */
export async function launchEditor({ files, settings, theme, ...options } = {}) {
  const profile = createProfile({ files, settings: { ...settings, ...(theme && { "workbench.colorTheme": theme }) } });
  const errors = [];
  const window = await (usesDesktop() ? openDesktopEditor : openWebEditor)(profile, {
    viewport: { width: 1440, height: 900 },
    scale: 1,
    paths: options.vsix ? {} : { extensionDevelopmentPath: root },
    prepare(page) {
      page.setDefaultTimeout(PATIENCE_MS);
      collectWebviewErrors(page, errors);
    },
    ...options,
  });
  const editor = new Editor(profile, window, errors);
  await editor.ready().catch(async (error) => {
    await editor.close();
    throw error;
  });
  return editor;
}

/** Leaves out the workbench's own errors, which are many and not ours. */
function collectWebviewErrors(page, errors) {
  const isWebview = (text) => /vscode-resource|\/fake\.html/.test(text);
  page.on("console", (message) => {
    if (message.type() === "error" && isWebview(message.location().url)) errors.push(message.text());
  });
  page.on("pageerror", (error) => isWebview(error.stack) && errors.push(error.stack));
}

/** Repeats an attempt until it neither throws nor returns a falsy value. */
export async function until(what, attempt) {
  let cause;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause });
}

/** For one step of an attempt that `until` repeats. */
const briefly = { timeout: 5000 };

/** Typed text would go into a document, if that took the focus just then. */
function enterText(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function clickIfShown(element) {
  if (!element.checkVisibility()) return false;
  element.click();
  return true;
}

class Editor {
  #profile;
  #window;

  constructor(profile, window, errors) {
    this.#profile = profile;
    this.#window = window;
    /** @type {import("playwright-core").Page} */
    this.page = window.page;
    /** The webviews' console errors and uncaught exceptions so far. */
    this.errors = errors;
  }

  async ready() {
    await this.page.locator(".explorer-folders-view").waitFor({ state: "attached", timeout: 3 * PATIENCE_MS });
    const registered = () => performance.getEntriesByName("code/didLoadExtensions").length > 0;
    await until("the extensions to load", () => this.page.evaluate(registered));
  }

  /** Runs a command from the palette by its title, such as "Curve Fit: Fit Data". */
  async command(title) {
    await this.#quickOpen(`>${title}`, title);
  }

  /** Opens a file of the workspace, and leaves the cursor in it. */
  async open(name) {
    const tab = this.page
      .locator(".editor-group-container.active .tab.active")
      .getByText(basename(name), { exact: true });
    await until(`${name} to have the focus`, async () => {
      await this.#quickOpen(this.path(name), basename(name));
      await tab.waitFor(briefly);
      // A webview reports its focus by polling, so one that was just clicked can take it back a moment later.
      await sleep(600);
      return tab.isVisible();
    });
  }

  /** Selects text in the active editor, from one [line, column] to another. Both count from 1. */
  async select([fromLine, fromColumn], [toLine, toColumn]) {
    const goTo = (line, column) => this.#quickOpen(`:${line}:${column}`, new RegExp(`line ${line}\\b`, "i"));
    await goTo(fromLine, fromColumn);
    await this.command("Set Selection Anchor");
    await goTo(toLine, toColumn);
    await this.command("Select from Anchor to Cursor");
  }

  /** Chooses from the list that a command is showing. */
  async pick(label) {
    await this.page.locator(".quick-input-widget input[type=text]").fill(label);
    await this.#choice(label).click();
  }

  /** Right-clicks a file in the Explorer and chooses from its menu. */
  async rightClick(name, menuItem, whileOpen) {
    const item = this.page.locator(".monaco-menu").getByRole("menuitem", { name: menuItem });
    await until(`"${menuItem}" in the menu of ${name}`, async () => {
      if (await this.page.locator(".monaco-menu").isVisible()) await this.page.keyboard.press("Escape");
      const file = this.page.locator(".explorer-folders-view").getByRole("treeitem", { name, exact: true });
      await file.click({ button: "right", ...briefly });
      await item.hover(briefly);
      return true;
    });
    await whileOpen?.();
    // A menu ignores the mouse for a moment after it opens.
    await this.page.keyboard.press("Enter");
  }

  /**
   * The content of the webview in view (the newest, if there are several), once `selector` is in it.
   * @returns {Promise<import("playwright-core").Frame>}
   */
  panel(selector = "body *") {
    return until(`a panel with ${selector}`, async () => {
      const webview = this.page.locator("iframe.webview:visible").last();
      const content = await webview.contentFrame().locator("#active-frame").elementHandle(briefly);
      const frame = await content.contentFrame();
      return (await frame.locator(selector).count()) > 0 && frame;
    });
  }

  /** The texts of the notifications in view. */
  notifications() {
    return this.page.locator(".notification-toast .notification-list-item-message").allInnerTexts();
  }

  clipboard() {
    return this.#window.readClipboard();
  }

  path(name) {
    return join(this.#profile.workspace, name);
  }

  /** A workspace file as it is on disk. */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  write(name, content) {
    writeFile(this.path(name), content);
  }

  screenshot(path) {
    return this.page.screenshot({ path });
  }

  async reload() {
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
    await this.ready();
  }

  async close() {
    await this.#window.close();
    this.#profile.remove();
  }

  #choice(label) {
    const labels = this.page.locator(".quick-input-list .label-name:visible");
    const exact = typeof label === "string" ? new RegExp(`^\\s*${label.replace(/\W/g, "\\$&")}(\\.\\.\\.|…)?$`) : label;
    return labels.filter({ hasText: exact }).first();
  }

  /** Tries again from the start, since a starting editor may lack the entry or take the focus away. */
  async #quickOpen(text, label) {
    const input = this.page.locator(".quick-input-widget input[type=text]");
    await until(`"${label}" in the palette`, async () => {
      if (await input.isVisible()) await input.press("Escape", briefly);
      await this.page.keyboard.press("F1");
      await input.waitFor(briefly);
      await input.evaluate(enterText, text);
      // A mouse click can time out after it has landed, and another try would then run the command twice.
      return this.#choice(label).evaluate(clickIfShown, undefined, briefly);
    });
  }
}
