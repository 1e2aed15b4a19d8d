import type { VNode } from "preact";
import type { FitSpec } from "../../fit/spec";
import { numericNames } from "../controls/columns";
import { Check, Choice, Labelled, NumberField, optionsOf } from "../controls/fields";
import { modelKind } from "../state/models";
import { formatNumber } from "../format";
import { change, columns, fit, spec } from "../state/store";

const DEFAULT_HOLDOUT = 0.2;
const isPositive = (value: number): boolean => value > 0;

function Solver(): VNode {
  const { solver, rate, tolerance } = spec.value;
  return (
    <div class="row">
      <Choice
        label="Solver"
        value={solver === "descent" ? solver : undefined}
        none="Least squares"
        options={optionsOf({ descent: "Gradient descent" })}
        onChange={(solver) => change({ solver, rate: undefined, tolerance: undefined, holdout: undefined })}
      />
      {solver === "descent" && (
        <>
          <Labelled text="Rate">
            <NumberField
              label="Rate"
              placeholder="auto"
              value={rate}
              accepts={isPositive}
              onChange={(rate) => change({ rate })}
            />
          </Labelled>
          <Labelled text="Tolerance">
            <NumberField
              label="Tolerance"
              placeholder="auto"
              value={tolerance}
              accepts={isPositive}
              onChange={(tolerance) => change({ tolerance })}
            />
          </Labelled>
        </>
      )}
    </div>
  );
}

function Validation(): VNode {
  const { holdout, selectTerms } = spec.value;
  return (
    <div class="row">
      <Choice
        label="Validation"
        value={holdout === undefined ? undefined : "holdout"}
        none="Cross-validation"
        options={optionsOf({ holdout: "Hold out a share" })}
        onChange={(kind) => change({ holdout: kind && DEFAULT_HOLDOUT })}
      />
      {holdout !== undefined && (
        <Labelled text="Percent">
          <NumberField
            label="Percent held out"
            value={Number((holdout * 100).toPrecision(12))}
            accepts={(percent) => percent > 0 && percent < 100}
            onChange={(percent) => percent && change({ holdout: percent / 100 })}
          />
        </Labelled>
      )}
      <Check
        text="Select terms"
        title="Keep only the terms that the data support"
        isOn={selectTerms}
        onChange={(selectTerms) => change({ selectTerms, penalty: undefined, holdout: undefined })}
      />
    </div>
  );
}

/** The slider runs over the strengths that the loss plot shows. */
function Strength({ kind, strength }: NonNullable<FitSpec["penalty"]>): VNode {
  const used = strength === "auto" ? fit.value?.spec.penalty?.strength : strength;
  const value = typeof used === "number" ? used : undefined;
  const tried =
    fit.value?.loss.by === "strength" ? fit.value.loss.steps.map(({ at }) => at).filter(isPositive) : [1e-6, 1e3];
  const set = (strength: number | "auto"): void => change({ penalty: { kind, strength } });
  return (
    <>
      <input
        type="range"
        aria-label="Penalty strength"
        aria-valuetext={formatNumber(value, 2)}
        min={Math.floor(Math.log10(Math.min(...tried)))}
        max={Math.ceil(Math.log10(Math.max(...tried)))}
        step={0.1}
        value={Math.log10(value ?? 1)}
        onInput={(event) => set(Number((10 ** event.currentTarget.valueAsNumber).toPrecision(2)))}
      />
      <NumberField
        label="Strength"
        placeholder={formatNumber(value, 2)}
        value={strength === "auto" ? undefined : strength}
        accepts={(strength) => strength >= 0}
        onChange={(strength) => set(strength ?? "auto")}
      />
      <Check
        text="By validation"
        isOn={strength === "auto"}
        onChange={(isOn) => set(isOn ? "auto" : Number((value ?? 1).toPrecision(2)))}
      />
    </>
  );
}

function Penalty(): VNode {
  const { penalty } = spec.value;
  return (
    <div class="row">
      <Choice
        label="Penalty"
        value={penalty?.kind}
        none="None"
        options={optionsOf({ ridge: "Ridge", lasso: "Lasso" })}
        onChange={(kind) => change({ penalty: kind && { kind, strength: "auto" }, selectTerms: undefined })}
      />
      {penalty && <Strength {...penalty} />}
    </div>
  );
}

const SIGMA = "sigma:";

function Weights(): VNode {
  const { sigma, scatter, absoluteSigma, robust } = spec.value;
  const { x, y } = columns.value;
  const sigmas = numericNames.value.filter((name) => !x.includes(name) && !y.includes(name));
  const choose = (choice?: string): void =>
    change(
      choice?.startsWith(SIGMA)
        ? { sigma: choice.slice(SIGMA.length), scatter: undefined }
        : { sigma: undefined, absoluteSigma: undefined, scatter: choice as FitSpec["scatter"] },
    );
  return (
    <div class="row">
      <Choice
        label="Scatter"
        value={sigma === undefined ? scatter : SIGMA + sigma}
        none="Default"
        options={[
          ...optionsOf({ constant: "Constant", sqrt: "Grows as √y", proportional: "Grows as y" }),
          ...sigmas.map((name) => ({ value: SIGMA + name, text: name, group: "Standard deviations in" })),
        ]}
        onChange={choose}
      />
      {sigma !== undefined && (
        <Check
          text="Absolute"
          title="Trust the sigmas as they are, and do not rescale the errors by the residuals"
          isOn={absoluteSigma}
          onChange={(absoluteSigma) => change({ absoluteSigma })}
        />
      )}
      <Check text="Robust" title="Give outliers less weight" isOn={robust} onChange={(robust) => change({ robust })} />
    </div>
  );
}

export function Method(): VNode {
  const kind = modelKind(spec.value);
  return (
    <div class="form">
      {["auto", "poly", "terms"].includes(kind) && (
        <>
          <Solver />
          <Validation />
          <Penalty />
        </>
      )}
      <Weights />
      {kind === "auto" && <p class="muted">With descent, a penalty or term selection, Auto fits a polynomial.</p>}
    </div>
  );
}
