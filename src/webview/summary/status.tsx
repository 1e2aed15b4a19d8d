import type { VNode } from "preact";
import { Button, Icon, IconButton, Link } from "../controls/fields";
import { LineLink, Message } from "../controls/text";
import { counted } from "../../notation";
import { vscode } from "../state/connection";
import {
  change,
  fit,
  mishap,
  problem,
  progress,
  replace,
  result,
  spec,
  suggested,
  table,
  undo,
  undoStack,
} from "../state/store";
import { look } from "../state/view";

/** What was read, in one line, and what else the data seem to offer. */
export function ReadSummary(): VNode | null {
  if (!table.value) return null;
  const { rowCount, lineRange, outlines, readAs } = table.value;
  const skipped = (result.value?.series ?? []).reduce(
    (count, { fit }) => count + (fit.warnings.find(({ code }) => code === "skipped-rows")?.count ?? 0),
    0,
  );
  const { group, sigma } = suggested.value ?? {};
  const { where = [] } = spec.value;
  return (
    <div class="row read-summary muted">
      <Link title="Show how the data were read" onClick={() => look({ drawer: "Data" })}>
        {outlines.length > 1 && `Table ${readAs.table} of ${outlines.length}: `}
        {counted(rowCount, "row")},{" "}
        {lineRange[0] === lineRange[1] ? `line ${lineRange[0]}` : `lines ${lineRange.join("–")}`}
        {where.map(({ column, equals }) => `; ${column} is ${equals}`)}
        {skipped > 0 && `; ${skipped} skipped`}
      </Link>
      {group && !spec.value.group && <Link onClick={() => change({ group })}>Split by {group}</Link>}
      {sigma && !spec.value.sigma && (
        <Link onClick={() => change({ sigma, scatter: undefined })}>Weight by {sigma}</Link>
      )}
      <span class="spacer" />
      {progress.value && (
        <span class="slow">
          Fitting… <Link onClick={() => vscode.postMessage({ type: "cancel" })}>Cancel</Link>
        </span>
      )}
      {undoStack.value.length > 0 && <IconButton icon="discard" title="Undo" onClick={undo} />}
    </div>
  );
}

export function Progress(): VNode | null {
  if (!progress.value) return null;
  return (
    <div class="slow">
      <progress aria-label="Fitting" {...(progress.value.share !== undefined && { value: progress.value.share })} />
      {!table.value && (
        <p class="muted">
          Reading the data… <Link onClick={() => vscode.postMessage({ type: "cancel" })}>Cancel</Link>
        </p>
      )}
    </div>
  );
}

export function Problems(): VNode {
  const { message, line, choices, position } = problem.value ?? {};
  return (
    <div role="alert" class="problems">
      {message && (
        <div class="notice error">
          <Icon name="error" />
          <div>
            <Message text={message} />{" "}
            {line !== undefined && (
              <>
                Go to line <LineLink line={line} />.{" "}
              </>
            )}
            {fit.value && <span class="muted">The fit below is stale. </span>}
            {choices ? (
              <div class="row">
                {choices.map(({ label, option, value }) => (
                  <Button key={label} onClick={() => change({ read: { ...spec.value.read, [option]: value } })}>
                    {label}
                  </Button>
                ))}
              </div>
            ) : (
              position === undefined && line === undefined && <Link onClick={() => replace(spec.value)}>Fit again</Link>
            )}
          </div>
        </div>
      )}
      {mishap.value && (
        <div class="notice error">
          <Icon name="error" />
          <div>
            <Message text={mishap.value} />
          </div>
          <IconButton icon="close" title="Dismiss" onClick={() => (mishap.value = undefined)} />
        </div>
      )}
    </div>
  );
}
