import { Fragment, type VNode } from "preact";
import type { Warning } from "../../fit/result";
import { Icon, Link } from "../controls/fields";
import { LineLink, Message } from "../controls/text";
import { adopt, fit, result } from "../state/store";

const LINES_SHOWN = 8;

export const LineLinks = ({ lines }: { lines: number[] }): VNode => (
  <>
    {lines.map((line, i) => (
      <Fragment key={line}>
        {i > 0 && ", "}
        <LineLink line={line} />
      </Fragment>
    ))}
  </>
);

function WarningNotice({ code, message, lines = [], remedy }: Warning): VNode {
  return (
    <li class="notice warning" data-code={code}>
      <Icon name="warning" />
      <div>
        <Message text={message} />{" "}
        {lines.length > 0 && (
          <span class="muted">
            Go to <LineLinks lines={lines.slice(0, LINES_SHOWN)} />
            {lines.length > LINES_SHOWN ? "… " : ". "}
          </span>
        )}
        {remedy && <Link onClick={() => adopt(remedy.spec)}>{remedy.label}</Link>}
      </div>
    </li>
  );
}

/** The selected curve's warnings and notes. A group that failed has no curve to select, so it always shows. */
export function Warnings(): VNode | null {
  const failures = result
    .value!.series.flatMap(({ fit }) => fit.warnings)
    .filter(({ code }) => code === "group-failed");
  const warnings = [...new Set([...failures, ...fit.value!.warnings])];
  const { notes } = fit.value!;
  if (warnings.length + notes.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings and notes">
      {warnings.map((warning) => (
        <WarningNotice key={warning.message} {...warning} />
      ))}
      {notes.map((note) => (
        <li key={note} class="notice muted">
          <Icon name="info" />
          <div>
            <Message text={note} />
          </div>
        </li>
      ))}
    </ul>
  );
}
