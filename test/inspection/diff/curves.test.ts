import { expect, test } from "vitest";
import { Curves } from "../../../src/inspection/diff/curves.js";
import { solidOf } from "../../../src/model/parts/merged.js";
import { extruded, lathed, placed, polygon } from "../../support/shapes.js";

test("a facet that curves two ways is allowed at least the chord errors of both", async () => {
  // On the outside of a ring the middle of a facet is below the surface by the sagittas of both circles.
  const steps = 24;
  const solid = solidOf(await placed(lathed(polygon([12, 0], 9, steps), steps)));
  const sagittas = (9 + 21) * (1 - Math.cos(Math.PI / steps));
  const curves = new Curves(solid, 1e-6);
  const largest = Math.max(
    ...Array.from({ length: solid.triangles.length / 3 }, (_, triangle) => curves.errorOf(triangle)),
  );
  expect(largest).toBeGreaterThan(0.95 * sagittas);
  // An uneven facet is allowed three times the larger of the two.
  expect(largest).toBeLessThan(3 * 21 * (1 - Math.cos(Math.PI / steps)));
});

test("a mesher's known error counts on a freeform curve, and not on a circle, whose own is plain", async () => {
  const largestOf = async (mesh) => new Curves(solidOf(await placed(mesh)), 1e-6, 0.5).largest;
  expect(await largestOf(lathed(polygon([12, 0], 9, 90), 90))).toBe(0.5);
  expect((await largestOf(extruded(5, polygon([0, 0], 10, 90)))) / (10 * (1 - Math.cos(Math.PI / 90)))).toBeCloseTo(
    1.1,
    2,
  );
});

test("a face that is folded right back adds no error, however rounding leaves its normals", async () => {
  const folded = [
    [
      [0, 0, 0],
      [10, 0, 0],
      [3, 7, 0],
      [6, 4, 0],
    ],
    [
      [0, 1, 2],
      [1, 0, 3],
    ],
  ];
  for (let slope = 0.1; slope < 2; slope += 0.1) {
    const solid = solidOf(await placed(folded, ([x, y]) => [x, y, slope * y]));
    expect(new Curves(solid, 1e-6).largest).toBe(0);
  }
});
