import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffModels, loadModel, modelHoles } from "../../../src/index.js";
import { DURER, durer, ENV, folderWith, json } from "../../support/cli.js";
import { binaryStl, boxes, boxTriangles, close, obj, read } from "../../support/models.js";
import {
  along,
  always,
  BLOCK,
  extruded,
  gap,
  lathed,
  moves,
  objOf,
  placed,
  polygon,
  profiled,
  rectangle,
  together,
  tube,
} from "../../support/shapes.js";
import { viewer } from "../../support/terminal.js";

function quartered(triangles, times) {
  if (times === 0) return triangles;
  const quarters = triangles.flatMap((corners) => {
    const middles = corners.map((corner, i) => along(corner, corners[(i + 1) % 3], 0.5));
    return [middles, ...corners.map((corner, i) => [corner, middles[i], middles[(i + 2) % 3]])];
  });
  return quartered(quarters, times - 1);
}

/** Two meshes of one curve that are too far apart to pass for the same. */
function expectOnlyMeshing({ same, moved, edits, regions }) {
  expect({ same, moved, edits }).toEqual({ same: false, moved: null, edits: [] });
  expect(regions.filter(({ meshing }) => !meshing)).toEqual([]);
}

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
      [lathed(tube(3), 24), lathed(tube(3), 90), lathed(tube(3.5), 90)].map((mesh) => placed(mesh)),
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

  test("the filling of a hairline slit is within a tolerance that is given, but that of a slot is not", async () => {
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
    for (const width of [0, 0.002, 0.03])
      expect(diffModels(await slotted(width), filled, { tolerance: 0.04 }).regions).toEqual([]);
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
    expect(diffModels(await read(obj(corners, [...ends, ...sides])), filled, { tolerance: 0.04 }).regions).toEqual([]);
    expect(diffModels(await slotted(2), filled, { tolerance: 0.04 }).regions).toMatchObject([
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
    // The tube's sides are divided too, since slivers take far longer to compare.
    const profile = tube(3).flatMap((from, i, all) =>
      Array.from({ length: 50 }, (_, step) => along(from, all[(i + 1) % 4], step / 50)),
    );
    const [bytes, cwd] = [
      obj(...lathed(profile, 512)),
      folderWith({
        "old.obj": boxes([
          [0, 0, 50],
          [30, 20, 60],
        ]),
      }),
    ];
    writeFileSync(join(cwd, "new.obj"), bytes);
    for (const [name, input] of [["new.obj"], ["-", bytes]])
      expect(json(`diff old.obj ${name} --as-placed`, { cwd, input }).volumeChange).toBeCloseTo(
        256 * Math.sin(Math.PI / 256) * 91 * 8 - 6000,
        3,
      );
  });

  test("two changes stay apart, however the part lies", () =>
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

  test("says in the viewer that the old model was moved, before the changes that may not fit", async () => {
    const shifted = (box) => box.map((corner) => corner.map((value) => value + 40));
    const grown = [
      ...PART,
      [
        [-3, -3, -3],
        [0, 4, 4],
      ],
    ];
    const cwd = folderWith({ "a.obj": boxes(...PART), "b.obj": boxes(...grown.map(shifted)) });
    await viewer(["diff", "a.obj", "b.obj"], { cwd }).shows("→ 33. The old one is moved by (40, 40, 40)");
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

describe("a made part", () => {
  const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((value) => value / 10);
  const designs = fc.record({
    width: tenths(60, 200),
    height: tenths(3, 12),
    radius: tenths(1.2, 9),
    sides: fc.integer({ min: 12, max: 64 }),
  });
  const made = ({ width, height, radius, sides, x = 20, notch = 10, phase = 0 }) =>
    extruded(
      height,
      [
        [0, 0],
        [width, 0],
        [width, 50],
        [notch, 50],
        [notch, 42],
        [0, 42],
      ],
      polygon([x, 20], radius, sides, phase),
      polygon([45, 35], 2, sides, phase),
    );
  /** Each gives the changed design, a point by the change, and how far the surface moves. */
  const edits = fc.constantFrom(
    (design) => [{ ...design, radius: design.radius + 0.05 }, [20 + design.radius, 20, 1], 0.05],
    (design) => [{ ...design, radius: design.radius - 0.02 }, [20 + design.radius, 20, 1], 0.02],
    (design) => [{ ...design, x: 20.1 }, [20 + design.radius, 20, 1], 0.1],
    (design) => [{ ...design, width: design.width + 0.1 }, [design.width, 25, 1], 0.1],
    (design) => [{ ...design, notch: 10.02 }, [10, 46, 1], 0.02],
  );
  const distanceTo = (point, { min, max }) =>
    Math.hypot(...point.map((value, i) => Math.max(min[i] - value, 0, value - max[i])));
  const expectOnly = ({ regions }, point, size, reach) => {
    expect(Math.min(...regions.map((region) => distanceTo(point, region)))).toBeLessThan(0.2);
    expect(Math.max(...regions.map((region) => distanceTo(point, region)))).toBeLessThan(reach);
    expect(Math.max(...regions.map(({ distance }) => distance)) / size).toBeCloseTo(1, 1);
  };

  test("with one small edit has that change, at its place, and no move", () =>
    always(
      [designs, edits],
      async (design, edit) => {
        const [changed, point, size] = edit(design);
        const difference = diffModels(await placed(made(design)), await placed(made(changed)));
        expect(difference).toMatchObject({ same: false, moved: null });
        expectOnly(difference, point, size, 2.1 * design.radius);
      },
      25,
    ));

  test("that was moved and edited shows only the edit", () =>
    always(
      [designs, edits, moves],
      async (design, edit, move) => {
        const [changed, point, size] = edit(design);
        const difference = diffModels(await placed(made(design), move), await placed(made(changed)));
        expect(difference.moved).not.toBe(null);
        expectOnly(difference, point, size, 2.1 * design.radius);
      },
      15,
    ));

  test("that is meshed again is the same up to the cap, and put down to meshing past it, whether or not it was moved", () =>
    always(
      [designs, fc.integer({ min: 100, max: 140 }), fc.option(moves, { freq: 2 })],
      async (design, sides, move) => {
        const difference = diffModels(
          await placed(made(design), move ?? undefined),
          await placed(made({ ...design, sides, phase: 0.1 })),
        );
        expect(difference.moved !== null).toBe(move !== null);
        expect(difference.regions.filter(({ meshing }) => !meshing)).toEqual([]);
        const chordError = Math.max(design.radius, 2) * (1 - Math.cos(Math.PI / design.sides));
        if (Math.abs(chordError - 0.1) > 0.01) expect(difference.same).toBe(chordError < 0.1);
        if (difference.same && chordError > 2 * difference.tolerance)
          expect(difference.meshDeviation / chordError).toBeCloseTo(1, 0.5);
      },
      15,
    ));

  test("that is saved with fewer digits is the same", () =>
    always(
      [
        designs,
        moves,
        fc.constantFrom(
          (value) => value.toFixed(3),
          (value) => value.toPrecision(6),
          Math.fround,
        ),
      ],
      async (design, move, rounded) => {
        const [exact, saved] = [move, (point) => move(point).map((value) => Number(rounded(value)))].map((each) =>
          placed(made(design), each),
        );
        expect(diffModels(await exact, await saved)).toMatchObject({ same: true, moved: null, meshDeviation: null });
      },
    ));

  test("whose coarse bore grew by less than its chord error has changed, though it is meshed anew", async () => {
    const design = { width: 60, height: 8, radius: 11, sides: 16 };
    expect(11 * (1 - Math.cos(Math.PI / 16))).toBeGreaterThan(0.2);
    for (const sides of [16, 17, 64])
      for (const radius of [10.9, 11.1])
        expect(diffModels(await placed(made(design)), await placed(made({ ...design, radius, sides }))).same).toBe(
          false,
        );
  });
});

describe("no curve excuses", () => {
  const roof = (ridge) =>
    profiled(60, [
      [0, 0],
      [100, 0],
      [100, 10],
      [50, ridge],
      [0, 10],
    ]);

  test("a boss on a shallow roof, or a ridge that was raised", async () => {
    const boss = boxTriangles([
      [45, 25, 12],
      [55, 35, 18],
    ]);
    expect(diffModels(await placed(roof(17)), await placed(together(roof(17), boss))).regions).toMatchObject([
      { kind: "added", min: [45, 25, expect.closeTo(16.35, 0.9)], max: close([55, 35, 18], 2) },
    ]);
    expect(diffModels(await placed(roof(17)), await placed(quarteredMesh(roof(17.3)))).regions).toMatchObject([
      { kind: "added", distance: expect.closeTo(0.3, 2) },
    ]);
  });

  test("a low boss on a coarse cylinder", async () => {
    const post = extruded(30, polygon([0, 0], 20, 12, Math.PI / 12));
    const flat = 20 * Math.cos(Math.PI / 12);
    const boss = boxTriangles([
      [10, -2, 10],
      [flat + 0.1, 2, 14],
    ]);
    expect(diffModels(await placed(post), await placed(together(post, boss))).regions).toMatchObject([
      { kind: "added", distance: expect.closeTo(0.1, 3) },
    ]);
  });

  test.each([0.03, 0.07])("a flat of %f that was milled along a shaft", async (depth) => {
    const round = polygon([0, 0], 10, 24);
    const [corner, next] = round;
    const [x, y] = along(corner, next, depth / (corner[0] - next[0]));
    const milled = [[x, -y], [x, y], ...round.slice(1)];
    expect(diffModels(await placed(extruded(30, round)), await placed(extruded(30, milled))).regions).toMatchObject([
      { kind: "removed", meshing: false, distance: expect.closeTo(depth, 3) },
    ]);
  });

  test("any part of a flat that takes several facets off a shaft", async () => {
    const round = polygon([0, 0], 10, 64);
    const [x, y] = along(round[1], round[2], (round[1][0] - 9.93) / (round[1][0] - round[2][0]));
    const milled = [[x, -y], [x, y], ...round.slice(2, -1)];
    const { regions } = diffModels(await placed(extruded(30, round)), await placed(extruded(30, milled)));
    // The last hundredth of its depth is under the floor.
    const width = 2 * along(round[1], round[2], (round[1][0] - 9.94) / (round[1][0] - round[2][0]))[1];
    expect(regions).toMatchObject([{ area: expect.closeTo(30 * width, -0.3), distance: expect.closeTo(0.07, 3) }]);
  });

  test("a groove in one facet of a shaft, though it is narrow and shallower than the chord error", async () => {
    const round = polygon([0, 0], 10, 24, -Math.PI / 24);
    const [[x]] = round;
    const groove = [
      [x, -0.08],
      [x - 0.02, -0.08],
      [x - 0.02, 0.08],
      [x, 0.08],
    ];
    const [old, now] = [round, round.toSpliced(1, 0, ...groove)].map((outline) => placed(extruded(30, outline)));
    expect(diffModels(await old, await now).regions).toMatchObject([
      { kind: "removed", meshing: false, distance: expect.closeTo(0.02, 3) },
    ]);
  });

  test.each([0.03, 0.07])("a dent of %f in a flat face that runs into a coarse fillet", async (depth) => {
    const slab = (...dent) =>
      placed(profiled(20, [[0, 0], [100, 0], ...polygon([92, 12], 8, 24).slice(0, 7), ...dent, [0, 20]]));
    expect(diffModels(await slab(), await slab([52, 20], [50, 20 - depth], [48, 20])).regions).toMatchObject([
      { kind: "removed", meshing: false, distance: expect.closeTo(depth, 3) },
    ]);
  });

  test("a small chamfer round a coarse bore", async () => {
    const chamfered = [...tube(5).slice(0, 3), [5.06, 8], [5, 7.94]];
    expect(diffModels(await placed(lathed(tube(5), 24)), await placed(lathed(chamfered, 24))).regions).toMatchObject([
      { kind: "removed", meshing: false },
    ]);
  });

  test.each([0.06, -0.05])("a crown of %f along a cylinder that keeps its steps", async (crown) => {
    const wall = Array.from({ length: 11 }, (_, i) => [10 + crown * (1 - (i / 5 - 1) ** 2), 3 * i]);
    const rod = (side) => placed(lathed([[0, 0], ...side, [0, 30]], 48));
    const { regions } = diffModels(await rod([wall[0], wall[10]]), await rod(wall));
    expect(regions).toMatchObject([
      { kind: crown > 0 ? "added" : "removed", distance: expect.closeTo(Math.abs(crown), 2) },
    ]);
    // Over more than half of the wall, the crown is more than the floor past the steps' chord error.
    expect(regions[0].area).toBeGreaterThan(Math.PI * 10 * 30);
  });

  test("a cone that grew by less than its chord error, and is meshed anew", async () => {
    const cone = (radius, steps) =>
      placed(
        lathed(
          [
            [0, 0],
            [8, 0],
            [radius, 10],
            [0, 10],
          ],
          steps,
        ),
      );
    const { regions } = diffModels(await cone(6, 24), await cone(5.94, 60));
    expect(regions[0]).toMatchObject({ meshing: false });
  });

  test("one vertex that was pulled out of a ball", async () => {
    const [corners, quads] = ball(24);
    const faces = quads.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]);
    const pulled = corners.with(
      6,
      corners[6].map((value) => 1.005 * value),
    );
    expect(diffModels(await placed([corners, faces]), await placed([pulled, faces])).regions).toMatchObject([
      { kind: "added", distance: expect.closeTo(0.05, 2) },
    ]);
  });

  test("a flat face that moved beside a fillet that is meshed anew", async () => {
    const slab = (height, steps) =>
      profiled(20, [[0, 0], [100, 0], ...polygon([92, height - 8], 8, 4 * steps).slice(0, steps + 1), [0, height]]);
    expect(diffModels(await placed(slab(20, 6)), await placed(slab(20, 14))).same).toBe(true);
    expect(diffModels(await placed(slab(20, 6)), await placed(slab(20.05, 12))).regions[0]).toMatchObject({
      kind: "added",
      min: [0, 0, expect.any(Number)],
    });
  });

  test("a polygon of eight sides for a circle", async () => {
    expect(diffModels(await placed(lathed(tube(3), 8)), await placed(lathed(tube(3), 64))).same).toBe(false);
  });

  test("a slit that was closed", async () => {
    const halves = await read(
      boxes(
        [
          [0, 0, 0],
          [100, 40, 6],
        ],
        [
          [100.02, 0, 0],
          [200, 40, 6],
        ],
      ),
    );
    expect(
      diffModels(
        halves,
        await read(
          boxes([
            [0, 0, 0],
            [200, 40, 6],
          ]),
        ),
      ).regions,
    ).toMatchObject([{ kind: "added", distance: expect.closeTo(3, 1) }]);
  });
});

const ball = (steps) =>
  lathed(
    polygon([0, 0], 10, steps, -Math.PI / 2)
      .slice(0, steps / 2 + 1)
      .map(([radius, z]) => [Math.max(radius, 0), z]),
    steps,
  );

function quarteredMesh([corners, faces]) {
  const fans = faces.flatMap((face) =>
    face.slice(2).map((vertex, i) => [face[0], face[i + 1], vertex].map((each) => corners[each])),
  );
  const triangles = quartered(fans, 1);
  return [triangles.flat(), triangles.map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2])];
}

test("a ball is the same at 40 steps and at 70, and at 14 it is too coarse to tell", async () => {
  expect(diffModels(await placed(ball(40)), await placed(ball(70)))).toMatchObject({ same: true, moved: null });
  expectOnlyMeshing(diffModels(await placed(ball(14)), await placed(ball(50))));
});

describe("a turned part", () => {
  const designs = fc.record({
    foot: fc.integer({ min: 8, max: 20 }),
    belly: fc.integer({ min: 21, max: 26 }),
    neck: fc.integer({ min: 6, max: 20 }),
    steps: fc.integer({ min: 16, max: 60 }),
  });
  const vase = ({ foot, belly, neck, steps }) =>
    placed(
      lathed(
        [
          [3, 0],
          [foot, 0],
          [belly, 40],
          [neck, 90],
          [3, 90],
        ],
        steps,
      ),
    );

  test("that keeps its facets shows any edit over the floor, and has not turned", () =>
    always(
      [designs, fc.constantFrom("foot", "belly", "neck"), fc.constantFrom(-1, -0.05, 0.03, 0.09, 1)],
      async (design, key, growth) => {
        const { moved, regions } = diffModels(
          await vase(design),
          await vase({ ...design, [key]: design[key] + growth }),
        );
        expect(moved).toBe(null);
        expect(regions[0]).toMatchObject({ meshing: false, kind: growth > 0 ? "added" : "removed" });
        expect(regions[0].distance / Math.abs(growth)).toBeGreaterThan(0.85);
        expect(regions[0].distance / Math.abs(growth)).toBeLessThan(1.01);
      },
      6,
    ));

  test("that is meshed anew shows an edit over the cap, and else at most its meshing", () =>
    always(
      [designs, fc.integer({ min: 61, max: 90 })],
      async (design, steps) => {
        const old = await vase(design);
        expect(diffModels(old, await vase({ ...design, steps })).regions.filter(({ meshing }) => !meshing)).toEqual([]);
        expect(diffModels(old, await vase({ ...design, steps, belly: design.belly + 0.15 })).same).toBe(false);
      },
      2,
    ));
});

describe("a single shallow bend is no coarse curve", () => {
  const bottle = (shoulder, steps) =>
    placed(
      lathed(
        [
          [0, 0],
          [35, 0],
          [35, shoulder],
          [25, 120],
          [25, 140],
          [0, 140],
        ],
        steps,
      ),
    );

  test.each([100, 64])("where a bottle's shoulder has risen, and it has %i steps", async (steps) => {
    const { regions } = diffModels(await bottle(80, 100), await bottle(90, steps));
    // The new shoulder stands this far off the old cone, which leans by 10 in 40.
    const distance = expect.closeTo((10 * 10) / Math.hypot(10, 40), 0);
    expect(regions[0]).toMatchObject({ kind: "added", meshing: false, distance });
  });

  test("where a ramp starts later", async () => {
    const ramp = (start) =>
      placed(
        profiled(20, [
          [0, 0],
          [60, 0],
          [60, 10],
          [start, 20],
          [0, 20],
        ]),
      );
    expect(diffModels(await ramp(30), await ramp(35)).regions).toMatchObject([{ kind: "added", meshing: false }]);
  });

  test("but a cone that is only meshed anew has no other change, even at its rim", async () => {
    const cone = (steps) =>
      placed(
        lathed(
          [
            [0, 0],
            [36, 0],
            [8, 40],
            [0, 40],
          ],
          steps,
        ),
      );
    expectOnlyMeshing(diffModels(await cone(32), await cone(64)));
  });
});

describe("a round part", () => {
  const disc = (...windows) => placed(extruded(5, polygon([0, 0], 20, 72), ...windows));

  test("shows a bore's new diameter, though it is meshed anew and the gap is under the cap", async () => {
    const { same, edits } = diffModels(await disc(polygon([0, 0], 4.1, 20)), await disc(polygon([0, 0], 4.05, 64)));
    expect(same).toBe(false);
    expect(edits).toMatchObject([
      { old: { diameter: expect.closeTo(8.2, 3) }, new: { diameter: expect.closeTo(8.1, 3) } },
    ]);
  });

  test("shows a bore's new diameter, though each mesh is within the other's chord error", async () => {
    const { edits } = diffModels(await disc(polygon([0, 0], 11, 32)), await disc(polygon([0, 0], 11.015, 24)));
    expect(edits).toMatchObject([{ new: { diameter: expect.closeTo(22.03, 3) } }]);
  });

  test("is the same where it was turned, and only a speck tells one side from another", async () => {
    const speck = boxTriangles([
      [12, 3, 4.9],
      [12.1, 3.1, 5.1],
    ]);
    const part = together(extruded(5, polygon([0, 0], 20, 4), polygon([0, 0], 4, 4000)), speck);
    expect(diffModels(await placed(part), await placed(part, ([x, y, z]) => [9 - x, 4 - y, z])).same).toBe(true);
  });

  test("is the same where it is meshed anew, and a keyway cuts through a facet of its bore", async () => {
    const keyed = (sides) => {
      const round = polygon([0, 0], 4, sides);
      const first = round.findIndex(([, y]) => y > 1);
      const [x] = along(
        round[first - 1],
        round[first],
        (1 - round[first - 1][1]) / (round[first][1] - round[first - 1][1]),
      );
      return disc([[x, -1], [5, -1], [5, 1], [x, 1], ...round.slice(first, sides + 1 - first)]);
    };
    expect(diffModels(await keyed(32), await keyed(50)).regions).toEqual([]);
  });

  test.each([0.05, 0.4])("shows a flat of %f that was ground on a ball", async (depth) => {
    // As in OpenSCAD, the ball has a small flat at each pole already.
    const rings = polygon([0, 0], 10, 32, -Math.PI / 2 + Math.PI / 32).slice(0, 16);
    const level = rings[15][1] - depth;
    const kept = rings.filter(([, z]) => z < level);
    const [under, over] = rings.slice(kept.length - 1);
    const rim = along(under, over, (level - under[1]) / (over[1] - under[1]));
    const ball = (profile) => placed(lathed([[0, profile[0][1]], ...profile, [0, profile.at(-1)[1]]], 32));
    const { regions } = diffModels(await ball(rings), await ball([...kept, rim]));
    expect(regions).toMatchObject([{ kind: "removed", meshing: false, distance: expect.closeTo(depth, 2) }]);
  });

  test("that is meshed anew and a little thicker has changed only there", async () => {
    const rod = (height, sides) => placed(extruded(height, polygon([0, 0], 8, sides)));
    const { regions } = diffModels(await rod(4, 32), await rod(4.05, 48));
    expect(regions.filter(({ meshing }) => !meshing)).toMatchObject([{ kind: "added" }]);
  });

  test("that only grew taller has lost nothing, though its new walls are in the planes of the old", async () => {
    const outline = polygon([0, 0], 1, 80).map((way, i) => way.map((part) => part * (i % 4 < 2 ? 18 : 15)));
    const [old, now] = await Promise.all(
      [6, 8].map((height) => placed(extruded(height, outline, polygon([0, 0], 2.5, 32)))),
    );
    expect(diffModels(old, now).regions).toMatchObject([{ kind: "added" }]);
  });

  test("shows a rib on one of its facets, though that is lower than the facet's chord error", async () => {
    const outline = polygon([0, 0], 20, 30);
    const rib = [
      [0.4, 1],
      [0.4, 1.004],
      [0.6, 1.004],
      [0.6, 1],
    ].map(([share, out]) => along(outline[0], outline[1], share).map((part) => out * part));
    const { regions } = diffModels(
      await placed(extruded(5, outline)),
      await placed(extruded(5, outline.toSpliced(1, 0, ...rib))),
    );
    expect(regions[0]).toMatchObject({ kind: "added", meshing: false, distance: expect.closeTo(0.08, 2) });
  });

  test.each([
    [30, 120],
    [41, 96],
  ])("that was shifted, bored out and meshed anew, from %i sides to %i, has only shifted", async (few, many) => {
    const ring = (bore, sides) => extruded(10, polygon([0, 0], 42, sides), polygon([0, 0], bore, sides));
    const { moved, edits } = diffModels(
      await placed(ring(40, few)),
      await placed(ring(40.2, many), ([x, y, z]) => [x + 7, y, z - 5]),
    );
    // It is right to within the floor.
    expect(gap(moved.flat(), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, -5, 1])).toBeLessThan(0.01);
    expect(edits).toMatchObject([
      { old: { diameter: expect.closeTo(80, 3) }, new: { diameter: expect.closeTo(80.4, 3) } },
    ]);
  });

  test("has not turned when its bolt holes moved and its keyway stayed", async () => {
    const flange = (phase) =>
      disc(
        [
          [2, -1],
          [5, -1],
          [5, 1],
          [2, 1],
        ],
        ...polygon([0, 0], 14, 4, phase).map((centre) => polygon(centre, 2.5, 24)),
      );
    const { moved, edits } = diffModels(await flange(0), await flange(Math.PI / 12));
    expect([moved, edits.map(({ kind }) => kind)]).toEqual([null, ["hole", "hole", "hole", "hole"]]);
  });
});

describe("a part that was moved and edited", () => {
  /** A turn about z in degrees, and then a shift. */
  const turnedBy = (angle) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
    return ([x, y, z]) => [cos * x - sin * y + 9, sin * x + cos * y + 4, z + 3];
  };

  const angleOf = ({ moved }) => (Math.atan2(moved[0][1], moved[0][0]) * 180) / Math.PI;

  test.each([0, 20])("is not laid askew where it has grown all round, and turned by %i°", async (angle) => {
    const nut = (radius) => extruded(6, polygon([0, 0], radius, 6), polygon([0, 0], 4, 32));
    const difference = diffModels(await placed(nut(7.5)), await placed(nut(7.7), turnedBy(angle)));
    expect(angleOf(difference)).toBeCloseTo(angle, 1);
    expect(difference.regions).toMatchObject([{ kind: "added", distance: expect.closeTo(0.2, 2) }]);
  });

  test("stays on its bore where an open clip has grown, though a shift would narrow more gaps", async () => {
    const clip = (radius) => {
      const arc = (size) => polygon([0, 0], size, 32).slice(3, 30);
      return extruded(10, [...arc(radius + 2), ...arc(radius).reverse()]);
    };
    const { moved } = diffModels(await placed(clip(8)), await placed(clip(8.25), turnedBy(0)));
    expect(gap(moved[3], [9, 4, 3, 1])).toBeLessThan(0.01);
  });

  test("has turned by just under a quarter, though a wide wall that was remodelled hides the gain", async () => {
    const wall = (bulge) => Array.from({ length: 9 }, (_, i) => [60 - 7.5 * i, 14 + bulge * (i % 2) + (bulge && 0.5)]);
    const block = (bulge) => extruded(60, [[0, 0], [60, 0], ...wall(bulge)]);
    const difference = diffModels(await placed(block(0)), await placed(block(2), turnedBy(89.8)));
    expect(angleOf(difference)).toBeCloseTo(89.8, 2);
  });

  test("has not turned by half a facet to hide that it grew", async () => {
    const rod = (radius, sides) => extruded(20, polygon([0, 0], radius, sides));
    const { same, moved } = diffModels(await placed(rod(15, 30)), await placed(rod(14.95, 100), turnedBy(90)));
    expect(same).toBe(false);
    expect(gap(moved[3], [9, 4, 3, 1])).toBeLessThan(0.01);
  });

  test("lies by the flat in its bore, though that has moved and the curves are meshed anew", async () => {
    const knob = (flat, sides) => {
      const bore = polygon([0, 0], 3, sides).map(([x, y]) => [Math.min(x, flat), y]);
      return extruded(12, polygon([0, 0], 12, sides), bore);
    };
    const difference = diffModels(await placed(knob(1.5, 48)), await placed(knob(1.8, 72), turnedBy(101)));
    expect(Math.abs(difference.moved[0][0])).toBeCloseTo(Math.sin((11 * Math.PI) / 180), 3);
    expect(difference.regions[0].distance).toBeCloseTo(0.3, 2);
  });

  test("has grown at one end, where a small hole marks the other", async () => {
    const strap = (length) => extruded(3, rectangle(length, 20), polygon([8, 10], 2, 32));
    const { regions } = diffModels(await placed(strap(60)), await placed(strap(90), turnedBy(90)));
    expect(regions).toMatchObject([{ kind: "added", distance: expect.closeTo(30, 1) }]);
  });

  const shifted = ([x, y, z]) => [x + 9, y + 4, z + 3];
  const SHIFT = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 4, 3, 1];

  test("is not turned to lay one flank of a taper on another, away from its holes", async () => {
    const lever = (tip) =>
      extruded(
        4,
        [
          [-8, -8],
          [60, -tip],
          [60, tip],
          [-8, 8],
        ],
        polygon([0, 0], 4, 32),
        polygon([54, 0], 2, 32),
      );
    const { moved, edits } = diffModels(await placed(lever(4.5)), await placed(lever(6), shifted));
    expect(gap(moved.flat(), SHIFT)).toBeLessThan(0.01);
    expect(edits).toEqual([]);
  });

  test.each([37, 151])(
    "lies by its bolt holes, though they have grown, it is meshed anew and turned by %i°",
    async (angle) => {
      const bolts = [0, 100, 230].map((at) => polygon([0, 0], 18, 1, (at * Math.PI) / 180)[0]);
      const flange = (radius, sides) =>
        extruded(
          4,
          polygon([0, 0], 25, sides),
          polygon([0, 0], 4, sides),
          ...bolts.map((bolt) => polygon(bolt, radius, sides)),
        );
      const difference = diffModels(await placed(flange(2, 32)), await placed(flange(2.25, 50), turnedBy(angle)));
      expect(angleOf(difference)).toBeCloseTo(angle, 1);
      expect(difference.regions.filter(({ meshing }) => !meshing).map(({ distance }) => distance)).toEqual(
        close([0.25, 0.25, 0.25], 1),
      );
    },
  );

  test("is not flipped or laid by a flank where a tapered link was made longer", async () => {
    const link = (length) =>
      extruded(
        4,
        [
          [-8, -8],
          [length + 5, -5],
          [length + 5, 5],
          [-8, 8],
        ],
        polygon([0, 0], 3, 32),
        polygon([length, 0], 2, 32),
      );
    const difference = diffModels(await placed(link(40)), await placed(link(43), turnedBy(90)));
    expect(angleOf(difference)).toBeCloseTo(90, 2);
    expect(difference.regions[0].distance).toBeCloseTo(3, 1);
  });

  test("has only shifted where a rail has gained a hole, though a half turn fits as well", async () => {
    const rail = (count) =>
      extruded(
        4,
        rectangle(15 * count, 15),
        ...Array.from({ length: count }, (_, i) => polygon([7.5 + 15 * i, 7.5], 2.5, 32)),
      );
    expect(angleOf(diffModels(await placed(rail(6)), await placed(rail(7), shifted)))).toBeCloseTo(0, 3);
  });

  test("has not moved where a funnel's spout is wider, though a shift along it would match more", async () => {
    const funnel = (spout) => {
      const inside = [
        [spout, 70],
        [spout + 2, 40],
        [35, 0],
      ];
      return placed(lathed([...inside, ...inside.map(([radius, z]) => [radius + 1.2, z]).reverse()], 32));
    };
    expect(diffModels(await funnel(5), await funnel(5.5)).moved).toBe(null);
  });

  test("has not turned where only a stand's back leans more", async () => {
    const stand = (lean) => {
      const outline = [
        [0, 0],
        [70, 0],
        [70, 4],
        [24, 4],
        [24 + lean, 80],
        [20 + lean, 80],
        [20, 4],
        [0, 4],
      ];
      return placed(profiled(60, outline));
    };
    const { moved, regions } = diffModels(await stand(30), await stand(30.3));
    expect([moved, regions[0].max[2]]).toEqual([null, expect.closeTo(80, 1)]);
  });

  test("has not moved where a loft's top has, though a shift would halve the gaps", async () => {
    const loft = (offset) => placed(extruded(30, rectangle(30, 30)), ([x, y, z]) => [x + (offset * z) / 30, y, z]);
    expect(diffModels(await loft(10), await loft(12)).moved).toBe(null);
  });

  test("is not tilted where a dome has grown", async () => {
    const dome = (radius) => {
      const arc = (size) =>
        polygon([0, 0], size, 48)
          .slice(0, 13)
          .map(([x, z], i) => [i < 12 ? x : 0, z]);
      return lathed([...arc(radius), ...arc(radius - 2).reverse()], 48);
    };
    const { moved } = diffModels(await placed(dome(25)), await placed(dome(26), shifted));
    // The files do not tell whether its rim or its top stayed.
    expect(gap(moved.flat().slice(0, 14), SHIFT)).toBeLessThan(0.01);
  });

  test("has not moved where all its holes have", async () => {
    const plate = (shift) => {
      const centres = [10, 20, 30, 40, 50, 60].flatMap((x) => [10, 20, 30, 40].map((y) => [x + shift, y]));
      return placed(extruded(3, rectangle(72, 50), ...centres.map((centre) => polygon(centre, 2, 16))));
    };
    const { moved, edits } = diffModels(await plate(0), await plate(1));
    expect([moved, edits.length]).toEqual([null, 24]);
  });

  test("has not moved where a hook has grown about its own centre", async () => {
    const hook = (radius) => {
      const arc = (size) => polygon([0, 0], size, 32).slice(0, 25);
      return placed(extruded(6, [[radius, -25], [radius + 3, -25], ...arc(radius + 3), ...arc(radius).reverse()]));
    };
    const { moved, regions } = diffModels(await hook(10), await hook(10.3));
    expect([moved, regions[0].distance]).toEqual([null, expect.closeTo(0.3, 2)]);
  });

  test("stays on its bore where a gear has gained a tooth", async () => {
    const gear = (teeth) => {
      const outline = polygon([0, 0], 1, 4 * teeth).map((way, i) =>
        way.map((part) => part * (0.75 * teeth + (i % 4 < 2 ? 1.5 : -1.8))),
      );
      return extruded(6, outline, polygon([0, 0], 4, 32));
    };
    const { moved } = diffModels(await placed(gear(20)), await placed(gear(21), shifted));
    expect(gap(moved.flat(), SHIFT)).toBeLessThan(0.01);
  });

  test("shows that a ring has grown by less than its chord error, though it was turned", async () => {
    const ring = (radius) => lathed(polygon([10, 0], radius, 32), 32);
    const { regions } = diffModels(await placed(ring(2)), await placed(ring(2.03), turnedBy(37)));
    // Pappus gives the area, which the facets lessen by under 1%.
    expect(regions.map(({ area }) => area / (4 * Math.PI ** 2 * 10 * 2.03))).toEqual(close([1], 1));
  });

  test("has only shifted where it is round, is meshed anew and has gained a lug", async () => {
    const cup = (sides) =>
      lathed(
        [
          [0, 0],
          [15, 0],
          [15, 20],
          [13, 20],
          [13, 2],
          [0, 2],
        ],
        sides,
      );
    const lug = boxTriangles([
      [14, -2, 5],
      [24, 2, 9],
    ]);
    const { moved } = diffModels(await placed(cup(54)), await placed(together(cup(40), lug), shifted));
    expect(gap(moved.flat(), SHIFT)).toBeLessThan(0.01);
  });

  test("has only shifted where a quarter turn would fit as well", async () => {
    const plate = (...windows) => extruded(4, polygon([0, 0], 20, 4), polygon([0, 0], 3, 32), ...windows);
    const { moved } = diffModels(await placed(plate(polygon([9, 0], 0.4, 4))), await placed(plate(), shifted));
    expect(gap(moved.flat(), SHIFT)).toBeLessThan(0.01);
  });

  test("names no move of a hole that is under the floor", async () => {
    const plate = (x, radius) => objOf(extruded(4, rectangle(30, 20), polygon([x, 10], radius, 32)));
    const cwd = folderWith({ "a.obj": plate(10, 1.6), "b.obj": plate(10.004, 1.7) });
    expect(durer("diff a.obj b.obj", { cwd }).stdout).toContain("hole Ø3.2 → Ø3.4\n");
  });

  test("has its new height, though it was turned about that axis", async () => {
    const outline = [
      [0, 0],
      [30, 0],
      [30, 8],
      [0, 20],
    ];
    const { edits } = diffModels(await placed(extruded(5, outline)), await placed(extruded(6, outline), turnedBy(17)));
    expect(edits).toEqual([{ kind: "size", axis: "z", old: expect.closeTo(5, 3), new: expect.closeTo(6, 3) }]);
  });

  test("is the same where it is a flat sheet, and only its diagonal is another", async () => {
    const corners = [
      [0, 0, 0],
      [40, 0, 0],
      [40, 30, 0],
      [0, 30, 0],
    ];
    const difference = diffModels(
      await placed([
        corners,
        [
          [0, 1, 2],
          [0, 2, 3],
        ],
      ]),
      await placed(
        [
          corners,
          [
            [0, 1, 3],
            [1, 2, 3],
          ],
        ],
        turnedBy(30),
      ),
    );
    expect([difference.same, angleOf(difference)]).toEqual([true, expect.closeTo(30, 2)]);
  });
});

test("a low pyramid on a flat face is no meshing", async () => {
  const pyramid = [
    [
      [10, 5, 10],
      [20, 5, 10],
      [20, 15, 10],
      [10, 15, 10],
      [15, 10, 11],
    ],
    [
      [3, 2, 1, 0],
      [0, 1, 4],
      [1, 2, 4],
      [2, 3, 4],
      [3, 0, 4],
    ],
  ];
  const { regions } = diffModels(
    await placed(boxTriangles(BLOCK)),
    await placed(together(boxTriangles(BLOCK), pyramid)),
  );
  expect(regions).toMatchObject([{ kind: "added", meshing: false, distance: expect.closeTo(1, 2) }]);
});

test("a fillet is the same where its vertices are joined by other long triangles", async () => {
  const arc = polygon([0, 0], 4, 80).slice(0, 21);
  // The top rim is walked so many steps ahead of the bottom one.
  const fillet = (lead) => [
    [0, 30].flatMap((z) => arc.map((point) => [...point, z])),
    arc.slice(1).flatMap((_, i) => [
      [i, i + 1, 21 + Math.min(20, i + lead)],
      [Math.max(0, i + 1 - lead), 22 + i, 21 + i],
    ]),
  ];
  const { same, meshDeviation } = diffModels(await placed(fillet(1)), await placed(fillet(3)));
  expect(same).toBe(true);
  // A chord over three steps is r(1 - cos 6.75°) from the arc, and one over a single step r(1 - cos 2.25°).
  expect(meshDeviation).toBeCloseTo(4 * (Math.cos(Math.PI / 80) - Math.cos((3 * Math.PI) / 80)), 2);
});

test("a cone is the same where its mesher left one triangle as wide as twelve", async () => {
  const rim = polygon([0, 0], 10, 360).slice(0, 61);
  const fan = (points) => [
    [[0, 0, 30], ...points.map((point) => [...point, 0])],
    points.slice(1).map((_, i) => [0, i + 1, i + 2]),
  ];
  const { same, meshDeviation } = diffModels(await placed(fan(rim)), await placed(fan(rim.toSpliced(25, 11))));
  expect([same, meshDeviation]).toEqual([true, expect.closeTo(10 * (1 - Math.cos(Math.PI / 30)), 2)]);
});

test("a tube is the same where its two rims are half a step apart", async () => {
  const wall = (steps, twist) => [
    [0, 1].flatMap((top) =>
      polygon([0, 0], 10, steps, (top * twist * 2 * Math.PI) / steps).map((point) => [...point, 30 * top]),
    ),
    Array.from({ length: steps }, (_, i) => [i, (i + 1) % steps]).flatMap(([i, next]) => [
      [i, next, steps + i],
      [next, steps + next, steps + i],
    ]),
  ];
  expect(diffModels(await placed(wall(24, 0.5)), await placed(wall(100, 0)))).toMatchObject({
    same: true,
    moved: null,
  });
});

test("a chamfer is no meshing, though the faces beside it bend gently and so seem coarse", async () => {
  const outline = [
    [0, 0],
    [40, 0],
    [76, 12],
    [76, 30],
    [0, 30],
  ];
  const [corners, faces] = extruded(20, outline);
  const { regions } = diffModels(
    await placed([corners, faces]),
    await placed(extruded(20, outline.toSpliced(2, 1, [75.1, 11.7], [76, 12.9]))),
  );
  expect(regions).toMatchObject([{ kind: "removed", meshing: false }]);
});

test("a bump in a flat open sheet is no meshing", async () => {
  const sheet = (height) => [
    Array.from({ length: 25 }, (_, i) => [4 * (i % 5), 3 * Math.floor(i / 5), i === 12 ? height : 0]),
    [0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 16, 17, 18].flatMap((i) => [
      [i, i + 1, i + 6],
      [i, i + 6, i + 5],
    ]),
  ];
  for (const height of [0.5, -0.5, 2]) {
    const { regions } = diffModels(await placed(sheet(0)), await placed(sheet(height)));
    expect(regions[0]).toMatchObject({ meshing: false, distance: expect.closeTo(Math.abs(height), 2) });
  }
});

describe("the text", () => {
  const plate = ({ width = 52, radius = 1.6, x = 10 }) =>
    objOf(
      extruded(
        4,
        [
          [0, 0],
          [width, 0],
          [width, 30],
          [0, 30],
        ],
        polygon([x, 10], 2.5, 32),
        ...[20, 30, 40].map((at) => polygon([at, 20], radius, 32)),
      ),
    );

  test.each([
    [{ width: 54 }, "width (x) 52 → 54"],
    [{ radius: 1.65 }, "3 × hole Ø3.2 → Ø3.3"],
    [{ x: 10.15 }, "hole Ø5 moved 0.15 along x"],
  ])("leads with what a designer would say of %j", (edit, text) => {
    const cwd = folderWith({ "a.obj": plate({}), "b.obj": plate(edit) });
    expect(durer("diff a.obj b.obj", { cwd }).stdout).toContain(`\n${text}\n`);
  });

  test("calls a new counterbore that, and no new hole", () => {
    const bored = [...tube(2).slice(0, 3), [4, 8], [4, 5], [2, 5]];
    const cwd = folderWith({ "a.obj": objOf(lathed(tube(2), 32)), "b.obj": objOf(lathed(bored, 32)) });
    expect(durer("diff a.obj b.obj", { cwd }).stdout).toMatch(/\ncounterbore Ø8 added\n0 regions added/);
  });

  test("calls a groove in a bore that", () => {
    const grooved = (radius) => objOf(lathed([...tube(4), [4, 5], [radius, 5], [radius, 3], [4, 3]], 32));
    const cwd = folderWith({ "a.obj": grooved(5), "b.obj": grooved(5.5) });
    expect(durer("diff a.obj b.obj", { cwd }).stdout).toContain("\ngroove Ø10 → Ø11\n");
  });

  test("gives no width that only other facets have changed, and does give one that keeps its facets", async () => {
    const rod = (radius, height, sides) => placed(extruded(height, polygon([0, 0], radius, sides)));
    const axesOf = async (now) => diffModels(await rod(30, 20, 48), await now).edits.map(({ axis }) => axis);
    // Fifty sides have no vertex along y, where they fall 0.06 short of the circle.
    expect(await axesOf(rod(30, 25, 50))).toEqual(["z"]);
    expect(await axesOf(rod(30.03, 25, 48))).toEqual(["x", "y", "z"]);
  });

  test("does not say that a hole is gone where it only just stopped counting as one", async () => {
    // A notch is a hole from 200° round.
    const notched = (angle) => {
      const arc = Array.from(
        { length: 41 },
        (_, i) => polygon([10, 0], 1, 1, ((90 + angle * (0.5 - i / 40)) * Math.PI) / 180)[0],
      );
      return extruded(4, [[0, -3], [arc[0][0], -3], ...arc, [arc[40][0], -3], [30, -3], [30, 9], [0, 9]]);
    };
    const [old, now] = await Promise.all([208, 194].map((angle) => placed(notched(angle))));
    expect([old, now].map((each) => modelHoles(each).length)).toEqual([1, 0]);
    expect(diffModels(old, now)).toMatchObject({ same: false, edits: [] });
  });

  test("puts the largest change first, and leaves out what is under the floor", async () => {
    const wide = [
      [2, 2, 10],
      [20, 18, 10.2],
    ];
    const tall = [
      [25, 5, 10],
      [26, 6, 13],
    ];
    const faint = [
      [25, 12, 10],
      [28, 15, 10.008],
    ];
    const { regions } = diffModels(await read(boxes(BLOCK)), await read(boxes(BLOCK, wide, tall, faint)));
    expect(regions.map(({ distance }) => distance)).toEqual(close([3, 0.2], 2));
  });

  test("gathers the regions of meshing in one line", () => {
    const cwd = folderWith({ "a.obj": objOf(lathed(tube(3), 14)), "b.obj": objOf(lathed(tube(3), 90)) });
    const { stdout } = durer("diff a.obj b.obj", { cwd });
    expect(stdout).toMatch(/Coarser facets of the same curves could explain .*, up to 0.25 apart/);
    expect(stdout).not.toContain("+1");
  });
});

describe("units", () => {
  const inUnit = (unit, size, box = BLOCK) =>
    loadModel(Buffer.from(objOf(boxTriangles(box), (point) => point.map((value) => value / size))), { unit });

  test("are converted from the old to the new, which is no move", async () => {
    const taller = [BLOCK[0], [30, 20, 11]];
    expect(diffModels(await inUnit("in", 25.4), await inUnit("mm", 1))).toMatchObject({
      same: true,
      moved: null,
      scale: 25.4,
    });
    expect(diffModels(await inUnit("in", 25.4), await inUnit("cm", 10, taller))).toMatchObject({
      volumeChange: expect.closeTo(0.6, 6),
      regions: [{ distance: expect.closeTo(0.1, 4) }],
    });
  });

  test("a file with none is in millimetres, or else has the other's numbers", async () => {
    expect(diffModels(await inUnit(undefined, 1), await inUnit("m", 1000))).toMatchObject({ same: true, scale: 0.001 });
    expect(diffModels(await inUnit(undefined, 1), await inUnit("m", 1))).toMatchObject({ same: true, scale: 1 });
  });
});

describe("several models", () => {
  const lid = [
    [40, 0, 0],
    [60, 10, 2],
  ];

  test("two folders are paired by name, whatever the ending", () => {
    const stl = (box) => binaryStl(...boxTriangles(box));
    const cwd = folderWith({
      "old/Base.obj": boxes(BLOCK),
      "old/lid.obj": boxes(lid),
      "old/gone.obj": obj(),
      "new/base.stl": stl(BLOCK),
      "new/lid.stl": stl([lid[0], [60, 10, 2.5]]),
      "new/knob.stl": binaryStl(),
    });
    expect(json("diff old new", { cwd }).map((entry) => [entry.old, entry.new, entry.same])).toEqual([
      ["old/Base.obj", "new/base.stl", true],
      ["old/gone.obj", null, false],
      ["old/lid.obj", "new/lid.stl", false],
      [null, "new/knob.stl", false],
    ]);
    expect(durer("diff old new --exit-code", { cwd })).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/lid.obj +lid.stl +CHANGED in 1 region, by up to 0.5\n/),
    });
    expect(durer("diff new new --exit-code", { cwd }).status).toBe(0);
  });

  test("a part of an assembly is held against its own file", () => {
    const cwd = folderWith({
      "all.obj": `o base\n${obj()}o lid\n${boxes(lid).replace(/^f.*/gm, (line) => line.replace(/\d+/g, (i) => Number(i) + 4))}`,
      "lid.stl": binaryStl(
        ...boxTriangles([
          [0, 0, 0],
          [10, 20, 2],
        ]),
      ),
    });
    expect(json("diff all.obj lid.stl --part lid", { cwd })).toMatchObject({ same: true, moved: expect.any(Array) });
    expect(durer("diff all.obj lid.stl --part knob", { cwd }).status).toBe(2);
  });
});

test("a ring, which curves two ways, differs only by its meshing at 12 steps and at 60", async () => {
  const ring = (steps) => placed(lathed(polygon([12, 0], 9, steps), steps));
  expectOnlyMeshing(diffModels(await ring(12), await ring(60)));
});
