// Compiles and runs the generated code in each language, and compares it with the engine.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { describe, expect, test } from "vitest";
import { writeCode } from "../../src/codegen/generate";
import { languageOf, languages } from "../../src/codegen/languages";
import { fileOf } from "../../src/codegen/link/edits";
import { findLinks, readBlock } from "../../src/codegen/link/find";
import { writeLink } from "../../src/codegen/link/format";
import { exactAt, fitOf } from "../unit/codegen/fits";
import { cases } from "./cases";
import { PATH, toolchains } from "./toolchains";

function execute(command, options) {
  const [program, ...args] = command.split(" ");
  return spawnSync(program, args, {
    ...options,
    timeout: 120_000,
    encoding: "utf8",
    env: { ...process.env, PATH, LC_ALL: "C.UTF-8" },
  });
}

/** Skips the test where the toolchain is absent, except in CI, which installs them all. */
function needs(command, context) {
  if (execute(command).status === 0) return;
  const message = `\`${command}\` does not run, so this language was not tested. On Debian, run .ci/toolchains.`;
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`${context.task.name}: ${message}\n`);
  context.skip(message);
}

/** The number at the end of each line of output, and the program as the commands left it. */
function run(toolchain, program) {
  const folder = mkdtempSync(join(tmpdir(), "curvefit-"));
  try {
    writeFileSync(join(folder, toolchain.file), program);
    const outputs = toolchain.run.map((command) => {
      const { status, stdout, stderr } = execute(command, { cwd: folder });
      expect({ command, status, complaints: stderr || (status && stdout) || "" }).toEqual({
        command,
        status: 0,
        complaints: "",
      });
      return stdout;
    });
    return outputs
      .at(-1)
      .trim()
      .split("\n")
      .map((line) => Number(line.split(",").at(-1)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const probe = (id) => toolchains[id].needs ?? `${toolchains[id].run[0].split(" ")[0]} --version`;

/** With a link comment that holds the awkward names too. */
function linked(code, fit, language) {
  const { functions } = language;
  const link = {
    data: `${fit.inputs[0].name}.csv`,
    spec: { x: [fit.inputs[0].name], y: [fit.output.name] },
    style: { language: language.id },
    rmse: 0,
    values: "0".repeat(12),
    code: readBlock(code.text, 0, functions, code.helpers).fingerprint,
    helpers: code.helpers || undefined,
  };
  return { ...code, text: `${writeLink(link, functions.comment)}\n${code.text}` };
}

function programOf(id, chosen, options = {}) {
  const [language, toolchain] = [languageOf(id), toolchains[id]];
  const calls = [];
  const codes = chosen.map(({ fit, form, points }, i) => {
    const code = writeCode(fit, { language: id, name: `fit${i}`, form, ...options });
    const columns = (form === "inverse" ? [fit.output] : fit.inputs).map(({ name }, k) => language.column?.(name, k));
    const literal = options.precision ? (value) => `(float)${value}` : (toolchain.literal ?? String);
    for (const point of points) {
      calls.push(
        toolchain.call?.(code.text, columns, point, calls.length) ?? `fit${i}(${point.map(literal).join(", ")})`,
      );
    }
    return language.functions ? linked(code, fit, language) : code;
  });
  const file = language.functions && fileOf(codes, language.functions, parse(toolchain.file).name);
  return { codes, file, program: toolchain.program(file, calls) };
}

/** An expression target refuses, by name, the special functions that it lacks. */
function isExpressible(id, { fit, form }) {
  try {
    return Boolean(writeCode(fit, { language: id, form }));
  } catch (error) {
    expect(error.message).toMatch(id === "sql" ? /no `(erfc?|l?gamma|digamma)`/ : /no `digamma`/);
    return false;
  }
}

test("every target but those for reading has a toolchain", () => {
  expect(languages.map(({ id }) => id).filter((id) => !(id in toolchains))).toEqual(["latex", "plaintext"]);
});

describe("matches the engine, with no warning", () => {
  test.for(Object.keys(toolchains))("%s", (id, context) => {
    needs(probe(id), context);
    const chosen = languageOf(id).functions ? cases : cases.filter((each) => isExpressible(id, each));
    const values = run(toolchains[id], programOf(id, chosen).program);
    const wrong = chosen.flatMap(({ title, expected }) => {
      const actual = values.splice(0, expected.length);
      const tolerance = 1e-11 * Math.max(...expected.map(Math.abs));
      return expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance) ? [] : { title, expected, actual };
    });
    expect(wrong).toEqual([]);
  });
});

describe("single precision stays within the error that it states", () => {
  const fits = [
    fitOf("c0 + c1*x + c2*x^2", { c0: 47243.2718, c1: -48.7963315, c2: 0.012683579 }, { inputs: { x: [1959, 2024] } }),
    fitOf(
      "1/(A + B*log(x) + C*log(x)^3) - 273.15",
      { A: 1.129e-3, B: 2.341e-4, C: 8.767e-8 },
      { inputs: { x: [680, 1e5] } },
    ),
    fitOf("a + b*sin(2*pi*x/c)*exp(-x/4) + erf(x/3)^2 + abs(x - 4)^1.5", { a: 1.1, b: 2.2, c: 3.3 }),
  ];
  const chosen = fits.map((fit) => {
    const [{ min, max }] = fit.inputs;
    return { fit, points: Array.from({ length: 300 }, (_, i) => [min + (i / 299) * (max - min)]) };
  });

  test.for(["c", "cpp"])("%s", (id, context) => {
    needs(probe(id), context);
    const { codes, program } = programOf(id, chosen, { precision: "single" });
    const values = run(toolchains[id], program);
    chosen.forEach(({ fit, points }, i) => {
      const stated = Number(/adds at most (\S+)/.exec(codes[i].text)[1]);
      const errors = values.splice(0, points.length).map((value, k) => Math.abs(value - exactAt(fit, points[k])));
      expect(Math.max(...errors)).toBeLessThanOrEqual(stated);
      expect(stated).toBeLessThanOrEqual(fit.statistics.rmse / 10);
      expect(codes[i].text).not.toContain("double");
    });
  });
});

describe("a link survives a real formatter", () => {
  const formatters = [
    ["javascript", "prettier --no-semi --use-tabs --print-width 50 --parser babel"],
    ["typescript", "prettier --parser typescript"],
    ["python", "black --quiet --line-length 50 -"],
    ["numpy", "black --quiet -"],
    ["c", "clang-format --style=GNU"],
    ["cpp", "clang-format --style=Google"],
    ["java", "clang-format --assume-filename=Main.java"],
    ["csharp", "clang-format --assume-filename=Main.cs"],
    ["rust", "rustfmt"],
    ["go", "gofmt"],
  ];

  test.for(formatters)("%s", ([id, command], context) => {
    needs(id === "go" ? probe(id) : `${command.split(" ")[0]} --version`, context);
    const { file } = programOf(id, cases);
    const { stdout, stderr } = execute(command, { input: file });
    expect(stderr).toBe("");
    expect(stdout).not.toBe(file);
    const summary = (source) =>
      findLinks(source).map(({ name, link, isEdited, problem }) => ({ name, link, isEdited, problem }));
    expect(summary(stdout)).toEqual(summary(file));
    expect(summary(stdout).filter(({ isEdited }) => isEdited === false)).toHaveLength(cases.length);
  });
});
