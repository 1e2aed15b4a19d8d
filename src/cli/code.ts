// The options of `curvefit fit` that ask for code.
import { Option, type Command } from "commander";
import { generateCode, optionsForEach } from "../codegen/generate";
import type { CodeOptions } from "../codegen/options";
import type { Fit } from "../fit/result";
import { Refusal } from "../refusal";

export interface CodeFlags {
  code?: string;
  name?: string;
  derivative?: boolean;
  inverse?: boolean;
  single?: boolean;
  expression?: boolean;
  output?: string;
}

export function addCodeOptions(command: Command): Command {
  return command
    .optionsGroup("Code:")
    .option("--code <language>", "print a function: javascript, python, c, rust, java...")
    .option("--name <name>", "the function's name")
    .addOption(new Option("--derivative", "of the curve's slope").conflicts("inverse"))
    .option("--inverse", "of x from y, where a closed form exists")
    .option("--single", "in single precision, for C and C++")
    .option("--expression", "a bare expression in place of a function")
    .option("--output <file>", "write the function to a new file, linked to its data");
}

export function codeOptionsFrom(flags: CodeFlags): CodeOptions | undefined {
  const { code: language, name, derivative, inverse, single, expression, output } = flags;
  if (language === undefined) {
    const [stray] =
      Object.entries({ name, derivative, inverse, single, expression, output }).find(([, is]) => is) ?? [];
    if (stray) throw new Refusal(`--${stray} is about code, so it needs --code LANGUAGE.`);
    return undefined;
  }
  const form = derivative ? "derivative" : inverse ? "inverse" : undefined;
  return { language, name, form, precision: single ? "single" : undefined, expression };
}

/** The code of each curve. */
export function codeFor(fits: Fit[], options: CodeOptions): string[] {
  return optionsForEach(fits, options).map((each, i) => generateCode(fits[i], each));
}
