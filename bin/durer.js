#!/usr/bin/env node
// CommonJS, by the package.json beside this file: starting Node's ES module loader takes a tenth of a short run.
require("../dist/lib/main.cjs").main(process.argv.slice(2));
