import type { FromPanel, Questions, ToPanel } from "../../protocol";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const vscode = acquireVsCodeApi();

export function listen(receive: (message: ToPanel) => void): void {
  window.addEventListener("message", (event) => receive(event.data));
}

const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
let lastId = 0;

listen((message) => {
  if (message.type !== "answer") return;
  const asker = waiting.get(message.id);
  waiting.delete(message.id);
  if (message.problem) asker?.reject(new Error(message.problem.message));
  else asker?.resolve(message.value as never);
});

/** Calls a function of the worker. */
export function ask<Name extends keyof Questions>(
  name: Name,
  ...args: Parameters<Questions[Name]>
): Promise<ReturnType<Questions[Name]>> {
  vscode.postMessage({ type: "ask", id: ++lastId, name, args });
  return new Promise((resolve, reject) => waiting.set(lastId, { resolve, reject }));
}
