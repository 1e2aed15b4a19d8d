// The user's text, made into names and comments that it cannot break out of.

/** In the order of Unicode, from α. */
const GREEK = (
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho sigma sigma tau upsilon " +
  "phi chi psi omega"
).split(" ");
const GREEK_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega".split(" ");

export const isGreekName = (name: string): boolean =>
  name.length > 1 && (GREEK.includes(name) || GREEK_CAPITALS.includes(name));

export function greekName(letter: string): string | undefined {
  if (!/^[α-ωΑ-Ω]$/.test(letter)) return undefined;
  const name = GREEK[letter.toLowerCase().charCodeAt(0) - "α".charCodeAt(0)];
  return letter === letter.toLowerCase() ? name : name[0].toUpperCase() + name.slice(1);
}

/** The ASCII words of a column's or parameter's name, without a unit in brackets. Empty if they make no name. */
export function wordsOf(name: string): string {
  const words = name
    .replace(/(?<=\S)\s*[([][^()[\]]*[)\]]\s*$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[α-ωΑ-Ω]/g, (letter) => ` ${greekName(letter)} `)
    .replace(/[^a-z\d]+/gi, " ")
    .replace(/ (?=\d)/g, "")
    .trim();
  return /^[a-z]/i.test(words) ? words.split(" ").slice(0, 5).join(" ").slice(0, 40) : "";
}

export type Namer = (words: string, style: (words: string) => string) => string;

/** Hands out identifiers that differ from each other and from the reserved words, by a suffix or else a number. */
export function createNamer(reserved: Iterable<string>, suffix = "value"): Namer {
  const taken = new Set(reserved);
  return (words, style) => {
    let name = style(words);
    for (let attempt = 1; taken.has(name); attempt++)
      name = style(attempt === 1 && suffix ? `${words} ${suffix}` : words) + (attempt > 1 ? attempt : "");
    taken.add(name);
    return name;
  };
}

/** One line that means nothing to any language's comments, doc strings or documentation tools. */
export function commentText(text: string): string {
  return text
    .replace(/["`]/g, "'")
    .replace(/[^\p{L}\p{N} .,:;'()[\]%°/*^+=<>!?#&|~_·±€£¥–-]/gu, " ")
    .replace(/\*(?=\/)|\/(?=\*)|\?(?=\?)|<(?=\/)/g, "$& ")
    .replace(/ +/g, " ")
    .trim();
}
