import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { defineConfig } from "vitest/config";

const SOURCE = join(import.meta.dirname, "../src");
const MODULES = join(import.meta.dirname, "../node_modules/.cache/durer");

/**
 * Vitest's own loader reaches each import through a getter, which makes geometry several times as slow. So the tests
 * import plain modules that Node loads itself, unless coverage is being counted.
 */
async function plainModules() {
  const sources = readdirSync(SOURCE, { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  await build({
    input: sources.map((file) => join(SOURCE, file)),
    platform: "node",
    external: /^[@\w][^:]|^node:/,
    output: {
      dir: MODULES,
      cleanDir: true,
      preserveModules: true,
      preserveModulesRoot: SOURCE,
      entryFileNames: "[name].mjs",
    },
  });
  return [{ find: /^[./]+\/src\/(.*)\.js$/, replacement: `${MODULES}/$1.mjs` }];
}

export default defineConfig(async () => ({
  resolve: { alias: process.argv.includes("--coverage") ? [] : await plainModules() },
  test: {
    root: join(import.meta.dirname, ".."),
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Files share their modules, and what V8 has compiled of them.
    isolate: false,
    // Geometry makes many short-lived vectors, and a larger nursery collects them less often.
    // Optimizing OpenCascade would take longer than the small files here do.
    execArgv: ["--max-semi-space-size=64", "--liftoff-only"],
    // No test is timed. This only ends one that hangs, however busy the machine is.
    testTimeout: 600_000,
    coverage: { include: ["src/**"], reporter: ["text", "html"], reportsDirectory: "node_modules/.cache/coverage" },
  },
}));
