import type { VNode } from "preact";
import type { ReadOptions } from "../../data/options";
import { numericNames, setColumns } from "../controls/columns";
import { Check, Choice, optionsOf, plainOptions, Select } from "../controls/fields";
import { LineLink } from "../controls/text";
import { counted } from "../../notation";
import { change, columns, replace, result, spec, table } from "../state/store";
import { LineLinks } from "../summary/warnings";

const OVERRIDES = {
  separator: [
    "Separator",
    { comma: "Comma", semicolon: "Semicolon", tab: "Tab", pipe: "Pipe", space: "Spaces", none: "None" },
  ],
  decimal: ["Decimal", { point: "Point", comma: "Comma" }],
  header: ["Header", { yes: "Yes", no: "No" }],
  dateOrder: ["Dates", { dmy: "Day first", mdy: "Month first", ymd: "Year first" }],
} satisfies Record<string, [string, Record<string, string>]>;

/** Another reading may have other columns, so they are guessed afresh. */
function reread(options: ReadOptions): void {
  const { model, formula, robust, scatter, read } = spec.value;
  replace({ model, formula, robust, scatter, read: { ...read, ...options } });
}

function Reading(): VNode {
  const { readAs, outlines } = table.value ?? { readAs: {} as ReadOptions, outlines: [] };
  return (
    <div class="row">
      {outlines.length > 1 && (
        <Choice
          label="Table"
          value={String(readAs.table)}
          options={outlines.map(({ firstLine, rowCount, names }, i) => ({
            value: String(i + 1),
            text: `Line ${firstLine}: ${counted(rowCount, "row")} of ${names.slice(0, 3).join(", ")}`,
          }))}
          onChange={(number) => reread({ table: Number(number) })}
        />
      )}
      {(Object.keys(OVERRIDES) as (keyof typeof OVERRIDES)[]).map((option) => {
        const [label, texts]: [string, Record<string, string>] = OVERRIDES[option];
        const [given, used] = [spec.value.read?.[option], readAs[option]];
        const keepsColumns = (value?: string): boolean =>
          option === "decimal" || option === "dateOrder" || value === used;
        return (
          <Choice
            key={option}
            label={label}
            value={given}
            none={used && !given ? `Auto: ${texts[used]}` : "Auto"}
            options={optionsOf(texts)}
            onChange={(value) =>
              keepsColumns(value)
                ? change({ read: { ...spec.value.read, [option]: value } })
                : reread({ [option]: value })
            }
          />
        );
      })}
    </div>
  );
}

function Subsets(): VNode | null {
  const labelled = table.value!.columns.filter(({ labels }) => labels?.length);
  if (labelled.length === 0) return null;
  const { where = [], group } = spec.value;
  const labelsOf = (column: string): string[] => labelled.find(({ name }) => name === column)?.labels ?? [];
  const options = plainOptions(labelled.map(({ name }) => name));
  const setFilters = (filters: typeof where): void => change({ where: filters.length > 0 ? filters : undefined });
  const isRoomForMore = where.length < labelled.length;
  return (
    <div class="row">
      <Choice
        label="Split by"
        value={group}
        none="Nothing"
        options={options}
        onChange={(group) => change({ group, share: undefined })}
      />
      {[...where, ...(isRoomForMore ? [undefined] : [])].map((filter, index) => (
        <span class="row" key={index}>
          <Choice
            label={index === 0 ? "Only rows where" : "and"}
            value={filter?.column}
            none="–"
            options={options}
            onChange={(column) =>
              setFilters(where.toSpliced(index, 1, ...(column ? [{ column, equals: labelsOf(column)[0] }] : [])))
            }
          />
          {filter && (
            <Select
              label={`Value of ${filter.column}`}
              value={filter.equals}
              options={plainOptions(labelsOf(filter.column))}
              onChange={(equals = "") => setFilters(where.with(index, { ...filter, equals }))}
            />
          )}
        </span>
      ))}
    </div>
  );
}

function Outputs(): VNode | null {
  const { x, y } = columns.value;
  const others = numericNames.value.filter((name) => !x.includes(name) && name !== y[0] && name !== spec.value.group);
  if (others.length === 0 || y.length === 0) return null;
  return (
    <div class="row">
      <span>More y columns</span>
      {others.map((name) => (
        <Check
          key={name}
          text={name}
          isOn={y.includes(name)}
          onChange={(isOn) => setColumns({ y: isOn ? [...y, name] : y.filter((other) => other !== name) })}
        />
      ))}
      {y.length > 1 && (
        <Check
          text="Pool as replicates"
          isOn={spec.value.replicates}
          onChange={(replicates) => change({ replicates, share: undefined })}
        />
      )}
    </div>
  );
}

function Preview(): VNode {
  const { columns, preview, rowCount } = table.value!;
  const warnings = result.value?.series.flatMap(({ fit }) => fit.warnings) ?? [];
  const skipped = [...new Set(warnings.flatMap(({ code, lines = [] }) => (code === "skipped-rows" ? lines : [])))];
  return (
    <>
      {skipped.length > 0 && (
        <p>
          Skipped lines: <LineLinks lines={skipped} />
        </p>
      )}
      <table class="preview">
        {preview.length < rowCount && <caption>The first {preview.length} rows, as read</caption>}
        <thead>
          <tr>
            {["line", ...columns.map(({ name }) => name)].map((name, i) => (
              <th key={i} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.map(({ line, cells }, row) => (
            <tr key={row}>
              <th scope="row">
                <LineLink line={line} />
              </th>
              {cells.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Data(): VNode {
  return (
    <div class="form">
      {table.value && <Subsets />}
      <Outputs />
      <Reading />
      {table.value && <Preview />}
    </div>
  );
}
