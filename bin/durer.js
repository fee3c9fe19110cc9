#!/usr/bin/env node
// CommonJS, by the package.json beside this file: starting Node's ES module loader takes a tenth of a short run.
// It has only syntax that every Node can parse, so that an old one gets this message and not a page of source.
var version = process.versions.node.split(".").map(Number);
if (version[0] > 22 || (version[0] === 22 && version[1] >= 13) || (version[0] === 20 && version[1] >= 19)) {
  require("../dist/lib/main.cjs").main(process.argv.slice(2));
} else {
  console.error("durer: it needs Node 20.19, or 22.13 or newer, and this is Node %s", process.versions.node);
  process.exit(1);
}
