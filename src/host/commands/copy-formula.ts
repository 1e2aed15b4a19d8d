import { copy } from "../clipboard";
import type { Panels } from "../panel/panels";

export async function copyFormula({ current }: Panels): Promise<void> {
  await copy(await current.session.engine.call("formulaText", await current.fit()));
}
