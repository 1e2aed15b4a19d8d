import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** An editor that shows nothing of its own accord and fetches nothing. */
const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "merge-conflict.codeLens.enabled": false,
  "merge-conflict.decorators.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  // Desktop VS Code would otherwise use native widgets, which Playwright cannot reach.
  "files.simpleDialog.enable": true,
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
  "window.titleBarStyle": "custom",
};

export function writeFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The folder `home` holds an editor's settings, extensions and workspace. */
export const profileAt = (home) => ({
  home,
  workspace: join(home, "workspace"),
  args: [`--user-data-dir=${join(home, "data")}`, `--extensions-dir=${join(home, "extensions")}`],
  remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 10 }),
});

export function createProfile({ files = {}, settings, home = realpathSync(mkdtempSync(join(tmpdir(), "curvefit-"))) }) {
  const profile = profileAt(home);
  mkdirSync(profile.workspace, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFile(join(profile.workspace, name), content);
  writeFile(join(home, "data/User/settings.json"), JSON.stringify({ ...quietSettings, ...settings }));
  return profile;
}
