// Evaluates trees over blocks of rows with generated loops. Their source holds only generated names.
//
// A new kernel runs one loop for each operation. Such loops are common to all formulas, so the JavaScript engine has
// already optimised them, which matters when dozens of models are each tried briefly. A kernel that has seen many
// rows fuses its operations into one loop. Both ways give the same bits.
import { exp } from "./exp";
import { memoize } from "./memoize";
import { operators } from "./operators";
import { toProgram, type Step } from "./program";
import type { Expr } from "./tree";

/** Rows in a block: few enough for its columns to stay in the processor's cache. */
export const BLOCK = 512;
const ROWS_BEFORE_FUSING = 300_000;

/** `slots` says which column or scalar each name in the loop's source stands for. */
type Loop = (n: number, columns: Float64Array[], scalars: number[], slots: number[]) => void;

const functions: Record<string, (...args: number[]) => number> = { ...operators, exp };
const operatorNames = Object.keys(operators);

const loopOf = memoize((head: string, body: string): Loop => {
  const used = [...new Set(body.match(/\bf\d+/g))];
  const loop = `(n, columns, scalars, slots) => { ${head} for (let i = 0; i < n; i++) { ${body} } }`;
  return new Function(...used, `return ${loop}`)(...used.map((name) => functions[operatorNames[+name.slice(1)]]));
});

/** Working columns, shared by all kernels. */
const pool: Float64Array[] = [];
const pooled = (i: number): Float64Array => (pool[i] ??= new Float64Array(BLOCK));

export class Kernel {
  /** Each tree's values on the latest block. They are the caller's to change, until any kernel runs again. */
  readonly outputs: Float64Array[];
  private readonly steps: Step[];
  private readonly results: number[];
  /** By step, and then the outputs. */
  private readonly columns: Float64Array[];
  private readonly scalars: number[];
  private readonly rowSteps: number[];
  private loops: { loop: Loop; slots: number[] }[];
  private rowsSeen = 0;

  constructor(exprs: Expr[]) {
    const { steps, results } = toProgram(exprs);
    this.steps = steps;
    this.results = results;
    let taken = 0;
    this.outputs = results.map(() => pooled(taken++));
    this.rowSteps = steps.flatMap(({ node, perRow }, s) => (perRow && node.kind === "call" ? s : []));
    this.columns = [...steps.map(() => this.outputs[0]), ...this.outputs];
    for (const s of this.rowSteps) this.columns[s] = this.outputs[results.indexOf(s)] ?? pooled(taken++);
    this.scalars = steps.map(({ node }) => (node.kind === "number" ? node.value : Math.PI));
    this.loops = this.rowSteps.map((s) => this.generate([s], [[s, s]]));
    results.forEach((s, k) => {
      const isWritten = this.rowSteps.includes(s) && results.indexOf(s) === k;
      if (!isWritten) this.loops.push(this.generate([], [[s, steps.length + k]]));
    });
  }

  /** The operations for each row. */
  get size(): number {
    return this.rowSteps.length;
  }

  /** Computes what is the same for every row. */
  setParameters(values: ArrayLike<number>): void {
    const { steps, scalars } = this;
    for (let s = 0; s < steps.length; s++) {
      const { node, args, perRow } = steps[s];
      if (node.kind === "parameter") scalars[s] = values[node.index];
      else if (node.kind === "call" && !perRow) {
        const apply = functions[node.operator];
        const first = scalars[args[0]];
        if (args.length === 1) scalars[s] = apply(first);
        else if (args.length === 2) scalars[s] = apply(first, scalars[args[1]]);
        else scalars[s] = apply(first, scalars[args[1]], scalars[args[2]]);
      }
    }
  }

  /** Fills `outputs` from the first n ≤ BLOCK rows of x. */
  run(x: Float64Array[], n: number): void {
    const { steps, columns } = this;
    if (this.rowsSeen < ROWS_BEFORE_FUSING && (this.rowsSeen += n) >= ROWS_BEFORE_FUSING) {
      const stores = this.results.map((s, k): [number, number] => [s, steps.length + k]);
      this.loops = [this.generate(this.rowSteps, stores)];
    }
    for (let s = 0; s < steps.length; s++) {
      const { node } = steps[s];
      if (node.kind === "variable") columns[s] = x[node.index];
    }
    for (const { loop, slots } of this.loops) loop(n, columns, this.scalars, slots);
  }

  /** A loop that computes some steps, and stores the values of steps in columns. */
  private generate(computed: number[], stores: [step: number, column: number][]): { loop: Loop; slots: number[] } {
    const slots: number[] = [];
    const names = new Map<number, string>();
    let [head, body] = ["", ""];
    const declare = (from: "columns" | "scalars", slot: number): string => {
      const k = slots.push(slot) - 1;
      head += `const a${k} = ${from}[slots[${k}]];`;
      return `a${k}`;
    };
    const define = (s: number, value: string): string => {
      const name = `v${names.size}`;
      body += `const ${name} = ${value};`;
      names.set(s, name);
      return name;
    };
    const read = (s: number): string =>
      names.get(s) ?? define(s, this.steps[s].perRow ? `${declare("columns", s)}[i]` : declare("scalars", s));
    for (const s of computed) {
      const { operator } = this.steps[s].node as Expr & { kind: "call" };
      const args = this.steps[s].args.map(read);
      define(
        s,
        "+-*/".includes(operator) ? args.join(operator) : `f${operatorNames.indexOf(operator)}(${args.join()})`,
      );
    }
    for (const [s, column] of stores) {
      const value = read(s);
      body += `${declare("columns", column)}[i] = ${value};`;
    }
    return { loop: loopOf(head, body), slots };
  }
}
