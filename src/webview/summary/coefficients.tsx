import type { VNode } from "preact";
import type { Fit, Parameter } from "../../fit/result";
import { Icon } from "../controls/fields";
import { digitsFor } from "../../notation";
import { formatInterval, formatNumber, formatR2 } from "../format";
import { MARKERS } from "../plot/marks";
import { palette, seriesColor } from "../plot/palette";
import { fit, result, select, selected } from "../state/store";
import { playhead } from "../state/view";

const valueOf = ({ value, standardError }: Parameter): string => formatNumber(value, digitsFor(value, standardError));

function errorOf({ fixed, standardError }: Parameter): string {
  if (fixed) return "fixed";
  return standardError === undefined ? "" : `± ${formatNumber(standardError, 2)}`;
}

/** `x1^2*x2` as x1²·x2. */
const typeset = (term: string): string =>
  term
    .replace(/\^(\d+)(?![\d.])/g, (_, power: string) => [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit]).join(""))
    .replaceAll("*", "·");

function Row({ parameter, isDerived }: { parameter: Parameter; isDerived?: boolean }): VNode {
  const { name, term, interval } = parameter;
  return (
    <tr class={isDerived ? "derived" : undefined} title={interval && `95% interval: ${formatInterval(interval)}`}>
      <th scope="row">
        {name} {term && term !== "1" && <span class="muted">{typeset(term)}</span>}
      </th>
      <td class="numeric">{valueOf(parameter)}</td>
      <td class="muted">{errorOf(parameter)}</td>
    </tr>
  );
}

/** The numbers in the formula on show: during playback those of that step, and for a shifted polynomial its own. */
function shownParameters({
  parameters,
  derived,
  curve,
  covarianceRoot,
  loss,
}: Fit): Pick<Fit, "parameters" | "derived"> {
  const values = playhead.value === undefined ? undefined : loss.steps[playhead.value]?.values;
  if (values) return { parameters: curve.names.map((name, i) => ({ name, value: values[i] })), derived: [] };
  const own = (name: string, i: number): Parameter =>
    parameters.find((parameter) => parameter.name === name) ?? {
      name,
      value: curve.values[i],
      standardError: covarianceRoot && Math.hypot(...covarianceRoot[i]),
    };
  return { parameters: curve.names.map(own), derived };
}

export const Figures = ({ figures }: { figures: Record<string, string> }): VNode => (
  <dl class="statistics">
    {Object.entries(figures).map(([name, text]) => (
      <div key={name}>
        <dt>{name}</dt>
        <dd>{text}</dd>
      </div>
    ))}
  </dl>
);

export function Coefficients(): VNode {
  const { parameters, derived } = shownParameters(fit.value!);
  const { n, rmse, r2 } = fit.value!.statistics;
  return (
    <section class="coefficients" aria-label="Coefficients">
      <Figures figures={{ n: n.toLocaleString("en"), RMSE: formatNumber(rmse, 4), "R²": formatR2(r2) }} />
      <div class="scroll" tabIndex={0} role="group" aria-label="Values and standard errors">
        <table>
          <tbody>
            {parameters.map((parameter) => (
              <Row key={parameter.name} parameter={parameter} />
            ))}
            {derived.map((parameter) => (
              <Row key={parameter.name} parameter={parameter} isDerived />
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** One row for each curve. It is also the plot's legend, and chooses the curve that the rest of the panel is about. */
export function Comparison(): VNode {
  const fits = result.value!.series.map(({ fit }) => fit);
  const quantities = ({ parameters, derived }: Fit): Parameter[] => [...parameters, ...derived];
  const names = [...new Set(fits.flatMap(quantities).map(({ name }) => name))];
  return (
    <section class="comparison scroll" aria-label="Curves compared" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {[fits[0].series?.group ?? "Curve", ...names, "n", "RMSE"].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {fits.map((fit, index) => (
            <tr key={index} class={index === selected.value ? "selected" : undefined} onClick={() => select(index)}>
              <th scope="row">
                <button class="tool" aria-pressed={index === selected.value}>
                  <span aria-hidden="true" style={{ color: seriesColor(palette.value, index) }}>
                    {MARKERS[index % MARKERS.length]}
                  </span>
                  {fit.label}
                  {fit.warnings.length > 0 && (
                    <span class="warning" role="img" aria-label="has warnings">
                      <Icon name="warning" />
                    </span>
                  )}
                </button>
              </th>
              {names.map((name) => {
                const parameter = quantities(fit).find((other) => other.name === name);
                return (
                  <td key={name}>
                    {parameter && valueOf(parameter)} <span class="muted">{parameter && errorOf(parameter)}</span>
                  </td>
                );
              })}
              <td>{fit.statistics.n}</td>
              <td>{formatNumber(fit.statistics.rmse, 3)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
