// Compiles src/ into dist/. npm runs this as `prepare`.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

const COMPILER = "node_modules/typescript/bin/tsc";

// A global install from a git URL runs `prepare` without the dev dependencies.
if (!existsSync(COMPILER)) {
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
rmSync("dist", { recursive: true, force: true });
execSync(`node ${COMPILER}`, { stdio: "inherit" });
