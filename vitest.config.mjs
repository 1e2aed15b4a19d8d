import { defineConfig } from "vitest/config";

const project = (name, options) => ({ test: { name, include: [`test/${name}/**/*.test.{ts,tsx,mjs}`], ...options } });

// Time limits only catch a hang: timings belong in the benchmarks.
const slow = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      project("unit", { testTimeout: 60_000 }),
      project("languages", slow),
      project("package", slow),
      // The workbench moves the focus of its own accord, which now and then takes a keystroke.
      project("editor", {
        ...slow,
        retry: 1,
        fileParallelism: false,
        expect: { poll: { timeout: 30_000, interval: 100 } },
      }),
    ],
  },
});
