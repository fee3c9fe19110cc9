import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pointOf, subtract } from "../../src/geometry/vector.js";
import { castRay } from "../../src/model/raycast.js";
import { sectionOf } from "../../src/model/section.js";
import { makeShape } from "../../src/model/shapes.js";
import { boxes, CORNERS, close, FACES, obj, read } from "../support/models.js";

const [cube, sphere, torus] = ["cube", "sphere", "torus"].map(makeShape);

test.each([
  [{ outcome: "hit", t: 50, point: [100, 100, 200], normal: [0, 0, 1] }, [100, 100, 300], [0, 0, -2]],
  [{ outcome: "hit", t: 100 }, [100, 100, 100], [1, 1, 1]],
  [{ outcome: "hit", t: 50 }, [-50, 200, 200], [1, 0, 0]],
  [{ outcome: "hit", t: 0 }, [50, 200, 50], [1, 0, 0]],
  [{ outcome: "behind" }, [100, 100, 300], [0, 0, 1]],
  [{ outcome: "miss" }, [-50, 200.001, 100], [1, 0, 0]],
])("the cube gives %j from %j along %j", (wanted, origin, direction) => {
  expect(castRay(cube, { origin, direction })).toMatchObject(wanted);
});

test("a segment stops short", () => {
  expect(castRay(cube, { origin: [100, 100, 300], direction: [0, 0, -99], segment: true }).outcome).toBe("miss");
});

test("a ray in a flat model's own plane hits its rim", async () => {
  const flat = await read(obj(CORNERS, [[0, 1, 2]]));
  expect(castRay(flat, { origin: [-2, 1, 0], direction: [1, 0, 0] })).toMatchObject({ outcome: "hit", t: 2 });
});

test("a ray from inside a closed mesh always hits it, through shared edges and vertices too", () => {
  const inside = fc.array(fc.double({ min: -15, max: 15, noNaN: true }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(
      fc.constantFrom([sphere, 0], [torus, 70]),
      inside,
      fc.nat(),
      fc.constantFrom(0, 0.5, 0.123),
      ([model, x], offset, pick, share) => {
        const at = 3 * (pick % (model.triangles.length / 3));
        const [a, b] = [0, 1].map((corner) => pointOf(model.positions, model.triangles[at + corner]));
        const origin = [offset[0] + x, offset[1], offset[2]];
        const direction = subtract(
          a.map((value, axis) => value + share * (b[axis] - value)),
          origin,
        );
        expect(castRay(model, { origin, direction }).t).toBeLessThanOrEqual(1 + 1e-9);
      },
    ),
    { numRuns: 1000 },
  );
});

test("survey coordinates keep their millimetres", async () => {
  const model = await read(
    obj(
      CORNERS.map(([x, y, z]) => [512345 + x / 100, 5412345 + y / 100, z / 100]),
      FACES,
    ),
  );
  expect(castRay(model, { origin: [512344, 5412345.001, 0.001], direction: [1, 0, 0] }).t).toBeCloseTo(1, 8);
});

describe("a cut", () => {
  function capArea(model, cut) {
    const { cap } = sectionOf(model, cut);
    const [u, v] = [0, 1, 2].filter((axis) => axis !== cut.axis);
    let area = 0;
    for (let at = 0; at < cap.length; at += 9) {
      const side = (corner, axis) => cap[at + 3 * corner + axis] - cap[at + axis];
      area += Math.abs(side(1, u) * side(2, v) - side(1, v) * side(2, u)) / 2;
    }
    return area;
  }
  const across = (at, keep = "below") => ({ axis: 1, at, keep });

  test("leaves the torus's hole open", () => {
    expect(capArea(torus, across(0))).toBeCloseTo(24 * Math.sin(Math.PI / 24) * (100 ** 2 - 40 ** 2), 3);
    expect(castRay(torus, { origin: [0, 99, 0], direction: [0, -1, 0] }, across(0)).outcome).toBe("miss");
  });

  test("is what a ray meets", () => {
    expect(castRay(torus, { origin: [70, 99, 1], direction: [0, -1, 0] }, across(5))).toMatchObject({
      point: close([70, 5, 1]),
      normal: [0, 1, 0],
    });
  });

  test("shows a cavity, and merges bodies that overlap", async () => {
    const outer = [
      [0, 0, 0],
      [4, 4, 4],
    ];
    expect(capArea(await read(boxes(outer, [[1, 1, 1], [2, 3, 2], "inverted"])), across(2))).toBeCloseTo(15, 9);
    expect(
      capArea(
        await read(
          boxes(outer, [
            [3, 1, 3],
            [6, 3, 6],
          ]),
        ),
        across(2),
      ),
    ).toBeCloseTo(16 + 9 - 1, 9);
  });

  test("merges bodies whose outlines cross at a slant", async () => {
    const diamond = boxes([
      [-1, -1, -1],
      [1, 1, 1],
    ]).replace(/^v (\S+) (\S+) (\S+)/gm, (_, x, y, z) => `v ${0.75 * (+x + +z)} ${2 * y} ${0.75 * (z - x)}`);
    const square = boxes([
      [-1, -1, -1],
      [1, 1, 1],
    ]).replace(/^f.*/gm, (face) => face.replace(/\d/g, (index) => +index + 8));
    // The square, and the diamond's four tips of 1/4 each.
    expect(capArea(await read(diamond + square), across(0.5))).toBeCloseTo(5, 9);
  });

  test("exactly at a step shows the side that stays", () => {
    const stairs = makeShape("stairs");
    expect([capArea(stairs, across(40)), capArea(stairs, across(40, "above"))]).toEqual(
      close([160 * 200, 160 * 150], 6),
    );
  });

  test("of an open surface has a contour and no material", async () => {
    const { contour, cap } = sectionOf(await read(obj(CORNERS, FACES.slice(1))), across(1));
    expect([contour.length, cap.length]).toEqual([2, 0]);
  });
});
