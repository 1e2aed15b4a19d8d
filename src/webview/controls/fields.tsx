// The panel's small vocabulary of controls.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { parseOn } from "../format";

const TYPING_PAUSE_MS = 300;

interface ButtonProps {
  title?: string;
  isOn?: boolean;
  disabled?: boolean;
  onClick(): void;
  children?: ComponentChildren;
}

export const Icon = ({ name }: { name: string }): VNode => (
  <span class={`codicon codicon-${name}`} aria-hidden="true" />
);

export const Button = ({ isPrimary, ...props }: ButtonProps & { isPrimary?: boolean }): VNode => (
  <button class={isPrimary ? "button primary" : "button"} {...props} />
);

export const Link = (props: ButtonProps): VNode => <button class="link" {...props} />;

export const Toggle = ({ isOn = false, ...props }: ButtonProps): VNode => (
  <button class="tool" aria-pressed={isOn} {...props} />
);

export const IconButton = ({ icon, isOn, ...props }: ButtonProps & { icon: string; title: string }): VNode => (
  <button class="tool" aria-label={props.title} aria-pressed={isOn} {...props}>
    <Icon name={icon} />
  </button>
);

/** A control with its name before it. */
export const Labelled = ({ text, children }: { text: string; children: ComponentChildren }): VNode => (
  <label class="labelled">
    <span>{text}</span>
    {children}
  </label>
);

export interface Option {
  value: string;
  text: string;
  group?: string;
}

export const optionsOf = (texts: Record<string, string>): Option[] =>
  Object.entries(texts).map(([value, text]) => ({ value, text }));

export const plainOptions = (values: string[]): Option[] => values.map((value) => ({ value, text: value }));

interface SelectProps<Value> {
  label: string;
  value: Value | undefined;
  options: Option[];
  /** Offers an empty choice under this name, which gives undefined. */
  none?: string;
  onChange(value: Value | undefined): void;
}

export function Select<Value extends string>({ label, value, options, none, onChange }: SelectProps<Value>): VNode {
  const listed = (group?: string): VNode[] =>
    options
      .filter((option) => option.group === group)
      .map(({ value, text }) => (
        <option key={value} value={value}>
          {text}
        </option>
      ));
  const groups = new Set(options.flatMap(({ group }) => group ?? []));
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange((event.currentTarget.value as Value) || undefined)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {listed()}
      {[...groups].map((group) => (
        <optgroup key={group} label={group}>
          {listed(group)}
        </optgroup>
      ))}
    </select>
  );
}

export function Choice<Value extends string>(props: SelectProps<Value>): VNode {
  return (
    <Labelled text={props.label}>
      <Select {...props} />
    </Labelled>
  );
}

interface CheckProps {
  text: string;
  isOn: boolean | undefined;
  /** Its name for a screen reader, where the text alone does not say. */
  label?: string;
  title?: string;
  onChange(isOn: true | undefined): void;
}

export const Check = ({ text, isOn = false, label, title, onChange }: CheckProps): VNode => (
  <label class="check" title={title}>
    <input
      type="checkbox"
      aria-label={label}
      checked={isOn}
      onChange={(event) => onChange(event.currentTarget.checked || undefined)}
    />
    {text}
  </label>
);

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  autofocus?: boolean;
  isValid?(text: string): boolean;
  onChange(text: string): void;
}

/** Reports valid text after a pause in typing, and is never overwritten while the user is in it. */
export function TextField({ label, value, autofocus, isValid = () => true, onChange, ...props }: TextProps): VNode {
  const [draft, setDraft] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const commit = useRef((text: string) => void text);
  commit.current = (text) => {
    clearTimeout(timer.current);
    if (text !== value && isValid(text)) onChange(text);
  };
  useEffect(() => {
    if (autofocus) input.current?.focus();
    return () => clearTimeout(timer.current);
  }, []);

  return (
    <input
      {...props}
      ref={input}
      type="text"
      spellcheck={false}
      aria-label={label}
      aria-invalid={draft !== undefined && !isValid(draft)}
      value={draft ?? value}
      onInput={({ currentTarget: { value: text } }) => {
        setDraft(text);
        clearTimeout(timer.current);
        timer.current = setTimeout(() => commit.current(text), TYPING_PAUSE_MS);
      }}
      onChange={(event) => commit.current(event.currentTarget.value)}
      onBlur={() => setDraft(undefined)}
    />
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  placeholder?: string;
  accepts?(value: number): boolean;
  onChange(value: number | undefined): void;
}

export function NumberField({ value, accepts = Number.isFinite, onChange, ...props }: NumberProps): VNode {
  const parse = (text: string): number | undefined => (text.trim() === "" ? undefined : parseOn(undefined, text));
  return (
    <TextField
      {...props}
      class="number"
      value={value === undefined ? "" : value && Math.abs(value) < 1e-4 ? value.toExponential() : String(value)}
      isValid={(text) => parse(text) === undefined || (Number.isFinite(parse(text)) && accepts(parse(text)!))}
      onChange={(text) => parse(text) !== value && onChange(parse(text))}
    />
  );
}
