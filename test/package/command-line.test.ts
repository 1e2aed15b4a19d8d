import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../tools.mjs";

// Without the settings that `npm test` passes down, which name this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$/.test(name)),
);

function inTemporaryFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "curvefit-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", shell: process.platform === "win32" });
  return { cwd, run };
}

function expectToInstallAndFit(source, scope) {
  const { cwd, run } = inTemporaryFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(join(cwd, "line.csv"), "x,y\n0,1\n1,3\n2,5\n3,7\n");
  const [flags, bin] = scope === "global" ? [["--global", "--prefix", cwd], "bin"] : [[], "node_modules/.bin"];
  run("npm", "install", "--no-audit", "--prefer-offline", ...flags, source);
  const output = run(join(cwd, bin, "curvefit"), "fit", "line.csv", "--model", "poly1", "--json");
  expect(JSON.parse(output).parameters.map(({ value }) => value)).toEqual([expect.closeTo(1), expect.closeTo(2)]);
}

test("curvefit works when installed from npm pack", () => {
  const { cwd, run } = inTemporaryFolder();
  const [{ filename, files }] = JSON.parse(run("npm", "pack", "--json", "--foreground-scripts=false", root));
  expect(files.map(({ path }) => path)).toContain("dist/THIRD-PARTY-NOTICES.txt");
  expectToInstallAndFit(join(cwd, filename), "global");
});

test.each(["local", "global"])("curvefit works after a %s install from a git URL", (scope) => {
  const { cwd, run } = inTemporaryFolder();
  cpSync(root, cwd, { recursive: true, filter: (path) => ![".git", "node_modules", "dist"].includes(basename(path)) });
  run("git", "init");
  run("git", "add", ".");
  run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--no-gpg-sign", "-m", "Copy");
  expectToInstallAndFit(`git+${pathToFileURL(cwd)}`, scope);
});
