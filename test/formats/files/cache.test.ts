import { execFile, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, describe, expect, test, vi } from "vitest";
import { cacheEntry } from "../../../src/formats/files/cache.js";
import { DURER, durer, ENV, folderWith, quirk, ROOT } from "../../support/cli.js";

const VALUE = Buffer.from("a tessellation");
const CAD = join(ROOT, "node_modules/occt-import-js/test/testfiles");

/** A cache of the test's own, for this process and for those that are given `env`. */
function newCache() {
  const env = { DURER_CACHE: "on", XDG_CACHE_HOME: folderWith() };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const folder = join(env.XDG_CACHE_HOME, "durer");
  return { env, folder, paths: () => readdirSync(folder).map((name) => join(folder, name)) };
}
afterEach(() => vi.unstubAllEnvs());

const entry = (content, recipe = "recipe") => cacheEntry(recipe, Buffer.from(content));

describe("an entry", () => {
  test("is found by its recipe and content, and is private", () => {
    const { folder, paths } = newCache();
    mkdirSync(folder, { mode: 0o755 });
    entry("a").write(VALUE);
    expect([entry("a"), entry("b"), entry("a", "other")].map(({ read }) => read())).toEqual([
      VALUE,
      undefined,
      undefined,
    ]);
    expect([folder, ...paths()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test.each([
    ["empty", (bytes) => bytes.subarray(0, 0)],
    ["cut short", (bytes) => bytes.subarray(0, -1)],
    ["changed", (bytes) => bytes.with(-1, 0)],
    ["another key's", (_, other) => other],
  ])("that is %s is a miss, and is replaced", (_, damaged) => {
    const { paths } = newCache();
    entry("a").write(VALUE);
    const [path] = paths();
    entry("b").write(VALUE);
    writeFileSync(path, damaged(readFileSync(path), readFileSync(paths().find((other) => other !== path))));
    expect(entry("a").read()).toBeUndefined();
    entry("a").write(VALUE);
    expect(entry("a").read()).toEqual(VALUE);
  });

  test("that has no folder to go in is a miss", () => {
    writeFileSync(newCache().folder, "a file");
    entry("a").write(VALUE);
    expect(entry("a").read()).toBeUndefined();
  });

  test("goes when it is the least recently used of too many bytes, and other files stay", () => {
    const { folder, paths } = newCache();
    entry("used").write(VALUE);
    entry("unused").write(VALUE);
    const large = join(folder, "0".repeat(64));
    const notes = join(folder, "notes");
    for (const path of [large, notes]) writeFileSync(path, "");
    truncateSync(large, 256e6);
    for (const path of paths()) utimesSync(path, 0, path === large ? 2 : 1);
    entry("used").read();
    entry("new").write(VALUE);
    expect(["used", "unused", "new"].map((name) => entry(name).read())).toEqual([VALUE, undefined, VALUE]);
    expect(paths()).toHaveLength(3);
    expect(paths()).toContain(notes);
  });
});

describe("a CAD file", () => {
  /** It makes a process fail if OpenCascade starts. */
  const NO_WASM = ["--import", "data:text/javascript,delete globalThis.WebAssembly"];
  const node = (args, env) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", env: { ...ENV, ...env } });
    return { status, stdout, stderr };
  };

  test("is the same model a second time, with its copies, colours and warnings, and without OpenCascade", () => {
    const { env } = newCache();
    const wired = readFileSync(quirk("rod.step"), "utf8").replace(
      /ENDSEC;\s*END-/,
      "#99999=GEOMETRICALLY_BOUNDED_WIREFRAME_SHAPE_REPRESENTATION('',(),$);\n$&",
    );
    const files = [
      join(folderWith({ "a.step": wired }), "a.step"),
      ...["cax-if/as1_pe_203.stp", "cube-fcstd/cube2.step", "cube-10x10mm/Cube 10x10.igs"].map((name) =>
        join(CAD, name),
      ),
    ];
    const script = `
      const { loadModel, modelFacts, modelParts, render } = await import(process.argv[1]);
      for (const file of process.argv.slice(2)) {
        const model = await loadModel(file);
        console.log(JSON.stringify([modelFacts(model), modelParts(model), render(model, { style: "solid", color: true })]));
      }`;
    // Optimizing OpenCascade would take longer than these small files do.
    const args = ["--liftoff-only", "--input-type=module", "-e", script, join(ROOT, "dist/lib/index.js"), ...files];
    const fresh = node(args, env);
    expect(fresh).toMatchObject({ status: 0, stdout: expect.stringContaining("wireframe curves are left out") });
    expect(node([...NO_WASM, ...args], env)).toEqual(fresh);
    expect(node([...NO_WASM, DURER, "info", files[0]], env).status).toBe(0);
    expect(node([...NO_WASM, DURER, "info", files[0]], { ...env, DURER_CACHE: "off" }).status).toBe(1);
  });

  test("is kept once by several runs at a time, and anew by another version", async () => {
    const { env, paths } = newCache();
    const home = folderWith();
    for (const name of ["bin", "dist/lib", "package.json"])
      cpSync(join(ROOT, name), join(home, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(home, "node_modules"));
    const args = [join(home, "bin/durer.js"), "info", quirk("rod.step")];
    const run = () => promisify(execFile)(process.execPath, args, { env: { ...ENV, ...env } });
    const [first, second] = await Promise.all([run(), run()]);
    expect([second, paths().length]).toEqual([first, 1]);
    writeFileSync(join(home, "package.json"), JSON.stringify({ version: "99.0.0" }));
    expect([await run(), paths().length]).toEqual([first, 2]);
  });

  test("opens with no complaint where the cache is read-only, and leaves nothing where it is off", () => {
    const { env } = newCache();
    const fresh = durer(["info", quirk("rod.step")], { env: { ...env, DURER_CACHE: "off" } });
    expect(readdirSync(env.XDG_CACHE_HOME)).toEqual([]);
    chmodSync(env.XDG_CACHE_HOME, 0o500);
    expect(durer(["info", quirk("rod.step")], { env })).toMatchObject({ status: 0, stdout: fresh.stdout, stderr: "" });
  });
});
