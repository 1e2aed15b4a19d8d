import { SAVED_FIT_SUFFIX } from "../../fit/saved-suffix";
import type { Panels } from "../panel/panels";
import { chosenData } from "./chosen-data";
import { openSavedFit } from "./saved-fit";

export async function fitData(panels: Panels, ...args: unknown[]): Promise<void> {
  const { uri, origin, spans } = await chosenData(...args);
  if (uri.path.endsWith(SAVED_FIT_SUFFIX)) await openSavedFit(panels, uri);
  else panels.show({ origin, spec: {} }, spans);
}
