// The tree as the search sees it: each subtree with the part that it plays.
import { differentiate } from "../../formula/differentiate";
import { invert } from "../../formula/invert";
import type { Operator } from "../../formula/operators";
import { degreeIn, hasVariable, indicesIn, termsOf, uses } from "../../formula/structure";
import { call, multiply, variable, type Expr } from "../../formula/tree";

export type Role =
  | "leaf"
  | "sum"
  | "product"
  | "quotient"
  | "power"
  /** Two values that are compared, so that they must meet somewhere. */
  | "meeting"
  | "choice"
  | "wave"
  /** A function such as log or sqrt, which looks the same at any scale. */
  | "scaleFree"
  /** A function such as exp or tanh, which does something only where its argument is near 1. */
  | "transition";

export interface Part {
  expr: Expr;
  role: Role;
  operator?: Operator;
  parts: Part[];
  /** Its sign as a term of its parent. */
  sign: number;
  /** The nonlinear parameters in it. */
  parameters: number[];
  /** Whether it holds a linear parameter, so that its size is unknown and does not matter. */
  isElastic: boolean;
  hasInput: boolean;
  /** Its derivative by its one input, if it is the argument of a function. */
  slope?: { part: Part; input: number; isConstant: boolean };
  /** The inverse of its function, in variable 0. */
  inverse?: Expr;
}

export const WAVES: Operator[] = ["sin", "cos", "tan"];

const members: Partial<Record<Role, Operator[]>> = {
  sum: ["+", "-", "neg"],
  product: ["*"],
  quotient: ["/"],
  power: ["^"],
  meeting: ["<", "<=", ">", ">=", "==", "!=", "min", "max", "hypot", "atan2"],
  choice: ["if", "and", "or"],
  wave: WAVES,
  scaleFree: ["log", "log1p", "log2", "log10", "sqrt", "cbrt", "abs", "sign"],
};

const roleOf = (operator: Operator): Role =>
  (Object.keys(members) as Role[]).find((role) => members[role]!.includes(operator)) ?? "transition";

export function describe(expr: Expr, linear: number[], sign = 1): Part {
  if (expr.kind === "call" && expr.operator === "^") {
    const [base, exponent] = expr.args;
    const isExponential = hasVariable(exponent) || (!hasVariable(base) && indicesIn(base, "parameter").length === 0);
    if (isExponential) return describe(call("exp", multiply(exponent, call("log", base))), linear, sign);
  }
  const all = indicesIn(expr, "parameter");
  const parameters = all.filter((index) => !linear.includes(index));
  const isElastic = parameters.length < all.length;
  const part: Part = { expr, role: "leaf", parts: [], sign, parameters, isElastic, hasInput: hasVariable(expr) };
  if (expr.kind !== "call" || parameters.length === 0) return part;

  part.operator = expr.operator;
  part.role = roleOf(expr.operator);
  if (part.role === "sum") part.parts = termsOf(expr).map((term) => describe(term.expr, linear, term.sign));
  else part.parts = expr.args.map((arg, i) => describe(arg, linear, part.role === "meeting" && i > 0 ? -1 : 1));
  if (expr.args.length === 1) part.inverse = invert(call(expr.operator, variable(0)), 0);

  const [argument] = expr.args;
  const [input, another] = indicesIn(argument, "variable");
  if ((part.role === "wave" || part.role === "transition") && input !== undefined && another === undefined) {
    const isConstant = degreeIn(argument, (leaf) => leaf.kind === "variable") === 1;
    // A wave inside a wave is left to itself, or slopes of slopes would never end.
    if (isConstant || (part.role === "wave" && !uses(argument, WAVES))) {
      part.slope = {
        part: describe(differentiate(argument, { kind: "variable", index: input }), linear),
        input,
        isConstant,
      };
    }
  }
  return part;
}
