import { chromium } from "playwright-core";
import { findChromium } from "../../tools.mjs";
import { installInCodeServer, startCodeServer } from "./code-server.mjs";

/** VS Code as code-server in headless Chromium. `prepare` gets the page before it loads. */
export async function openWebEditor(profile, { vsix, paths, restricted, viewport, scale, prepare }) {
  if (vsix) installInCodeServer(profile, vsix);
  const executablePath = findChromium();
  const server = await startCodeServer(profile, restricted ? [] : ["--disable-workspace-trust"]);
  let browser;
  const close = async () => {
    await browser?.close();
    await server.stop();
  };
  try {
    const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--no-proxy-server", loopbackOnly] });
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport, deviceScaleFactor: scale, permissions });
    await context.request.post(`${server.origin}/login`, { form: { password: server.password }, maxRedirects: 0 });
    const page = await context.newPage();
    await prepare(page);
    await page.goto(server.address(paths), { waitUntil: "commit" });
    return { page, close, readClipboard: () => page.evaluate(() => navigator.clipboard.readText()) };
  } catch (error) {
    await close();
    throw error;
  }
}
