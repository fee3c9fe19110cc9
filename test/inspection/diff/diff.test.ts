import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffModels, loadModel } from "../../../src/index.js";
import { DURER, durer, ENV, folderWith, json } from "../../support/cli.js";
import { binaryStl, boxes, boxTriangles, close, obj, read } from "../../support/models.js";
import { along, always, BLOCK, gap, lathed, moves, objOf, placed, quartered, tube } from "../../support/shapes.js";
import { viewer } from "../../support/terminal.js";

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
