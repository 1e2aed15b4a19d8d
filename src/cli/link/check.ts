// `curvefit check`
import type { Command } from "commander";
import { isUtf8 } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { findLinks, type LinkedFunction } from "../../codegen/link/find";
import { isStale } from "../../codegen/link/linked";
import { MARKER } from "../../codegen/link/marker";
import { refit } from "../../codegen/link/refit";
import { resolveData } from "../../codegen/link/paths";
import { staleMessage } from "../../codegen/link/wording";
import { Refusal } from "../../refusal";
import { explainFailure } from "../failure";
import { readDataFile } from "../read";
import { joinLines } from "../terminal";
import { workspaceOf } from "./workspace";

interface Flags {
  fix?: boolean;
  root?: string;
}

interface Outcome {
  isSound: boolean;
  lines: string[];
  /** The whole source, after a refit. */
  source?: string;
}

export function defineCheck(command: Command): void {
  command
    .description("check that the functions inserted in source files are up to date with their data")
    .argument("<files...>", "source files")
    .option("--fix", "refit the stale ones, unless they were edited by hand")
    .option("--root <folder>", "read no data outside this folder (default: each file's repository)")
    .action((files: string[], flags: Flags) => {
      const outcomes = files.flatMap((file) => checkFile(file, flags));
      if (outcomes.length === 0) process.stdout.write("No linked function was found.\n");
      for (const { isSound, lines } of outcomes) (isSound ? process.stdout : process.stderr).write(joinLines(lines));
      if (!outcomes.every(({ isSound }) => isSound)) process.exitCode = 1;
    });
}

function failed(error: unknown, prefix = ""): Outcome {
  const [message] = explainFailure(error) ?? [];
  if (message === undefined) throw error;
  return { isSound: false, lines: [prefix + message] };
}

function checkFile(path: string, flags: Flags): Outcome[] {
  try {
    const bytes = readFileSync(path);
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8";
    const original = bytes.toString(encoding);
    let source = original;
    // A refit moves what follows it, so the links are found afresh each time.
    const outcomes = findLinks(original).map(({ start }, i) => {
      const found = findLinks(source)[i];
      const outcome = "link" in found ? checkLink(path, source, found, flags) : failed(new Refusal(found.problem));
      source = outcome.source ?? source;
      const [first, ...rest] = outcome.lines;
      return { ...outcome, lines: [`${path}:${original.slice(0, start).split("\n").length}: ${first}`, ...rest] };
    });
    if (source === original) return outcomes;
    if (encoding === "utf8" && !isUtf8(bytes)) {
      throw new Refusal(
        `${path} is stale, but is not in UTF-8, so writing it would damage it. Refit it in the editor.`,
      );
    }
    writeFileSync(path, source, encoding);
    return outcomes;
  } catch (error) {
    return [failed(error)];
  }
}

/** The lines that only one side has, within the stretch where the two differ. */
function difference(mine: string, theirs: string): string[] {
  const sides = [mine, theirs].map((text) => text.split("\n").map((line) => line.trim()));
  const first = sides[0].findIndex((line, i) => line !== sides[1][i]);
  const common = sides[0].findLastIndex((line, i) => line !== sides[1].at(i - sides[0].length)) + 1 - sides[0].length;
  const [before, after] = sides.map((lines) => lines.slice(first, lines.length + common));
  return [
    ...before.filter((line) => !after.includes(line)).map((line) => `  - ${line}`),
    ...after.filter((line) => !before.includes(line)).map((line) => `  + ${line}`),
  ];
}

function checkLink(path: string, source: string, found: LinkedFunction, { fix, root }: Flags): Outcome {
  const { link, name, isEdited } = found;
  try {
    const table = readDataFile(resolveData(path, link, [resolve(root ?? workspaceOf(path))]), link.spec.read);
    if (!isStale(table, link)) {
      return {
        isSound: true,
        lines: [isEdited ? `${name} was edited by hand. Its data have not changed.` : `${name} is up to date.`],
      };
    }
    if (!fix) return { isSound: false, lines: [`${staleMessage(name, link)} It is stale: --fix refits it.`] };

    const { replaced, message, warnings } = refit(source, found, table);
    if (isEdited) {
      const changes = difference(source, replaced).filter((line) => !line.includes(MARKER));
      const verdict = `${staleMessage(name, link)} It was edited by hand, so it was left as it is. A refit would change:`;
      return { isSound: false, lines: [verdict, ...changes] };
    }
    return {
      isSound: true,
      lines: [message, ...warnings.map((warning) => `  ${warning}`)],
      source: replaced,
    };
  } catch (error) {
    return failed(error, `${name} could not be ${fix ? "refitted" : "checked"}. `);
  }
}
