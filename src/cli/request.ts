// The options that say what to read and what to fit, and the spec that they make.
import { Option, type Command } from "commander";
import { readOptionsSchema, type ReadOptions } from "../data/options";
import { fitSpecSchema, parseSpec, withoutModel, type Constraint, type FitSpec } from "../fit/spec";
import { splitList } from "../notation";
import * as parse from "./arguments";

export type ReadFlags = Omit<ReadOptions, "selection">;

export interface FitFlags extends ReadFlags, Omit<FitSpec, "read" | "units" | "parameters" | "penalty"> {
  xUnit?: string;
  yUnit?: string;
  start?: parse.NamedConstraint[];
  fix?: parse.NamedConstraint[];
  bound?: parse.NamedConstraint[];
  ridge?: number | "auto";
  lasso?: number | "auto";
}

const choice = (flags: string, help: string, schema: { wrapped: { options: readonly string[] } }): Option =>
  new Option(flags, help).choices(schema.wrapped.options);

export function addReadOptions(command: Command): Command {
  const { separator, decimal, header, dateOrder } = readOptionsSchema.entries;
  return command
    .optionsGroup("Reading (detected when absent):")
    .addOption(choice("--separator <name>", "between cells", separator))
    .addOption(choice("--decimal <mark>", "the decimal mark", decimal))
    .addOption(choice("--header <answer>", "whether a line names the columns", header))
    .addOption(choice("--date-order <order>", "of day, month and year", dateOrder))
    .option("--table <number>", "which of the file's tables, from 1", parse.toNumber);
}

export function addFitOptions(command: Command): Command {
  const { scatter, solver } = fitSpecSchema.entries;
  return command
    .optionsGroup("Rows and columns:")
    .option("--x <column>", "an input, by name or number from 1; repeatable", parse.repeated(String))
    .option("--y <column>", "the output; repeat it for a curve each", parse.repeated(String))
    .option("--replicates", "pool the y columns into one curve")
    .option("--where <column=value>", "keep only these rows; repeatable", parse.repeated(parse.toFilter))
    .option("--exclude <x,y|low:high>", "leave out a point or a range of x", parse.repeated(parse.toExclusion))
    .option("--group <column>", "one curve for each value of this column")
    .option("--share <names>", "parameters that the curves have in common", splitList)

    .optionsGroup("Model:")
    .option("--model <id>", "auto (default), poly, poly0 to poly30, or one from `curvefit models`")
    .addOption(new Option("--formula <text>", "such as 'a*exp(-x/t)+c'").conflicts(["model", "terms"]))
    .addOption(new Option("--terms <list>", "such as 1,x1,x1*x2").argParser(splitList).conflicts("model"))
    .option("--log-y", "fit log(y), as a spreadsheet's trendline does")
    .option("--x-unit <unit>", "of x, for a model that depends on it")
    .option("--y-unit <unit>", "of y, likewise")
    .option("--start <name=value,...>", "starting values; none are needed", parse.toStarts)
    .option("--fix <name=value,...>", "hold parameters at these values", parse.toFixed)
    .option("--bound <name=low:high>", "either end may be empty; repeatable", parse.toBounds)

    .optionsGroup("Weights:")
    .option("--sigma <column>", "the standard deviation of each y")
    .option("--absolute-sigma", "take the sigmas at face value, and not as proportions")
    .addOption(choice("--scatter <kind>", "how the scatter grows with y", scatter))
    .option("--robust", "give outliers little or no weight")

    .optionsGroup("Polynomials and terms:")
    .option("--select-terms", "keep only the terms that the data support")
    .addOption(new Option("--ridge <strength>", "a number or auto").argParser(parse.toStrength).conflicts("lasso"))
    .option("--lasso <strength>", "a number or auto", parse.toStrength)
    .option("--holdout <share>", "validate on this share of the rows", parse.toNumber)
    .addOption(choice("--solver <name>", "direct by default", solver))
    .option("--rate <number>", "the learning rate of descent, on the raw terms", parse.toNumber)
    .option("--tolerance <number>", "stop when a step changes SSE/(2n) by less", parse.toNumber);
}

/** The flags that have the name of a schema's entry. */
const named = (entries: object, flags: object): object =>
  Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(entries, name)));

const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.values(value).some((entry) => entry !== undefined) ? value : undefined;

/** The flags, laid over what a saved fit asks for. */
export function specFrom(flags: FitFlags, saved: FitSpec): FitSpec {
  const { model, formula, terms, ridge, lasso, start = [], fix = [], bound = [] } = flags;
  const base = (model ?? formula ?? terms) === undefined ? saved : withoutModel(saved);
  const parameters = new Map<string, Constraint>(Object.entries(base.parameters ?? {}));
  for (const [name, constraint] of [...start, ...fix, ...bound]) {
    parameters.set(name, { ...parameters.get(name), ...constraint });
  }
  const strength = ridge ?? lasso;
  return parseSpec({
    ...base,
    ...named(fitSpecSchema.entries, flags),
    read: unlessEmpty({ ...base.read, ...named(readOptionsSchema.entries, flags) }),
    units: unlessEmpty({ x: flags.xUnit ?? base.units?.x, y: flags.yUnit ?? base.units?.y }),
    parameters: unlessEmpty(Object.fromEntries(parameters)),
    penalty: strength === undefined ? base.penalty : { kind: ridge === undefined ? "lasso" : "ridge", strength },
  });
}
