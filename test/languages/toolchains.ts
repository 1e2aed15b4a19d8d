// How to build and run a program in each language, with every warning on. Each prints one number a line.
import { delimiter, join, resolve } from "node:path";
import { cache } from "../tools.mjs";

const julia = join(cache, "julia", "bin");
export const PATH = [process.env.PATH, resolve("node_modules/.bin"), julia].join(delimiter);

const lines = (calls, write) => calls.map(write).join("\n");
const beforeLastBrace = (file, member) => `${file.trimEnd().slice(0, -1)}${member}\n}\n`;

const C_WARNINGS = "-Wall -Wextra -pedantic -Wshadow -Wconversion -Wdouble-promotion -Werror";
const cProgram = (file, calls) =>
  `${file}#include <stdio.h>\nint main(void) {\n${lines(calls, (call) => `printf("%.17g\\n", (double)${call});`)}\n}\n`;
const script = (print) => (file, calls) => `${file}\n${lines(calls, print)}\n`;

/** The system's own Python, which is the one that .ci/toolchains gives NumPy. */
const python = process.platform === "linux" ? "/usr/bin/python3" : "python3";

export const toolchains = {
  javascript: { file: "main.js", program: script((call) => `console.log(${call});`), run: ["node main.js"] },
  typescript: {
    file: "main.ts",
    program: script((call) => `console.log(${call});`),
    run: [
      "tsc --strict --noUnusedLocals --noUnusedParameters --module commonjs --skipLibCheck main.ts",
      "node main.js",
    ],
  },
  python: { file: "main.py", program: script((call) => `print(${call})`), run: [`${python} -W error main.py`] },
  numpy: {
    file: "main.py",
    needs: `${python} -m numpy.version`,
    literal: (value) => `[${value}, ${value}]`,
    program: script((call) => `print(float(${call}[1]))`),
    run: [`${python} -W error main.py`],
  },
  c: { file: "main.c", program: cProgram, run: [`gcc -std=c99 ${C_WARNINGS} main.c -o main -lm`, "./main"] },
  cpp: { file: "main.cpp", program: cProgram, run: [`g++ -std=c++11 ${C_WARNINGS} main.cpp -o main`, "./main"] },
  rust: {
    file: "main.rs",
    literal: (value) => `${value}_f64`,
    program: (file, calls) => `${file}fn main() {\n${lines(calls, (call) => `println!("{:e}", ${call});`)}\n}\n`,
    run: ["rustc -D warnings main.rs", "./main"],
  },
  go: {
    file: "main.go",
    needs: "go version",
    program: (file, calls) =>
      `${file.replace("package main", '$&\nimport "fmt"')}func main() {\n${lines(calls, (call) => `fmt.Println(${call})`)}\n}\n`,
    run: ["go vet main.go", "go run main.go"],
  },
  java: {
    file: "Main.java",
    literal: (value) => `${value}d`,
    program: (file, calls) =>
      beforeLastBrace(
        file,
        `public static void main(String[] args) {\n${lines(calls, (call) => `System.out.println(${call});`)}\n}`,
      ),
    run: ["javac -encoding ascii -Xlint:all -Xdoclint:syntax,html -Werror Main.java", "java Main"],
  },
  csharp: {
    file: "Main.cs",
    program: (file, calls) =>
      beforeLastBrace(
        file,
        `static void Main() {\n${lines(calls, (call) => `Console.WriteLine(${call}.ToString("G17", System.Globalization.CultureInfo.InvariantCulture));`)}\n}`,
      ),
    run: ["mcs -warn:4 -warnaserror -doc:Main.xml Main.cs", "mono Main.exe"],
  },
  r: {
    file: "main.R",
    literal: (value) => `c(${value}, ${value})`,
    program: (file, calls) =>
      `options(warn = 2)\n${script((call) => `cat(sprintf("%.17g\\n", ${call}[[2]]))`)(file, calls)}`,
    run: ["Rscript main.R"],
  },
  matlab: {
    file: "main.m",
    literal: (value) => `[${value}, ${value}]`,
    // A script that defines functions must not begin with one.
    program: (file, calls) => `1;\n${script((call) => `fprintf('%.17g\\n', ${call}(2));`)(file, calls)}`,
    run: ["octave-cli --no-history --norc --quiet main.m"],
  },
  julia: {
    file: "main.jl",
    program: script((call) => `println(${call})`),
    run: ["julia --startup-file=no --compile=min --depwarn=error main.jl"],
  },
  sql: {
    file: "main.sql",
    // Whole numbers arrive as integers, as from an INTEGER column.
    call: (expression, columns, point) =>
      `SELECT printf('%!.17g', ${expression}) FROM (SELECT ${point.map((value, i) => `${value} AS ${columns[i]}`)});`,
    program: (_, calls) => calls.join("\n"),
    run: ["sqlite3 -bail -batch -init main.sql :memory: .quit"],
  },
  spreadsheet: {
    file: "main.csv",
    call: (formula, _, point, row) =>
      `${point[0]},${point[1] ?? 0},"${formula.replace(/\b([AB])2\b/g, `$1${row + 1}`)}"`,
    program: (_, calls) => calls.join("\n"),
    run: ["ssconvert --recalc --export-type=Gnumeric_stf:stf_assistant -O format=raw main.csv fd://1"],
  },
};
