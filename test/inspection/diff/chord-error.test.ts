import { expect, test } from "vitest";
import { ChordErrors } from "../../../src/inspection/diff/chord-error.js";
import { solidOf } from "../../../src/model/parts/merged.js";
import { lathed, placed, polygon } from "../../support/shapes.js";

test("a facet that curves two ways is allowed at least the chord errors of both", async () => {
  // On the outside of a ring the middle of a facet is below the surface by the sagittas of both circles.
  const steps = 24;
  const solid = solidOf(await placed(lathed(polygon([12, 0], 9, steps), steps)));
  const sagittas = (9 + 21) * (1 - Math.cos(Math.PI / steps));
  const errors = new ChordErrors(solid, 1e-6);
  const largest = Math.max(
    ...Array.from({ length: solid.triangles.length / 3 }, (_, triangle) => errors.errorOf(triangle)),
  );
  expect(largest).toBeGreaterThan(0.95 * sagittas);
  expect(largest).toBeLessThan(2 * sagittas);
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
    expect(new ChordErrors(solid, 1e-6).largest).toBe(0);
  }
});
