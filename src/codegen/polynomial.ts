// Finds the polynomials in a tree, and writes them in Horner's form.
import { isCall } from "../formula/print";
import { add, call, multiply, negate, number, power, someLeaf, type Expr } from "../formula/tree";

/** coefficient · Π baseᵢ^powersᵢ */
export interface Term {
  coefficient: Expr;
  powers: number[];
}

/** A sum of terms. A base is whatever varies and is raised to whole powers: x, (x − 1990), log(x). */
export interface Polynomial {
  bases: Expr[];
  terms: Term[];
}

export const varies = (expr: Expr): boolean => someLeaf(expr, (leaf) => leaf.kind === "variable");
export const keyOf = (expr: Expr): string => JSON.stringify(expr);

function summands(expr: Expr): Expr[] {
  if (!isCall(expr, "+", "-")) return [expr];
  const [a, b] = expr.args;
  return [...summands(a), expr.operator === "+" ? b : call("*", number(-1), b)];
}

const factors = (expr: Expr): Expr[] => (isCall(expr, "*") && varies(expr) ? expr.args.flatMap(factors) : [expr]);

function asPower(factor: Expr): [base: Expr, exponent: number] {
  if (!isCall(factor, "^")) return [factor, 1];
  const [base, exponent] = factor.args;
  const isWhole = exponent.kind === "number" && Number.isInteger(exponent.value) && exponent.value > 0;
  return isWhole ? [base, exponent.value] : [factor, 1];
}

export function asPolynomial(expr: Expr): Polynomial {
  const bases = new Map<string, Expr>();
  const sparse = summands(expr).map((summand) => {
    const powers = new Map<string, number>();
    let coefficient = number(1);
    for (const factor of factors(summand)) {
      if (varies(factor)) {
        const [base, exponent] = asPower(factor);
        const key = keyOf(base);
        bases.set(key, base);
        powers.set(key, (powers.get(key) ?? 0) + exponent);
      } else coefficient = multiply(coefficient, factor);
    }
    return { coefficient, powers };
  });
  const keys = [...bases.keys()];
  const terms = sparse.map(({ coefficient, powers }) => ({ coefficient, powers: keys.map((k) => powers.get(k) ?? 0) }));
  return { bases: [...bases.values()], terms };
}

const countOf = (terms: Term[], base: number): number => terms.filter(({ powers }) => powers[base] > 0).length;

/** Takes out the base that most terms share, again and again. */
export function nest({ bases, terms }: Polynomial): Expr {
  const counts = bases.map((_, base) => countOf(terms, base));
  const best = counts.indexOf(Math.max(...counts));
  if (!(counts[best] > 1)) {
    const product = ({ coefficient, powers }: Term): Expr =>
      powers.reduce((result, exponent, base) => multiply(result, power(bases[base], number(exponent))), coefficient);
    const isConstant = ({ powers }: Term): number => Number(powers.every((exponent) => exponent === 0));
    return terms
      .toSorted((a, b) => isConstant(b) - isConstant(a))
      .map(product)
      .reduce(add, number(0));
  }
  const sharing = terms.filter(({ powers }) => powers[best] > 0);
  const lowest = Math.min(...sharing.map(({ powers }) => powers[best]));
  const quotient = sharing.map((term) => ({ ...term, powers: term.powers.with(best, term.powers[best] - lowest) }));
  const rest = nest({ bases, terms: terms.filter(({ powers }) => powers[best] === 0) });
  return add(rest, multiply(power(bases[best], number(lowest)), nest({ bases, terms: quotient })));
}

/** The tree with each of its polynomials in Horner's form. Other sums keep their order. */
export function horner(expr: Expr): Expr {
  if (expr.kind !== "call") return expr;
  if (isCall(expr, "+", "-")) {
    const { bases, terms } = asPolynomial(expr);
    if (bases.some((_, base) => countOf(terms, base) > 1)) return nest({ bases: bases.map(horner), terms });
  }
  return expr.operator === "neg" ? negate(horner(expr.args[0])) : call(expr.operator, ...expr.args.map(horner));
}
