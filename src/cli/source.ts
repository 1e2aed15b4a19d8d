import { createReadStream, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readSavedFit } from "../fit/saved";
import { SAVED_FIT_SUFFIX } from "../fit/saved-suffix";
import type { FitSpec } from "../fit/spec";
import { Refusal } from "../refusal";
import { readTextFile, readTextStream } from "./read";

/** The data that a FILE argument stands for. */
export interface Source {
  text: string;
  /** The data file, if there is one. */
  path?: string;
  /** What a saved fit asks for. */
  spec: FitSpec;
}

/** Opens a data file, a saved fit, or standard input for `-` or no name. */
export async function openSource(file: string | undefined): Promise<Source> {
  if (file === undefined && process.stdin.isTTY) throw new Refusal("Name a data file, or pipe the data in.");
  if (file === undefined || file === "-") return { text: await readTextStream(process.stdin), spec: {} };
  if (!statSync(file).isFile()) return { text: await readTextStream(createReadStream(file)), spec: {} };
  if (!file.endsWith(SAVED_FIT_SUFFIX)) return { text: readTextFile(file), path: file, spec: {} };

  const { data, spec } = readSavedFit(readTextFile(file));
  if ("text" in data) return { text: data.text, spec };
  const path = resolve(dirname(file), data.path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Refusal(`The data of this saved fit is not at ${path}. Put it back, or correct "path" in the saved fit.`);
  }
  return { text: readTextFile(path), path, spec };
}
