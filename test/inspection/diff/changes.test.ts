import { expect, test } from "vitest";
import { areaVector } from "../../../src/geometry/mesh/faces.js";
import { length } from "../../../src/geometry/vector.js";
import { Changes } from "../../../src/inspection/diff/changes.js";
import { Version } from "../../../src/inspection/diff/version.js";
import { solidOf } from "../../../src/model/parts/merged.js";
import { placed, polygon, profiled } from "../../support/shapes.js";

test("one facet across a gentle curve is meshing where that curve is a CAD file's, and else a flat that was cut", async () => {
  const fillet = polygon([10, 4.8], 0.2, 32).slice(0, 9);
  const arch = [9, 8.3, 7, 6.2, 5, 4.1, 2.8, 2, 0.9].map((x) => [x, 5 + 0.05 * (1 - (x / 5 - 1) ** 2)]);
  const versionOf = async (top, deflection) =>
    new Version(solidOf(await placed(profiled(4, [[0, 0], [10.2, 0], ...fillet, ...top, [0, 5]]))), 1e-6, deflection);
  const rules = { floor: 0.01, cap: 0.12, editedWalls: () => () => false };
  const changesOf = async (deflection) =>
    new Changes(await versionOf(arch, deflection), await versionOf([], 0), null, rules, () => {});
  const ofCad = await changesOf(0.02);
  expect([ofCad.area, ofCad.meshDeviation()]).toEqual([0, expect.closeTo(0.05, 2)]);
  expect((await changesOf(0)).area).toBeGreaterThan(0);
});

test("a point over a sliver with no area is outside", async () => {
  // The top face reaches its front edge through a triangle that is folded back by a millionth.
  const corners = [0, 10].flatMap((z) => [
    [0, 0, z],
    [10, 0, z],
    [10, 10, z],
    [0, 10, z],
  ]);
  const faces = [
    [0, 3, 2, 1],
    [0, 1, 5, 4],
    [1, 2, 6, 5],
    [2, 3, 7, 6],
    [3, 0, 4, 7],
    [4, 5, 8],
    [4, 8, 7],
    [8, 5, 6],
    [8, 6, 7],
  ];
  const solid = solidOf(await placed([[...corners, [5, -1e-6, 10]], faces]));
  const version = new Version(solid, 1e-4, 0);
  const point = [5, -5e-7, 11];
  const triangle = [...Array(solid.triangles.length / 3).keys()].find((each) => length(areaVector(solid, each)) < 1e-4);
  expect(version.encloses({ point, gap: 1, foot: [5, -5e-7, 10], triangle, isOnFace: true, isInside: null })).toBe(
    false,
  );
});
