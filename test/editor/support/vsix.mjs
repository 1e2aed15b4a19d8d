import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { run } from "../../tools.mjs";

/** Packs this checkout as `npm run package` does, into a file that lasts as long as the current test. */
export function packVsix() {
  const folder = mkdtempSync(join(tmpdir(), "curvefit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "curvefit.vsix");
  run(process.execPath, ["test/vsix.mjs", path], { stdio: ["ignore", "ignore", "inherit"] });
  return path;
}
