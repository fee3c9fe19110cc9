import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anglesOf, directionThrough, intersectBox, intersectPlane, nearestOf } from "../../src/geometry/ray.js";
import { close } from "../support/models.js";

const ray = (origin, direction, segment = false) => ({ origin, direction, segment });
const through = (origin, point, segment = false) => ray(origin, directionThrough(origin, point), segment);
const RECTANGLE = { min: [3, 4, 0], max: [6, 8, 0] };
const UNIT = { min: [-1, -1, -1], max: [1, 1, 1] };

describe("known answers", () => {
  test("(1,1,1) meets x + y + z = 10 at t = 10/3", () => {
    expect(intersectPlane(ray([0, 0, 0], [1, 1, 1]), [1, 1, 1, -10])).toEqual({
      outcome: "hit",
      t: 10 / 3,
      point: close([10 / 3, 10 / 3, 10 / 3]),
      distance: expect.closeTo(10 / Math.sqrt(3), 12),
    });
  });

  test("(5,3) points at 30.964°, and (1,1,1) rises at 35.264°", () => {
    expect(anglesOf([5, 3, 0]).angle).toBeCloseTo(30.964, 3);
    expect(anglesOf([1, 1, 1]).elevation).toBeCloseTo(35.264, 3);
  });

  test("(2,2) through (5,6) enters the rectangle at (3.5, 4)", () => {
    expect(intersectBox(through([2, 2, 0], [5, 6, 0]), RECTANGLE)).toMatchObject({
      t: 0.5,
      point: [3.5, 4, 0],
      distance: 2.5,
    });
  });

  test("a segment enters though neither end is inside", () => {
    expect(intersectBox(through([0, 5, 0], [10, 5, 0], true), RECTANGLE)).toMatchObject({ outcome: "hit", t: 0.3 });
  });

  test("from inside, the hit is the exit", () => {
    expect(intersectBox(ray([0, 0.5, 0], [0, 0, 1]), UNIT)).toMatchObject({ enter: -1, exit: 1, t: 1 });
  });

  test("a perspective picture is a ray meeting a plane", () => {
    expect(intersectPlane(through([0, 0, -8], [2, 2, 4]), [0, 0, 1, 0]).point).toEqual(close([4 / 3, 4 / 3, 0]));
  });
});

test.each([
  ["behind", ray([0, 0, 1], [0, 0, 1]), [0, 0, 1, 0]],
  ["parallel", ray([0, 0, 1], [1, 0, 0]), [0, 0, 1, 0]],
  ["contained", ray([0.1, 0.2, 0], [1, -1, 0]), [1, 1, 1, -0.3]],
  ["miss", ray([0, 0, 2], [0, 0, -1], true), [0, 0, 1, 0]],
  ["hit", through([0.1, 0, 0], [0.3, 0, 0], true), [1, 0, 0, -0.3]],
  ["hit", ray([0, 0, 1e-9], [0, 0, -1e-12]), [0, 0, 1e-9, 0]],
  ["parallel", ray([0, 0, 1e-12], [1e-6, 0, 0]), [0, 0, 1, 0]],
  ["contained", through([512345.1, 5412345.2, 0], [512345.4, 5412345.5, 0]), [1, -1, 0, 4900000.1]],
  ["parallel", through([512345.1, 5412345.2, 0], [512345.4, 5412345.5, 0]), [1, -1, 0, 4900000.101]],
])("plane: %s for %j against %j", (outcome, given, plane) => {
  expect(intersectPlane(given, plane).outcome).toBe(outcome);
});

test.each([
  [{ outcome: "behind" }, ray([0, 0, 5], [0, 0, 1])],
  [{ outcome: "miss" }, ray([2, 0, -5], [0, 0, 1])],
  [{ outcome: "miss" }, ray([0, 0, -5], [0, 0, 1], true)],
  [{ outcome: "hit", t: 0 }, ray([0, 0, 0], [0, 0, 0.5], true)],
  [{ outcome: "hit", t: 0 }, ray([1, 0, 0], [1, 0, 0])],
  [{ outcome: "hit", t: 0 }, ray([1, 0, 0], [0, 1, 0])],
  [{ outcome: "hit", t: 4 }, ray([1, 1, -5], [0, 0, 1])],
  [{ outcome: "hit", t: 1 }, ray([0, 2, 2], [1, -1, -1])],
])("box: %j for %j", (wanted, given) => {
  expect(intersectBox(given, UNIT)).toMatchObject(wanted);
});

test("a ray that only touches a corner hits it, at any scale and place", () => {
  const tenths = fc.integer({ min: 1, max: 99 });
  fc.assert(
    fc.property(tenths, tenths, fc.integer({ min: -7, max: 3 }), fc.constantFrom(0, 54123450), (a, b, power, far) => {
      const typed = (...values) => values.map((value) => Number(`${value + far}e${power}`));
      const box = { min: typed(0, 0, 0), max: typed(7, 7, 7) };
      expect(intersectBox(through(typed(-a, b, 3), typed(0, 0, 3)), box)).toMatchObject({
        outcome: "hit",
        t: expect.closeTo(1, 6),
      });
      expect(intersectBox(through(typed(-a, b, 3), typed(0, -1, 3)), box).outcome).toBe("miss");
    }),
  );
});

test("the nearest is the smallest t, and contained counts as 0", () => {
  expect(nearestOf([{ outcome: "behind" }, { outcome: "hit", t: 2 }, { outcome: "contained", t: 0 }])).toBe(2);
  expect(nearestOf([{ outcome: "miss" }])).toBeNull();
});
