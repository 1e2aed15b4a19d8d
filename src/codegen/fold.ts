const WIDTH = 84;

/** Splits after the operators that bind least and stand in the fewest brackets, until every piece fits on a line. */
function pieces(text: string): string[] {
  if (text.length <= WIDTH) return [text];
  let depth = 0;
  const breaks: { at: number; cost: number }[] = [];
  for (const { 0: mark, index } of text.matchAll(/[()]| (?:[-+]|\.?[*/]) /g)) {
    if (mark.length === 1) depth += mark === "(" ? 1 : -1;
    else if (index + mark.length < text.length)
      breaks.push({ at: index + mark.length, cost: 2 * depth + Number(/[*/]/.test(mark)) });
  }
  if (breaks.length === 0) return [text];
  const least = Math.min(...breaks.map(({ cost }) => cost));
  const places = [0, ...breaks.filter(({ cost }) => cost === least).map(({ at }) => at)];
  return places.flatMap((at, i) => pieces(text.slice(at, places[i + 1])));
}

/** Breaks a long expression after its operators, where every language knows that the statement goes on. */
export function fold(text: string, continuation = ""): string {
  const lines: string[] = [];
  for (const piece of pieces(text)) {
    if (lines.length > 0 && lines[lines.length - 1].length + piece.length <= WIDTH) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd()).join(`${continuation}\n\t\t`);
}
