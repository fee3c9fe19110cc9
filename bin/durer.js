#!/usr/bin/env node
import { createRequire } from "node:module";

// `import` would read each of some seventy package files through the thread pool; `require` reads them at once.
const { main } = createRequire(import.meta.url)("../dist/lib/main.js");
await main(process.argv.slice(2));
