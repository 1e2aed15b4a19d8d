const CAPACITY = 500;

/** Remembers a pure function's latest results. Arguments are the same if their JSON is. */
export function memoize<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  const results = new Map<string, Result>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) {
      if (results.size >= CAPACITY) results.delete(results.keys().next().value!);
      results.set(key, compute(...args));
    }
    return results.get(key)!;
  };
}
