// A fit's numbers as rows of text, which the Markdown report and the terminal each lay out.
import type { Fit, Parameter } from "../../fit/result";
import type { FitSpec } from "../../fit/spec";
import { formatNumber, formatR2, formatWithin } from "../../notation";

const formatInterval = ([low, high]: [number, number]): string =>
  [low, high].map((end) => formatWithin(end, (high - low) / 4)).join(" to ");

function errorCell({ standardError, fixed }: Parameter): string {
  return fixed ? "fixed" : standardError === undefined ? "" : formatNumber(standardError, 2);
}

/** The first row names the columns. Those with nothing to show are left out. */
export function parameterRows({ parameters, derived }: Fit): string[][] {
  const row = (parameter: Parameter, remark: string): string[] => {
    const { name, value, standardError, interval, term = "" } = parameter;
    const range = interval ? formatInterval(interval) : "";
    return [name, term, formatWithin(value, standardError), errorCell(parameter), range, remark];
  };
  return withoutEmptyColumns([
    ["Parameter", "Term", "Value", "Std. error", "95% interval", ""],
    ...parameters.map((parameter) => row(parameter, parameter.shared ? "shared" : "")),
    ...derived.map((quantity) => row(quantity, "derived")),
  ]);
}

/** One row for each curve, with its parameters side by side. */
export function comparisonRows(fits: Fit[]): string[][] {
  const quantities = (fit: Fit): Parameter[] => [...fit.parameters, ...fit.derived];
  const names = [...new Set(fits.flatMap(quantities).map(({ name }) => name))];
  const rows = fits.map((fit) => {
    const { n, rmse, r2 } = fit.statistics;
    const cells = names.map((name) => {
      const found = quantities(fit).find((quantity) => quantity.name === name);
      if (!found) return "";
      const value = formatWithin(found.value, found.standardError);
      return found.standardError === undefined ? value : `${value} ± ${errorCell(found)}`;
    });
    return [fit.label ?? "", ...cells, `${n}`, formatNumber(rmse), r2 === undefined ? "" : formatR2(r2)];
  });
  return withoutEmptyColumns([["Curve", ...names, "n", "RMSE", "R²"], ...rows]);
}

export function statisticsLine({ statistics }: Fit): string {
  const { n, rmse, r2, largestResidual, aicc, bic } = statistics;
  return [
    `n = ${n}`,
    `RMSE = ${formatNumber(rmse)}`,
    r2 !== undefined && `R² = ${formatR2(r2)}`,
    `largest residual = ${formatNumber(largestResidual)}`,
    aicc !== undefined && `AICc = ${aicc.toFixed(1)}`,
    bic !== undefined && `BIC = ${bic.toFixed(1)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** What was minimised, where that is not plain least squares. */
export function methodNotes(spec: FitSpec): string[] {
  const { sigma, absoluteSigma, scatter, penalty, exclude, replicates, y = [], where = [] } = spec;
  return [
    where.length > 0 &&
      `Rows where ${where.map(({ column, equals }) => `\`${column}\` is \`${equals}\``).join(" and ")}.`,
    replicates && y.length > 1 && `${y.map((name) => `\`${name}\``).join(", ")} are pooled as replicates.`,
    exclude?.length && "Some points are excluded on request.",
    sigma !== undefined && `Weighted by 1/σ², with \`${sigma}\` as ${absoluteSigma ? "absolute" : "relative"} σ.`,
    scatter === "sqrt" && "Weighted for scatter that grows as √y.",
    scatter === "proportional" && "Weighted for scatter in proportion to y.",
    penalty && `With a ${penalty.kind} penalty of ${formatNumber(Number(penalty.strength))}.`,
  ].filter((note) => typeof note === "string");
}

function withoutEmptyColumns(rows: string[][]): string[][] {
  const isUsed = rows[0].map((_, k) => rows.slice(1).some((row) => row[k] !== ""));
  return rows.map((row) => row.filter((_, k) => isUsed[k]));
}
