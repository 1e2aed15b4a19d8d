// The functions that some languages lack, each written once in terms of simpler ones.
import type { Operator } from "../formula/operators";
import { parseEquation } from "../formula/parse";
import { call, mapLeaves, type Expr } from "../formula/tree";

interface Source {
  summary: string;
  /** The arguments, if they are other than x. */
  args?: string[];
  locals?: Record<string, string>;
  result: string;
}

/** Its variables are the arguments and then the locals, as `names` lists them. */
export interface Definition {
  summary: string;
  names: string[];
  locals: Expr[];
  result: Expr;
}

const nested = (x: string, coefficients: (number | string)[]): string =>
  coefficients.map(String).reduceRight((inner, coefficient) => `${coefficient} + ${x}*(${inner})`);

/** (1 + 2z)·exp(z²)·erfc(z) as a polynomial in q = (z − 4)/(z + 4), interpolated at Chebyshev nodes for z ≤ 28. */
const ERFC = [
  1.232995118625554, -0.1396211168405527, 0.01537965210215775, 0.06809705425396348, -0.1010390660157444,
  0.0937328350162133, -0.06633036616659527, 0.03716751530672899, -0.01619773095753043, 0.00503197181269203,
  -0.00075778884756581, -0.0001992660120786, 0.00015066904806204, -2.436908795621e-5, -1.131070798442e-5,
  5.6489712261e-6, 3.93238128e-7, -7.5227752655e-7, 1.291350143e-8, 6.208927595e-8,
];

/** Reflects x to z ≥ ½, and steps up to w, where an asymptotic series in r = 1/w² has full precision. */
const STEP_UP = { z: "x < 0.5 ? 1 - x : x", w: "z + 10", r: "1/(w*w)" };
const STEPS = Array.from({ length: 10 }, (_, i) => (i > 0 ? `(z + ${i})` : "z"));

const sources: Partial<Record<Operator, Source>> = {
  sigmoid: { summary: "The logistic function", result: "1/(1 + exp(-x))" },
  sign: { summary: "The sign of x", result: "x > 0 ? 1 : x < 0 ? -1 : 0" },
  min: { summary: "The smaller number", args: ["a", "b"], result: "a < b ? a : b" },
  max: { summary: "The larger number", args: ["a", "b"], result: "a > b ? a : b" },
  ceil: { summary: "Rounds up", result: "-floor(-x)" },
  hypot: { summary: "The hypotenuse", args: ["a", "b"], result: "sqrt(a^2 + b^2)" },
  cbrt: { summary: "The real cube root", result: "sign(x)*abs(x)^(1/3)" },
  log2: { summary: "The logarithm to base 2", result: "log(x)/log(2)" },
  expm1: { summary: "exp(x) - 1, accurate near 0", result: "abs(x) < 1 ? 2*exp(x/2)*sinh(x/2) : exp(x) - 1" },
  log1p: { summary: "log(1 + x), accurate near 0", result: "1 + x == 1 ? x : log(1 + x)*x/(1 + x - 1)" },
  asinh: { summary: "The inverse of sinh", result: "sign(x)*log1p(abs(x) + x*x/(1 + sqrt(1 + x*x)))" },
  acosh: { summary: "The inverse of cosh", result: "log(x + sqrt((x - 1)*(x + 1)))" },
  atanh: { summary: "The inverse of tanh", result: "log1p(2*x/(1 - x))/2" },
  erf: {
    summary: "The error function",
    locals: { s: "x*x" },
    result: "s < 0.001 ? 2/sqrt(pi)*x*(1 - s*(1/3 - s*(1/10 - s/42))) : 1 - erfc(x)",
  },
  erfc: {
    summary: "The complementary error function, to 13 digits",
    locals: {
      z: "abs(x)",
      q: "1 - 8/(z + 4)",
      p3: nested("q", ERFC.slice(15)),
      p2: nested("q", [...ERFC.slice(10, 15), "p3"]),
      p1: nested("q", [...ERFC.slice(5, 10), "p2"]),
      p0: nested("q", [...ERFC.slice(0, 5), "p1"]),
      tail: "p0*exp(-z*z)/(1 + 2*z)",
    },
    result: "x < 0 ? 2 - tail : tail",
  },
  lgamma: {
    summary: "The logarithm of the gamma function's size, by Stirling's series",
    locals: {
      ...STEP_UP,
      series: nested("r", ["1/12", "-1/360", "1/1260", "-1/1680", "1/1188", "-691/360360"]),
      value: `(w - 0.5)*log(w) - w + log(2*pi)/2 + series/w - log(${STEPS.join("*")})`,
    },
    result: "x < 0.5 ? log(pi/abs(sin(pi*x))) - value : value",
  },
  gamma: { summary: "The gamma function", result: "(x < 0 and sin(pi*x) < 0 ? -1 : 1)*exp(lgamma(x))" },
  digamma: {
    summary: "The digamma function, by its asymptotic series",
    locals: {
      ...STEP_UP,
      series: nested("r", ["1/12", "-1/120", "1/252", "-1/240", "1/132", "-691/32760"]),
      value: `log(w) - 0.5/w - r*series - ${STEPS.map((step) => `1/${step}`).join(" - ")}`,
    },
    result: "x < 0.5 ? value - pi/tan(pi*x) : value",
  },
};

export function definitionOf(operator: Operator): Definition {
  const source = sources[operator];
  if (!source) throw new Error(`${operator} has no definition in simpler terms.`);
  const { summary, args = ["x"], locals = {}, result } = source;
  const names = [...args, ...Object.keys(locals)];
  const parse = (text: string): Expr => parseEquation(text, { inputs: names }).right;
  return { summary, names, locals: Object.values(locals).map(parse), result: parse(result) };
}

/** Whether its definition is one short formula, which can stand in place of a call. */
export const hasShortDefinition = (operator: Operator): boolean => operator in sources && !sources[operator]?.locals;

/** The tree with the chosen functions, which have short definitions, replaced by them. */
export function inline(expr: Expr, isChosen: (operator: Operator) => boolean): Expr {
  if (expr.kind !== "call") return expr;
  const args = expr.args.map((arg) => inline(arg, isChosen));
  if (!isChosen(expr.operator)) return call(expr.operator, ...args);
  const body = inline(definitionOf(expr.operator).result, isChosen);
  return mapLeaves(body, (leaf) => (leaf.kind === "variable" ? args[leaf.index] : leaf));
}
