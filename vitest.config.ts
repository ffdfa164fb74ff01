import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    globalSetup: "test/support/prepare.ts",
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: 3,
    // Loading both apps again for each file would cost more than many files' tests.
    isolate: false,
    env: { LOG_LEVEL: process.env.LOG_LEVEL ?? "silent" },
  },
});
