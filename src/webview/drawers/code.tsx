import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { CodeStyle } from "../../codegen/options";
import { Button, Check, Choice, optionsOf } from "../controls/fields";
import { Message } from "../controls/text";
import { useAnswer } from "../state/answer";
import { catalogue } from "../state/catalogue";
import { ask, listen, vscode } from "../state/connection";
import { selected, status } from "../state/store";

const style = signal<CodeStyle>({ language: "python" });

// The preview is in the language of the code editor last used, until the user picks another.
let isPicked = false;
listen((message) => {
  if (message.type !== "language" || isPicked || message.id === style.value.language) return;
  style.value = { language: message.id, form: style.value.form };
});

export function Code(): VNode {
  const { languages } = catalogue.value;
  const { language, form, precision } = style.value;
  const { value: code, error } = useAnswer(
    () => ask("preview", selected.value, style.value),
    [selected.value, style.value],
  );
  useEffect(() => vscode.postMessage({ type: "language" }), []);
  const disabled = !code || status.value !== "fitted";
  return (
    <div class="form">
      <div class="row">
        <Choice
          label="Language"
          value={language}
          options={languages.map(({ id, title }) => ({ value: id, text: title }))}
          onChange={(language) => {
            isPicked = true;
            style.value = { language: language!, form };
          }}
        />
        <Choice
          label="Of"
          value={form}
          none="The curve"
          options={optionsOf({ derivative: "Its derivative", inverse: "Its inverse" })}
          onChange={(form) => (style.value = { ...style.value, form })}
        />
        {languages.find(({ id }) => id === language)?.hasSinglePrecision && (
          <Check
            text="Single precision"
            isOn={precision === "single"}
            onChange={(isOn) => (style.value = { ...style.value, precision: isOn && "single" })}
          />
        )}
        <span class="row buttons">
          <Button disabled={disabled} onClick={() => vscode.postMessage({ type: "copy", text: code! })}>
            Copy Code
          </Button>
          <Button
            disabled={disabled}
            onClick={() => vscode.postMessage({ type: "command", name: "insertFormula", style: style.value })}
          >
            Insert Code
          </Button>
        </span>
      </div>
      {error && (
        <p>
          <Message text={error} />
        </p>
      )}
      {code && <pre class="code-preview">{code}</pre>}
    </div>
  );
}
