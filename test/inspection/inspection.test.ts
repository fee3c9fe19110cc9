import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { multiviewSheet } from "../../src/drawing/multiview.js";
import { turnedToHoles } from "../../src/drawing/onto.js";
import { Picture } from "../../src/drawing/picture.js";
import { holds } from "../../src/geometry/rect.js";
import { checkModel, diffModels, loadModel, modelHoles, render } from "../../src/index.js";
import { makeView } from "../../src/projection/view.js";
import { DURER, durer, ENV, folderWith, json } from "../support/cli.js";
import { boxes, boxTriangles, close, drawn, obj, read, rigidly } from "../support/models.js";
import { viewer } from "../support/terminal.js";
import { after, screenOf } from "../support/viewer.js";

const angle = fc.integer({ min: 0, max: 359 });
const shift = fc.integer({ min: -200, max: 200 });
const moves = fc.tuple(angle, angle, shift, shift, shift).map(([a, b, ...by]) => rigidly([a, b], by));
const always = (arbitraries, body) => fc.assert(fc.asyncProperty(...arbitraries, body), { numRuns: 10 });
const placed = ([corners, faces], move = (point) => point) =>
  read(
    obj(
      corners.map((corner) => move(corner)),
      faces,
    ),
  );
const gap = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const kinds = ({ findings }) => Object.fromEntries(findings.map(({ kind, count }) => [kind, count]));

/** A profile of [radius, z], anticlockwise, turned about z in so many steps; part of the way if `until` is given. */
function lathed(profile, steps, until = steps) {
  const count = profile.length;
  const rings = until === steps ? steps : until + 1;
  const corners = Array.from({ length: rings }, (_, step) =>
    profile.map(([radius, z]) => [
      radius * Math.cos((2 * Math.PI * step) / steps),
      radius * Math.sin((2 * Math.PI * step) / steps),
      z,
    ]),
  ).flat();
  const at = (step, side) => (step % rings) * count + (side % count);
  const faces = Array.from({ length: until }, (_, step) =>
    profile.map((_, side) => [at(step, side), at(step + 1, side), at(step + 1, side + 1), at(step, side + 1)]),
  ).flat();
  const ends =
    until === steps
      ? []
      : [profile.map((_, side) => at(0, side)), profile.map((_, side) => at(until, side)).toReversed()];
  return [corners, [...faces, ...ends]];
}
const along = (from, to, share) => from.map((value, axis) => value + share * (to[axis] - value));
function quartered(triangles, times) {
  if (times === 0) return triangles;
  const quarters = triangles.flatMap((corners) => {
    const middles = corners.map((corner, i) => along(corner, corners[(i + 1) % 3], 0.5));
    return [middles, ...corners.map((corner, i) => [corner, middles[i], middles[(i + 2) % 3]])];
  });
  return quartered(quarters, times - 1);
}
const tube = (radius) => [
  [radius, 0],
  [10, 0],
  [10, 8],
  [radius, 8],
];
const BLOCK = [
  [0, 0, 0],
  [30, 20, 10],
];

describe("check", () => {
  test("finds a missing face and a flipped one, wherever the part is", () =>
    always([moves, fc.integer({ min: 0, max: 11 })], async (move, chosen) => {
      const [corners, faces] = boxTriangles(BLOCK);
      const points = faces[chosen].map((vertex) => move(corners[vertex]));
      const middle = [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis] / 3, 0));
      const sides = points.map((point, i) => point.map((value, axis) => (value + points[(i + 1) % 3][axis]) / 2));
      const holed = checkModel(await placed([corners, faces.toSpliced(chosen, 1)], move));
      expect([holed.printable, kinds(holed)]).toEqual([false, { hole: 1 }]);
      expect(Math.min(...sides.map((side) => gap(side, holed.findings[0].at[0])))).toBeLessThan(1e-6);
      const flipped = checkModel(await placed([corners, faces.with(chosen, faces[chosen].toReversed())], move));
      expect(flipped.findings).toEqual([{ kind: "flipped", severity: "error", count: 1, at: [close(middle, 6)] }]);
    }));

  test.each([
    [
      "overlap",
      boxTriangles(BLOCK, [
        [20, 5, 5],
        [40, 15, 20],
      ]),
    ],
    [
      "speck",
      boxTriangles(BLOCK, [
        [40, 0, 0],
        [40.05, 0.05, 0.05],
      ]),
    ],
    ["inside-out", ((mesh) => [mesh[0], mesh[1].map((face) => face.toReversed())])(boxTriangles(BLOCK))],
    ["repeated", ((mesh) => [mesh[0], [...mesh[1], mesh[1][0]]])(boxTriangles(BLOCK))],
    [
      "crack",
      (([corners, [first, ...rest]]) => [
        [...corners, ...first.map((v) => corners[v].map((value) => value + 0.001))],
        [[8, 9, 10], ...rest],
      ])(boxTriangles(BLOCK)),
    ],
  ])("%s is only a note", async (kind, mesh) => {
    const verdict = checkModel(await placed(mesh));
    expect(verdict.printable).toBe(true);
    expect(kinds(verdict)).toHaveProperty(kind);
  });

  test("finds a thin fin, but not where it is buried, nor a sharp edge", () =>
    always([moves], async (move) => {
      const fin = await placed(
        boxTriangles(BLOCK, [
          [5, 5, 5],
          [25, 5.5, 20],
        ]),
        move,
      );
      expect([0.4, 0.5, 0.6].map((minWall) => kinds(checkModel(fin, { minWall })).thin)).toEqual([
        undefined,
        undefined,
        1,
      ]);
      const buried = await placed(
        boxTriangles(BLOCK, [
          [5, 5, 2],
          [25, 5.5, 8],
        ]),
        move,
      );
      expect(checkModel(buried, { minWall: 0.6 }).printable).toBe(true);
      expect(
        checkModel(
          await placed(
            lathed(
              [
                [4, 0],
                [14, 0],
                [4, 10],
              ],
              24,
            ),
            move,
          ),
          { minWall: 0.6 },
        ).printable,
      ).toBe(true);
    }));

  test("a wall is measured whole after a much thinner one", async () => {
    const steps = lathed(
      [
        [2, 0],
        [30, 0],
        [30, 0.01],
        [20, 0.01],
        [20, 5],
        [10, 5],
        [10, 0.9],
        [2, 0.9],
      ],
      24,
    );
    const model = await placed(steps);
    expect([0.8, 1].map((minWall) => kinds(checkModel(model, { minWall })).thin)).toEqual([1, 2]);
  });

  test("turns a bar to fit the bed", async () => {
    const bar = await read(
      boxes([
        [0, 0, 0],
        [250, 10, 5],
      ]),
    );
    const bedFor = (...bed) => checkModel(bar, { bed, up: "z" }).bed;
    // 250 cos t + 10 sin t ≤ 200 from t = 39.2°.
    expect([bedFor(250, 10, 5), bedFor(10, 250, 5), bedFor(200, 200, 5)].map(({ turn }) => turn)).toEqual([0, 90, 40]);
    expect([bedFor(180, 180, 5), bedFor(300, 300, 4)]).toEqual([
      { fits: false, turn: null },
      { fits: false, turn: null },
    ]);
  });

  test("a folder gives a table, and the status says no", () => {
    const [corners, faces] = boxTriangles(BLOCK);
    const cwd = folderWith({ "good.obj": obj(corners, faces), "bad.obj": obj(corners, faces.slice(1)) });
    expect(durer("check .", { cwd })).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/bad.obj +NO +hole 1.*\ngood.obj +yes/),
    });
    expect(durer("check good.obj", { cwd }).status).toBe(0);
  });

  test("d brings a hole on the far side into the middle of the screen", async () => {
    const [corners, faces] = boxTriangles(BLOCK);
    const underneath = faces.findIndex((face) => face.every((vertex) => corners[vertex][1] === 0));
    const state = after("d", { model: await read(obj(corners, faces.toSpliced(underneath, 1))) });
    expect(state.view.pitch).toBeLessThan(0);
    expect(screenOf(state).text).toContain("1 of 1  error: hole");
  });
});

describe("holes", () => {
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
    ["a hexagon", lathed(tube(3), 6), []],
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
    expect(turnedToHoles(model, makeView({ up: "z" }), [hole]).pitch).toBeLessThan(0);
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

describe("sheets", () => {
  test("give the holes' sizes and a title", async () => {
    const text = render(await loadModel("bracket"), { layout: "third-angle", columns: 120, rows: 40 });
    for (const words of ["Ø28", "Ø40", "bracket, no unit, not to scale, third angle"]) expect(text).toContain(words);
  });

  test("section only the view that faces the cut", async () => {
    const text = render(await loadModel("bracket"), {
      layout: "first-angle",
      cut: { axis: 0 },
      columns: 120,
      rows: 40,
    });
    expect(text.match(/\w+ A-A/g)).toEqual(["left A-A"]);
  });

  test.each(["first-angle", "third-angle"])(
    "no dimension ends in the air beside a small section, in %s",
    async (layout) => {
      // One of each pair of cuts leaves only a knob.
      const knobs = [
        [
          [10, -20, 10],
          [14, 50, 14],
        ],
        [
          [10, 10, -20],
          [14, 14, 50],
        ],
      ];
      const model = drawn(
        await read(
          boxes(
            [
              [0, 0, 0],
              [30, 30, 30],
            ],
            ...knobs,
          ),
        ),
      );
      const frame = { x: 0, y: 0, width: 320, height: 192 };
      for (const [axis, at] of [
        [1, -10],
        [1, 40],
        [2, -10],
        [2, 40],
      ]) {
        const { panes, dimensions } = multiviewSheet(model, makeView({ layout, up: "z", cut: { axis, at } }), frame);
        const { cut } = panes.find((pane) => pane.cut);
        const isSmall = (cut.keep === "above") === at > 0;
        const whole = panes.slice(0, 3).filter((pane) => !(pane.cut && isSmall));
        for (const [x, y] of dimensions.flatMap(({ from, to }) => [from, to])) {
          expect(whole.some((pane) => holds(pane.frame, x, y))).toBe(true);
        }
      }
    },
  );

  test("--scale makes an edge as long on paper as it says", () => {
    const cwd = folderWith();
    durer("render cube --view front --style outline --scale 1:4 -o out.svg", { cwd });
    const svg = readFileSync(join(cwd, "out.svg"), "utf8");
    const [, millimetres, dots] = /width="([\d.]+)mm".*viewBox="\S+ \S+ (\S+)/.exec(svg);
    const xs = [...svg.matchAll(/[ML]([\d.]+) /g)].map(([, x]) => Number(x));
    expect(((Math.max(...xs) - Math.min(...xs)) * millimetres) / dots).toBeCloseTo(50, 2);
    expect(durer("render cube --scale 1:4 -o out.svg", { cwd }).status).toBe(2);
  });
});

describe("diff", () => {
  const PART = [
    BLOCK,
    [
      [0, 0, 10],
      [6, 20, 25],
    ],
    [
      [22, 0, 10],
      [30, 7, 14],
    ],
  ];

  test("finds the move, and the lug that was added", () =>
    always([moves], async (move) => {
      const [old, now] = [
        await placed(boxTriangles(...PART), move),
        await placed(
          boxTriangles(...PART, [
            [12, 20, 2],
            [16, 22, 5],
          ]),
        ),
      ];
      const { moved, regions, volumeChange } = diffModels(old, now);
      const [x, y, z] = move([30, 20, 10]);
      expect([0, 1, 2].map((i) => x * moved[0][i] + y * moved[1][i] + z * moved[2][i] + moved[3][i])).toEqual(
        close([30, 20, 10], 2),
      );
      expect(regions).toMatchObject([{ kind: "added", distance: expect.closeTo(2, 2) }]);
      expect(gap(regions[0].min, [12, 20, 2]) + gap(regions[0].max, [16, 22, 5])).toBeLessThan(0.3);
      expect(volumeChange).toBeCloseTo(24, 4);
    }));

  test("a wider bore is material removed, and a finer mesh is no change", async () => {
    const [coarse, fine, wider] = await Promise.all(
      [lathed(tube(3), 16), lathed(tube(3), 90), lathed(tube(3.5), 90)].map((mesh) => placed(mesh)),
    );
    expect(diffModels(coarse, fine)).toMatchObject({ same: true, moved: null });
    expect(diffModels(fine, wider)).toMatchObject({
      moved: null,
      regions: [{ kind: "removed", distance: expect.closeTo(0.5, 2) }],
    });
    expect(diffModels(fine, wider, { tolerance: 0.6 }).same).toBe(true);
  });

  test("among thousands of slivers, a wide change has its area and a change of one vertex is found", async () => {
    const [fine, wider] = await Promise.all([3, 3.5].map((radius) => placed(lathed(tube(radius), 3000))));
    expect(diffModels(fine, wider, { asPlaced: true }).regions).toMatchObject([
      {
        min: close([-3.5, -3.5, 0], 1),
        max: close([3.5, 3.5, 8], 1),
        area: expect.closeTo(2 * Math.PI * 3.5 * 8, -0.5),
      },
    ]);
    const [corners, quads] = lathed(tube(3), 3000);
    const faces = quads.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]);
    for (const step of [701, 702, 703, 704, 705, 706, 707]) {
      const [x, y] = corners[4 * step + 2];
      const pricked = await placed([corners.with(4 * step + 2, [x, y, 8.06]), faces]);
      const { regions } = diffModels(fine, pricked, { asPlaced: true, tolerance: 0.03 });
      expect(regions).toMatchObject([{ kind: "added", distance: expect.closeTo(0.06, 2) }]);
    }
  });

  test("a cavity inside is found, and a surface need not be closed", async () => {
    const [corners, faces] = boxTriangles(BLOCK, [
      [10, 8, 4],
      [14, 12, 6],
    ]);
    const hollow = await placed([corners, faces.map((face, i) => (i < 12 ? face : face.toReversed()))]);
    expect(diffModels(await read(boxes(BLOCK)), hollow).regions).toMatchObject([
      { kind: "removed", min: [10, 8, 4], max: [14, 12, 6] },
    ]);
    const open = await placed([corners.slice(0, 8), faces.slice(1, 12)]);
    expect(diffModels(open, open)).toMatchObject({ same: true, volumeChange: null });
  });

  test("the filling of a hairline slit is no change, but that of a slot is", async () => {
    const slotted = (width) =>
      read(
        boxes(
          [
            [0, 0, 0],
            [30, 20, 5],
          ],
          [
            [0, 0, 5],
            [15, 20, 10],
          ],
          [
            [15 + width, 0, 5],
            [30, 20, 10],
          ],
        ),
      );
    const filled = await read(boxes(BLOCK));
    for (const width of [0, 0.002, 0.03]) expect(diffModels(await slotted(width), filled).regions).toEqual([]);
    // As one shell, the slit has a floor of its own.
    const profile = [
      [0, 0],
      [30, 0],
      [30, 10],
      [15.03, 10],
      [15.03, 5],
      [15, 5],
      [15, 10],
      [0, 10],
    ];
    const corners = [0, 20].flatMap((y) => profile.map(([x, z]) => [x, y, z]));
    const ends = [profile.map((_, i) => i), profile.map((_, i) => 15 - i)];
    const sides = profile.map((_, i) => [i, 8 + i, 8 + ((i + 1) % 8), (i + 1) % 8]);
    expect(diffModels(await read(obj(corners, [...ends, ...sides])), filled).regions).toEqual([]);
    expect(diffModels(await slotted(2), filled).regions).toMatchObject([
      { kind: "added", min: close([15, 0, 5], 0), max: close([17, 20, 10], 0) },
    ]);
  });

  test("a region's box and distance are good to 0.1% of the diagonal, however it lies and is divided", () =>
    always([moves, fc.constantFrom(0, 2, 6), fc.constantFrom(0.2, 1, 9)], async (move, quarterings, height) => {
      const [tolerance, apex] = [0.04, [14, 9, 10 + height]];
      const base = [
        [8, 3, 10],
        [24, 6, 10],
        [11, 17, 10],
      ];
      const [corners, faces] = boxTriangles(BLOCK);
      const peak = quartered(
        [base.toReversed(), ...base.map((corner, i) => [corner, base[(i + 1) % 3], apex])],
        quarterings,
      );
      const peaked = [
        [...corners, ...peak.flat()],
        [...faces, ...peak.map((_, i) => [8 + 3 * i, 9 + 3 * i, 10 + 3 * i])],
      ];
      const [old, now] = [await placed([corners, faces], move), await placed(peaked, move)];
      const { regions } = diffModels(old, now, { tolerance, asPlaced: true });
      // What has changed is the peak, from one tolerance above its base.
      const tips = [apex, ...base.map((corner) => along(corner, apex, tolerance / height))].map((tip) => move(tip));
      const wanted = [Math.min, Math.max].flatMap((end) =>
        [0, 1, 2].map((axis) => end(...tips.map((tip) => tip[axis]))),
      );
      expect(regions).toHaveLength(1);
      const [{ min, max, distance }] = regions;
      const errors = [...min, ...max, distance].map((value, i) => Math.abs(value - [...wanted, height][i]));
      expect(Math.max(...errors)).toBeLessThan(0.001 * Math.hypot(30, 20, 10));
    }));

  test("a small region's area is that of the surface that stands off", () =>
    always(
      [moves, fc.integer({ min: 5, max: 30 }), fc.integer({ min: 15, max: 60 })],
      async (move, tenths, hundredths) => {
        const [side, height, tolerance] = [tenths / 10, hundredths / 100, 0.04];
        const lug = [
          [12, 8, 10],
          [12 + side, 8 + side, 10 + height],
        ];
        const [old, now] = [await placed(boxTriangles(BLOCK), move), await placed(boxTriangles(BLOCK, lug), move)];
        const [{ area }] = diffModels(old, now, { tolerance, asPlaced: true }).regions;
        expect(Math.abs(area / (side ** 2 + 4 * side * (height - tolerance)) - 1)).toBeLessThan(0.04);
      },
    ));

  test("where a face is tilted, what was added ends where what was removed begins", () =>
    always([fc.integer({ min: 1400, max: 1600 })], async (hundredths) => {
      const [pivot, slope, tolerance] = [hundredths / 100, 0.5, 0.04];
      const [corners, faces] = boxTriangles(BLOCK);
      const tilted = corners.map(([x, y, z]) => [x, y, z && z + slope * (x - pivot)]);
      const { regions } = diffModels(await read(boxes(BLOCK)), await placed([tilted, faces]), {
        tolerance,
        asPlaced: true,
      });
      const [added, removed] = ["added", "removed"].map((wanted) => regions.find(({ kind }) => kind === wanted));
      expect(Math.abs(added.min[0] - (pivot + tolerance / slope))).toBeLessThan(0.04);
      expect(Math.abs(removed.max[0] - (pivot - tolerance / slope))).toBeLessThan(0.04);
    }));

  test("a large model's volume is the same from a file, which another thread measures, as from a pipe", () => {
    const [corners, faces] = lathed(tube(3), 26_000);
    const [bytes, cwd] = [obj(corners, faces), folderWith({ "old.obj": boxes(BLOCK) })];
    writeFileSync(join(cwd, "new.obj"), bytes);
    for (const [name, input] of [["new.obj"], ["-", bytes]])
      expect(json(`diff old.obj ${name} --as-placed`, { cwd, input }).volumeChange).toBeCloseTo(
        Math.PI * 91 * 8 - 6000,
        3,
      );
  });

  test("two changes stay apart, wherever they fall between the samples", () =>
    always([moves], async (move) => {
      const lugs = [10, 14].map((x) => [
        [x, 20, 2],
        [x + 2, 22, 5],
      ]);
      const [old, now] = [
        await placed(boxTriangles(...PART), move),
        await placed(boxTriangles(...PART, ...lugs), move),
      ];
      expect(diffModels(old, now).regions).toMatchObject([{ kind: "added" }, { kind: "added" }]);
    }));

  test("names the parts that came, and has a status on request", () => {
    const named = (...names) =>
      names.map((name, i) => `o ${name}\nv ${i} 0 0\nv ${i} 1 0\nv ${i} 0 ${1 + i}\nf -3 -2 -1\n`).join("");
    const cwd = folderWith({ "a.obj": named("base", "lid"), "b.obj": named("base", "lid", "knob") });
    expect(json("diff a.obj b.obj", { cwd }).parts).toEqual([{ name: "knob", old: 0, new: 1 }]);
    expect(
      ["a.obj b.obj", "a.obj b.obj --exit-code", "a.obj a.obj --exit-code"].map(
        (args) => durer(`diff ${args}`, { cwd }).status,
      ),
    ).toEqual([0, 3, 0]);
  });

  test("opens the viewer on a terminal", async () => {
    const cwd = folderWith({ "a.obj": boxes(...PART), "b.obj": boxes(...PART.slice(0, 2)) });
    const terminal = viewer(["diff", "a.obj", "b.obj"], { cwd });
    await terminal.shows("0 regions added, 1 removed");
    await terminal.type("d").shows("1 of 1  -1 removed");
    await terminal.type("n").shows("a.obj  OLD");
  });

  test.skipIf(spawnSync("git", ["--version"]).error)("serves git, for added and deleted files too", () => {
    const cwd = folderWith({ ".gitattributes": "*.obj diff=durer\n", "a.obj": boxes(...PART) });
    const settings = [
      "user.name=a",
      "user.email=a@example.com",
      `diff.durer.command='${process.execPath}' '${DURER}' diff --git`,
    ].flatMap((each) => ["-c", each]);
    const git = (...args) =>
      execFileSync("git", [...settings, ...args], { cwd, env: ENV, encoding: "utf8", stdio: "pipe" });
    git("init");
    for (const change of [
      () => {},
      () => writeFileSync(join(cwd, "a.obj"), boxes(BLOCK)),
      () => rmSync(join(cwd, "a.obj")),
    ]) {
      change();
      git("add", "-A");
      git("commit", "-m", "step");
    }
    expect(git("log", "-p", "--ext-diff")).toMatch(/Deleted: 30 × 20 × 10.*2 removed.*Added: 30 × 20 × 25/s);
  });
});
