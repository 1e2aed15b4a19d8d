// The terms of a linear model: every monomial up to a degree, or a list that the user typed.
import { compile } from "../../formula/compile";
import { memoize } from "../../formula/memoize";
import { parseEquation } from "../../formula/parse";
import { type Expr, isNumber, multiply, number, power, variable } from "../../formula/tree";
import { inFormula } from "../../notation";
import { Refusal } from "../../refusal";
import type { Basis } from "../../solvers/linear/basis";
import { countMonomials, type Family, familyAmong, monomialsUpTo, type Powers } from "../../solvers/linear/monomials";

export const MOST_TERMS = 500;
export const HIGHEST_DEGREE = 30;

export interface Term {
  /** Its place in the list, which names its coefficient. */
  place: number;
  /** As it could be typed. */
  text: string;
  expr: Expr;
  /** Absent unless it is a monomial. */
  powers?: Powers;
}

/** Terms arranged for solving. Designs are shared between fits, so they are never changed. */
export interface Design {
  /** One for each column of the basis: the family's first, then the others. */
  terms: Term[];
  /** The columns in the order that their terms were listed. */
  listed: number[];
  family: Family;
  others: Basis["others"];
  /** Present for a full polynomial. */
  degree?: number;
}

/** The same family each time, so that its generated loop is used again. */
const sharedFamily = memoize(familyAmong);
const sharedColumn = memoize(compile);

export function designOf(list: Term[]): Design {
  const family = sharedFamily(list.flatMap(({ powers }) => (powers ? [powers] : [])));
  const byPowers = new Map(list.toReversed().map((term) => [term.powers?.join(), term]));
  const members = family.powers.map((powers) => byPowers.get(powers.join())!);
  const others = list.filter((term) => !members.includes(term));
  const terms = [...members, ...others];
  return {
    terms,
    listed: terms.map((_, j) => j).sort((a, b) => terms[a].place - terms[b].place),
    family,
    others: others.map(({ expr }) => sharedColumn(expr)),
  };
}

export const polynomialDesign = memoize((names: string[], degree: number): Design => {
  if (degree > HIGHEST_DEGREE) throw new Refusal(`The highest degree is ${HIGHEST_DEGREE}, so ${degree} is too high.`);
  checkCount(countMonomials(names.length, degree), `Degree ${degree} in ${names.length} inputs`);
  const terms = monomialsUpTo(names.length, degree).map((powers, place) => {
    const factors = powers.flatMap((k, input) => (k === 0 ? [] : inFormula(names[input]) + (k > 1 ? `^${k}` : "")));
    const expr = monomial(
      powers,
      names.map((_, input) => variable(input)),
    );
    return { place, text: factors.join("*") || "1", expr, powers };
  });
  return { ...designOf(terms), degree };
});

export const listedDesign = memoize((texts: string[], names: string[], output: string): Design => {
  if (texts.length === 0) throw new Refusal("The list of terms is empty. Try `1, x, x^2`.");
  checkCount(texts.length, "The list");
  return designOf(
    texts.map((typed, place) => {
      const text = typed.trim();
      const expr = parseTerm(text, place, names, output);
      const powers = powersOf(expr, names.length);
      return { place, text, expr, powers: powers?.every((k) => k <= HIGHEST_DEGREE) ? powers : undefined };
    }),
  );
});

export const monomial = (powers: Powers, inputs: Expr[]): Expr =>
  powers.reduce((product, k, input) => multiply(product, power(inputs[input], number(k))), number(1));

function checkCount(count: number, subject: string): void {
  if (count > MOST_TERMS) throw new Refusal(`${subject} has ${count} terms. The limit is ${MOST_TERMS}.`);
}

function parseTerm(text: string, place: number, inputs: string[], output: string): Expr {
  if (text === "") throw new Refusal(`Term ${place + 1} is empty. Look for a comma too many.`);
  if (/(?<![<>=!])=(?!=)/.test(text.replaceAll(/`.*?`/g, ""))) {
    throw new Refusal(`The term \`${text}\` has a left side. List only what the coefficients multiply: \`1, x, x^2\`.`);
  }
  const { right, parameters } = parseEquation(text, { inputs, output });
  if (parameters.length > 0) {
    const known = inputs.map((name) => `\`${name}\``).join(", ");
    throw new Refusal(
      `The term \`${text}\` names \`${parameters[0]}\`, which is not among the input columns: ${known}.`,
    );
  }
  return right;
}

function powersOf(expr: Expr, inputCount: number): Powers | undefined {
  const only = (index?: number): Powers => Array.from({ length: inputCount }, (_, input) => Number(input === index));
  if (isNumber(expr, 1)) return only();
  if (expr.kind === "variable") return only(expr.index);
  if (expr.kind !== "call") return undefined;
  const [first, second] = expr.args;
  const base = powersOf(first, inputCount);
  if (expr.operator === "^" && second.kind === "number" && Number.isInteger(second.value) && second.value >= 0) {
    return base?.map((k) => k * second.value);
  }
  const factor = expr.operator === "*" ? powersOf(second, inputCount) : undefined;
  return factor && base?.map((k, input) => k + factor[input]);
}
