#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../package.json";
import { explainFailure } from "./failure";
import { defineFit } from "./fit";
import { defineCheck } from "./link/check";
import { defineModels } from "./models";
import { defineTable } from "./table";
import { joinLines } from "./terminal";

const program = new Command("curvefit").description("Fit a curve to CSV or JSON data.").version(version);
const fitCommand = program.command("fit");
defineFit(fitCommand);
defineTable(program.command("table"));
defineCheck(program.command("check"));
defineModels(program.command("models"));

// A reader such as `head` may stop before the output does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  const lines = explainFailure(error, fitCommand.opts().formula);
  if (!lines) throw error;
  process.stderr.write(joinLines(lines));
  process.exitCode = 1;
});
