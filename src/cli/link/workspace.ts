import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isInside } from "../../codegen/link/paths";

/** The source's repository or, where it has none, the nearest folder that also holds the working directory. */
export function workspaceOf(sourcePath: string): string {
  const folders = [dirname(resolve(sourcePath))];
  for (let last; (last = folders.at(-1)!) !== dirname(last);) folders.push(dirname(last));
  const repository = folders.find((folder) => existsSync(join(folder, ".git")));
  return repository ?? folders.find((folder) => isInside(folder, process.cwd())) ?? folders[0];
}
