// `curvefit models`
import type { Command } from "commander";
import { families, LARGEST_COUNT, library } from "../models/library";
import type { Quantity } from "../models/units";
import { alignColumns, joinParagraphs } from "./terminal";

export function defineModels(command: Command): void {
  command
    .description("list the models that --model takes")
    .option("--json", "print them as JSON")
    .action(({ json }: { json?: boolean }) => {
      const symbols = (quantity?: Quantity): string[] | undefined => quantity?.units.map(({ symbol }) => symbol);
      const models = library.map(({ id, title, field, formula, units }) => {
        return { id, title, field, formula, xUnits: symbols(units?.x), yUnits: symbols(units?.y) };
      });
      if (json) return void process.stdout.write(`${JSON.stringify(models, undefined, 2)}\n`);

      const lines = alignColumns(models.map(({ id, title, formula }) => [id, title, formula]));
      const fields = [...new Set(models.map(({ field }) => field))];
      const counted = Object.keys(families).map((family) => `${family}N`);
      return void process.stdout.write(
        joinParagraphs([
          ...fields.map((field) => [field, ...lines.filter((_, i) => models[i].field === field)]),
          [`Also auto, poly, poly0 to poly30, and ${counted.join(", ")} with N up to ${LARGEST_COUNT}.`],
        ]),
      );
    });
}
