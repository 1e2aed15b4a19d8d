// The real command, bundled and run as a process.
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";

const cwd = mkdtempSync(join(tmpdir(), "curvefit-"));
const LINE = "t,size\n0,1\n1,3\n2,5\n3,7\n";
const write = (name, content) => writeFileSync(join(cwd, name), content);
const run = (args, input?) =>
  spawnSync(process.execPath, ["cli.cjs", ...args.split(" ")], { cwd, input, encoding: "utf8" });
const json = (args, input?) => JSON.parse(run(`${args} --json`, input).stdout);
const valuesOf = ({ parameters }) => parameters.map(({ value }) => Number(value.toFixed(8)));

beforeAll(() => {
  const main = fileURLToPath(new URL("../../../src/cli/main.ts", import.meta.url));
  buildSync({
    entryPoints: [main],
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    outfile: join(cwd, "cli.cjs"),
  });
  write("line.csv", LINE);
});
afterAll(() => rmSync(cwd, { recursive: true }));

test("standard input in UTF-16, with questions about the curve", () => {
  const result = json("fit --model poly1 --at 1.5,10 --solve 4 --area 0:2", Buffer.from(`\ufeff${LINE}`, "utf16le"));
  expect(valuesOf(result)).toEqual([1, 2]);
  expect(result).toMatchObject({
    formula: "size = 1 + 2*t",
    predictions: [
      { y: expect.closeTo(4), extrapolated: false },
      { y: expect.closeTo(21), extrapolated: true },
    ],
    solutions: [{ crossings: [{ x: expect.closeTo(1.5) }] }],
    area: { value: expect.closeTo(6) },
  });
});

test("--code prints only code, and warnings go to standard error", () => {
  const { stdout, stderr } = run("fit - --model poly1 --code javascript --name f", `${LINE}4,\n`);
  expect(new Function(`${stdout.replace("export ", "")}; return f(10)`)()).toBeCloseTo(21);
  expect(stderr).toMatch(/^Warning: .*line 6/);
});

test("groups, filters, exclusions and constraints", () => {
  const data = "kind,ok,x,y\na,y,0,1\na,y,1,3\na,y,2,9\nb,y,0,1\nb,y,1,4\nb,n,2,0\n";
  const { curves } = json("fit --formula c+m*x --group kind --where ok=y --exclude 2,9 --fix c=1 --bound m=0:", data);
  expect(curves.map((curve) => [curve.label, ...valuesOf(curve)])).toEqual([
    ["a", 1, 2],
    ["b", 1, 3],
  ]);
});

test("a saved fit finds its data from another folder, takes further options, and is never overwritten", () => {
  mkdirSync(join(cwd, "fits"));
  run("fit line.csv --model poly1 --save fits/a.curvefit.json");
  expect(run("fit line.csv --model poly2 --save fits/a.curvefit.json").stderr).toContain("already exists");
  expect(JSON.parse(readFileSync(join(cwd, "fits/a.curvefit.json"), "utf8")).data).toEqual({ path: "../line.csv" });
  expect(valuesOf(json("fit fits/a.curvefit.json"))).toEqual([1, 2]);
  expect(valuesOf(json("fit fits/a.curvefit.json --terms 1"))).toEqual([4]);
});

test("an ambiguity names the option that settles it", () => {
  const data = "day,y\n01/02/2025,1\n02/03/2025,2\n03/04/2025,4\n";
  expect(run("table", data).stderr).toContain("--date-order dmy");
  expect(json("table --date-order dmy", data).columns[0].values[0]).toBe(Date.UTC(2025, 1, 1) / 1000);
});

test("a file's text cannot command the terminal", () => {
  const { stdout } = run("fit --model poly1", LINE.replace("size", "si\u009b2Jze"));
  expect(stdout).toContain("si 2Jze against t");
});

test.each([
  ["fit missing.csv", /missing\.csv: no such file/],
  ["fit .", /directory/],
  ["fit huge.csv", /limit is 256 MB/],
  ["fit line.csv --formula a*t+)", /a\*t\+\)\n {6}\^/],
  ["fit line.csv --start a", /NAME=VALUE/],
  ["fit line.csv --rate -1", /rate/],
])("%s is refused without a stack trace", (args, message) => {
  write("huge.csv", "");
  if (args.includes("huge")) truncateSync(join(cwd, "huge.csv"), 2 ** 28 + 1);
  const { status, stdout, stderr } = run(args);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
