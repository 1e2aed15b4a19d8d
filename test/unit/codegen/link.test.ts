import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findLinks } from "../../../src/codegen/link/find";
import { isStale, linkedCode } from "../../../src/codegen/link/linked";
import { refit } from "../../../src/codegen/link/refit";
import { readTable } from "../../../src/data/read";
import { describeSelection } from "../../../src/data/selection";
import { fitSeries } from "../../../src/fit/series";

const rows = (f, count = 9) => Array.from({ length: count }, (_, x) => `${x},${f(x)}\n`).join("");
const csv = (f) => `x,y\n${rows(f)}`;
const noisy = (x) => 2 + 3 * x + (x % 3) / 4;

function linked(text, spec, language = "javascript", curve = 0) {
  const table = readTable(text, spec.read);
  return linkedCode(table, fitSeries(table, spec)[curve], "data.csv", { language, name: "f" }).text;
}

const staleWith = (source, text) => {
  const [{ link }] = findLinks(source);
  return isStale(readTable(text, link.spec.read), link);
};

function refitted(source, text) {
  const [found] = findLinks(source);
  const { replaced, warnings } = refit(source, found, readTable(text, found.link.spec.read));
  return { warnings, source: replaced };
}

const valueOf = (source, x) => new Function(`${source}\nreturn f(${x});`)();

describe("version 1", () => {
  const stored = (name) => readFileSync(new URL(`version-1/${name}`, import.meta.url), "utf8");

  test.for(["linked.py.txt", "linked.c.txt"])("%s is still read, unedited and up to date", (name) => {
    expect(findLinks(stored(name))).toMatchObject([{ name: "f", isEdited: false }]);
    expect(staleWith(stored(name), stored("data.csv"))).toBe(false);
    expect(staleWith(stored(name), stored("data.csv").replace("8.5", "8.6"))).toBe(true);
  });
});

describe("staleness", () => {
  const source = linked(csv(noisy), { model: "poly1" });

  test("ignores the order of the rows, the layout and other columns", () => {
    const shuffled = rows(noisy).trim().split("\n").reverse();
    expect(staleWith(source, `note;x;y\r\n${shuffled.map((row) => `a;${row.replace(",", ";")}`).join("\r\n")}`)).toBe(
      false,
    );
  });

  test("sees the last bit of a value, a repeated row, and two values swapped", () => {
    expect(staleWith(source, csv(noisy).replace("0,2\n", "0,2.0000000000000004\n"))).toBe(true);
    expect(staleWith(source, `${csv(noisy)}0,2\n0,2\n`)).toBe(true);
    expect(
      staleWith(
        source,
        csv((x) => noisy(x < 2 ? 1 - x : x)),
      ),
    ).toBe(true);
  });
});

describe("hand edits", () => {
  const spec = { formula: "a + b*erf((x - 4)/3)" };
  const script = linked(csv(noisy), spec);
  const python = linked(csv(noisy), spec, "python");

  test.for([
    ["a number", script.replace(/const a = \d/, "$&0")],
    ["parentheses that matter", script.replace("(x - 4) / 3", "x - 4 / 3")],
    ["a comment", script.replace("  return", "  // Checked.\n  return")],
    ["a line commented out", script.replace("  const a", "  // const a")],
    ["an argument's name", script.replace("f(x)", "f(time)")],
    ["a helper", script.replace("2 - tail", "3 - tail")],
    ["the end of the last line", `${python} + 1\n`],
    ["a line after the last", `${python}\n    print(1)\n`],
  ])("%s is one", ([, source]) => {
    expect(findLinks(source)).toMatchObject([{ isEdited: true }]);
  });

  test.for([
    ["a new name", script.replace("function f(", "function g(")],
    ["parentheses that do not matter", script.replace("(x - 4) / 3", "((x - 4) / (3))")],
    ["other line ends and indentation", script.replaceAll("\n", "\r\n\t")],
    ["code that follows", `${python}\n# Mine.\nprint(f(1))\n`],
  ])("%s is none", ([, source]) => {
    expect(findLinks(source)).toMatchObject([{ isEdited: false }]);
  });
});

describe("refit", () => {
  test("keeps the degree that validation chose", () => {
    const { source } = refitted(
      linked(
        csv((x) => 2 + 3 * x),
        { model: "poly" },
      ),
      csv((x) => x * x),
    );
    expect(findLinks(source)[0].link.spec.model).toBe("poly1");
    expect(valueOf(source, 4)).toBeCloseTo(204 / 9, 5);
  });

  test("keeps the indentation and the line ends, and what is around", () => {
    const inside = (text) =>
      `{\n${linked(text, { model: "poly1" }).replace(/^( {2})?/gm, (_, deep) => (deep ? "\t\t" : "\t"))}\n}\n`.replaceAll(
        "\n",
        "\r\n",
      );
    const next = csv((x) => 2 * noisy(x));
    expect(refitted(inside(csv(noisy)), next).source).toBe(inside(next));
  });

  test("keeps a linter's directive after the link", () => {
    const source = linked(csv(noisy), { model: "poly1" }, "python").replace("\n", "  # noqa: E501\n");
    expect(findLinks(source)).toMatchObject([{ isEdited: false }]);
    expect(refitted(source, csv(Math.sqrt)).source).toMatch(/"} {2}# noqa: E501\ndef f/);
  });

  test("finds a selection again after lines are added above it", () => {
    const text = (f) => `x,y\n${rows(f)}20,0\n21,0\n`;
    const selection = describeSelection(text(noisy), [{ start: 4, end: 4 + rows(noisy).length }]);
    const source = linked(text(noisy), { model: "poly1", read: { selection } });
    expect(staleWith(source, `# Run 2\n${text(noisy)}`)).toBe(false);
    expect(() => staleWith(source, "x,y\n100,7\n200,9\n")).toThrow(/no longer in the text/);
  });

  test("keeps an excluded row out, and reports it when it is lost", () => {
    const source = linked(`${csv(noisy)}4.5,99\n`, { model: "poly1", exclude: [{ point: [4.5, 99] }] });
    expect(valueOf(refitted(source, `x,y\n4.5,99\n${rows((x) => x)}`).source, 5)).toBeCloseTo(5, 9);
    expect(refitted(source, `${csv(noisy)}4.5,98\n`).warnings.join()).toContain("matches no row");
  });

  test("follows the other curves that share a parameter", () => {
    const text = (slope) =>
      `g,x,y\n${rows((x) => 2 * x).replace(/^(?=.)/gm, "a,")}${rows((x) => slope * x + 1).replace(/^(?=.)/gm, "b,")}`;
    const source = linked(text(2.5), { x: ["x"], y: ["y"], formula: "c + m*x", group: "g", share: ["m"] });
    expect(staleWith(source, text(4))).toBe(true);
    const next = refitted(source, text(4)).source;
    expect(valueOf(next, 1) - valueOf(next, 0)).toBeCloseTo(3, 5);
  });
});

test.for([
  ["// curvefit-link v2 {}\nfunction f() {}", /newer Curve Fit/],
  ["// curvefit-link v1 {}\nfunction f() {}", /"data" is missing/],
  ["// curvefit-link\nfunction f() {}", /damaged/],
  [linked(csv(noisy), { model: "poly1" }).split("\n")[0], /No function follows/],
])("%s is reported", ([source, message]) => {
  expect(findLinks(source)[0].problem).toMatch(message);
});
