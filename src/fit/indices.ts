// Lists of row indices.

export function allRows(count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** The rows that pass and those that fail, each in order. */
export function partition(rows: Uint32Array, passes: (row: number) => boolean): [Uint32Array, Uint32Array] {
  const sorted = new Uint32Array(rows.length);
  let front = 0;
  let back = rows.length;
  for (let i = 0; i < rows.length; i++) sorted[passes(rows[i]) ? front++ : --back] = rows[i];
  return [sorted.subarray(0, front), sorted.subarray(front).reverse()];
}
