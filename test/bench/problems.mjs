import { seededRandom } from "./engine.mjs";

const polynomial = (degree) => ({
  name: `poly${degree}`,
  peer: "polyfit",
  degree,
  formula: "1 + 2*x - 3*x**2 + sin(4*x)",
  ranges: { x: [-1, 2] },
});

/** `formula` reads the same in JavaScript, Python and Curve Fit. Each parameter is [its true value, its start]. */
const nonlinear = (name, formula, x, parameters) => ({ name, peer: "curve_fit", formula, ranges: { x }, parameters });

export const problems = [
  polynomial(1),
  polynomial(3),
  polynomial(10),
  {
    name: "surface",
    peer: "lstsq",
    degree: 3,
    formula: "1 + x - 2*z + x*z + 0.5*x**3 - z**2",
    ranges: { x: [-1, 2], z: [0, 3] },
  },
  nonlinear("decay", "a*exp(-x/t) + c", [0, 10], { a: [5, 4], t: [2, 2.6], c: [1, 0.7] }),
  nonlinear("gaussian", "c + h*exp(-((x - m)**2)/(2*s**2))", [0, 10], {
    c: [0.5, 0.3],
    h: [4, 3.2],
    m: [4.2, 4.5],
    s: [0.8, 1],
  }),
  nonlinear("logistic", "top/(1 + exp(-k*(x - m)))", [0, 10], { top: [6, 5], k: [1.3, 1], m: [5.5, 5] }),
  nonlinear("power", "a*x**b + c", [0.1, 10], { a: [0.4, 0.5], b: [1.3, 1.1], c: [1, 0.7] }),
  nonlinear("saturation", "v*x/(k + x)", [0, 10], { v: [7, 5.5], k: [1.5, 2] }),
  nonlinear("ringing", "a*exp(-x/t)*sin(w*x + p) + c", [0, 10], {
    a: [3, 2.5],
    t: [4, 5],
    w: [2.5, 2.45],
    p: [0.6, 0.4],
    c: [1, 0.8],
  }),
  nonlinear("peaks", "c + g*exp(-((x - m)**2)/(2*s**2)) + h*exp(-((x - n)**2)/(2*t**2))", [0, 10], {
    c: [0.5, 0.3],
    g: [4, 3.2],
    m: [3.5, 3.3],
    s: [0.7, 0.9],
    h: [2.5, 3],
    n: [6, 6.2],
    t: [0.9, 0.7],
  }),
];

export const problem = (name) => problems.find((each) => each.name === name);

const parameterColumn = ({ parameters = {} }, column) =>
  Object.fromEntries(Object.entries(parameters).map(([name, pair]) => [name, pair[column]]));
export const startsOf = (problem) => parameterColumn(problem, 1);

/** The formula as (parameter values) => (inputs) => y. */
export function modelOf({ formula, ranges, parameters = {} }) {
  const body = `const { exp, sin } = Math; return (${Object.keys(ranges)}) => ${formula};`;
  return new Function(`[${Object.keys(parameters)}]`, body);
}

const NOISE = 0.1;

/** Seeded columns: the inputs, of which the first rises evenly, then y with normal noise. */
export function generate(problem, rows) {
  const { uniform, normal } = seededRandom(rows);
  const column = (valueAt) => new Float64Array(rows).map((_, row) => valueAt(row));

  const inputs = Object.entries(problem.ranges).map(([name, [low, high]], index) => [
    name,
    column((row) => low + (high - low) * (index === 0 ? row / (rows - 1) : uniform())),
  ]);
  const curve = modelOf(problem)(Object.values(parameterColumn(problem, 0)));
  const y = column((row) => curve(...inputs.map(([, values]) => values[row])) + NOISE * normal());
  return { ...Object.fromEntries(inputs), y };
}

/** The columns as an instrument would save them, to seven digits. */
export function toCsv(columns) {
  const values = Object.values(columns);
  const lines = Array.from(columns.y, (_, row) => values.map((column) => column[row].toPrecision(7)).join(","));
  return `${Object.keys(columns)}\n${lines.join("\n")}\n`;
}
