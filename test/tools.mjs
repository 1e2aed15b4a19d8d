// Finds the programs that tests and benchmarks need, and installs those that are missing.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "curvefit");

/** Runs a program in the checkout with its output shown, and throws if it fails. */
export function run(program, args, options) {
  const shell = process.platform === "win32" && ["npm", "npx"].includes(program);
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", shell, ...options });
  if (status !== 0) throw new Error(`\`${[program, ...args].join(" ")}\` failed.`, { cause: error });
}

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The path of a program in a conda-forge environment under the cache folder, which is made on first use. */
export function fromCondaForge(environment, program, packages) {
  const prefix = join(cache, environment);
  const path = join(prefix, "bin", program);
  if (existsSync(path)) return path;
  const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages];
  const installer = onPath("micromamba", "mamba", "conda");
  if (!installer) throw new Error(`${environment} is missing. With micromamba, run: micromamba ${args.join(" ")}`);
  console.log(`Installing ${packages.join(", ")} in ${prefix}`);
  run(installer, args);
  return path;
}

export function findChromium() {
  const find = () => process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  if (!find() && process.getuid?.() === 0 && onPath("apt-get")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  }
  if (!find()) throw new Error("Chromium is missing. Set CHROMIUM to its path, or run: sudo apt-get install chromium");
  return find();
}

/** Desktop VS Code needs a display. CURVEFIT_EDITOR, `desktop` or `code-server`, overrides the choice. */
export function usesDesktop() {
  const { CURVEFIT_EDITOR, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (CURVEFIT_EDITOR) return CURVEFIT_EDITOR === "desktop";
  return process.platform !== "linux" || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** On a fresh clone this also installs the npm packages, so scripts call it before they import any. */
export const build = () => run(process.execPath, ["build.mjs"]);
