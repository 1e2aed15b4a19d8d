// npm run package [-- FILE]: builds the extension and packs it as a .vsix.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, root } from "./tools.mjs";

build();

// An extension's page shows only images and links that are on the web, and vsce finds those through the
// `repository` of package.json. Without one, the page leaves them out rather than show them broken.
const read = (name) => readFileSync(join(root, name), "utf8");
const isHosted = "repository" in JSON.parse(read("package.json"));
const withoutLocalLinks = (markdown) =>
  markdown.replace(/!\[[^\]]*\]\((?!https:)[^)]*\)/g, "").replace(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, "$1");
for (const name of ["README.md", "CHANGELOG.md"]) {
  writeFileSync(join(root, "dist", name), isHosted ? read(name) : withoutLocalLinks(read(name)));
}

const { createVSIX } = await import("@vscode/vsce");
await createVSIX({
  cwd: root,
  packagePath: process.argv[2],
  readmePath: "dist/README.md",
  changelogPath: "dist/CHANGELOG.md",
  dependencies: false,
  allowMissingRepository: true,
});
