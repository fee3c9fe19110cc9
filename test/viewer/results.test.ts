import { expect, test } from "vitest";
import { modelFromPoints } from "../../src/index.js";
import { durer, folderWith } from "../support/cli.js";
import { result, resultText } from "../support/results.js";
import { viewer } from "../support/terminal.js";
import { after, screenOf } from "../support/viewer.js";

const FIELDS = {
  T: (x, y, z) => (x === 0 && y === 0 && z === 0 ? "nan" : 1 - Math.hypot(x - 0.25, y - 0.5, z - 0.5)),
  U: (x) => [0, 0.01 * x, 0],
};
const cube = () => result("hexahedra", 4, FIELDS);

test("d goes to the largest, smallest and invalid values, and cuts to one that is inside", async () => {
  const model = await cube();
  const at = (keys) => after(keys, { model, view: { cut: "none" } });
  expect(screenOf(at("d")).text).toContain("Largest T: 1 at (0.25, 0.5, 0.5)");
  const { axis, at: place } = at("d").view.cut;
  expect(place).toBe([0.25, 0.5, 0.5][axis]);
  expect(screenOf(at("d d")).text).toContain("Smallest T");
  expect(at("d d").view.cut).toBeNull();
  expect(screenOf(at("d D")).text).toContain("1 value of T is NaN or infinite, the first at (0, 0, 0)");
  expect(at("d escape").view).toEqual(at([]).view);
});

test("I keeps what is over a round level, which slides and flips as a cut does", async () => {
  const model = await result("tetrahedra", 2, { T: (x) => 100 * x });
  const where = (keys) => after(keys, { model }).selection.where;
  expect([where("I"), where("I ] ]"), where("I { C"), where("I I"), where("I escape")]).toEqual([
    ["T > 50"],
    ["T > 54"],
    ["T <= 48"],
    [],
    [],
  ]);
  expect(after("I", { model }).figure.inner.min[0]).toBeCloseTo(0.5);
  expect(screenOf(after("I", { model })).text).toMatch(/T: 0 .* 100 +T > 50/);
});

test("a step where nothing is kept shows the outline of the whole, and every key still works", async () => {
  const model = await result("tetrahedra", 2, { T: (x) => x });
  for (const keys of ["left", "m v .", "r tab enter", "c ]", "d", "a a", "g", "o", "i", "S", "x", "F", "[ ["]) {
    const { text } = screenOf(after(keys, { model, view: { where: ["T > 2"] } }));
    expect(text, keys).toMatch(keys === "[ [" ? /T > 0.96/ : /nothing meets/);
  }
});

test("on a cloud that is coloured by height, d and I go by the height", () => {
  const model = modelFromPoints([0, 0, 0, 9, 0, 1, 0, 9, 2, 9, 9, 0.5], { fields: { intensity: [9, 1, 1, 1] } });
  expect(screenOf(after("d", { model })).text).toContain("Largest height: 2 at (0, 9, 2)");
  expect(after("I ]", { model }).selection.where).toEqual(["height > 1.05"]);
});

test("W warps by the vector, and ( and ) go through round scales", async () => {
  const model = await cube();
  expect(screenOf(after("W", { model })).text).toContain("U ×20");
  expect(["W )", "W ( (", "W W"].map((keys) => after(keys, { model }).selection.warp)).toEqual(["U,50", "U,5", null]);
});

test("the top row of a result has its fields, and 1 to 5 still work", async () => {
  const state = after("4", { model: await cube() });
  expect(screenOf(state).lines[0].split(/ +/)).toEqual(["", "b", "T", "U", "height", "none"]);
  expect(state.view.projection).toBe("oblique-30");
});

test("a series is warped by one scale, in a sheet and by the key, and w prints it", async () => {
  const frames = [0, 1, 2].map((step) => [
    `run_${step}.vtk`,
    resultText("grid", 2, { U: (x) => [0, 0.004 * step * x, 0] }),
  ]);
  const cwd = folderWith(Object.fromEntries(frames));
  // The largest move is 0.008, and a tenth of the diagonal is 0.173.
  expect(new Set(durer("render . --warp U", { cwd }).stdout.match(/×\d+\b/g))).toEqual(new Set(["×20"]));
  const terminal = viewer(["."], { cwd, columns: 120 });
  await terminal.shows("W warp");
  await terminal.type("W").shows("U ×20");
  await terminal.type("w").shows("--warp U,20");
});

test("w gives a diff command for a difference, and a render command for one version", async () => {
  const [old, now] = [1, 3].map((slope) => resultText("grid", 2, { T: (x) => slope * x }));
  const cwd = folderWith({ "old.vtk": old, "new.vtk": now });
  const terminal = viewer(["diff", "old.vtk", "new.vtk"], { cwd, columns: 160 });
  await terminal.shows("change in T");
  await terminal.type("w").shows("durer diff old.vtk new.vtk");
  const [command] = /(?<=durer )diff .*\S/.exec(terminal.text);
  expect(durer(command, { cwd }).stdout).toContain("change in T");
  await terminal.type("4w").shows(/durer diff old.vtk new.vtk -p oblique-30/);
  expect(terminal.text).not.toContain("--projection");
  await terminal.type("n").shows("OLD");
  await terminal.type("w").shows("durer render old.vtk");
});
