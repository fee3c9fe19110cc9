// Runs the program's chunks from V8's cached code, which saves compiling them at every start. V8 refuses code from
// another version of Node, and then compiles as usual.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const modules = new Map();

const scriptOf = (filename, cachedData) =>
  new Script(`(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData,
  });

/**
 * Stands for a chunk, or for one of Node's modules, until something in it is used. So a run loads only what it needs,
 * whatever the source imports. The first use turns it into a plain object, which is as quick as the module itself.
 */
function whenUsed(name) {
  if (!/^(\.\/|node:)/.test(name)) return require(name);
  const fill = (_, key) => {
    const loaded = exports.load(name);
    Object.setPrototypeOf(stand, loaded);
    return loaded[key];
  };
  const stand = Object.create(new Proxy({}, { get: fill }));
  return stand;
}

/** A chunk beside this file, or any package. Node's own loader is used where there are source maps in place of code. */
exports.load = function load(name) {
  if (modules.has(name)) return modules.get(name).exports;
  const filename = join(__dirname, name);
  if (!name.startsWith("./") || !existsSync(`${filename}.v8`)) return require(name);
  const module = { exports: {} };
  modules.set(name, module);
  scriptOf(filename, readFileSync(`${filename}.v8`)).runInThisContext()(
    module.exports,
    whenUsed,
    module,
    filename,
    __dirname,
  );
  return module.exports;
};

/** Compiles every function of some chunks, and not only those that a first run would call. */
exports.compile = (filenames) => {
  const { setFlagsFromString } = require("node:v8");
  setFlagsFromString("--no-lazy");
  const scripts = filenames.map((filename) => scriptOf(filename));
  // The flags are a part of what V8 checks.
  setFlagsFromString("--lazy");
  for (const [i, script] of scripts.entries()) writeFileSync(`${filenames[i]}.v8`, script.createCachedData());
};
