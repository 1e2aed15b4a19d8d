// Writes a function, and the helpers that it needs, in a language that has functions.
import type { Operator } from "../formula/operators";
import { callTo, print } from "../formula/print";
import { call, mapLeaves, number, parameter, someLeaf, variable, type Curve, type Expr } from "../formula/tree";
import { definitionOf, inline } from "./definitions";
import { fold } from "./fold";
import type { FunctionStyle, Language, Routine } from "./languages/language";
import { hoist, operatorsIn, withSquares } from "./lower";
import { wordsOf, type Namer } from "./names";
import { varies } from "./polynomial";

export interface Request {
  name: string;
  doc: string[];
  args: string[];
  curve: Curve;
  isDelicate: boolean;
  /** Has handed out `name` and `args`. */
  namer: Namer;
}

const LOCALS = ["t", "u", "v", "w"];

export function writeFunctions(request: Request, language: Language, style: FunctionStyle): string[] {
  const { curve, args, namer } = request;
  const notation = { ...language.notation, rules: { ...language.notation.rules } };
  const helpers: string[][] = [];

  /** Helpers carry the function's name, so that two functions in one file or package never clash. */
  function supplyHelpers(exprs: Expr[]): void {
    for (const operator of exprs.flatMap(operatorsIn)) {
      if (notation.rules[operator]) continue;
      const name = namer(operator, (words) => request.name + style.nameStyle(`a ${words}`).slice(1));
      notation.rules[operator] = callTo(name);
      helpers.push(style.helpers?.[operator]?.(name) ?? writeHelper(operator, name));
    }
  }

  const text = (expr: Expr, variables: string[], parameters: string[] = []): string =>
    fold(print(expr, notation, { variables, parameters }), style.continuation);

  function writeHelper(operator: Operator, name: string): string[] {
    const { summary, names, locals, result } = definitionOf(operator);
    supplyHelpers([...locals, result]);
    const count = names.length - locals.length;
    return style.write({
      name,
      isHelper: true,
      doc: [`${summary}.`],
      args: names.slice(0, count),
      unused: [],
      constants: [],
      locals: locals.map((local, i) => [names[count + i], text(local, names)]),
      result: text(result, names),
      isDelicate: false,
    });
  }

  let expr = inline(curve.expr, (operator) => operator === "sigmoid");
  if (style.multipliesSquares) expr = withSquares(expr);
  if (style.isVectorised && !varies(expr)) expr = call("+", expr, call("*", number(0), variable(0)));
  if (!notation.pi) expr = mapLeaves(expr, (leaf) => (leaf.kind === "pi" ? parameter(curve.values.length) : leaf));
  const uses = (kind: string, index: number): boolean =>
    someLeaf(expr, (leaf) => leaf.kind === kind && "index" in leaf && leaf.index === index);

  const values = [...curve.values, Math.PI];
  const parameters = [...curve.names, "pi"].map((name, i) =>
    uses("parameter", i) ? namer(wordsOf(name) || `p${i}`, style.constantStyle ?? style.variableStyle) : "",
  );
  const { locals, result } = hoist(expr, args.length);
  const localNames = locals.map((_, i) => namer(locals.length > 4 ? `t${i + 1}` : LOCALS[i], style.variableStyle));
  const variables = [...args, ...localNames];
  supplyHelpers([expr]);
  const routine: Routine = {
    ...request,
    isHelper: false,
    unused: args.filter((_, i) => !uses("variable", i)),
    constants: parameters.flatMap((name, i) => (name ? [[name, text(number(values[i]), [])]] : [])),
    locals: locals.map((local, i) => [localNames[i], text(local, variables, parameters)]),
    result: text(result, variables, parameters),
    isDelicate: request.isDelicate || operatorsIn(expr).includes("if"),
  };
  const blocks = style.declaresBeforeUse
    ? [...helpers, style.write(routine)]
    : [style.write(routine), ...helpers.reverse()];
  return blocks.map((lines) => lines.join("\n"));
}
