import type { VNode } from "preact";
import type { Fit, Parameter } from "../../fit/result";
import type { Constraint, FitSpec } from "../../fit/spec";
import { Check, NumberField } from "../controls/fields";
import { modelKind } from "../state/models";
import { formatInterval, formatNumber } from "../format";
import { change, fit, result, spec } from "../state/store";
import { Figures } from "../summary/coefficients";

const SETTINGS = { start: "Start", min: "Lower", max: "Upper", fixed: "Fixed at" };

/** A setting is about one model's parameter, so Auto must stop choosing. */
function changeForModel(fields: FitSpec): void {
  const { model, scatter, units } = fit.value!.spec;
  change(["auto", "poly"].includes(modelKind(spec.value)) ? { model, scatter, units, ...fields } : fields);
}

function constrain(name: string, setting: keyof Constraint, value: number | undefined): void {
  const all = { ...spec.value.parameters, [name]: { ...spec.value.parameters?.[name], [setting]: value } };
  const kept = Object.entries(all).filter(([, constraint]) =>
    Object.values(constraint).some((set) => set !== undefined),
  );
  changeForModel({ parameters: kept.length > 0 ? Object.fromEntries(kept) : undefined });
}

function Settings({ name }: Parameter): VNode {
  const { share = [], parameters } = spec.value;
  return (
    <>
      {(Object.keys(SETTINGS) as (keyof Constraint)[]).map((setting) => (
        <td key={setting}>
          <NumberField
            label={`${name}: ${SETTINGS[setting]}`}
            value={parameters?.[name]?.[setting]}
            onChange={(value) => constrain(name, setting, value)}
          />
        </td>
      ))}
      {result.value!.series.length > 1 && (
        <td>
          <Check
            text=""
            label={`Share ${name}`}
            isOn={share.includes(name)}
            onChange={(isOn) =>
              changeForModel({ share: isOn ? [...share, name] : share.filter((other) => other !== name) })
            }
          />
        </td>
      )}
    </>
  );
}

function Correlations({ parameters, correlations = [] }: Fit): VNode | null {
  if (correlations.length < 2) return null;
  return (
    <table>
      <caption>Correlations</caption>
      <tbody>
        {correlations.slice(1).map((row, i) => (
          <tr key={i}>
            <th scope="row">{parameters[i + 1].name}</th>
            {row.slice(0, i + 1).map((value, j) => (
              <td key={j} class="numeric">
                {value.toFixed(3).replace("-", "−")}
              </td>
            ))}
          </tr>
        ))}
        <tr>
          <td />
          {parameters.slice(0, -1).map(({ name }) => (
            <th key={name} scope="col" class="numeric">
              {name}
            </th>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

export function Parameters(): VNode {
  const { parameters, derived, statistics, iterations } = fit.value!;
  const { sse, largestResidual, degreesOfFreedom, aicc, bic } = statistics;
  const figures = {
    SSE: sse,
    "Largest residual": largestResidual,
    "Degrees of freedom": degreesOfFreedom,
    AICc: aicc,
    BIC: bic,
    Iterations: iterations,
  };
  const headings = [
    "Name",
    "95% interval",
    ...Object.values(SETTINGS),
    ...(result.value!.series.length > 1 ? ["Shared"] : []),
  ];
  return (
    <div class="form">
      <table class="settings">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...parameters, ...derived].map((parameter) => (
            <tr key={parameter.name}>
              <th scope="row">{parameter.name}</th>
              <td>{formatInterval(parameter.interval)}</td>
              {parameters.includes(parameter) && <Settings {...parameter} />}
            </tr>
          ))}
        </tbody>
      </table>
      <Figures
        figures={Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, formatNumber(value, 6)]))}
      />
      <Correlations {...fit.value!} />
    </div>
  );
}
