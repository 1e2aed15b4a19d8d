/** The median of |N(0, 1)|. */
const NORMAL_QUARTILE = 0.6744897501960817;

/**
 * The standard deviation of the residuals, judged by their median size so that outliers do not sway it.
 * A curve can pass through as many points as it has parameters, so all but one of that many are left out.
 */
export function robustScale(residuals: Float64Array, parameterCount: number): number {
  const n = residuals.length;
  const sizes = new Float64Array(n);
  for (let i = 0; i < n; i++) sizes[i] = Math.abs(residuals[i]);
  const middle = (n - 1 + Math.min(n - 1, Math.max(0, Math.round(parameterCount) - 1))) / 2;
  const lower = select(sizes, Math.floor(middle));
  if (Number.isInteger(middle)) return lower / NORMAL_QUARTILE;
  let upper = Infinity;
  for (let i = Math.ceil(middle); i < n; i++) if (sizes[i] < upper) upper = sizes[i];
  return (lower + upper) / 2 / NORMAL_QUARTILE;
}

/** The value of that rank, in linear time. It leaves the smaller values before it and the larger after. */
function select(values: Float64Array, rank: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[rank];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const swapped = values[i];
      values[i++] = values[j];
      values[j--] = swapped;
    }
    if (j < rank) low = i;
    if (i > rank) high = j;
  }
  return values[rank];
}
