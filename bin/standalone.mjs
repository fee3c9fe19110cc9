// Packs durer with all that it needs into one archive, for a server with no npm. --with-node adds the Node that runs this.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";

const { values: options } = parseArgs({ options: { "with-node": { type: "boolean" }, output: { type: "string" } } });
const { version, files, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const archive = resolve(options.output ?? `durer-${version}.tar.gz`);

/** It follows links to itself, so that one on the PATH works. */
const LAUNCHER = `#!/bin/sh
self=$0
while [ -L "$self" ]; do
  target=$(readlink "$self")
  case $target in /*) self=$target ;; *) self=\${self%/*}/$target ;; esac
done
case $self in */*) here=\${self%/*} ;; *) here=. ;; esac
if [ -x "$here/node" ]; then exec "$here/node" "$here/bin/durer.js" "$@"; fi
if ! command -v node >/dev/null 2>&1; then
  echo "durer: it needs Node 20.19, or 22.13 or newer, and there is no node on the PATH" >&2
  exit 1
fi
exec node "$here/bin/durer.js" "$@"
`;

/** What no program loads: a package's tests, examples, types and source maps. */
const UNUSED = /(^|[\\/])(tests?|examples?|node_modules)([\\/]|$)|\.(map|[cm]?ts)$/;
const LICENCE = /^(licen[cs]e|copying|notice|ofl)/i;

function fail(message) {
  console.error(`standalone: ${message}`);
  process.exit(1);
}

/** Packages keep their licences in their own files. This lists them, with the sources that the LGPL asks for. */
function noticeOf(packages) {
  const rows = packages.map((folder) => {
    const { name, version, license, licenses, repository } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const texts = readdirSync(folder).filter((file) => LICENCE.test(file));
    const places = (texts.length > 0 ? texts : ["package.json"]).map((file) => `${folder}/${file}`);
    return `${name} ${version}: ${license ?? licenses?.[0].type}\n  ${places.join(", ")}\n  ${repository?.url ?? repository ?? ""}`.trimEnd();
  });
  return [
    "durer is under the MIT licence, in LICENSE. dist/LICENCES.txt has those of the packages that are joined into dist/lib.",
    "occt-import-js and OpenCascade are under the LGPL 2.1. They are separate files, which you may replace with your own build.",
    ...(options["with-node"] ? ["Node's licence is in LICENSE.node."] : []),
    `${rows.join("\n")}\n`,
  ].join("\n\n");
}

function addNode(root) {
  if (process.config.variables.node_shared) fail("this Node needs its system's libraries; use one from nodejs.org");
  const program = realpathSync(process.execPath);
  const places = [
    "../LICENSE",
    "LICENSE",
    "../share/doc/node/LICENSE",
    "../share/doc/nodejs/LICENSE",
    "../share/doc/nodejs/copyright",
  ];
  const licence = places.map((place) => join(dirname(program), place)).find(existsSync);
  cpSync(program, join(root, "node"));
  if (licence) cpSync(licence, join(root, "LICENSE.node"));
  else {
    console.error(
      "standalone: this Node came without its licence file, so LICENSE.node only links to it; add the text before you pass the archive on",
    );
    writeFileSync(
      join(root, "LICENSE.node"),
      `Node is under the MIT licence. Its text, with those of its parts, is at\nhttps://github.com/nodejs/node/blob/${process.version}/LICENSE\n`,
    );
  }
}

for (const name of Object.keys(optionalDependencies))
  if (!existsSync(join("node_modules", name)))
    fail(`${name} is not installed, so a format would be missing; run npm ci first`);

const stage = mkdtempSync(join(tmpdir(), "durer-standalone-"));
process.on("exit", () => rmSync(stage, { recursive: true }));
const root = join(stage, "durer");
mkdirSync(root);
for (const path of [...files, "package.json", "README.md", "LICENSE"])
  cpSync(path, join(root, path), { recursive: true });
const locked = Object.entries(JSON.parse(readFileSync("package-lock.json", "utf8")).packages);
const packages = locked.flatMap(([folder, { dev }]) => (folder && !dev && existsSync(folder) ? [folder] : []));
for (const folder of packages)
  cpSync(folder, join(root, folder), {
    recursive: true,
    dereference: true,
    filter: (path) => !UNUSED.test(relative(folder, path)),
  });
writeFileSync(join(root, "durer"), LAUNCHER, { mode: 0o755 });
writeFileSync(join(root, "LICENCES.txt"), noticeOf(packages));
if (options["with-node"]) addNode(root);
// Without this setting, macOS's tar adds a hidden twin of each file.
execFileSync("tar", ["-czf", archive, "-C", stage, "durer"], { env: { ...process.env, COPYFILE_DISABLE: "1" } });
console.log(relative(".", archive));
