// Builds dist/lib from src/. With --watch it builds again at each save, with source maps. With --types it writes the
// declarations too. It checks no types: `npm run typecheck` does.
import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

const COMPILER = "node_modules/typescript/bin/tsc";

/** What any picture needs, with all that it imports. The rest loads when its command or format is used. */
const CORE = /src[\\/](drawing.scene|formats.files.(load|sources)|drawing.output.files)\.ts$/;

/** What the core imports, and a plain picture never uses. `load.cjs` loads a chunk at its first use. */
const SELDOM = {
  holes: /src[\\/](inspection.holes|drawing.(layouts.multiview|annotations.(callouts|hole-table|guides)))/,
  cells: /src[\\/]model.(cells|warp)/,
  signs:
    /src[\\/]formats.(scanner|cursor|zip|columns.(dialect|heading)|clouds.(titles|cloud|numpy-header)|vtk.xml-file)\.ts$/,
  earcut: /node_modules[\\/]earcut/,
};

/** The viewer's thread is started before the core is loaded, and needs this of it. */
const ERRORS = /src[\\/]base.errors\.ts$/;

/** The small packages that every run needs. The rest stay where npm put them. */
const JOINED = /^(yargs|drawille|jsep|fastest-levenshtein|wgpu-matrix|earcut|@exodus\/bytes)(\/|$)/;

/** Each file of blessed that a screen or a box loads. They are not joined, since they find their terminfo by their own place. */
const BLESSED = [
  ..."alias colors events helpers keys program tput unicode".split(" "),
  ..."box element log node screen scrollablebox scrollabletext".split(" ").map((name) => `widgets/${name}`),
].map((name) => resolve(`node_modules/blessed/lib/${name}.js`));

const PROGRAM = {
  main: "src/cli/start.ts",
  worker: "src/viewer/thread/worker.ts",
  batch: "src/cli/batch/worker.ts",
  laz: "src/formats/clouds/laz-worker.ts",
};

/** An editor writes a file in several steps, which end within this many milliseconds. */
const SAVE_MS = 50;

const isWatching = process.argv.includes("--watch");

// A global install from a git URL runs `prepare` without the dev dependencies.
if (!existsSync(COMPILER)) {
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}

// Node takes half a millisecond to load a module, so these are joined into a few.
const { build } = await import("rolldown");
const isOurs = (name) => name.startsWith(".") || name.startsWith("src/") || isAbsolute(name);
const join = (input, format, extension) =>
  build({
    input,
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    resolve: { alias: { "string-width": resolve("src/base/text/width.ts"), assert: resolve("bin/late-assert.mjs") } },
    external: (name, importer) => !isOurs(name) && !JOINED.test(name) && !importer?.startsWith(resolve("node_modules")),
    // yargs uses import.meta only for configuration files, which durer has none of.
    checks: { emptyImportMeta: false },
    output: {
      dir: "dist/lib",
      format,
      sourcemap: isWatching,
      // Less text is quicker to parse. Names stay, for stack traces and profiles.
      minify: { compress: false, mangle: false },
      comments: false,
      // V8 takes plain ASCII as it is, and must convert all of a file that has one other character.
      charset: "ascii",
      // A chunk that runs from cached code has no loader for `import()`.
      dynamicImportInCjs: false,
      entryFileNames: format === "cjs" ? "[name]-part.cjs" : "[name].js",
      chunkFileNames: `[name]-part.${extension}`,
      codeSplitting: {
        groups: [
          { name: "errors", test: ERRORS },
          ...Object.entries(format === "cjs" && !isWatching ? SELDOM : {}).map(([name, test]) => ({
            name,
            test,
            includeDependenciesRecursively: false,
          })),
          { name: "core", test: CORE },
        ],
      },
    },
  });

async function buildAll() {
  rmSync("dist/lib", { recursive: true, force: true });
  const [{ output }] = await Promise.all([join(PROGRAM, "cjs", "cjs"), join({ index: "src/index.ts" }, "esm", "js")]);
  copyFileSync("bin/load.cjs", "dist/lib/load.cjs");
  for (const name of Object.keys(PROGRAM))
    writeFileSync(`dist/lib/${name}.cjs`, `module.exports = require("./load.cjs").load("./${name}-part.cjs");\n`);
  const chunks = output.filter(({ type }) => type === "chunk").map(({ fileName }) => resolve("dist/lib", fileName));
  // In a process of its own, since it changes V8's flags.
  const compile = 'require("./dist/lib/load.cjs").compile(process.argv.slice(1))';
  if (!isWatching) execFileSync(process.execPath, ["-e", compile, ...chunks, ...BLESSED]);
  const folders = output.flatMap(({ moduleIds = [] }) =>
    moduleIds.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
  );
  const licences = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split(/node_modules[\\/]/).at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  writeFileSync("dist/LICENCES.txt", `These packages are joined into dist/lib.\n\n${licences.join("\n\n")}`);
}

async function buildAndReport() {
  const started = performance.now();
  await buildAll().then(
    () => console.log(`Built in ${Math.round(performance.now() - started)} ms.`),
    (error) => console.error(error.message),
  );
}

if (process.argv.includes("--types")) {
  rmSync("dist/types", { recursive: true, force: true });
  execSync(`node ${COMPILER} --noCheck`, { stdio: "inherit" });
}
if (isWatching) {
  let building = buildAndReport();
  let timer;
  const buildSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      building = building.then(buildAndReport);
    }, SAVE_MS);
  };
  // A recursive watch on Linux follows each file, and loses one that an editor replaces.
  const folders = readdirSync("src", { recursive: true, withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const folder of ["src", ...folders.map(({ parentPath, name }) => resolve(parentPath, name))])
    watch(folder, buildSoon);
} else await buildAll();
