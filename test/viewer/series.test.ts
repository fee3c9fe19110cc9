import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factLines } from "../../src/viewer/panels/overlays.js";
import { update } from "../../src/viewer/state/update.js";
import { bytesOf, ground, npy, vtu } from "../bench/data.js";
import { durer, folderWith, json } from "../support/cli.js";
import { MANY_CHUNKS } from "../support/laz.js";
import { obj } from "../support/models.js";
import { resultText } from "../support/results.js";
import { pause, viewer } from "../support/terminal.js";
import { after, screenOf } from "../support/viewer.js";

const step = (peak, shift = 0) => vtu(48, (x) => peak * x, shift);
const series = (...files) =>
  `<VTKFile type="Collection"><Collection>${files.map((file, i) => `<DataSet timestep="${i / 2}" file="${file}"/>`).join("")}</Collection></VTKFile>`;

test("the frames of a series keep the zoom, the cut and the scale, and another model is fitted afresh", async () => {
  const cwd = folderWith({ "run_1.vtu": step(10), "run_2.vtu": step(30, 0.2), "wing.vtu": step(50, 4) });
  const terminal = viewer(["."], { cwd, columns: 140 });
  await terminal.shows(/T: 0 █+ 10/);
  await terminal.type("+c").shows("cut x=0.5");
  await terminal.type("n").shows(/run_2.vtu(?!.*loading)/);
  expect(terminal.text).toMatch(/T: 0 █+ 10 +off scale: max 30\n.*cut x=0.5.*\n.*zoom 1.25/);
  await terminal.type("0").shows(/T: 0 █+ 30/);
  await terminal.type("+n").shows(/T: 0 █+ 50 *\n.*cut x=4.5/);
  expect(terminal.text).not.toContain("zoom 1.25");
});

test("P plays a .pvd, b changes the field, and T puts its steps together", async () => {
  const cwd = folderWith({ "a.pvd": series("in/p.vtu", "in/q.vtu"), "in/p.vtu": step(10), "in/q.vtu": step(20) });
  const terminal = viewer(["a.pvd"], { cwd, columns: 120 });
  await terminal.shows(/T: 0 █+ 10/);
  await terminal.type("b").shows("height: 0");
  await terminal.type("P").shows(/a.pvd t=0.5 .*playing/);
  await terminal.shows(/a.pvd t=0 .*playing/);
  await terminal.type("T").shows(/█ a.pvd t=0 +█ a.pvd t=0.5/);
});

test("a frame that changes after it was read ahead is read again, and each has its own name", async () => {
  const cwd = folderWith(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`run_${n}.vtu`, step(10 * n)])));
  const terminal = viewer(["."], { cwd, columns: 140 });
  const shows = (n, max) => terminal.shows(new RegExp(`max ${max}\\n.*\\n run_${n}.vtu(?!.*loading)`));
  await terminal.shows(/T: 0 █+ 10/);
  terminal.type("n");
  await shows(2, 20);
  terminal.type("n");
  await shows(3, 30);
  await pause(300);
  writeFileSync(join(cwd, "run_4.vtu"), step(70));
  terminal.type("n");
  await shows(4, 70);
  terminal.type("N");
  await shows(3, 30);
  terminal.type("nn");
  await shows(5, 50);
});

test("a sample is drawn while its file loads, and no number comes from it", () => {
  const { figure, ...whole } = after([]);
  const waiting = { ...whole, figure: null, loading: { stage: "reading", share: 0.25, seconds: 1 } };
  const [sampled] = update(waiting, { previewed: figure });
  expect(screenOf(sampled).text).toMatch(/[\u2801-\u28ff]/);
  expect(screenOf(sampled).status).toContain("loading 25%");
  expect(screenOf(sampled).text).not.toContain("200");
  expect(update(sampled, { key: "i" })[1]).toEqual([]);
  expect(factLines(sampled)).toEqual([expect.stringContaining("the whole file")]);
  for (const key of "wr") expect(screenOf(update(sampled, { key })[0]).text).toContain("the whole file");
  expect(screenOf(update(sampled, { failed: "damaged" })[0]).text).not.toMatch(/[\u2801-\u28ff]/);
});

test("a LAZ file's sample gives way to the whole", async () => {
  const terminal = viewer(["a.laz"], { cwd: folderWith({ "a.laz": MANY_CHUNKS }), columns: 140 });
  await terminal.shows(/6,?000 × 12,?000 × 6,?000/);
  expect(terminal.text).not.toContain("loading");
});

test("--follow waits for a job's first frame, and goes to each new one", async () => {
  const cwd = folderWith();
  const terminal = viewer([".", "--follow"], { cwd });
  await terminal.shows("Waiting for a model");
  writeFileSync(join(cwd, "t1.vtu"), step(10));
  await terminal.shows(/T: 0 █+ 10/);
  writeFileSync(join(cwd, "t2.vtu"), step(20));
  await terminal.shows(/T: 0 █+ 10 +off scale: max 20\n.*\n t2.vtu +2\/2.*following/);
  expect(await terminal.type("q").ends()).toBe(0);
});

test("--follow shows the newest whole frame, whatever the writer's habits", async () => {
  const cwd = folderWith({ "f1.npy": npy("<f4", [50, 4], ground(50)), "f2.npy": "" });
  const write = (name, count, bytes = Infinity) =>
    writeFileSync(join(cwd, name), npy("<f4", [count, 4], ground(count)).subarray(0, bytes));
  const terminal = viewer([".", "--follow"], { cwd, columns: 140 });
  await terminal.shows(/f1.npy .*×/);
  // The job always has its next file open.
  write("f2.npy", 60);
  write("f3.npy", 70, 400);
  await terminal.shows(/f2.npy +2\/3 .*×/);
  write("f3.npy", 70);
  await terminal.shows(/f3.npy +3\/3/);
  // A second run writes the same names.
  write("f1.npy", 80);
  await terminal.shows(/f1.npy +1\/3/);
});

test("--follow -r sees every subfolder, and passes over a step's walls", async () => {
  const cwd = folderWith({ "VTK/case_1.vtu": step(10), "VTK/wall/wall_1.vtu": step(1) });
  for (let i = 0; i < 510; i++) mkdirSync(join(cwd, `t${i}`));
  const terminal = viewer([".", "--follow", "-r"], { cwd });
  await terminal.shows(/case_1.vtu .*×/);
  writeFileSync(join(cwd, "t509/late.vtu"), step(20));
  await terminal.shows(/late.vtu .*×/);
});

test("a frame keeps its own name and number until the next has come", () => {
  const sources = ["f1.vtu", "f2.vtu"].map((path) => ({ kind: "file", path, name: path }));
  expect(screenOf(after([{ sources }, "n"])).status).toMatch(/f1.vtu +1\/2/);
});

test("a save ends although the frame changes", async () => {
  const cwd = folderWith({ "a.vtu": vtu(30_000), "b.obj": obj() });
  const terminal = viewer(["a.vtu", "b.obj", "--style", "mesh"], { cwd });
  await terminal.shows("T: 0");
  await terminal.type("wn").shows("Saved a.svg");
  expect(readdirSync(cwd)).toContain("a.svg");
});

test("the cursor picks a cloud's point, and reads its field", async () => {
  const cwd = folderWith({ "a.csv": "x,y,z,heat\n-1,-1,-1,1\n0,0,0,42\n1,1,1,3\n" });
  const terminal = viewer(["a.csv", "--view", "top"], { cwd });
  await terminal.shows("height");
  await terminal.type("r").shows("point (0, 0, 0)  heat 42");
});

test("a folder lists its data, and not its notes, logs, buffers or pieces", () => {
  const rows = (row) => Array.from({ length: 20 }, (_, i) => row(i)).join("\n");
  const cwd = folderWith({
    "README.txt": "Run 3 of 4, at 20 degrees.\n",
    "log.csv": `step,loss,lr\n${rows((i) => `${i},0.${i},0.1`)}`,
    "labels.txt": rows((i) => `${i % 3} 0.${i} 0.5 0.1 0.2`),
    "firmware.bin": bytesOf(new Uint32Array(64).map((_, i) => 7919 * i)),
    "weights.npy": npy("<f4", [64, 64], new Float32Array(4096)),
    "cloud.npy": npy("<f4", [50, 4], ground(50)),
    "scan.txt": rows((i) => `${(7 * i) % 5}.5 ${i}.25 1.5`),
    "sweep.bin": bytesOf(ground(50)),
    "run.pvd": series("p.vtu"),
    "p.vtu": step(1),
  });
  expect(json("info .", { cwd }).map(({ file }) => file)).toEqual(["cloud.npy", "p.vtu", "scan.txt", "sweep.bin"]);
});

test("a series reads nothing outside its folder", () => {
  const cwd = folderWith({ "run/a.pvd": series("../secret.vtu"), "secret.vtu": step(1) });
  expect(durer("info run/a.pvd", { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("outside the model's folder"),
  });
});

test("--together gives one entry, and each file is a group", () => {
  const cwd = folderWith({ "a.obj": obj(), "b.vtu": step(1, 9) });
  expect(json("info a.obj b.vtu --together", { cwd })).toMatchObject([
    { parts: 2, min: [0, 0, 0], max: [10, 10, 10], cells: 48 },
  ]);
  expect(json("info a.obj b.vtu --together --hide a.obj", { cwd })).toMatchObject([{ min: [9, 9, 9] }]);
  expect(durer("render b.vtu --field U", { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the fields are T"),
  });
});

test("w says that its command fits a frame alone, once the frames share a camera", async () => {
  const frames = [1, 2].map((peak) => [`t${peak}.vtk`, resultText("grid", 2, { T: (x) => peak * x })]);
  const terminal = viewer(["t1.vtk", "t2.vtk"], { cwd: folderWith(Object.fromEntries(frames)) });
  await terminal.shows(/T: 0 █+ 1/);
  await terminal.type("w").shows("The same view:");
  await terminal.type("n").shows(/t2.vtk +2\/2.* × /);
  await terminal.type("w").shows("The same view, but fitted to this frame alone:");
});
