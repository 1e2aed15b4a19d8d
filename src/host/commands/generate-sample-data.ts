import * as vscode from "vscode";
import type { Recipe } from "../../fit/generate";
import { withEngine, type Engine } from "../engine";
import { showText } from "../files";
import { Cancelled, problemOf } from "../problem";

const OPTIONS = { title: "Generate Sample Data", ignoreFocusOut: true };

async function answered<T>(question: Thenable<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new Cancelled();
  return answer;
}

function askText(
  prompt: string,
  value: string,
  validateInput: vscode.InputBoxOptions["validateInput"],
): Promise<string> {
  return answered(vscode.window.showInputBox({ ...OPTIONS, prompt, value, validateInput }));
}

async function askNumbers(
  prompt: string,
  defaults: number[],
  isValid: (...values: number[]) => boolean,
): Promise<number[]> {
  const parse = (text: string): number[] =>
    text
      .trim()
      .split(/[\s,;]+/)
      .map(Number.parseFloat);
  const accepts = (values: number[]): boolean =>
    values.length === defaults.length && values.every(Number.isFinite) && isValid(...values);
  const example = defaults.join(", ");
  return parse(
    await askText(prompt, example, (text) => (accepts(parse(text)) ? undefined : `${prompt}, such as ${example}`)),
  );
}

async function askRecipe(engine: Engine): Promise<Recipe> {
  const formula = await askText("A formula in one or two variables", "y = 5*exp(-x/3) + 1", (text) =>
    engine.call("variablesOf", text).then(
      () => undefined,
      (error) => problemOf(error).message,
    ),
  );
  const ranges: Recipe["ranges"] = [];
  for (const name of await engine.call("variablesOf", formula)) {
    const [from, to] = await askNumbers(`The first and last value of ${name}`, [0, 10], (from, to) => from !== to);
    ranges.push({ name, from, to });
  }
  const layouts = [
    { label: "On a grid", layout: "grid" },
    { label: "Along a line", layout: "line" },
  ] as const;
  const { layout } = ranges.length > 1 ? await answered(vscode.window.showQuickPick(layouts, OPTIONS)) : layouts[0];
  const [count] = await askNumbers(
    "The number of values in a range, 2 or more",
    [30],
    (n) => Number.isInteger(n) && n >= 2,
  );
  const [noise, inputNoise] = await askNumbers(
    "The standard deviation of the noise on y, then on x",
    [0.1, 0],
    (y, x) => y >= 0 && x >= 0,
  );
  const [seed] = await askNumbers("A whole number to seed the noise", [1], Number.isInteger);
  return { formula, ranges, layout, count, noise, inputNoise, seed };
}

export async function generateSampleData(): Promise<void> {
  await withEngine(async (engine) => {
    const items = engine
      .call("presets")
      .then((presets) => [
        { label: "Your own formula…", recipe: undefined },
        ...presets.map(({ title, recipe }) => ({ label: title, detail: recipe.formula, recipe })),
      ]);
    const { recipe } = await answered(vscode.window.showQuickPick(items, OPTIONS));
    await showText(await engine.call("generateData", recipe ?? (await askRecipe(engine))));
  });
}
