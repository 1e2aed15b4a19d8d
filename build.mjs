import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// A fresh clone has no packages yet. Nor has the clone that `npm install --global` makes of a git URL.
if (!existsSync("node_modules")) {
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}

// While it prepares that clone, npm also links its global folder to it, unpacks through the link and then deletes
// the clone, which leaves nothing installed. An empty folder in place of the link is what it expects to find.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  const installed = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "curvefit");
  if (existsSync(installed) && realpathSync(installed) === process.cwd()) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

const { build } = await import("esbuild");

const read = (...path) => readFileSync(join(...path), "utf8");

/** KaTeX lists each font in three formats, and VS Code needs only the first. */
const woff2Only = {
  name: "woff2-only",
  setup: (bundler) =>
    bundler.onLoad({ filter: /katex(\.min)?\.css$/ }, ({ path }) => ({
      contents: read(path).replace(/,\s*url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
      loader: "css",
    })),
};

/** The licence files of every package that has code or fonts in the bundles. Packages with the same text share it. */
function notices(metafiles) {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packagesByText = new Map();
  for (const folder of new Set(folders.sort())) {
    const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const declared = `By ${author?.name ?? author}, under the licence at https://spdx.org/licenses/${license}.html`;
    const text = files.map((file) => read(folder, file).trim()).join("\n\n") || declared;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => `${packages.join("\n")}\n\n${text}\n`);
  return ["Curve Fit includes the following libraries.\n", ...sections].join(`\n${"=".repeat(80)}\n`);
}

const common = { bundle: true, minify: true, sourcemap: "linked", metafile: true, outdir: "dist", logLevel: "warning" };

const results = await Promise.all([
  build({
    ...common,
    entryPoints: { extension: "src/extension.ts", worker: "src/host/worker/main.ts", cli: "src/cli/main.ts" },
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["vscode"],
  }),
  build({
    ...common,
    entryPoints: { webview: "src/webview/main.tsx" },
    target: "es2023",
    plugins: [woff2Only],
    loader: { ".woff2": "file", ".ttf": "file" },
    assetNames: "fonts/[name]",
  }),
]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices(results.map((result) => result.metafile)));
