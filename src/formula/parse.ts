// Text to an equation: which side is which, and what each name means.
import { Refusal } from "../refusal";
import { findFunction } from "./functions";
import { memoize } from "./memoize";
import { buildTree, isCall, isName, isSymbol, refuseAt } from "./syntax";
import { tokenize, type Token } from "./tokens";
import { parameter, PI, variable, type Expr } from "./tree";

export interface Equation {
  /** A function of variable 0, which is y. Absent where it is y itself. */
  left?: Expr;
  /** Variable i is input i. */
  right: Expr;
  /** In order of first appearance. */
  parameters: string[];
}

export interface Columns {
  inputs: string[];
  output?: string;
}

const MAX_PARAMETERS = 64;

/** Names of functions that are also usual names of parameters. */
const alsoParameters = /^(gamma|min(imum)?|max(imum)?|floor|ceil|sign|power|sec)$/i;

const isPi = ({ kind, text }: Token): boolean => kind === "name" && (text === "pi" || text === "π");

/** The micro sign and Greek mu are one letter, as are `x₀` and `x0`. */
const sameName = (a: string, b = ""): boolean => a.normalize("NFKC") === b.normalize("NFKC");

function splitSides(text: string): { left: Token[]; right: Token[] } {
  const tokens = tokenize(text);
  const [equals, another] = tokens.filter((token) => isSymbol(token, "="));
  if (another) refuseAt(another, "A formula has one `=`. To compare, write `==`.");
  const at = tokens.indexOf(equals);
  const [left, right] = [tokens.slice(0, Math.max(at, 0)), tokens.slice(at + 1)];
  if (right.length === 0) refuseAt(equals ?? { position: 0 }, "The formula is empty. Try `a*x + b`.");
  const isHeading = /^n\(n(,n)*\)$/.test(left.map((token) => (isName(token) ? "n" : token.text)).join(""));
  // `f(x) =` only names the curve.
  return { left: isHeading && !isCall(left, 0) ? [left[0]] : left, right };
}

const namesOf = (tokens: Token[]): Token[] =>
  tokens.filter((token, i) => isName(token) && !isCall(tokens, i) && !isPi(token));

/** The names on each side that could be columns, in order of first appearance. */
export const namesIn = memoize((text: string): { left: string[]; right: string[] } => {
  const { left, right } = splitSides(text);
  const distinct = (tokens: Token[]): string[] => {
    const isEuler = (token: Token): boolean => token.text === "e" && isSymbol(tokens[tokens.indexOf(token) + 1], "^");
    return [...new Set(namesOf(tokens).flatMap((token) => (isEuler(token) ? [] : token.text)))];
  };
  return { left: distinct(left), right: distinct(right) };
});

/** Refuses a name that is used as a function and is none, or the reverse. */
function checkCalls(tokens: Token[], isColumn: (name: Token) => boolean): void {
  for (const token of namesOf(tokens).filter((name) => name.kind === "name" && !isColumn(name))) {
    const { text } = token;
    if (text === "if" || text === "else") refuseAt(token, "Write a condition as `x < c ? a : b`.");
    if (findFunction(text) && !alsoParameters.test(text) && text === text.toLowerCase()) {
      refuseAt(token, `\`${text}\` is a function, so brackets must follow it: \`${text}(x)\`, or \`${text}(x)^2\`.`);
    }
    if (isSymbol(tokens[tokens.indexOf(token) + 1], "(") && /\p{L}.*\p{L}/u.test(text)) {
      refuseAt(token, `There is no function \`${text}\`. To multiply, write \`${text}*(…)\`.`);
    }
  }
}

function parseLeft(tokens: Token[], { inputs, output }: Columns): Expr | undefined {
  if (tokens.length === 0) return undefined;
  const isEuler = (token: Token): boolean => token.text === "e" && output !== "e";
  checkCalls(tokens, (token) => sameName(token.text, output));
  let y = namesOf(tokens).find((token) => sameName(token.text, output))?.text;
  const bind = (token: Token): Expr => {
    if (isPi(token)) return PI;
    const isInput = inputs.some((input) => sameName(token.text, input));
    if (!isInput && token.text === (y ??= token.text)) return variable(0);
    refuseAt(
      token,
      `The left side may hold only \`${output ?? "y"}\` and numbers. Move \`${token.text}\` to the right.`,
    );
  };
  const left = buildTree(tokens, bind, isEuler);
  if (y === undefined) refuseAt(tokens[0], `The left side must hold \`${output ?? "y"}\`.`);
  return left.kind === "variable" ? undefined : left;
}

/** Equal arguments give the same object, so it must not be changed. */
export const parseEquation = memoize((text: string, columns: Columns): Equation => {
  const { inputs, output } = columns;
  const sides = splitSides(text);
  const inputOf = ({ text: name }: Token): number => {
    const index = inputs.includes(name) ? inputs.indexOf(name) : inputs.findIndex((input) => sameName(name, input));
    return index < 0 && name === "x" && inputs.length > 0 ? 0 : index;
  };
  const parameters: string[] = [];
  const bind = (token: Token): Expr => {
    if (inputOf(token) >= 0) return variable(inputOf(token));
    if (isPi(token)) return PI;
    if (sameName(token.text, output)) {
      const advice = "If it is meant as a parameter, give it another name.";
      refuseAt(token, `\`${token.text}\` is the column being fitted, so it cannot be on the right side. ${advice}`);
    }
    const index = parameters.findIndex((name) => sameName(name, token.text));
    return parameter(index >= 0 ? index : parameters.push(token.text) - 1);
  };
  checkCalls(sides.right, (token) => inputOf(token) >= 0);
  const left = parseLeft(sides.left, columns);
  const right = buildTree(
    sides.right,
    bind,
    (token) => token.kind === "name" && token.text === "e" && inputOf(token) < 0,
  );
  if (parameters.length > MAX_PARAMETERS) {
    throw new Refusal(`The formula has ${parameters.length} parameters. The limit is ${MAX_PARAMETERS}.`);
  }
  return { ...(left && { left }), right, parameters };
});
