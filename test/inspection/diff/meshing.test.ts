import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffModels } from "../../../src/index.js";
import { boxes, boxTriangles, close, read } from "../../support/models.js";
import {
  along,
  always,
  BLOCK,
  extruded,
  gap,
  lathed,
  moves,
  placed,
  polygon,
  profiled,
  quartered,
  together,
  tube,
} from "../../support/shapes.js";

/** Two meshes of one curve that are too far apart to pass for the same. */
function expectOnlyMeshing({ same, moved, edits, regions }) {
  expect({ same, moved, edits }).toEqual({ same: false, moved: null, edits: [] });
  expect(regions.filter(({ meshing }) => !meshing)).toEqual([]);
}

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

  test("a bore's shallow chamfer that is deeper, and keeps its facets", async () => {
    const bored = (depth) => placed(lathed([...tube(1.35).slice(0, 3), [1.5, 8], [1.35, 8 - depth]], 32));
    // The old chamfer's foot is 0.3 up the new one, which widens by 0.15 in 0.8.
    const distance = (0.3 * 0.15) / Math.hypot(0.15, 0.8);
    expect(diffModels(await bored(0.5), await bored(0.8)).regions).toMatchObject([
      { kind: "removed", meshing: false, distance: expect.closeTo(distance, 2) },
    ]);
  });

  test("a twisted column that is twisted a little more, and keeps its facets", async () => {
    const levels = 12;
    const column = (twist) => {
      const rings = Array.from({ length: levels + 1 }, (_, i) =>
        polygon([0, 0], 11, 4, (twist * i) / levels).map((point) => [...point, (30 * i) / levels]),
      );
      const sides = [...Array(4 * levels).keys()].flatMap((at) => {
        const next = at - (at % 4) + ((at + 1) % 4);
        return [
          [at, next, next + 4],
          [at, next + 4, at + 4],
        ];
      });
      return placed([rings.flat(), [...sides, [3, 2, 1, 0], [0, 1, 2, 3].map((i) => 4 * levels + i)]]);
    };
    expect(diffModels(await column(0.52), await column(0.528)).same).toBe(false);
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

test("a ring, which curves two ways, differs only by its meshing at 12 steps and at 60", async () => {
  const ring = (steps) => placed(lathed(polygon([12, 0], 9, steps), steps));
  expectOnlyMeshing(diffModels(await ring(12), await ring(60)));
});

test("a speck on a curve is marked as meshing, unless it is deeper than the cap", async () => {
  const [corners, faces] = lathed([...tube(9).slice(0, 2), [10, 4], [10, 4.02], [10, 4.04], ...tube(9).slice(2)], 1500);
  const raisedBy = (height) => placed([corners.with(3, [10 + height, 0, 4.02]), faces]);
  const verdictsFor = async (height) =>
    diffModels(await raisedBy(0), await raisedBy(height)).regions.map(({ meshing }) => meshing);
  expect([await verdictsFor(0.05), await verdictsFor(0.15)]).toEqual([[true], [false]]);
});

test("a twisted vase that keeps its facets is no meshing, however coarse they are", async () => {
  const vase = (twist) => {
    const [corners, faces] = lathed(
      [[0, 0], ...Array.from({ length: 21 }, (_, i) => [25 + i / 4, 3 * i]), [0, 60]],
      16,
    );
    return placed([
      corners.map(([x, y, z]) => [...polygon([0, 0], Math.hypot(x, y), 1, Math.atan2(y, x) + (twist * z) / 60)[0], z]),
      faces,
    ]);
  };
  const { regions } = diffModels(await vase(1), await vase(1.2), { asPlaced: true });
  // A corner that is turned to the middle of a side stands off it by that side's chord error.
  expect(regions[0].distance).toBeGreaterThan(30 * (1 - Math.cos(Math.PI / 16)));
  expect(regions[0].meshing).toBe(false);
});

test("a pulley's flange that is a little steeper is an edit, though its circles have the same radii", async () => {
  const pulley = (foot) =>
    placed(
      lathed(
        [
          [3, 0],
          [25, 0],
          [25, 1],
          [19, foot],
          [19, 12],
          [3, 12],
        ],
        32,
      ),
    );
  const { regions } = diffModels(await pulley(3), await pulley(3.05));
  // The flange's slope is 1 in 3.
  expect(regions).toMatchObject([
    { kind: "added", meshing: false, distance: expect.closeTo(0.05 * (3 / Math.sqrt(10)), 2) },
  ]);
});

test("a slightly oval bore is the same where its vertices are spread otherwise, though another circle fits them", async () => {
  const plate = (steps, crowding) => {
    const angles = Array.from({ length: steps }, (_, i) => (2 * Math.PI * i) / steps).map(
      (a) => a + crowding * Math.sin(2 * a),
    );
    return placed(
      extruded(
        8,
        polygon([0, 0], 20, 4),
        angles.map((a) => [5.02 * Math.cos(a), 4.96 * Math.sin(a)]),
      ),
    );
  };
  expect(diffModels(await plate(32, 0.25), await plate(120, -0.25)).same).toBe(true);
});

test("a ball that grew from its foot by about its chord error has changed wherever the gap is over the floor", async () => {
  const ball = (radius, bore) => {
    const side = polygon([0, radius - 3], radius, 40, Math.PI / 40 - Math.PI / 2).slice(5, 20);
    const hole = [[0, side[14][1]], [0, 12], [3, 12], ...bore, [3, 0], [Math.sqrt(radius ** 2 - (radius - 3) ** 2), 0]];
    return lathed([...hole, ...side], 40);
  };
  // The bore's extra ring gives the two meshes other counts of triangles.
  const { regions } = diffModels(await placed(ball(12.5, [])), await placed(ball(12.55, [[3, 6]])));
  expect(regions[0].area / (2 * Math.PI * 12.55 * 22.1)).toBeCloseTo(1, 1);
});
