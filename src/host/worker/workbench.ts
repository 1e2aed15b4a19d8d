import { modelLatex, typesetFormula } from "../../codegen/formula";
import type { ReadOptions } from "../../data/options";
import type { Range } from "../../data/ranges";
import { readTable } from "../../data/read";
import { describeSelection } from "../../data/selection";
import type { Table } from "../../data/table";
import { chooseColumns, suggestColumns } from "../../fit/columns";
import type { Fit } from "../../fit/result";
import { fitSeries } from "../../fit/series";
import { parseSpec, type FitSpec } from "../../fit/spec";
import type { Outcome, Result, TableSummary } from "../../protocol";
import { Refusal } from "../../refusal";
import { problemOf } from "../problem";
import type { Job } from "./messages";
import { mainProjection, plot, scatter, type Plotted } from "./plotted";
import { summarise } from "./summary";

/** Each interim fit costs a pass over the rows and a redraw. */
const INTERIM_INTERVAL_MS = 600;

/** What the worker keeps between refits: a panel's text, its table, and the last good result. */
export class Workbench {
  private source = { text: "", cursorLine: undefined as number | undefined };
  private read?: { options: string; table: Table; summary: TableSummary };
  private last?: { table: Table; plotted: Plotted[] };

  constructor(private readonly job: Job) {}

  get shown(): { table: Table; plotted: Plotted[] } {
    if (!this.last) throw new Refusal("There is no fit yet.");
    return this.last;
  }

  /** Gives the selection in the form that a spec holds. */
  load(text: string, spans: Range[], cursorLine?: number): ReadOptions["selection"] {
    this.source = { text, cursorLine };
    this.read = undefined;
    return describeSelection(text, spans);
  }

  /** A refusal still reports the table and columns that it got to, so that the user can choose others. */
  fit(request: FitSpec): Outcome {
    const outcome: Outcome = {};
    try {
      this.job.progress(0);
      const spec = parseSpec(request);
      const { table, summary } = this.tableFor(spec);
      outcome.table = summary;
      // The cursor is not part of a spec, so the table that it chose must be.
      if (table.outlines.length > 1) spec.read = { ...spec.read, table: table.readAs.table };
      outcome.columns = chooseColumns(table, spec);
      outcome.suggested = suggestColumns(table, { ...spec, ...outcome.columns });

      // A fit that is already on show stays, unless the new one takes long.
      let interimAt = this.last ? performance.now() : -Infinity;
      const interim = (fit: Fit): void => {
        if (performance.now() - interimAt < INTERIM_INTERVAL_MS) return;
        this.job.interim({ ...outcome, result: this.show(table, [fit]) });
        interimAt = performance.now();
      };
      return { ...outcome, result: this.show(table, fitSeries(table, spec, { progress: this.job.progress, interim })) };
    } catch (error) {
      return { ...outcome, problem: problemOf(error) };
    }
  }

  private tableFor({ read = {} }: FitSpec): { table: Table; summary: TableSummary } {
    const options = JSON.stringify(read);
    if (this.read?.options !== options) {
      const table = readTable(this.source.text, read, this.source.cursorLine);
      this.read = { options, table, summary: summarise(table) };
    }
    return this.read;
  }

  private show(table: Table, fits: Fit[]): Result {
    const plotted = fits.map((fit) => plot(table, fit));
    const projection = mainProjection(fits[0]);
    const result = {
      series: fits.map((fit) => ({ fit, ...typesetFormula(fit), modelLatex: modelLatex(fit) })),
      scatter: scatter(plotted, projection, {}),
      projection,
      excluded: plotted.reduce((count, { excluded }) => count + excluded.y.length, 0),
    };
    this.last = { table, plotted };
    return result;
  }
}
