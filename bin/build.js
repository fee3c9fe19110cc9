// Builds dist/ from src/. npm runs this as `prepare`.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";

const COMPILER = "node_modules/typescript/bin/tsc";

/** What any picture needs, with all that it imports. The rest loads when its command or format is used. */
const CORE = /src[\\/](drawing.scene|files.(load|sources)|output.files)\.ts$/;

// A global install from a git URL runs `prepare` without the dev dependencies.
if (!existsSync(COMPILER)) {
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
rmSync("dist", { recursive: true, force: true });
execSync(`node ${COMPILER}`, { stdio: "inherit" });

// Node takes half a millisecond to load a module, so ours are joined into a few. Packages stay as they are.
const { build } = await import("rolldown");
await build({
  input: { main: "src/cli/main.ts", worker: "src/viewer/worker.ts", index: "src/index.ts" },
  platform: "node",
  external: (name) => !name.startsWith(".") && !name.startsWith("src/") && !isAbsolute(name),
  output: {
    dir: "dist/lib",
    chunkFileNames: "[name]-part.js",
    codeSplitting: { groups: [{ name: "core", test: CORE }] },
  },
});
