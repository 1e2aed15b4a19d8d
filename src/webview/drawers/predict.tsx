import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Axis } from "../../fit/result";
import type { Interval } from "../../protocol";
import { Labelled, TextField } from "../controls/fields";
import { digitsFor } from "../../notation";
import { formatInterval, formatOn, parseOn } from "../format";
import { useAnswer } from "../state/answer";
import { ask } from "../state/connection";
import { fit, selected } from "../state/store";
import { readings } from "../state/view";

const MOST_EXTREMES = 7;

/** By column, so that it outlasts the drawer. */
const typed = signal(new Map<string, string>());
const typedFor = ({ name }: Axis): string => typed.value.get(name) ?? "";
const typeFor =
  ({ name }: Axis) =>
  (text: string) =>
    void (typed.value = new Map(typed.value).set(name, text));

interface ReadingProps {
  name: string;
  value: number;
  axis?: Axis;
  confidence?: Interval;
  prediction?: Interval;
  remark?: string;
}

function Reading({ name, value, axis, confidence, prediction, remark }: ReadingProps): VNode {
  return (
    <div class="reading">
      {name}{" "}
      <strong>{formatOn(axis, value, digitsFor(value, confidence && (confidence[1] - confidence[0]) / 4))}</strong>
      <span class="muted">
        {confidence && ` · 95%: ${formatInterval(confidence, axis)}`}
        {prediction && ` · a new point: ${formatInterval(prediction, axis)}`}
        {remark && ` · ${remark}`}
      </span>
    </div>
  );
}

function ValueField({
  text,
  axis,
  value,
  onChange,
}: {
  text: string;
  axis: Axis;
  value: string;
  onChange(text: string): void;
}): VNode {
  return (
    <Labelled text={text}>
      <TextField
        label={text}
        class="value"
        placeholder={formatOn(axis, axis.max)}
        value={value}
        isValid={(text) => text === "" || Number.isFinite(parseOn(axis, text))}
        onChange={onChange}
      />
    </Labelled>
  );
}

/** Every extreme of a simple curve, and of a wavy one only the lowest and the highest. */
function notable<Extreme extends { y: number }>(extremes: Extreme[]): Extreme[] {
  const sorted = extremes.toSorted((a, b) => a.y - b.y);
  return extremes.length <= MOST_EXTREMES ? extremes : [sorted[0], sorted[sorted.length - 1]];
}

function Shape(): VNode {
  const { inputs, output } = fit.value!;
  const [input] = inputs;
  const [range, setRange] = useState(["", ""]);
  const [from, to] = range.map((text, end) => (text === "" ? [input.min, input.max][end] : parseOn(input, text)));
  const { value, error } = useAnswer(() => ask("shape", selected.value, from, to), [selected.value, from, to]);
  return (
    <div>
      <div class="row">
        <ValueField
          text="Area from"
          axis={{ ...input, max: input.min }}
          value={range[0]}
          onChange={(text) => setRange(range.with(0, text))}
        />
        <ValueField text="to" axis={input} value={range[1]} onChange={(text) => setRange(range.with(1, text))} />
      </div>
      {error}
      {value && <Reading name="Area" value={value.area.value} confidence={value.area.interval} />}
      {notable(value?.extremes ?? []).map(({ kind, x, y, atEdge }) => (
        <Reading
          key={x}
          name={kind === "maximum" ? "Maximum" : "Minimum"}
          value={y}
          axis={output}
          remark={`at ${input.name} ${formatOn(input, x, 6)}${atEdge ? ", the edge of the data" : ""}`}
        />
      ))}
    </div>
  );
}

export function Predict(): VNode {
  const { inputs, output } = fit.value!;
  const isCurve = inputs.length === 1;
  const at = inputs.map((axis) => parseOn(axis, typedFor(axis)));
  const target = parseOn(output, typedFor(output));
  const index = selected.value;

  const forward = useAnswer(() => (at.some(Number.isNaN) ? undefined : ask("valueAt", index, at)), [index, String(at)]);
  const backward = useAnswer(
    () => (isCurve && !Number.isNaN(target) ? ask("solveFor", index, target) : undefined),
    [index, target],
  );

  useEffect(() => {
    const points = backward.value?.map(({ x }): [number, number] => [x, target]) ?? [];
    if (forward.value && isCurve) points.push([at[0], forward.value.y]);
    readings.value = points;
    return () => void (readings.value = []);
  }, [forward.value, backward.value]);

  const isOutside = inputs.some(({ min, max }, i) => at[i] < min || at[i] > max);
  return (
    <div class="form predict" aria-live="polite">
      <div>
        <div class="row">
          {inputs.map((axis) => (
            <ValueField
              key={axis.name}
              text={`At ${axis.name}`}
              axis={axis}
              value={typedFor(axis)}
              onChange={typeFor(axis)}
            />
          ))}
        </div>
        {forward.error}
        {forward.value && (
          <Reading
            name={output.name}
            value={forward.value.y}
            axis={output}
            {...forward.value}
            remark={isOutside ? "extrapolated" : undefined}
          />
        )}
        {forward.value?.slope && (
          <Reading
            name={inputs[0].kind === "number" ? "Slope" : "Slope per second"}
            value={forward.value.slope.value}
            confidence={forward.value.slope.interval}
          />
        )}
      </div>
      {isCurve && (
        <div>
          <ValueField
            text={`Where ${output.name} is`}
            axis={output}
            value={typedFor(output)}
            onChange={typeFor(output)}
          />
          {backward.error}
          {backward.value?.length === 0 && (
            <div class="reading">The curve does not reach it within the data's range.</div>
          )}
          {backward.value?.map((solution) => (
            <Reading key={solution.x} name={inputs[0].name} value={solution.x} axis={inputs[0]} {...solution} />
          ))}
        </div>
      )}
      {isCurve && <Shape key={inputs[0].name} />}
    </div>
  );
}
