// The path in a link, and the rule that it leads nowhere outside the workspace.
import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { Refusal } from "../../refusal";
import type { Link } from "./format";
import { missingMessage, outsideMessage } from "./wording";

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export const linkPath = (sourcePath: string, dataPath: string): string =>
  relative(dirname(sourcePath), dataPath).replaceAll(sep, "/");

/** The path of a link's data, which must lie in one of `roots` both as written and after symbolic links. */
export function resolveData(sourcePath: string, link: Link, roots: string[]): string {
  const written = resolve(dirname(sourcePath), link.data);
  // This comes first, since merely looking at a network path would contact its host.
  if (!roots.some((root) => isInside(root, written))) throw new Refusal(outsideMessage(link));
  let real: string;
  try {
    real = realpathSync(written);
  } catch {
    throw new Refusal(missingMessage(link));
  }
  if (!roots.some((root) => isInside(realpathSync(root), real))) throw new Refusal(outsideMessage(link));
  if (!statSync(real).isFile()) throw new Refusal(missingMessage(link));
  return written;
}
