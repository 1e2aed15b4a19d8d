import { posix } from "node:path";
import * as vscode from "vscode";
import { withEngine } from "../engine";
import { SAVED_FIT_SUFFIX } from "../../fit/saved-suffix";
import { fileName, readText, showFile } from "../files";
import { chooseTarget, save } from "../panel/export";
import type { Panel } from "../panel/panel";
import type { Panels } from "../panel/panels";
import { originOf } from "./chosen-data";

export async function saveFit({ current: panel }: Panels): Promise<void> {
  await panel.result();
  const target = await chooseTarget(panel, SAVED_FIT_SUFFIX);
  if (!target) return;
  const { dataUri, lastingRequest, engine } = panel.session;
  const isReachable = dataUri?.scheme === target.scheme && dataUri.authority === target.authority;
  const data = isReachable
    ? { path: posix.relative(posix.dirname(target.path), dataUri.path) }
    : { text: lastingRequest.origin.text ?? (await readText(dataUri!)) };
  await save(target, new TextEncoder().encode(await engine.call("savedFit", data)));
}

export async function openSavedFit(panels: Panels, uri: vscode.Uri): Promise<Panel> {
  const text = await readText(uri);
  const { data, spec } = await withEngine((engine) => engine.call("readSavedFit", text));
  if ("text" in data) return panels.show({ origin: { name: fileName(uri), text: data.text }, spec, tuned: true });
  const dataUri = vscode.Uri.joinPath(uri, "..", data.path);
  await showFile(dataUri);
  return panels.show({ origin: originOf(dataUri), spec, tuned: true });
}
