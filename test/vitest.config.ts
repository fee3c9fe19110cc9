import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { root: import.meta.dirname, setupFiles: ["support/setup.ts"], testTimeout: 60_000 },
});
