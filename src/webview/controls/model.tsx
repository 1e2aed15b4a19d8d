import type { VNode } from "preact";
import { inFormula, splitList } from "../../notation";
import { catalogue } from "../state/catalogue";
import { modelKind, switchModel } from "../state/models";
import { change, columns, fit, problem, series, spec } from "../state/store";
import { Check, Choice, Labelled, plainOptions, Select, TextField, type Option } from "./fields";
import { Tex } from "./text";

const DEGREES = Array.from({ length: 31 }, (_, degree) => ({ value: `poly${degree}`, text: String(degree) }));
const MOST_TERM_CHOICES = 21;

/** The products of the inputs up to a total degree, lowest first. */
function monomials(inputs: string[], degree: number): string[] {
  const ofDegree = (names: string[], total: number): string[][] => {
    if (names.length === 0) return total === 0 ? [[]] : [];
    return Array.from({ length: total + 1 }, (_, rest) => {
      const power = total - rest;
      const factor = power === 0 ? [] : [power === 1 ? names[0] : `${names[0]}^${power}`];
      return ofDegree(names.slice(1), rest).map((others) => [...factor, ...others]);
    }).flat();
  };
  return Array.from({ length: degree + 1 }, (_, total) => ofDegree(inputs.map(inFormula), total))
    .flat()
    .map((factors) => factors.join("*") || "1");
}

function setModel(kind = "auto"): void {
  const inputs = columns.value.x;
  if (kind === "terms") return switchModel({ terms: monomials(inputs, 1) });
  // A new formula starts as the model on show, ready to be edited.
  const shown = catalogue.value.models.find(({ id }) => id === fit.value?.model.id)?.formula;
  const plane = inputs.length > 1 ? inputs.map((name, i) => `b${i + 1}*${inFormula(name)}`).join(" + ") : "b*x";
  switchModel(kind === "formula" ? { formula: shown ?? `a + ${plane}` } : { model: kind });
}

function modelOptions(): Option[] {
  const kind = modelKind(spec.value);
  const picked = kind === "auto" && fit.value && !problem.value ? `: ${fit.value.model.title}` : "";
  const library = columns.value.x.length > 1 ? [] : catalogue.value.models;
  const options = [
    { value: "auto", text: `Auto${picked}` },
    { value: "formula", text: "Your own formula…" },
    { value: "poly", text: "Polynomial" },
    { value: "terms", text: "List of terms…" },
    ...library.map(({ id, title, field }) => ({ value: id, text: title, group: field })),
  ];
  return options.some(({ value }) => value === kind)
    ? options
    : [...options, { value: kind, text: fit.value?.model.title ?? kind }];
}

function LibrarySettings(): VNode | null {
  const model = catalogue.value.models.find(({ id }) => id === fit.value?.model.id);
  if (!model) return null;
  const { units, logY } = fit.value!.spec;
  return (
    <>
      {(["x", "y"] as const).map(
        (axis) =>
          model.units[axis] && (
            <Choice
              key={axis}
              label={`${axis} in`}
              value={units?.[axis]}
              options={plainOptions(model.units[axis])}
              onChange={(unit) => change({ model: model.id, units: { ...units, [axis]: unit } })}
            />
          ),
      )}
      {model.logY && (
        <Check
          text="Fit log y"
          title="Fit the logarithm of y, as a spreadsheet's trendline does"
          isOn={logY}
          onChange={(logY) => change({ model: model.id, logY })}
        />
      )}
    </>
  );
}

export function ModelPicker(): VNode {
  const kind = modelKind(spec.value);
  const degree = spec.value.model === "poly" ? undefined : spec.value.model;
  const validated =
    degree === undefined && /^poly\d/.test(fit.value?.model.id ?? "") ? `: ${fit.value!.model.id.slice(4)}` : "";
  return (
    <div class="row model">
      <Choice label="Model" value={kind} options={modelOptions()} onChange={setModel} />
      {kind === "poly" && (
        <Labelled text="Degree">
          <Select
            label="Degree"
            value={degree}
            none={`Best${validated}`}
            options={DEGREES}
            onChange={(model = "poly") => switchModel({ model })}
          />
        </Labelled>
      )}
      <LibrarySettings />
    </div>
  );
}

function FormulaEditor({ formula }: { formula: string }): VNode {
  const position = problem.value?.position;
  // Settings for a parameter that has left the formula would be refused.
  const retype = (text: string): void => {
    const names = new Set(text.match(/[\p{L}_][\p{L}\d_]*/gu));
    const kept = Object.entries(spec.value.parameters ?? {}).filter(([name]) => names.has(name));
    const share = spec.value.share?.filter((name) => names.has(name));
    change({ formula: text, parameters: kept.length > 0 ? Object.fromEntries(kept) : undefined, share });
  };
  return (
    <div class="editor">
      <TextField
        label="Formula"
        class="code"
        placeholder="a*exp(-x/t) + c"
        autofocus
        value={formula}
        onChange={retype}
      />
      {position !== undefined && (
        <div class="pointer" aria-label={`The error is at character ${position + 1}`} role="note">
          {formula.slice(0, position)}
          <mark>{formula[position] ?? " "}</mark>
          {formula.slice(position + 1)}
        </div>
      )}
      {!problem.value && series.value?.fit.model.id === "formula" && (
        <div class="read-as muted">
          Read as <Tex latex={series.value.modelLatex} />
        </div>
      )}
    </div>
  );
}

/** Coefficients are named by their place in the list, so their settings cannot outlast it. */
const setTerms = (terms: string[]): void => switchModel({ terms });

function TermsEditor({ terms }: { terms: string[] }): VNode {
  const inputs = columns.value.x;
  const choices = monomials(inputs, inputs.length === 1 ? 6 : inputs.length === 2 ? 4 : 2).slice(0, MOST_TERM_CHOICES);
  return (
    <div class="editor">
      <TextField label="Terms" class="code" value={terms.join(", ")} onChange={(text) => setTerms(splitList(text))} />
      <div class="row terms">
        {choices.map((term) => (
          <Check
            key={term}
            text={term}
            isOn={terms.includes(term)}
            onChange={(isOn) => setTerms(isOn ? [...terms, term] : terms.filter((other) => other !== term))}
          />
        ))}
      </div>
    </div>
  );
}

export function ModelEditor(): VNode | null {
  const { formula, terms } = spec.value;
  if (formula !== undefined) return <FormulaEditor formula={formula} />;
  return terms ? <TermsEditor terms={terms} /> : null;
}
