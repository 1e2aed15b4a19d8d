import { Refusal } from "../refusal";

const MEGABYTE = 2 ** 20;
const MAX_BYTES = 256 * MEGABYTE;
export const MAX_DEPTH = 64;

const WORKBOOK_HINT = "Copy its cells and use Fit Clipboard, or save the sheet as CSV.";

/** Refuses a file that is not worth loading, from its name and size alone. */
export function checkFile(name: string, byteLength: number): void {
  if (/\.(xls[xmb]?|ods|numbers)$/i.test(name)) {
    throw new Refusal(`This file is a spreadsheet workbook, not text. ${WORKBOOK_HINT}`);
  }
  if (byteLength > MAX_BYTES) {
    const size = Math.ceil(byteLength / MEGABYTE);
    throw new Refusal(`The data is ${size} MB, and the limit is ${MAX_BYTES / MEGABYTE} MB. Fit a part of it.`);
  }
}

/** Refuses what was never text, by the control characters near its start. */
export function checkText(text: string): void {
  const head = text.slice(0, 4096);
  if (head.startsWith("PK\x03\x04") || head.slice(0, 8).includes("\x11\u0871\x1a")) {
    throw new Refusal(`This is a binary file: a workbook or an archive. If it is a workbook: ${WORKBOOK_HINT}`);
  }
  // Terminal colours and an old end-of-file mark are control characters too, but they come with text.
  const controls = [...head.matchAll(/[^\P{Cc}\s\u0080-\u009f]/gu)].filter(
    ([char]) => char !== "\x1b" && char !== "\x1a",
  );
  if (controls.length <= head.length / 50) return;
  const line = head.slice(0, controls[0].index).split("\n").length;
  const isWide = head.split("\0").length > head.length / 3 && !head.includes("\0\0\0\0");
  const hint = isWide
    ? "It may be UTF-16 without a byte-order mark: save it as UTF-8."
    : "Export the data as CSV or JSON.";
  throw new Refusal(`This is a binary file, not text: line ${line} holds control characters. ${hint}`, { line });
}
