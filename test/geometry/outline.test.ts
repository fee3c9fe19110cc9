import fc from "fast-check";
import { expect, test } from "vitest";
import { areaOfOutline, clipped, leastBeyond, sidesOf } from "../../src/geometry/outline.js";

const SQUARE = [0, 0, 2, 0, 2, 2, 0, 2];

test("a line across a corner cuts off a triangle, and one that only touches cuts off nothing", () => {
  expect(areaOfOutline(clipped(SQUARE, [1, 1, 1]))).toBe(0.5);
  expect(areaOfOutline(clipped(SQUARE, [1, 1, 1], -1))).toBe(3.5);
  expect(clipped(SQUARE, [1, 1, 4])).toBe(SQUARE);
  expect(clipped(SQUARE, [1, 1, 0])).toBe(null);
});

test("the two sides of any line make up the whole, and each is within its own sides", () =>
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 359 }), fc.integer({ min: -30, max: 30 }), (angle, tenths) => {
      const half = [Math.cos(angle), Math.sin(angle), tenths / 10];
      const parts = [1, -1].map((sign) => clipped(SQUARE, half, sign)).filter(Boolean);
      expect(parts.reduce((sum, part) => sum + areaOfOutline(part), 0)).toBeCloseTo(4, 12);
      for (const part of parts) for (const side of sidesOf(part)) expect(leastBeyond(part, side)).toBeLessThan(1e-12);
    }),
  ));
