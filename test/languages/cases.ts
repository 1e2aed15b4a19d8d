// What every language is asked to compute.
import { operators } from "../../src/formula/operators";
import { differentiate } from "../../src/formula/differentiate";
import { evaluate } from "../../src/formula/evaluate";
import { parseEquation } from "../../src/formula/parse";
import { library } from "../../src/models/library";
import { exactAt, fitOf } from "../unit/codegen/fits";

const generic = (formula, inputs = ["x"]) =>
  Object.fromEntries(parseEquation(formula, { inputs }).parameters.map((name, i) => [name, 0.6180339887498 + i / 7]));

/** The curve at some of its probes, the ends included. */
function curve(title, formula, options = {}, values = generic(formula, Object.keys(options.inputs ?? { x: [] }))) {
  const fit = fitOf(formula, values, { rmse: 0, ...options });
  const points = fit.probes.filter((_, row) => row % 4 === 0);
  return { title, fit, points, expected: points.map((point) => exactAt(fit, point)) };
}

function derivative(plain) {
  const { expr, values } = plain.fit.curve;
  const slope = differentiate(expr, { kind: "variable", index: 0 });
  const expected = plain.points.map((point) => evaluate(slope, point, values));
  return { ...plain, title: `slope of ${plain.title}`, form: "derivative", expected };
}

function inverse(plain) {
  const points = plain.expected.map((y) => [y]);
  return { ...plain, title: `inverse of ${plain.title}`, form: "inverse", points, expected: plain.points.flat() };
}

const over = (min, max) => ({ inputs: { x: [min, max] } });
const DOMAINS = { log1p: [-0.5, 3], acosh: [1.7, 9], asin: [-1, 1], acos: [-1, 1], atanh: [-1, 1] };
const POSITIVE = ["log", "log2", "log10", "sqrt"];

function functionCase(name) {
  const range = DOMAINS[name] ?? (POSITIVE.includes(name) ? [0.1, 9] : [-4.3, 5.9]);
  const isBinary = ["min", "max", "hypot", "atan2"].includes(name);
  // Spreadsheets have the logarithm of the gamma function only where it is positive.
  return curve(name, `${name}(a*x${isBinary ? ", 1 - x" : ""})`, over(...(name === "lgamma" ? [0.1, 40] : range)));
}

const NOT_FUNCTIONS = ["neg", "and", "or", "if", "digamma"];
const functions = Object.keys(operators).filter((name) => /^\w/.test(name) && !NOT_FUNCTIONS.includes(name));
const degree30 = Array.from({ length: 31 }, (_, k) => `c${k}*((x - 1700086400)/86400)^${k}`).join(" + ");

const AWKWARD = [
  'a "quoted" */ /* \\u000a """ name\\',
  "line\nbreak\r\u2028 ]] -- %{ $(exit 1) ${x} #{x}",
  "=cmd()|'/C calc'!A1",
  "coding: nothing ??/",
  "温度 (°C) <b>&amp;</b> @param",
  "math.pi np.e Math.PI std::exp",
  "2nd",
  ...["class", "lambda", "end", "function", "double", "type", "in", "pi", "math", "result", "exp", "t", "A"],
];

function awkward(name, i) {
  const plain = curve(`a column named ${JSON.stringify(name)}`, "A*exp(-lambda*x) + a*(x - 1)^2 + pi*(x - 1)");
  const { inputs, output } = plain.fit;
  const fit = {
    ...plain.fit,
    inputs: [{ ...inputs[0], name, unit: name }],
    output: { ...output, name: AWKWARD.at(i - 1) },
    model: { id: "terms", title: name },
    label: name,
  };
  return { ...plain, fit };
}

const models = library.map(({ id, formula }) => curve(id, formula, over(1.25, 9)));
const special = ["erf", "erfc", "gamma", "lgamma"].map(functionCase);

export const cases = [
  ...models,
  ...models.map(derivative),
  ...functions.map(functionCase),
  ...special.map(derivative),
  ...["exponential-offset", "logistic", "michaelis-menten", "power"].map((id) =>
    inverse(models.find((it) => it.title === id)),
  ),
  inverse(curve("a parabola", "c0 + c1*x + c2*x^2")),
  curve("erfc's tail", "exp(x^2)*erfc(a*x)", over(0, 20), { a: 1 }),
  curve("erf near zero", "erf(a*x)", over(-1e-9, 2e-9)),
  curve("signs and powers", "-x^2 + (-x)^2*a - 2^-x + (x^a)^2 - x^(a^2) - -b*x - (a - x)/(b*x)/(2/x) + x^-2"),
  curve("negative values", "a + b*x - c*x^2 + x^d - exp(x/d)", {}, { a: -1.5, b: -2.5, c: -0.5, d: -3 }),
  curve("whole numbers", "1/2*x + a/b + x^(1/3) + 2^3 + sqrt(1/4)", {}, { a: 1, b: 2 }),
  curve("conditions", "(x < 3 or x >= 7 and x != 10 ? a : x <= 5 ? b*x : x == 6.4 ? 1 : log(x - 5)) + (x > 2)*a"),
  curve("a number as a condition", "exp(floor(x/4) ? 1 : 2)*a"),
  derivative(curve("a line", "a + b*x")),
  curve("a dose of zero", "bottom + (top - bottom)/(1 + (x/EC50)^hill)", over(0, 30), {
    bottom: 1,
    top: 9,
    EC50: 3,
    hill: -2.5,
  }),
  curve("log of zero", "a + b*exp(-log(x/c)^2)", over(0, 10)),
  curve("a steep step", "a/(1 + exp(-k*(x - c))) + 1/(1 + (x/c)^n)", {}, { a: 3, k: 500, c: 5, n: 2000 }),
  curve("degree 30 on timestamps", degree30, { ...over(1700000000, 1700172800), kind: "date" }),
  curve("a surface", "c0 + c1*u + c2*v + c3*u^2 + c4*u*v + c5*v^2 + c6*u^3 + u/v", {
    inputs: { u: [1, 21], v: [2, 42] },
  }),
  curve("an unused input", "a*v", { inputs: { u: [1, 21], v: [2, 42] } }),
  ...AWKWARD.map(awkward),
];
