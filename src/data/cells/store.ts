// The cells of a text in three flat arrays, so that millions of them cost no objects.

/** What a scanner can tell about a cell at once. */
export const Kind = {
  empty: 0,
  /** Its value is its length. */
  text: 1,
  /** Text whose quotes are doubled. */
  quoted: 2,
  /** Text with backslash escapes. */
  escaped: 3,
  /** Text that is not in the source: its value indexes `labels`. */
  label: 4,
  comment: 5,
  /** Its value is the cell after its last descendant. */
  list: 6,
  record: 7,
  /** This and all below are numbers. This one says nothing about the decimal mark. */
  number: 8,
  point: 9,
  comma: 10,
  /** Like 1.234 or 1,234, held as a decimal, though the mark may separate thousands. */
  doubtfulPoint: 11,
  doubtfulComma: 12,
} as const;

const WITH_POINT = /[-+]?\d*\.?\d*(e[-+]?\d+)?/iy;
const WITH_COMMA = /[-+]?\d*,\d*(e[-+]?\d+)?/iy;

export function grown<T extends Uint8Array | Uint32Array | Float64Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** Room for the whole text at the rate so far, so that large arrays are seldom copied. */
export function nextCapacity(count: number, position: number, textLength: number): number {
  const projected = (1.1 * count * textLength) / (position + 1);
  return Math.ceil(Math.max(1.5 * count, Math.min(projected, count < 10_000 ? 16 * count : textLength)));
}

/** Cell 0 is empty, and stands for every cell that a row lacks. */
export class Cells {
  kinds = new Uint8Array(256);
  values = new Float64Array(256);
  starts = new Uint32Array(256);
  count = 1;
  private readonly labels: string[] = [];

  constructor(readonly text: string) {}

  add(kind: number, start: number, value: number): number {
    const cell = this.count++;
    if (cell === this.kinds.length) this.grow(start);
    this.kinds[cell] = kind;
    this.starts[cell] = start;
    this.values[cell] = value;
    return cell;
  }

  addLabel(label: string, start = this.text.length): number {
    return this.add(Kind.label, start, this.labels.push(label) - 1);
  }

  textOf(cell: number): string {
    const kind = this.kinds[cell];
    if (kind === Kind.label) return this.labels[this.values[cell]];
    const raw = this.text.slice(this.starts[cell], this.endOf(cell));
    if (kind === Kind.quoted) return raw.replaceAll('""', '"');
    return kind === Kind.escaped ? unescape(raw) : raw;
  }

  endOf(cell: number): number {
    const kind = this.kinds[cell];
    const start = this.starts[cell];
    if (kind === Kind.empty || kind === Kind.label || kind === Kind.list || kind === Kind.record) return start;
    if (kind < Kind.number) return start + this.values[cell];
    const pattern = kind === Kind.comma || kind === Kind.doubtfulComma ? WITH_COMMA : WITH_POINT;
    pattern.lastIndex = start;
    pattern.test(this.text);
    return pattern.lastIndex;
  }

  private grow(position: number): void {
    const capacity = nextCapacity(this.count, position, this.text.length);
    this.kinds = grown(this.kinds, capacity);
    this.values = grown(this.values, capacity);
    this.starts = grown(this.starts, capacity);
  }
}

export function unescape(raw: string): string {
  try {
    return JSON.parse(`"${raw}"`) as string;
  } catch {
    return raw.replace(/\\(.)/g, "$1");
  }
}
