import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bestViewOfHoles } from "../../../src/drawing/layouts/best-view.js";
import { Picture } from "../../../src/drawing/picture.js";
import { loadModel, modelHoles } from "../../../src/index.js";
import { makeView } from "../../../src/projection/view.js";
import { durer, folderWith } from "../../support/cli.js";
import { close, drawn, obj } from "../../support/models.js";
import { always, extruded, lathed, moves, placed, polygon, together, tube } from "../../support/shapes.js";
import { after, screenOf } from "../../support/viewer.js";

describe("holes", () => {
  test("goes on across a slot, but not across the air between two bodies", async () => {
    const [corners, faces] = lathed(tube(2), 32);
    const washers = together([corners, faces], [corners.map(([x, y, z]) => [x, y, z + 9]), faces]);
    const grooved = lathed(
      [
        [2, 0],
        [10, 0],
        [10, 17],
        [2, 17],
        [2, 9],
        [6, 9],
        [6, 8],
        [2, 8],
      ],
      32,
    );
    const depthsIn = async (mesh) =>
      modelHoles(await placed(mesh)).flatMap(({ diameter, depth }) => (diameter < 5 ? depth : []));
    expect(await depthsIn(washers)).toEqual(close([8, 8]));
    expect(await depthsIn(grooved)).toEqual(close([17]));
  });

  test("a taper that runs into a straight bore goes through, in any direction", () =>
    always([moves], async (move) => {
      const profile = [
        [2, 0],
        [10, 0],
        [10, 6],
        [2.4, 6],
        [2, 3],
      ];
      const holes = modelHoles(await placed(lathed(profile, 30), move));
      expect(holes.map(({ through }) => through)).toEqual([true, true]);
    }));

  test("a crack that is no wider than rounding is no hole", async () => {
    const crack = polygon([3, 1], 2e-6, 12);
    expect(modelHoles(await placed(extruded(9, polygon([0, 0], 20, 4), crack)))).toEqual([]);
  });

  test("a counterbored hole is two entries, in any direction", () =>
    always([moves, fc.integer({ min: 8, max: 90 })], async (move, steps) => {
      const holes = modelHoles(
        await placed(
          lathed(
            [
              [1.6, 0],
              [10, 0],
              [10, 8],
              [2.8, 8],
              [2.8, 5],
              [1.6, 5],
            ],
            steps,
          ),
          move,
        ),
      );
      expect(holes).toMatchObject([
        {
          diameter: expect.closeTo(3.2, 5),
          centre: close(move([0, 0, 2.5]), 4),
          depth: expect.closeTo(5, 4),
          through: true,
        },
        {
          diameter: expect.closeTo(5.6, 5),
          centre: close(move([0, 0, 6.5]), 4),
          depth: expect.closeTo(3, 4),
          through: false,
        },
      ]);
      const way = move([0, 0, 1]).map((value, i) => value - move([0, 0, 0])[i]);
      expect(Math.abs(holes[0].axis.reduce((sum, value, i) => sum + value * way[i], 0))).toBeCloseTo(1, 6);
    }));

  test.each([
    ["a slot along it", lathed(tube(3), 36, 30), [[6, 8]]],
    [
      "a wider gap across it",
      lathed(
        [
          [2, 0],
          [10, 0],
          [10, 8],
          [2, 8],
          [2, 5],
          [4, 5],
          [4, 3],
          [2, 3],
        ],
        36,
      ),
      [
        [4, 8],
        [8, 2],
      ],
    ],
    ["a square", lathed(tube(3), 4), []],
    ["half a circle", lathed(tube(3), 36, 18), []],
  ])("%s", async (_, mesh, wanted) => {
    expect(modelHoles(await placed(mesh)).map(({ diameter, depth }) => [diameter, depth])).toEqual(
      wanted.map((each) => close(each, 5)),
    );
  });

  test.each(["cylinder", "torus", "sphere"])("the %s has none", async (shape) => {
    expect(modelHoles(await loadModel(shape))).toEqual([]);
  });

  test("the picture is turned to a hole that opens underneath", async () => {
    const cup = [
      [0.001, 8],
      [0.001, 3],
      [2, 3],
      [2, 0],
      [10, 0],
      [10, 8],
    ];
    const model = drawn(await placed(lathed(cup, 24)));
    const hole = { diameter: 4, centre: [0, 0, 1.5], axis: [0, 0, 1], depth: 3, through: false };
    expect(bestViewOfHoles(model, makeView({ up: "z" }), [hole]).pitch).toBeLessThan(0);
  });

  test("a small picture has only the numbers, laid out as the holes are", () => {
    const [corners, faces] = lathed(tube(3), 24);
    const places = [
      [0, 0],
      [22, 0],
      [44, 0],
      [0, 22],
      [22, 22],
      [44, 22],
    ];
    const washers = obj(
      places.flatMap(([dx, dy]) => corners.map(([x, y, z]) => [x + dx, y + dy, z])),
      places.flatMap((_, i) => faces.map((face) => face.map((vertex) => vertex + i * corners.length))),
    );
    const { stdout } = durer("holes a.obj --view front --up y", { cwd: folderWith({ "a.obj": washers }) });
    const rows = stdout.slice(0, stdout.indexOf("a.obj")).split("\n");
    const cellOf = (number) => {
      const row = rows.findIndex((each) => each.includes(number));
      return [rows[row].indexOf(number), row];
    };
    // They are listed by x and then by y, which is up.
    const [low, high] = [
      ["1", "3", "5"],
      ["2", "4", "6"],
    ].map((numbers) => numbers.map(cellOf));
    for (const cells of [low, high])
      expect(Math.min(cells[1][0] - cells[0][0], cells[2][0] - cells[1][0])).toBeGreaterThan(8);
    for (const i of [0, 1, 2]) expect(low[i][1] - high[i][1]).toBeGreaterThan(3);
  });

  test("a label leaves the clear side of its point for the one where no other point is", () => {
    const picture = new Picture({ columns: 40, rows: 12 });
    picture.labelBeside("1: Ø3.2", [40, 24], "cursor", picture.frame, [[46, 29]]);
    const [{ x, y }] = picture.labels;
    expect(Math.hypot(x - 40, y - 24)).toBeLessThan(Math.hypot(x - 46, y - 29));
  });

  test("two numbers never run together into one", () => {
    for (const x of [40, 41, 42, 43]) {
      const picture = new Picture({ columns: 40, rows: 12 });
      picture.label("4", [x, 22]);
      picture.label("6", [x + 3, 22]);
      const [first, second] = picture.labels;
      expect(second.y).not.toBe(first.y);
    }
  });

  test("the cursor snaps to a centre, and measures a wall and an angle", async () => {
    const model = await placed(lathed(tube(1.6), 32));
    expect(screenOf(after("z r", { model })).text).toMatch(/centre \(0, 0, [08]\) +Ø3\.2/);
    expect(screenOf(after("z r S-right S-right", { model })).text).toMatch(/surface \([\d.]{1,3}, 0, 8\) +8 thick/);
    expect(screenOf(after("r S-left enter S-right S-right S-right")).text).toMatch(
      /A surface to this surface.*angle 90°/,
    );
  });
});
