/** Visits each item with `start` plus all the others. Halving takes n·log n calls of `include`, in place of n². */
export function leaveOneOut<Item, State>(
  items: Item[],
  start: State,
  include: (state: State, item: Item) => State,
  visit: (others: State, item: Item) => void,
): void {
  if (items.length <= 1) return items.forEach((item) => visit(start, item));
  const [first, second] = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  leaveOneOut(
    first,
    second.reduce((state, item) => include(state, item), start),
    include,
    visit,
  );
  leaveOneOut(
    second,
    first.reduce((state, item) => include(state, item), start),
    include,
    visit,
  );
}
