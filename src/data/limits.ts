import { Refusal } from "../refusal";

const MEGABYTE = 2 ** 20;
export const MAX_BYTES = 256 * MEGABYTE;
export const MAX_DEPTH = 64;

export const WORKBOOK_HINT = "Copy its cells and use Fit Clipboard, or save the sheet as CSV.";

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
