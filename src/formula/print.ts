// One printer for every notation: it knows precedence and signs, and a Notation knows the spelling.
import type { Operator } from "./operators";
import { call, isNumber, number, type Expr } from "./tree";

/** How tightly a piece of text holds together. */
export const Level = { choice: 0, or: 1, and: 2, comparison: 3, sum: 4, product: 5, power: 6, atom: 7 } as const;

export interface Printed {
  text: string;
  level: number;
}

export type Operand = Printed & { expr: Expr };
export type Rule = (...operands: Operand[]) => Printed;
export type Rules = Partial<Record<Operator, Rule>>;

export interface Notation {
  /** Writes a number that is not negative. */
  number(value: number): Printed;
  pi?: string;
  rules: Rules;
}

export interface Names {
  variables: string[];
  parameters: string[];
}

export const atom = (text: string): Printed => ({ text, level: Level.atom });

/** The operand's text, in parentheses if it holds less tightly than `level`. */
export const within = (operand: Printed, level: number): string =>
  operand.level < level ? `(${operand.text})` : operand.text;

/** A binary operator that groups from the left. */
export const infix =
  (symbol: string, level: number): Rule =>
  (a, b) => ({ text: within(a, level) + symbol + within(b, level + 1), level });

/** A binary operator whose grouping differs between languages, so it is always made explicit. */
export const ungrouped =
  (symbol: string, level: number, operandLevel = level + 1): Rule =>
  (a, b) => ({ text: within(a, operandLevel) + symbol + within(b, operandLevel), level });

/** Text in which $1, $2 and $3 stand for operands that need no parentheses there. */
export const template =
  (pattern: string): Rule =>
  (...operands) =>
    atom(pattern.replace(/\$(\d)/g, (_, place) => operands[place - 1].text));

export const callTo =
  (name: string): Rule =>
  (...operands) =>
    atom(`${name}(${operands.map((operand) => operand.text).join(", ")})`);

/** Rules for the listed functions, each under the name that `spell` gives it. */
export function functions(list: string, spell = (name: string): string => name): Rules {
  return Object.fromEntries(list.split(" ").map((name) => [name, callTo(spell(name))]));
}

/** The operators as C writes them, which most notations share. */
export const commonRules = {
  "+": infix(" + ", Level.sum),
  "-": infix(" - ", Level.sum),
  "*": infix(" * ", Level.product),
  "/": infix(" / ", Level.product),
  neg: (a) => ({ text: `-${within(a, Level.product)}`, level: Level.product }),
  "<": ungrouped(" < ", Level.comparison),
  "<=": ungrouped(" <= ", Level.comparison),
  ">": ungrouped(" > ", Level.comparison),
  ">=": ungrouped(" >= ", Level.comparison),
  "==": ungrouped(" == ", Level.comparison),
  "!=": ungrouped(" != ", Level.comparison),
  and: ungrouped(" && ", Level.and, Level.comparison),
  or: ungrouped(" || ", Level.or, Level.comparison),
  if: (condition, a, b) => ({
    text: `${condition.text} ? ${within(a, Level.or)} : ${within(b, Level.or)}`,
    level: Level.choice,
  }),
} satisfies Rules;

export const TRIGONOMETRY = "sin cos tan asin acos atan sinh cosh tanh";

/** The notation that users type. */
export const plainText: Notation = {
  number: (value) => atom(decimal(value)),
  pi: "pi",
  rules: {
    ...commonRules,
    "*": infix("*", Level.product),
    "/": infix("/", Level.product),
    "^": ungrouped("^", Level.power),
    and: ungrouped(" and ", Level.and, Level.comparison),
    or: ungrouped(" or ", Level.or, Level.comparison),
    ...functions(`${TRIGONOMETRY} asinh acosh atanh atan2 exp expm1 log log1p log2 log10 sqrt cbrt`),
    ...functions("abs sign min max floor ceil hypot erf erfc gamma lgamma digamma sigmoid"),
  },
};

/** The shortest digits that give the value back, with an exponent in place of a long run of zeros. */
export function decimal(value: number): string {
  const plain = String(value);
  const isLong = /^-?0\.0000|^-?\d+0{5}$|^-?\d{16}/.test(plain);
  return (isLong ? value.toExponential() : plain).replace("e+", "e");
}

const CONDITIONS = new Set<Operator>(["<", "<=", ">", ">=", "==", "!=", "and", "or"]);
const isCondition = (expr: Expr): boolean => expr.kind === "call" && CONDITIONS.has(expr.operator);

type CallOf<O> = { kind: "call"; operator: O; args: Expr[] };

export const isCall = <O extends Operator>(expr: Expr, ...operators: O[]): expr is CallOf<O> =>
  expr.kind === "call" && operators.includes(expr.operator as O);

/** a·b with the parentheses and ones that say nothing taken out: a·(b/c) is a·b/c. */
function product(a: Expr, b: Expr): Expr {
  if (isCall(b, "*")) return call("*", product(a, b.args[0]), b.args[1]);
  if (isCall(b, "/")) return call("/", product(a, b.args[0]), b.args[1]);
  return isNumber(a, 1) ? b : isNumber(b, 1) ? a : call("*", a, b);
}

/** The same value with the signs of each product gathered in front of it, and merged into the sum that holds it. */
export function tidy(expr: Expr): Expr {
  if (expr.kind === "number") return expr.value < 0 ? call("neg", number(-expr.value)) : expr;
  if (expr.kind !== "call") return expr;
  const args = expr.args.map(tidy);
  const [a, b] = args.map((arg) => (isCall(arg, "neg") ? arg.args[0] : arg));
  const [aIsNegative, bIsNegative] = args.map((arg) => isCall(arg, "neg"));
  switch (expr.operator) {
    case "neg":
      return aIsNegative ? a : call("neg", a);
    case "+":
    case "-":
      return call((expr.operator === "-") === bIsNegative ? "+" : "-", args[0], b);
    case "*":
    case "/": {
      const size = expr.operator === "*" ? product(a, b) : call("/", a, b);
      return aIsNegative === bIsNegative ? size : call("neg", size);
    }
    default:
      return call(expr.operator, ...args);
  }
}

/** A tree mixes conditions and numbers freely. Typed languages do not, so each crossing is written out. */
export function separateConditions(expr: Expr, wantsCondition = false): Expr {
  let result = expr;
  if (expr.kind === "call") {
    const takesCondition = (place: number): boolean => isCall(expr, "and", "or") || (expr.operator === "if" && !place);
    result = call(expr.operator, ...expr.args.map((arg, place) => separateConditions(arg, takesCondition(place))));
  }
  if (isCondition(expr) === wantsCondition) return result;
  return wantsCondition ? call("!=", result, number(0)) : call("if", result, number(1), number(0));
}

export function print(expr: Expr, notation: Notation, names: Names): string {
  const write = (node: Expr): Printed => {
    switch (node.kind) {
      case "number":
        return notation.number(node.value);
      case "pi":
        return notation.pi ? atom(notation.pi) : notation.number(Math.PI);
      case "variable":
        return atom(names.variables[node.index]);
      case "parameter":
        return atom(names.parameters[node.index]);
      case "call": {
        const rule = notation.rules[node.operator];
        if (!rule) throw new Error(`The notation has no rule for ${node.operator}.`);
        return rule(...node.args.map((arg) => ({ ...write(arg), expr: arg })));
      }
    }
  };
  return write(tidy(separateConditions(expr))).text;
}
