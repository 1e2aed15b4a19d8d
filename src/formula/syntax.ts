// Tokens to a tree. mathjs settles the grammar, and sees only token numbers: none of the user's text.
import type { MathNode } from "mathjs";
import * as mathjs from "mathjs/number";
import { Refusal } from "../refusal";
import { findFunction } from "./functions";
import type { Operator } from "./operators";
import type { Token } from "./tokens";
import { call, negate, number, type Expr } from "./tree";

/** Gives a name its meaning. */
export type Binder = (name: Token) => Expr;

const MAX_DEPTH = 60;
let parser: ((text: string) => MathNode) | undefined;

export const isName = (token?: Token): boolean => token?.kind === "name" || token?.kind === "quoted";
export const isSymbol = (token: Token | undefined, text: string): boolean =>
  token?.kind === "symbol" && token.text === text;
export const isCall = (tokens: Token[], i: number): boolean =>
  tokens[i].kind === "name" && isSymbol(tokens[i + 1], "(") && findFunction(tokens[i].text) !== undefined;

export function refuseAt({ position }: Pick<Token, "position">, message: string): never {
  throw new Refusal(message, { position });
}

function checkBrackets(tokens: Token[]): void {
  const open: Token[] = [];
  for (const token of tokens) {
    if (isSymbol(token, "(") && open.push(token) > MAX_DEPTH) refuseAt(token, `Brackets nest over ${MAX_DEPTH} deep.`);
    if (isSymbol(token, ")") && !open.pop()) refuseAt(token, "This `)` has no `(` before it.");
  }
  if (open.length > 0) refuseAt(open[open.length - 1], "This `(` is not closed.");
}

function parseTokens(tokens: Token[]): MathNode {
  // A name in brackets cannot be called, so `a(x+1)` is a product.
  const words = tokens.map((token, i) => {
    if (isName(token)) return isCall(tokens, i) ? `t${i}` : `(t${i})`;
    return token.kind === "number" ? String(i) : token.text;
  });
  parser ??= mathjs.create({ parseDependencies: mathjs.parseDependencies }).parse;
  try {
    return parser(words.join(" "));
  } catch (error) {
    let offset = (error as { char?: number }).char ?? 0;
    const token = tokens.find((_, i) => (offset -= words[i].length + 1) <= 0);
    const last = tokens[tokens.length - 1];
    if (/False part/.test(String(error))) refuseAt(token ?? last, "A `?` needs its `:`, as in `x < c ? a : b`.");
    if (!token || /Unexpected end/.test(String(error)))
      refuseAt(last, `The formula is not finished: something must follow \`${last.text}\`.`);
    refuseAt(token, `\`${token.text}\` is not expected here.`);
  }
}

/** `isEuler` says whether a name is Euler's number where it is the base of a power. */
export function buildTree(tokens: Token[], bind: Binder, isEuler: (name: Token) => boolean): Expr {
  checkBrackets(tokens);
  const tokenOf = (node: MathNode): Token => tokens[Number((node as mathjs.SymbolNode).name.slice(1))];
  const bare = (node: MathNode): MathNode =>
    node.type === "ParenthesisNode" ? bare((node as mathjs.ParenthesisNode).content) : node;
  const isEulerNode = (node: MathNode): boolean => bare(node).type === "SymbolNode" && isEuler(tokenOf(bare(node)));

  function operation({ op, args }: mathjs.OperatorNode): Expr {
    if (args.length === 1) return op === "-" ? negate(convert(args[0])) : convert(args[0]);
    if (op === "^" && isEulerNode(args[0])) return call("exp", convert(args[1]));
    return call(op as Operator, ...args.map(convert));
  }

  function application({ fn, args }: mathjs.FunctionNode): Expr {
    const token = tokenOf(fn);
    const found = findFunction(token.text)!;
    if (args.length < found.least || args.length > found.most) {
      const count = `${found.most === Infinity ? "at least " : ""}${found.least} argument${found.least > 1 ? "s" : ""}`;
      refuseAt(token, `\`${token.text}\` takes ${count}, not ${args.length}.`);
    }
    if (found === findFunction("pow") && isEulerNode(args[0])) return call("exp", convert(args[1]));
    return found.build(...args.map(convert));
  }

  /** `a < x < b` holds where each of its comparisons does. */
  function chain({ conditionals, params }: mathjs.RelationalNode): Expr {
    const symbols = { smaller: "<", smallerEq: "<=", larger: ">", largerEq: ">=", equal: "==", unequal: "!=" } as const;
    const operands = params.map(convert);
    return conditionals
      .map((name, i) => call(symbols[name as keyof typeof symbols], operands[i], operands[i + 1]))
      .reduce((a, b) => call("and", a, b));
  }

  function convert(wrapped: MathNode): Expr {
    const node = bare(wrapped);
    switch (node.type) {
      case "ConstantNode": {
        const token = tokens[(node as mathjs.ConstantNode).value as number];
        return Number.isFinite(+token.text) ? number(+token.text) : refuseAt(token, `${token.text} is too large.`);
      }
      case "SymbolNode":
        return bind(tokenOf(node));
      case "OperatorNode":
        return operation(node as mathjs.OperatorNode);
      case "FunctionNode":
        return application(node as mathjs.FunctionNode);
      case "RelationalNode":
        return chain(node as mathjs.RelationalNode);
      case "ConditionalNode": {
        const { condition, trueExpr, falseExpr } = node as mathjs.ConditionalNode;
        return call("if", ...[condition, trueExpr, falseExpr].map(convert));
      }
      default:
        // The one other construct that these tokens can form is a range.
        refuseAt(tokens.findLast((token) => isSymbol(token, ":")) ?? tokens[0], "A `:` needs a `?` before it.");
    }
  }

  return convert(parseTokens(tokens));
}
