import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const engine = ["numeric", "formula", "data", "solvers", "models", "fit", "codegen"];

/** What each folder of src/ may import, besides itself and refusal.ts. */
const mayImport = {
  numeric: [],
  formula: ["numeric"],
  data: [],
  solvers: ["numeric", "formula"],
  models: ["numeric", "formula"],
  fit: ["numeric", "formula", "data", "solvers", "models"],
  codegen: ["formula", "fit"],
  host: engine,
  cli: engine,
  webview: ["formula/tree", "formula/print", "formula/evaluate"],
};

function layer([folder, allowed]) {
  const exceptions = [folder, ...allowed].map((path) => `(?!${path}(/|$))`).join("");
  const patterns = [
    {
      regex: `^(\\.\\./)+${exceptions}(${Object.keys(mayImport).join("|")})/`,
      allowTypeImports: folder === "webview" || folder === "codegen",
      message: `${folder}/ may import only: ${allowed.join(", ") || "itself"}.`,
    },
  ];
  if (folder !== "host") patterns.push({ regex: "^vscode$", message: "Only host/ and extension.ts import vscode." });
  return {
    files: [`src/${folder}/**`],
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["**/*.{mjs,cjs}"], rules: { "no-undef": "off", "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["src/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  Object.entries(mayImport).map(layer),
);
