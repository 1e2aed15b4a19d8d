import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { FitSpec } from "../../fit/spec";
import { inFormula } from "../../notation";
import { change, columns, spec, table } from "../state/store";
import { IconButton, Labelled, plainOptions, Select } from "./fields";

export const numericNames = computed(
  () => table.value?.columns.filter(({ isNumeric }) => isNumeric).map(({ name }) => name) ?? [],
);

/** The text with the name of each column that has been replaced changed to that of its successor. */
function renamed(text: string, next: Pick<FitSpec, "x" | "y">): string {
  const successors = new Map<string, string>();
  for (const axis of ["x", "y"] as const) {
    const [before, after] = [columns.value[axis], next[axis]];
    if (after?.length === before.length) before.forEach((name, i) => successors.set(name, after[i]));
  }
  return text.replace(/`([^`]+)`|(?<![\d.])[\p{L}_][\p{L}\d_]*/gu, (typed, name = typed) =>
    successors.has(name) ? inFormula(successors.get(name)!) : typed,
  );
}

/** Exclusions name values of the old columns, so they go with them. A formula or terms move to the new ones. */
export function setColumns(next: Pick<FitSpec, "x" | "y">, more: FitSpec = {}): void {
  const { formula, terms } = spec.value;
  const model = { formula: formula && renamed(formula, next), terms: terms?.map((term) => renamed(term, next)) };
  change({ ...columns.value, ...next, ...model, exclude: undefined, units: undefined, ...more });
}

/** Puts a column in a place. If it already has another, the two change places. */
function assign(axis: "x" | "y", index: number, name: string): void {
  const displaced = columns.value[axis][index];
  const swap = (names: string[]): string[] => names.map((other) => (other === name ? displaced : other));
  const next = { x: swap(columns.value.x), y: swap(columns.value.y) };
  next[axis][index] = name;
  setColumns(next);
}

/** A library model has one input, so more inputs go back to Auto. */
function addInput(name: string): void {
  const model = spec.value.model?.startsWith("poly") ? spec.value.model : undefined;
  setColumns({ x: [...columns.value.x, name] }, { model });
}

export function ColumnPickers(): VNode | null {
  if (!table.value) return null;
  const { x, y } = columns.value;
  const unused = numericNames.value.find((name) => !x.includes(name) && !y.includes(name));
  const options = plainOptions([...numericNames.value, table.value.rowNumberName]);
  const picker = (axis: "x" | "y", index: number, label: string): VNode => (
    <Labelled text={label}>
      <Select
        label={`${label} column`}
        value={columns.value[axis][index]}
        options={options}
        onChange={(name) => assign(axis, index, name!)}
      />
    </Labelled>
  );

  return (
    <div class="row columns">
      {x.length < 2
        ? picker("x", 0, "x")
        : x.map((name, index) => (
            <span class="row tight" key={index}>
              {picker("x", index, `x${index + 1}`)}
              <IconButton
                icon="close"
                title={`Remove input ${name}`}
                onClick={() => setColumns({ x: x.toSpliced(index, 1) }, { terms: undefined })}
              />
            </span>
          ))}
      {unused && x.length > 0 && <IconButton icon="add" title="Add an input" onClick={() => addInput(unused)} />}
      {x.length === 1 && y.length === 1 && (
        <IconButton
          icon="arrow-swap"
          title="Swap x and y"
          onClick={() => setColumns({ x: y, y: x }, { sigma: undefined })}
        />
      )}
      {picker("y", 0, "y")}
    </div>
  );
}
