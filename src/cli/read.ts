import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readFileSync, statSync } from "node:fs";
import { checkFile } from "../data/limits";
import type { ReadOptions } from "../data/options";
import { readTable } from "../data/read";
import type { Table } from "../data/table";

/** A file's text. Its size is checked before it is read. */
export function readTextFile(path: string): string {
  checkFile(path, statSync(path).size);
  return legacyHookDecode(readFileSync(path));
}

export function readDataFile(path: string, options?: ReadOptions): Table {
  return readTable(readTextFile(path), options);
}

/** The text of a stream, which is given up as soon as it passes the size limit. */
export async function readTextStream(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFile("", (size += chunk.length));
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}
