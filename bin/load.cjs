// Runs the program's chunks, and blessed's files, from V8's cached code, which saves compiling them at every start.
// V8 refuses code from another version of Node, and then compiles as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { basename, dirname, extname, join } = require("node:path");
const { Script } = require("node:vm");

const modules = new Map();

const cacheOf = (filename) => join(__dirname, `${basename(filename)}.v8`);

const scriptOf = (filename, cachedData) =>
  new Script(`(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData,
  });

/** Runs a file once. Node's own loader is used where there are source maps in place of cached code. */
function run(filename, requireInIt) {
  if (modules.has(filename)) return modules.get(filename).exports;
  if (!existsSync(cacheOf(filename))) return require(filename);
  const module = { exports: {} };
  modules.set(filename, module);
  const wrapped = scriptOf(filename, readFileSync(cacheOf(filename))).runInThisContext();
  wrapped(module.exports, requireInIt, module, filename, dirname(filename));
  return module.exports;
}

/**
 * Stands for a module until something in it is used. So a run loads only what it needs, whatever the source imports.
 * After the first use it is as quick as the module itself.
 */
function whenUsed(load) {
  const fill = (_, key) => Object.setPrototypeOf(stand, load())[key];
  const stand = Object.create(new Proxy({}, { get: fill }));
  return stand;
}

function requireInChunk(name) {
  if (name.startsWith("./")) return whenUsed(() => exports.load(name));
  if (name.startsWith("node:")) return whenUsed(() => require(name));
  return name.startsWith("blessed/") ? runBlessed(require.resolve(name)) : require(name);
}

const runBlessed = (filename) =>
  run(filename, (name) => {
    if (name.startsWith(".")) return runBlessed(join(dirname(filename), extname(name) ? name : `${name}.js`));
    return name === "child_process" ? whenUsed(() => require(name)) : require(name);
  });

/** A chunk beside this file. */
exports.load = (name) => run(join(__dirname, name), requireInChunk);

/** Compiles every function of some files, and not only those that a first run would call. */
exports.compile = (filenames) => {
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--no-lazy");
  const scripts = filenames.map((filename) => scriptOf(filename));
  // The flags are a part of what V8 checks.
  setFlagsFromString("--lazy");
  for (const [i, script] of scripts.entries()) writeFileSync(cacheOf(filenames[i]), script.createCachedData());
};
