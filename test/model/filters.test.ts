import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { areaOfFaces } from "../../src/geometry/mesh/faces.js";
import { fieldAttributesOf } from "../../src/geometry/mesh/fields.js";
import {
  castRay,
  diffModels,
  modelFacts,
  modelField,
  modelFromPoints,
  modelParts,
  modelsTogether,
  render,
} from "../../src/index.js";
import { sliceOfCells } from "../../src/model/cells/kept.js";
import { select } from "../../src/model/select.js";
import { makeShape } from "../../src/model/shapes.js";
import { roundScaleFor } from "../../src/model/warp.js";
import { ground, las, npy } from "../bench/data.js";
import { durer, folderWith } from "../support/cli.js";
import { readData } from "../support/data.js";
import { close } from "../support/models.js";
import { result, resultText, SOLID_KINDS } from "../support/results.js";

const ON_POINTS = {
  T: (x, y, z) => x + y + z,
  r: (x, y, z) => Math.hypot(x - 0.5, y - 0.5, z - 0.5),
  U: (x) => [0.01 * x, 0, 0],
};
const ON_CELLS = { material: (x) => (x < 0.25 ? 1 : 2) };
const factsWhere = (model, ...where) => modelFacts(model, { where });
/** The volume of the unit cube where x + y + z is under a level. */
const volumeUnder = (level) => [1, -3, 3].reduce((sum, times, i) => sum + times * Math.max(0, level - i) ** 3, 0) / 6;

describe.each(SOLID_KINDS)("--where, in a volume of %s", (kind) => {
  const cube = () => result(kind, 4, ON_POINTS, ON_CELLS);

  test("keeps a band of a linear field exactly, on the points' own values too", async () => {
    const model = await cube();
    const level = fc.integer({ min: 1, max: 59 }).map((step) => step / 20);
    fc.assert(
      fc.property(level, level, (a, b) => {
        fc.pre(a < b);
        const { volume, fields } = factsWhere(model, `${a} < T <= ${b}`);
        expect(volume).toBeCloseTo(volumeUnder(b) - volumeUnder(a), 10);
        expect([fields[0].min, fields[0].max]).toEqual(close([a, b]));
      }),
      { seed: 32, numRuns: 15 },
    );
  });

  test("has a closed surface, and with = only the level", async () => {
    const model = await cube();
    const level = (Math.sqrt(3) / 2) * 0.9 ** 2;
    expect(factsWhere(model, "T < 0.9")).toMatchObject({
      watertight: true,
      area: expect.closeTo(1.5 * 0.9 ** 2 + level),
    });
    expect(factsWhere(model, "T = 0.9")).toMatchObject({ cells: 0, volume: null, area: expect.closeTo(level, 10) });
  });

  test("counts a wall or a ridge that is just at the level once", async () => {
    const model = await result(kind, 4, { ridge: (x) => Math.abs(x - 0.5), ends: (x) => (x === 0 ? 1 : 2 * x) });
    for (const condition of ["x >= 1", "x <= 0", "ridge <= 0", "ridge = 0"]) {
      expect(factsWhere(model, condition).area).toBeCloseTo(1, 10);
      expect(factsWhere(model, condition, "y < 0.3", "z > 0.1").area).toBeCloseTo(0.3 * 0.9, 10);
    }
    // The wall at x = 0, and the half of the cube beyond x = 0.5.
    expect(factsWhere(model, "ends >= 1").area).toBeCloseTo(1 + 4, 10);
  });

  test("finds a level from whichever side it has, and leaves no crack at one", async () => {
    const model = await result(kind, 4, { ridge: (x) => Math.abs(x - 0.5) }, ON_CELLS);
    for (const where of [
      ["material = 1", "x = 0"],
      ["material = 1", "x = 0.25"],
      ["material = 2", "x = 0.25"],
      ["0.3 <= x <= 0.3"],
    ])
      expect(factsWhere(model, ...where).area).toBeCloseTo(1, 10);
    expect(factsWhere(model, "ridge = 0.5").area).toBeCloseTo(2, 10);
    expect(factsWhere(model, "ridge > 0")).toMatchObject({ area: expect.closeTo(6, 10), watertight: true });
  });

  test("keeps whole cells of a field on cells, and combines with a crop and a cut", async () => {
    const model = await cube();
    expect(factsWhere(model, "material = 1")).toMatchObject({
      max: [0.25, 1, 1],
      cells: modelFacts(model).cells / 4,
      area: expect.closeTo(3),
    });
    const where = ["material != 1", "z > 0.3", "y <= 0.6"];
    expect(modelFacts(model, { where })).toMatchObject({
      volume: expect.closeTo(0.75 * 0.7 * 0.6, 10),
      watertight: true,
    });
    expect(areaOfFaces(sliceOfCells(select(model, { where }).parts[0].cells, [1, 0, 0, -0.6]))).toBeCloseTo(
      0.7 * 0.6,
      10,
    );
  });

  test("leaves a cavity inside", async () => {
    const model = await cube();
    const [inner, outer] = ["r < 0.4", "r >= 0.4"].map((condition) => factsWhere(model, condition));
    expect(inner.volume + outer.volume).toBeCloseTo(1, 10);
    expect(outer.area).toBeCloseTo(6 + inner.area, 10);
    const hit = castRay(model, { origin: [0.5, 0.5, 3], direction: [0, 0, -1] }, { where: ["r < 0.4"] });
    expect(hit.point[2]).toBeCloseTo(0.9);
  });

  test("is on where a point was, under a warp", async () => {
    const facts = modelFacts(await cube(), { where: ["x < 0.6"], warp: "U,50" });
    expect([facts.max[0], facts.volume]).toEqual(close([0.9, 0.9]));
  });
});

describe("--where", () => {
  test("cuts faces at the level, leaves a contour with =, and crops any mesh", async () => {
    const sheet = await result("quadrilaterals", 4, ON_POINTS, ON_CELLS);
    expect(factsWhere(sheet, "T < 0.7").area).toBeCloseTo(0.7 ** 2 / 2, 10);
    expect(factsWhere(sheet, "material = 2").area).toBeCloseTo(0.75, 10);
    for (const [condition, x] of [
      ["x = 1", 1],
      ["x >= 1", 1],
      ["x = 0", 0],
      ["x <= 0", 0],
    ])
      expect(factsWhere(sheet, condition)).toMatchObject({ min: [x, 0, 0], max: [x, 1, 0] });
    expect(factsWhere(sheet, "T = 0.7")).toMatchObject({ triangles: 0, max: close([0.7, 0.7, 0]) });
    expect(factsWhere(makeShape("unit-cube"), "y > 0.75").area).toBeCloseTo(1 + 4 * 0.25, 10);
  });

  test("takes a vector's length, and drops cells with an invalid value", async () => {
    const model = await result("hexahedra", 4, { U: (x) => [3 * x, 4 * x, 0], T: (x) => (x === 1 ? "nan" : 1) });
    expect(factsWhere(model, "U > 1", "U.x < 1.8").volume).toBeCloseTo(0.4, 10);
    expect(factsWhere(model, "T > 0").volume).toBeCloseTo(0.75, 10);
  });

  test("keeps a cloud's class by its name, with its other fields", async () => {
    const scan = await readData(
      "a.las",
      las(ground(400), { more: (file, at, point) => file.writeUInt8(point % 4 ? 2 : 6, at + 15) }),
    );
    const all = modelFacts(scan).points;
    expect(factsWhere(scan, "classification = Building").points).toBe(all / 4);
    expect(factsWhere(scan, "classification != building").points).toBe((3 * all) / 4);
    const cloud = modelFromPoints([0, 0, 0, 1, 0, 0, 2, 0, 0], { fields: { a: [5, 6, 7] } });
    expect(factsWhere(cloud, "x >= 1").fields[0]).toMatchObject({ min: 6, minAt: [1, 0, 0] });
    expect([...modelField(cloud, "a", { where: ["a != 6"] }).values]).toEqual([5, 7]);
  });

  test("leaves alone a file beside it that lacks the field, and says so", async () => {
    const both = modelsTogether({ result: await result("grid", 2, ON_POINTS), box: makeShape("cube") });
    expect(modelParts(both, { where: ["T < 1"] }).map(({ volume }) => volume)).toEqual(close([1 / 6, 200 ** 3], 5));
    expect(factsWhere(both, "T < 1").assumptions).toEqual([expect.stringContaining("box: it has no field T")]);
  });

  test("parts labels on points half way, whatever the relation", async () => {
    const model = await result("hexahedra", 4, { material: (x) => (x < 0.4 ? 1 : 7) });
    const volumes = ["material = 7", "material > 1", "material >= 7"].map(
      (condition) => factsWhere(model, condition).volume,
    );
    expect(volumes).toEqual(close([0.625, 0.625, 0.625]));
  });

  describe("on a volume of a few whole numbers, with no telling name,", () => {
    const SIDE = 6;
    const volumeOf = (valueAt) =>
      readData(
        "a.npy",
        npy(
          "|u1",
          [SIDE, SIDE, SIDE],
          new Uint8Array(SIDE ** 3).map((_, at) => valueAt(at)),
        ),
      );
    const scattered = (at) => [0, 2, 2, 7, 2][(at * at + (at >> 3)) % 5];
    const valuesOn = (mesh) => new Set(fieldAttributesOf(mesh).flatMap(({ values }) => [...values]));

    test("a cut shows no label between two others", async () => {
      const [{ cells }] = (await volumeOf(scattered)).parts;
      expect(valuesOn(sliceOfCells(cells, [0, 1, 0, -2.3]))).toEqual(new Set([0, 2, 7]));
    });

    test("one label is all that its surface and its cut show", async () => {
      const [{ solid, cells }] = select(await volumeOf(scattered), { where: ["value = 2"] }).parts;
      for (const mesh of [solid, ...[2.3, 2.5].map((y) => sliceOfCells(cells, [0, 1, 0, -y]))])
        expect(valuesOn(mesh)).toEqual(new Set([2]));
    });

    test("any relation that keeps the same labels keeps the same volume, and shows only those", async () => {
      const model = await volumeOf(scattered);
      const { volume } = factsWhere(model, "value != 0");
      for (const condition of ["value > 0", "value >= 2"])
        expect(factsWhere(model, condition).volume).toBeCloseTo(volume, 10);
      for (const condition of ["value > 0", "value > 0.5"])
        expect(valuesOn(select(model, { where: [condition] }).parts[0].solid)).toEqual(new Set([2, 7]));
    });

    test("a level between them is still an isosurface", async () => {
      const ramp = await volumeOf((at) => at % SIDE);
      expect(factsWhere(ramp, "1.25 < value < 3.5").volume).toBeCloseTo(2.25 * 25);
    });
  });

  test("hides no blow-up from diff, and adds no distance by cropping a cloud", async () => {
    const [old, now] = await Promise.all(
      [1, "nan"].map((corner) => result("grid", 2, { T: (x, y, z) => (x + y + z === 0 ? corner : 1) })),
    );
    expect(diffModels(old, now, { where: ["T > 0"] })).toMatchObject({ same: false, fields: [{ invalid: 1 }] });
    const [before, after] = [0, 0.1].map((shift) => modelFromPoints([shift, 0, 0, 1 + shift, 0, 0, 2 + shift, 0, 0]));
    expect(diffModels(before, after, { where: ["x > 1.05"] }).distance.max).toBeCloseTo(0.1);
  });

  test("may keep nothing in some steps of a series", () => {
    const frames = [1, 4].map((peak, i) => [`run_${i}.vtk`, resultText("grid", 2, { T: (x) => peak * x })]);
    const { stdout, status } = durer(["info", folderWith(Object.fromEntries(frames)), "--where", "T > 3"]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/run_0.vtk +nothing kept\nrun_1.vtk +0.25 × 1 × 1/)]);
  });

  test("may keep nothing in some steps of two series that are compared, but hides no blow-up there", () => {
    const run = (...peaks) =>
      folderWith(
        Object.fromEntries(
          peaks.map((peak, i) => [`run_${i}.vtk`, resultText("grid", 2, { T: (x) => (x === 1 ? peak : 0) })]),
        ),
      );
    const compared = (old, now, condition) => durer(["diff", old, now, "--where", condition, "--exit-code"]);
    expect(compared(run(1, 4), run(1, 4), "T > 3")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("nothing kept"),
    });
    expect(compared(run(1, 4), run("nan", 4), "T > 3").status).toBe(3);
    expect(compared(run(1, 4), run(1, 4), "T > 9").status).toBe(2);
  });

  test.each([
    ["T >", /no condition.*the fields are T, r, U/],
    ["Q > 1", /no field is named "Q"; the fields are T, r, U/],
    ["T > hot", /"hot" is no number/],
    ["T > 3", /nothing meets T > 3; T runs from 0 to 3/],
  ])("refuses %s", async (condition, message) => {
    const model = await result("grid", 2, ON_POINTS);
    expect(() => factsWhere(model, condition)).toThrow(message);
  });
});

test("a regular grid lists no points, keeps its values' width, and gives what the same cells in a list do", async () => {
  const [grid, listed] = await Promise.all(["grid", "hexahedra"].map((kind) => result(kind, 6, ON_POINTS, ON_CELLS)));
  const where = ["r > 0.3", "z < 0.7"];
  expect(select(grid, { where }).parts[0].cells).toMatchObject({ positions: { length: 0 }, nodes: { length: 0 } });
  const [a, b] = [grid, listed].map((model) => modelFacts(model, { where }));
  expect([a.volume, a.area, a.cells, a.fields[1].max]).toEqual(close([b.volume, b.area, b.cells, b.fields[1].max]));
  const mirrored = await readData(
    "a.vti",
    `<VTKFile type="ImageData"><ImageData WholeExtent="0 1 0 1 0 1" Origin="5 0 0" Spacing="2 3 4" Direction="0 1 0 1 0 0 0 0 1"><Piece><PointData><DataArray Name="T" type="UInt8">0 40 0 40 0 40 0 40</DataArray></PointData></Piece></ImageData></VTKFile>`,
  );
  expect(modelFacts(mirrored)).toMatchObject({ min: [5, 0, 0], max: [8, 2, 4], volume: 24 });
  const kept = select(mirrored, { where: ["T > 10"] });
  expect(kept.parts[0].cells.fields[0].values).toBeInstanceOf(Uint8Array);
  expect(modelFacts(mirrored, { where: ["T > 10"] })).toMatchObject({ min: [5, 0.5, 0], volume: expect.closeTo(18) });
});

describe("--warp", () => {
  test("has a round scale that makes the largest move about a tenth of the diagonal, and is never under 1", async () => {
    expect([0.1 / 40, 0.1 / 17, 0.5, 0].map(roundScaleFor)).toEqual([50, 20, 1, 1]);
    const model = await result("tetrahedra", 2, ON_POINTS);
    expect(modelFacts(model, { warp: "U" }).size).toEqual(close([1.2, 1, 1]));
    expect(render(model, { warp: "U" })).toContain("U ×20");
    expect(() => modelFacts(model, { warp: "T" })).toThrow(/"T" is no vector on points/);
  });

  test("moves a sheet and a cloud, and leaves the model as it was", async () => {
    const sheet = await result("quadrilaterals", 2, { U: (x) => [0, 0, x] });
    expect(modelFacts(sheet, { warp: "U,1" }).area).toBeCloseTo(Math.SQRT2, 10);
    expect(modelFacts(sheet).area).toBeCloseTo(1, 10);
    const cloud = modelFromPoints([0, 0, 0, 1, 0, 0], { fields: { U: [0, 0, 0, 0, 2, 0] } });
    expect(modelFacts(cloud, { warp: "U,-3" }).min).toEqual([0, -6, 0]);
  });
});

describe("info", () => {
  test("gives the places of extremes and of invalid values, inside a volume too", async () => {
    const T = (x, y, z) => (x === 1 && y === 0 && z === 0.25 ? "nan" : x + 2 * y + 4 * z);
    const { fields } = modelFacts(await result("hexahedra", 4, { T, r: ON_POINTS.r }, { p: (x, y, z) => -x - y - z }));
    expect(fields[0]).toMatchObject({ minAt: [0, 0, 0], maxAt: [1, 1, 1], invalid: 1, invalidAt: [1, 0, 0.25] });
    expect(fields[1]).toMatchObject({ minAt: [0.5, 0.5, 0.5], invalidAt: null });
    expect(fields[2]).toMatchObject({ maxAt: [0.125, 0.125, 0.125] });
  });

  test("gives von Mises: σ for tension, √3 τ for shear, and 0 for pressure", async () => {
    const model = await result("grid", 1, {
      tension: (x) => [0, 7 * x, 0, 0, 0, 0],
      shear: (x) => [5, 0, 2 * x, 0, 5, 0, 2 * x, 0, 5],
      pressure: () => [-4, -4, -4, 0, 0, 0],
    });
    const most = (name) => modelFacts(model, { field: `${name}.mises` }).fields.at(-1).max;
    expect(["tension", "shear", "pressure"].map(most)).toEqual(close([7, 2 * Math.sqrt(3), 0]));
  });

  test("on a folder of frames, points out the step where a run diverges", () => {
    const frames = [1, 1.5, 3000].map((peak, i) => [
      `run_${i}.vtk`,
      resultText("grid", 2, { T: (x) => (i === 2 && x === 0 ? "nan" : peak * x) }),
    ]);
    const [head, ...rows] = durer(["info", folderWith(Object.fromEntries(frames))])
      .stdout.trim()
      .split("\n");
    expect(head).toMatch(/field +min +max +invalid +note$/);
    expect(rows[1]).toMatch(/T +0 +1.5$/);
    expect(rows[2]).toMatch(/T +1500 +3000 +9 +<- ×2000, turns invalid$/);
  });
});
