import katex from "katex";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { vscode } from "../state/connection";
import { Link } from "./fields";

/** A message of the engine's, in which backticks mark names and formulas. */
export const Message = ({ text }: { text: string }): VNode => (
  <>{text.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>
);

export const LineLink = ({ line }: { line: number }): VNode => (
  <Link title={`Go to line ${line}`} onClick={() => vscode.postMessage({ type: "reveal", line })}>
    {line}
  </Link>
);

export function Tex({ latex }: { latex: string }): VNode {
  const element = useRef<HTMLSpanElement>(null);
  // Inline mode can break a long formula across lines, and \displaystyle keeps its fractions legible.
  useLayoutEffect(
    () => katex.render(`\\displaystyle ${latex}`, element.current!, { throwOnError: false, strict: false }),
    [latex],
  );
  return <span ref={element} />;
}
