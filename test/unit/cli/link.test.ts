// `fit --output` and `check`, through the real command.
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const outside = mkdtempSync(join(tmpdir(), "curvefit-"));
const cwd = join(outside, "project");
const write = (name, content) => writeFileSync(join(cwd, name), content);
const read = (name) => readFileSync(join(cwd, name), "utf8");
const run = (args) => spawnSync(process.execPath, ["../cli.cjs", ...args.split(" ")], { cwd, encoding: "utf8" });
const valueOf = (name, call) => new Function(`${read(name)}\nreturn ${call};`)();
const line = (slope) => `t,size\n${[0, 1, 2, 3].map((t) => `${t},${1 + slope * t}\n`).join("")}`;

let original;
beforeAll(() => {
  const main = fileURLToPath(new URL("../../../src/cli/main.ts", import.meta.url));
  const outfile = join(outside, "cli.cjs");
  buildSync({ entryPoints: [main], bundle: true, platform: "node", mainFields: ["module", "main"], outfile });
  for (const folder of [".git", "src"]) mkdirSync(join(cwd, folder), { recursive: true });
  write("line.csv", line(2));
  run("fit line.csv --model poly1 --code javascript --name grow --output src/grow.js");
  original = read("src/grow.js");
});
afterAll(() => rmSync(outside, { recursive: true }));

test("--output writes a linked function, and overwrites nothing", () => {
  expect(valueOf("src/grow.js", "grow(10)")).toBe(21);
  expect(run("check src/grow.js")).toMatchObject({ status: 0, stdout: "src/grow.js:1: grow is up to date.\n" });
  expect(run("fit line.csv --code c --output src/grow.js").stderr).toContain("already exists");
  expect(read("src/grow.js")).toBe(original);
});

test("changed data fail the check, and --fix refits all but the function edited by hand", () => {
  const edited = original.replace("grow(", "mine(").replace("return", "return 100 +");
  write("src/two.js", `// Before.\n${original}\n${edited}\n${original.replace("grow(", "last(")}// After.\n`);
  write("line.csv", line(3));
  expect(run("check src/two.js").status).toBe(1);

  const { status, stdout, stderr } = run("check --fix src/two.js");
  expect(status).toBe(1);
  expect(stdout).toMatch(/Refitted grow\. The RMSE was .* and is now[^]*Refitted last/);
  expect(stderr).toMatch(/edited by hand[^]*- return 100 \+/);
  expect(valueOf("src/two.js", "[grow(10), mine(10), last(10)]")).toEqual([31, 121, 31]);
  expect(read("src/two.js")).toMatch(/^\/\/ Before\.\n[^]*}\n\/\/ After\.\n$/);
  expect(read("src/two.js")).toContain(edited);
});

test("a link reads nothing outside the repository", () => {
  write("../private.csv", line(5));
  symlinkSync(join(outside, "private.csv"), join(cwd, "alias.csv"));
  symlinkSync(outside, join(cwd, "door"));
  const paths = ["../../private.csv", join(outside, "private.csv"), "../alias.csv", "../door/private.csv"];
  const source = paths.map((path) => original.replace('"../line.csv"', JSON.stringify(path))).join("\n");
  write("src/far.js", source);
  expect(run("check --fix src/far.js").stderr.match(/outside the workspace/g)).toHaveLength(paths.length);
  expect(read("src/far.js")).toBe(source);
  expect(run("check --root .. src/far.js").stderr.match(/have changed/g)).toHaveLength(paths.length);
});

test("a missing file, a damaged link and an unsound fit are named, and change nothing", () => {
  write("flat.csv", "t,size\n1,1\n1,2\n2,3\n");
  const source = [
    original.replace("line.csv", "moved.csv"),
    original.replace('"spec":{', '"spec":'),
    original.replace("line.csv", "flat.csv").replace("poly1", "poly3"),
  ].join("\n");
  write("src/bad.js", source);
  const { status, stderr } = run("check --fix src/bad.js");
  expect(status).toBe(1);
  expect(stderr).toMatch(/no data file at \.\.\/moved\.csv.*\n.*damaged.*\n.*grow could not be refitted/);
  expect(read("src/bad.js")).toBe(source);
});
