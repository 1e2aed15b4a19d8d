import { existsSync } from "node:fs";
import { build } from "esbuild";

const common = { bundle: true, minify: true, sourcemap: "linked", outdir: "dist", logLevel: "warning" };
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));

await Promise.all([
  build({
    ...common,
    entryPoints: present({ extension: "src/extension.ts", worker: "src/host/worker/main.ts", cli: "src/cli/main.ts" }),
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["vscode"],
  }),
  build({
    ...common,
    entryPoints: present({ webview: "src/webview/main.tsx" }),
    target: "es2023",
    external: ["*.woff"],
    loader: { ".woff2": "file", ".ttf": "file" },
  }),
]);
