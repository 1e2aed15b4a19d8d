import { parseDate, parseDuration } from "./dates";
import { parsePair, parseQuantity } from "./quantity";
import { type Cells, Kind } from "./store";

export type CellType = "missing" | "text" | "number" | "date" | "duration" | "pair";

const LONGEST_VALUE = 80;
const MISSING =
  /^([-+]?(nan|inf|infinity|∞)|n[./]?[ad]\.?|nat|null|none|nil|undefined|missing|<na>|\(null\)|\\N|#n[./]?[avd]|#[a-z/0 ]+[!?]|#+|-?1\.#\w+|[-—.?_*]{0,3})$/i;

/** A cell without what only decorates it: odd spaces and minus signs, Markdown emphasis, a spreadsheet's text marks. */
export function tidy(text: string): string {
  if (text.length > LONGEST_VALUE || !/[^ -~]|^[ *`'=]|[ :;]$| {2}/.test(text)) return text;
  return text
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060]/g, "")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–‐‑]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<=\d\)?)[:;]$/, "")
    .replace(/^(\*{1,2}|`|')(.+)\1$|^="(.*)"$|^'(?=[-\d])/, "$2$3");
}

export function typeOfText(raw: string): CellType {
  if (raw.length > LONGEST_VALUE) return "text";
  const text = tidy(raw);
  if (MISSING.test(text)) return "missing";
  if (!/\d/.test(text)) return "text";
  if (parseDate(text)) return "date";
  if (parseDuration(text) !== undefined) return "duration";
  if (parsePair(text)) return "pair";
  return parseQuantity(text) ? "number" : "text";
}

export function typeOfCell(cells: Cells, cell: number): CellType {
  return cells.kinds[cell] >= Kind.number ? "number" : typeOfText(cells.textOf(cell));
}

export function isValue(type: CellType): boolean {
  return type !== "missing" && type !== "text";
}
