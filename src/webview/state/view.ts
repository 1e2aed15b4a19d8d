// How the user is looking at the fit. It survives a reload, with the request.
import { effect, signal } from "@preact/signals";
import type { Curve } from "../../formula/tree";
import type { Request, Viewport } from "../../protocol";
import { vscode } from "./connection";
import { columnsKey, request, result, select, selection } from "./store";

export interface View extends Viewport {
  bands?: boolean;
  components?: boolean;
  /** Two inputs as a heat map, in place of the 3D surface. */
  map?: boolean;
  /** A second model, drawn for comparison. */
  pinned?: { title: string; curve: Curve; rmse: number; rowsKey: string };
  drawer?: string;
  /** The columns that the zoom and the pinned model belong to. */
  columnsKey?: string;
}

const saved = vscode.getState() as { request?: Request; view?: View; selection?: number } | undefined;

export const view = signal<View>(saved?.view ?? {});
export const camera = signal({ azimuth: -0.6, elevation: 0.45 });
export const isExcluding = signal(false);
/** The step of the loss history that playback is showing, in place of the final fit. */
export const playhead = signal<number>();
/** Points read off the curve. */
export const readings = signal<[number, number][]>([]);

export function look(fields: View): void {
  view.value = { ...view.value, ...fields };
  if (!("drawer" in fields)) vscode.postMessage({ type: "tuned" });
}

export const resetZoom = (): void => look({ x: undefined, y: undefined });

if (saved?.selection) select(saved.selection);
effect(() =>
  vscode.setState({ request: request.value ?? saved?.request, view: view.value, selection: selection.value }),
);

effect(() => {
  if (!result.value) return;
  playhead.value = undefined;
  const { columnsKey: oldKey, drawer, bands } = view.peek();
  if (oldKey !== columnsKey.value) view.value = { drawer, bands, columnsKey: columnsKey.value };
});
