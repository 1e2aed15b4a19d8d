// Draws nonlinear parameters at the scale of the data, for any formula.
//
// A formula is interesting where the terms of each sum are alike in size, and where the arguments of functions such
// as exp are near 1. So each subtree is asked for such a value at some place in the data, and passes the wish down
// until it reaches a parameter. That makes `x - m` a position, `(x - m)/w` a width and `1 + b*x^2` a curvature.
import { evaluate } from "../../formula/evaluate";
import { seededRandom } from "../../numeric/random";
import { Landscape } from "./landscape";
import type { Limit, Problem } from "./problem";
import { describe, type Part } from "./roles";

/** The wish for no value in particular. */
const ANY = NaN;

/** Values at the scale of the data that are in no way special, for telling what holds of a formula in general. */
export function* typicalValues(problem: Problem, count: number): Generator<number[]> {
  const drawer = new Drawer(problem);
  for (let i = 0; i < count; i++) {
    const drawn = drawer.complete(problem.task.limits.map(() => NaN));
    const solved = problem.project(drawn)?.values ?? drawn;
    yield solved.map((value) => value || drawer.land.factor());
  }
}

export class Drawer {
  readonly land: Landscape;
  private readonly root: Part;
  private readonly limits: Limit[];
  /** NaN where still to be drawn. */
  private values: number[] = [];

  /** The problem's rows are in order of x. */
  constructor({ model, rows, task }: Problem) {
    this.land = new Landscape(rows, seededRandom(1));
    this.root = describe(model.expr, model.free.slice(0, model.linearCount));
    this.limits = task.limits;
  }

  /** Fills in the nonlinear parameters that are NaN. */
  complete(values: number[]): number[] {
    this.values = values.slice();
    this.land.jump();
    this.draw(this.root, this.land.y);
    return this.values;
  }

  private isOpen(part: Part): boolean {
    return part.parameters.some((index) => Number.isNaN(this.values[index]));
  }

  private valueOf(part: Part): number {
    return part.isElastic ? ANY : evaluate(part.expr, this.land.here, this.values);
  }

  private unit(): number {
    return this.land.sign() * this.land.factor();
  }

  private draw(part: Part, wish: number): void {
    if (!this.isOpen(part)) return;
    const [first] = part.parts;
    const undone = (): number =>
      part.inverse ? evaluate(part.inverse, [part.operator === "exp" ? Math.abs(wish) : wish]) : wish;
    switch (part.role) {
      case "leaf":
        return this.assign(part.parameters[0], wish);
      case "sum":
        return this.drawSum(part.parts, wish);
      case "meeting":
        return this.drawSum(part.parts, ANY, this.land.chance(0.7) ? wish : ANY);
      case "product":
      case "quotient":
        return this.drawProduct(part, wish);
      case "power":
        return this.drawPower(part, wish);
      case "choice":
        return part.parts.forEach((each) => this.draw(each, wish));
      case "wave":
        if (part.slope && this.land.chance(part.slope.isConstant ? 1 : 0.7)) {
          this.draw(part.slope.part, this.positiveSlope(part.slope.part, this.land.frequency(part.slope.input)));
          return this.drawArgument(first, this.land.between(-Math.PI, Math.PI));
        }
        return this.drawArgument(first, first.hasInput ? this.land.logBetween(1, 50) : this.unit());
      case "scaleFree":
        return this.draw(
          first,
          Number.isFinite(undone()) && (!first.hasInput || this.land.chance(0.5)) ? undone() : ANY,
        );
      case "transition": {
        const isGranted = Number.isFinite(undone()) && (!first.hasInput || this.land.chance(0.5));
        if (part.slope) this.draw(part.slope.part, this.land.sign() / this.land.length(part.slope.input));
        // Exponentials decay more often than they grow.
        const usual = this.land.sign(part.operator === "exp" ? 0.3 : 0.5) * this.land.factor();
        return this.drawArgument(first, isGranted ? undone() : usual);
      }
    }
  }

  /** The sign that makes a frequency's parameters positive. */
  private positiveSlope(slope: Part, size: number): number {
    const values = this.values.map((value) => (Number.isNaN(value) ? 1 : value));
    return evaluate(slope.expr, this.land.here, values) < 0 ? -size : size;
  }

  /** The terms that vary do so by about 1, and the last one makes up the value. */
  private drawArgument(part: Part, wish: number): void {
    if (part.role === "sum") this.drawSum(part.parts, wish, 1, true);
    else this.draw(part, wish);
  }

  private drawSum(terms: Part[], wish: number, size = wish, isExact = false): void {
    const { land } = this;
    for (const term of terms) if (term.isElastic) this.draw(term, ANY);
    const rigid = terms.filter((term) => !term.isElastic);
    const order = rigid.map((term) => ({ term, key: land.between(0, 1) - 0.9 * Number(term.hasInput) }));
    for (const { term } of order.sort((a, b) => a.key - b.key)) {
      if (!this.isOpen(term)) continue;
      const known = rigid.filter((other) => !this.isOpen(other));
      const total = (): number => known.reduce((sum, other) => sum + other.sign * this.valueOf(other), 0);
      const isLast = known.length === rigid.length - 1;
      if (isLast && !Number.isNaN(wish) && (isExact || known.length === 0 || land.chance(0.5))) {
        this.draw(term, term.sign * (wish - total()));
      } else if (known.length === 0 || (isExact && term.hasInput)) {
        this.draw(term, land.sign(0.75) * Math.abs(size) * land.factor());
      } else if (land.chance(known[0].sign === term.sign ? 0.3 : 0.85)) {
        // The sum crosses zero somewhere: a position.
        if (land.chance(known[0].sign === term.sign ? 0.6 : 0.2)) land.leave();
        else land.jump();
        this.draw(term, -term.sign * total() || ANY);
        land.stroll();
      } else {
        if (land.chance(0.5)) land.jump();
        this.draw(term, land.sign(0.8) * Math.abs(total()) * land.factor() || size * this.unit());
      }
    }
  }

  private drawProduct({ role, parts: [a, b] }: Part, wish: number): void {
    if (a.isElastic || b.isElastic) {
      this.draw(a, ANY);
      return this.draw(b, ANY);
    }
    // The factor that varies has scales of its own, so it is drawn first, and the other makes up the value.
    const isBLast =
      this.isOpen(b) && (!this.isOpen(a) || (a.hasInput === b.hasInput ? this.land.chance(0.5) : a.hasInput));
    const [first, last] = isBLast ? [a, b] : [b, a];
    this.draw(first, ANY);
    const other = this.valueOf(first);
    const wanted =
      Number.isNaN(wish) && first.hasInput && !last.hasInput ? this.land.sign(0.8) * this.land.factor() : wish;
    this.draw(last, role === "product" ? wanted / other : isBLast ? other / wanted : wanted * other);
  }

  private drawPower({ parts: [base, exponent] }: Part, wish: number): void {
    this.draw(exponent, this.land.sign(0.65) * this.land.logBetween(0.25, this.land.chance(0.8) ? 4 : 12));
    const degree = this.valueOf(exponent);
    const sign = degree % 2 === 0 ? this.land.sign() : Number.isInteger(degree) ? Math.sign(wish) : 1;
    this.draw(base, sign * Math.abs(wish) ** (1 / degree));
  }

  private assign(index: number, wish: number): void {
    const { land } = this;
    const { min, max } = this.limits[index];
    const scales = [1, 1, 1, land.y, land.here[0], 1 / land.here[0]].filter((scale) => scale && Number.isFinite(scale));
    const any = (): number =>
      land.sign(0.8) * land.factor() * Math.abs(scales[Math.floor(land.between(0, scales.length))]);
    const wanted = Number.isFinite(wish) && wish !== 0 ? wish : any();
    const inside = [wanted, -wanted].find((value) => value >= min && value <= max);
    if (inside !== undefined) this.values[index] = inside;
    else if (max - min < Infinity) this.values[index] = min > 0 ? land.logBetween(min, max) : land.between(min, max);
    else
      this.values[index] =
        min > -Infinity ? min + (Math.abs(min) * land.factor()) / 3 : max - (Math.abs(max) * land.factor()) / 3;
  }
}
