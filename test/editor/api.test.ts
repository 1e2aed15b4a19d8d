import { expect, test } from "vitest";
import { runInHost } from "./support/in-host.mjs";

test("the API tests pass in the extension host", async () => {
  expect(await runInHost("test/editor/api.cjs", { "line.csv": "x,y\n1,3\n2,5\n3,7\n4,9\n" })).toBe(0);
});
