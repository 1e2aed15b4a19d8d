import { indices } from "../../numeric/matrix";

/** A monomial, as the power of each input. */
export type Powers = number[];

export const totalDegree = (powers: Powers): number => powers.reduce((sum, power) => sum + power, 0);

/** Low degrees first; within a degree, high powers of early inputs first: 1, x, y, x², xy, y² … */
function compareMonomials(a: Powers, b: Powers): number {
  const differing = a.findIndex((power, input) => power !== b[input]);
  return totalDegree(a) - totalDegree(b) || (differing < 0 ? 0 : b[differing] - a[differing]);
}

/** How many monomials there are up to a total degree. */
export const countMonomials = (inputs: number, degree: number): number =>
  degree < 0 ? 0 : indices(degree).reduce((count, k) => (count * (inputs + k + 1)) / (k + 1), 1);

export function monomialsUpTo(inputs: number, degree: number): Powers[] {
  const ofDegree = (count: number, total: number): Powers[] =>
    count === 1
      ? [[total]]
      : indices(total + 1).flatMap((rest) => ofDegree(count - 1, rest).map((others) => [total - rest, ...others]));
  return indices(degree + 1).flatMap((total) => ofDegree(inputs, total));
}

/** Monomials in order, with every divisor of each. Shifting an input leaves the span of such a family as it is. */
export interface Family {
  powers: Powers[];
  /** The highest power of each input. */
  degrees: number[];
  /** For each member, the places of those that divide it, itself included. */
  divisors: number[][];
  /** For each member but the constant: an input in it, and the places of the members with that power 1 and 2 lower. */
  recurrences: ({ input: number; previous: number; before?: number } | undefined)[];
}

export const NO_FAMILY: Family = { powers: [], degrees: [], divisors: [], recurrences: [] };

/** The largest family among these monomials. */
export function familyAmong(monomials: Powers[]): Family {
  const powers: Powers[] = [];
  const places = new Map<string, number>();
  const lowered = (member: Powers, input: number, by: number): number | undefined =>
    places.get(member.with(input, member[input] - by).join());
  for (const member of monomials.toSorted(compareMonomials)) {
    const isClosed = member.every((power, input) => power === 0 || lowered(member, input, 1) !== undefined);
    if (isClosed && !places.has(member.join())) places.set(member.join(), powers.push(member) - 1);
  }
  return {
    powers,
    degrees: (powers[0] ?? []).map((_, input) => Math.max(...powers.map((member) => member[input]))),
    divisors: powers.map((member, j) =>
      indices(j + 1).filter((i) => powers[i].every((power, input) => power <= member[input])),
    ),
    recurrences: powers.map((member) => {
      const input = member.findIndex((power) => power > 0);
      if (input < 0) return undefined;
      return { input, previous: lowered(member, input, 1)!, before: lowered(member, input, 2) };
    }),
  };
}
