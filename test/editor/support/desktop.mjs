import { join } from "node:path";
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import { _electron as electron } from "playwright-core";
import { cache, run } from "../../tools.mjs";

export const findDesktop = () => downloadAndUnzipVSCode({ cachePath: join(cache, "vscode") });

/** In VS Code's own terminal these variables would start a plain Node, or reuse that editor. */
export const desktopEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(ELECTRON|VSCODE)_/.test(name)));

/** Desktop VS Code, through Playwright's Electron support. It takes the same options as `openWebEditor`. */
export async function openDesktopEditor(profile, { vsix, paths, restricted, viewport, scale, prepare }) {
  const executablePath = await findDesktop();
  const env = desktopEnvironment();
  if (vsix) {
    const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
    run(cli, [...profile.args, "--install-extension", vsix], { env, shell: process.platform === "win32" });
  }
  const args = [
    ...profile.args,
    ...Object.entries(paths).map(([option, path]) => `--${option}=${path}`),
    ...(restricted ? [] : ["--disable-workspace-trust"]),
    ...["--no-sandbox", "--disable-updates", "--skip-welcome", "--skip-release-notes"],
    `--force-device-scale-factor=${scale}`,
    profile.workspace,
  ];
  const app = await electron.launch({ executablePath, args, env });
  const page = await app.firstWindow();
  await prepare(page);
  await page.setViewportSize(viewport);
  return { page, close: () => app.close(), readClipboard: () => app.evaluate(({ clipboard }) => clipboard.readText()) };
}
