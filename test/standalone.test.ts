import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DURER, ENV, folderWith, quirk, ROOT } from "./support/cli.js";
import { binaryStl, boxTriangles } from "./support/models.js";
import { BLOCK } from "./support/shapes.js";

test.skipIf(spawnSync("tar", ["--version"]).status !== 0)(
  "the archive runs away from the checkout, through a link, with its WebAssembly, fonts and threads",
  () => {
    const cwd = folderWith();
    execFileSync(process.execPath, ["bin/standalone.mjs", "--output", join(cwd, "a.tar.gz")], { cwd: ROOT });
    execFileSync("tar", ["-xzf", "a.tar.gz"], { cwd });
    symlinkSync("durer/durer", join(cwd, "link"));
    const run = (...args) => spawnSync("./link", args, { cwd, encoding: "utf8", env: ENV });
    const webp = join(ROOT, "test/fixtures/downloads/webp.gltf");
    expect(run("render", webp, "--style", "solid", "--guides", "-o", "a.png")).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(run("info", quirk("rod.step"), webp, "--json").stdout).map(({ format }) => format)).toEqual([
      "step",
      "gltf",
    ]);
    expect(readFileSync(join(cwd, "durer/LICENCES.txt"), "utf8")).toMatch(/occt-import-js .*LGPL/);
  },
);

test.each(["12.22.12", "18.20.4", "20.18.0", "22.12.0"])(
  "Node %s gets one line that names the version needed",
  (version) => {
    const script = `Object.defineProperty(process.versions, "node", { value: "${version}" }); require(${JSON.stringify(DURER)})`;
    const { status, stderr } = spawnSync(process.execPath, ["-e", script], { encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^durer: .*20\.19.*\n$/)]);
  },
);

test("a plain picture of an STL file loads no code for holes, cells, other formats or the screen", () => {
  const cwd = folderWith({
    "a.stl": binaryStl(...boxTriangles(BLOCK)),
    "spy.cjs": `const fs = require("node:fs"), read = fs.readFileSync;
      fs.readFileSync = (path, ...rest) => (console.error(require("node:path").basename(String(path))), read(path, ...rest));`,
  });
  const loadedBy = (...args) =>
    spawnSync(process.execPath, ["-r", "./spy.cjs", DURER, ...args], { cwd, env: ENV, encoding: "utf8" }).stderr;
  const seldom = /^(holes|cells|signs|earcut|questions|session)-part\.cjs$/m;
  expect(loadedBy("render", "a.stl")).not.toMatch(seldom);
  expect(loadedBy("render", "a.stl", "--layout", "third-angle")).toMatch(seldom);
});
