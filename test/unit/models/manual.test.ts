import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format } from "prettier";
import { expect, test } from "vitest";
import { library } from "../../../src/models/library";

const path = fileURLToPath(new URL("../../../docs/models.md", import.meta.url));
const code = (text) => `\`${text}\``;

function tableOf(field, models) {
  const rows = models.map(({ id, title, formula, scales, derived }) => {
    const quantities = Object.keys({ ...scales, ...derived }).map(code);
    return `| ${code(id)} | ${title} | ${code(formula)} | ${quantities.join(", ")} |`;
  });
  return [`### ${field}\n`, "| id | model | y = | derived |", "|-|-|-|-|", ...rows].join("\n");
}

test("the manual lists the library (`vitest -u` rewrites its tables)", async () => {
  const fields = [...new Set(library.map(({ field }) => field))];
  const tables = fields.map((name) =>
    tableOf(
      name,
      library.filter(({ field }) => field === name),
    ),
  );
  const [prose] = readFileSync(path, "utf8").split(/(?<=<!-- Generated .* -->)/);
  await expect(await format([prose, ...tables].join("\n\n"), { parser: "markdown" })).toMatchFileSnapshot(path);
});
