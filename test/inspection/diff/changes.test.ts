import { expect, test } from "vitest";
import { Changes } from "../../../src/inspection/diff/changes.js";
import { Version } from "../../../src/inspection/diff/version.js";
import { solidOf } from "../../../src/model/parts/merged.js";
import { placed, polygon, profiled } from "../../support/shapes.js";

test("one facet across a gentle curve is meshing where that curve is a CAD file's, and else a flat that was cut", async () => {
  const fillet = polygon([10, 4.8], 0.2, 32).slice(0, 9);
  const arch = [9, 8.3, 7, 6.2, 5, 4.1, 2.8, 2, 0.9].map((x) => [x, 5 + 0.05 * (1 - (x / 5 - 1) ** 2)]);
  const sideOf = async (top, deflection) => ({
    version: new Version(
      solidOf(await placed(profiled(4, [[0, 0], [10.2, 0], ...fillet, ...top, [0, 5]]))),
      1e-6,
      deflection,
    ),
    blindSpots: [],
  });
  const rules = { floor: 0.01, cap: 0.12, editedWalls: () => () => false };
  const changesOf = async (deflection) =>
    new Changes(await sideOf(arch, deflection), await sideOf([], 0), null, rules, () => {});
  const ofCad = await changesOf(0.02);
  expect([ofCad.area, ofCad.meshDeviation()]).toEqual([0, expect.closeTo(0.05, 2)]);
  expect((await changesOf(0)).area).toBeGreaterThan(0);
});
