import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Picture } from "../../../src/drawing/picture.js";
import { modelHoles } from "../../../src/index.js";
import { durer, folderWith, quirk } from "../../support/cli.js";
import { close } from "../../support/models.js";
import {
  along,
  always,
  extruded,
  lathed,
  moves,
  objOf,
  placed,
  polygon,
  rectangle,
  together,
  tube,
} from "../../support/shapes.js";
import { after, screenOf } from "../../support/viewer.js";

describe("holes as people draw them", () => {
  const turned = (profile, steps = 48) => lathed([[12, 0], [12, 8], ...profile], steps);
  const plate = (...windows) => extruded(8, rectangle(30, 30), ...windows);
  const arc = (centre, radius, from, to, steps) =>
    Array.from(
      { length: steps + 1 },
      (_, i) => polygon(centre, radius, 1, ((from + ((to - from) * i) / steps) * Math.PI) / 180)[0],
    );
  // Seven steps of a cylinder of radius 2, with a ridge where each crosses the next.
  const ripples = (side) =>
    Array.from({ length: 13 }, (_, i) => [
      15 + side * (1 - (i + 1) / 7),
      15 + side * (i % 2 ? 2 : Math.sqrt(4 - 1 / 49)),
    ]);
  const oval = polygon([0, 0], 4, 48).map(([x, y]) => [15 + 1.02 * x, 15 + y]);
  const grooved = oval.map(([x, y], i) => (i % 16 < 2 ? [15 + 1.3 * (x - 15), 15 + 1.3 * (y - 15)] : [x, y]));

  test.each([
    ["five sides", plate(polygon([15, 15], 1, 5)), [{ diameter: 2, depth: 8, through: true, sides: 5 }]],
    ["seven sides", plate(polygon([15, 15], 2, 7)), [{ diameter: 4, sides: 7 }]],
    ["nine sides", plate(polygon([15, 15], 2, 9)), [{ diameter: 4, sides: null, length: null }]],
    [
      "a slot",
      plate([...arc([20, 15], 2, -90, 90, 12), ...arc([10, 15], 2, 90, 270, 12)]),
      [{ diameter: 4, length: 14, depth: 8, through: true }],
    ],
    [
      "a slot with the rippled sides of a row of cylinders",
      plate([...arc([16, 15], 2, -90, 90, 12), ...ripples(1), ...arc([14, 15], 2, 90, 270, 12), ...ripples(-1)]),
      [{ diameter: 4, length: 6, depth: 8, through: true }],
    ],
    [
      "a teardrop",
      plate([...arc([15, 15], 4, 135, 405, 27), [15, 15 + 4 * Math.SQRT2]]),
      [{ diameter: 8, through: true }],
    ],
    [
      "draft",
      turned([
        [4.14, 8],
        [4, 0],
      ]),
      [{ diameter: 8.14, depth: 8, through: true }],
    ],
    [
      "a countersink",
      turned([
        [3.5, 8],
        [1.7, 6.2],
        [1.7, 0],
      ]),
      [{ diameter: 3.4, depth: 8, through: true }],
    ],
    [
      "a chamfer and a drill's point",
      turned([
        [2.9, 8],
        [2.5, 7.6],
        [2.5, 3],
        [0, 1.5],
        [0, 0],
      ]),
      [{ diameter: 5, depth: 5, through: false }],
    ],
    ["a ball end", turned([[3, 8], ...arc([0, 5], 3, 0, -90, 8), [0, 0]]), [{ diameter: 6, depth: 3, through: false }]],
    [
      "a way into a round chamber, which is no part of its depth",
      turned([[1.5, 8], ...arc([0, 3], 3, 60, -90, 20)]),
      [{ diameter: 3, depth: 5 - 3 * Math.sin(Math.PI / 3) }],
    ],
    [
      "a fillet round the floor",
      turned([[5, 8], ...arc([4, 3], 1, 0, -90, 6), [0, 2], [0, 0]]),
      [{ diameter: 10, depth: 6, through: false }],
    ],
    [
      "a shallow seat on each side of a web",
      turned([
        [11, 8],
        [11, 5],
        [9.5, 5],
        [9.5, 3],
        [11, 3],
        [11, 0],
      ]),
      [
        { diameter: 19, depth: 2, through: true },
        { diameter: 22, depth: 3, through: false },
        { diameter: 22, depth: 3, through: false },
      ],
    ],
    ["a bore that is out of round", plate(oval), [{ diameter: expect.closeTo(8.08, 1), through: true }]],
    ["the same with three grooves", plate(grooved), [{ diameter: expect.closeTo(8.08, 1), through: true }]],
    [
      "a square with its corners cut off",
      plate([
        [11, 10],
        [19, 10],
        [20, 11],
        [20, 19],
        [19, 20],
        [11, 20],
        [10, 19],
        [10, 11],
      ]),
      [],
    ],
    [
      "a pocket with round corners",
      plate(
        [
          [20, 20],
          [10, 20],
          [10, 10],
          [20, 10],
        ].flatMap((centre, i) => arc(centre, 2, 90 * i, 90 * i + 90, 6)),
      ),
      [],
    ],
    ["a dimple", turned([...arc([0, 8], 5, 0, -90, 12), [0, 0]]), []],
    ["a ring", lathed(polygon([8, 0], 3, 12, Math.PI / 12), 24), []],
  ])("%s, wherever it is and in any unit", (_, mesh, wanted) =>
    always(
      [moves, fc.constantFrom(1, 0.001, 1 / 25.4)],
      async (move, scale) => {
        const holes = modelHoles(await placed(mesh, (point) => move(point).map((value) => scale * value)));
        const sizes = holes.map((hole) => ({
          ...hole,
          diameter: hole.diameter / scale,
          depth: hole.depth / scale,
          length: hole.length && hole.length / scale,
        }));
        const near = (fields) =>
          Object.fromEntries(
            Object.entries(fields).map(([name, value]) => [
              name,
              typeof value === "number" ? expect.closeTo(value, 2) : value,
            ]),
          );
        expect(sizes).toMatchObject(wanted.map(near));
      },
      4,
    ),
  );

  test("a few facets at one height and a few at another are no hole", async () => {
    const lifted = (z, turn) => {
      const [corners, faces] = lathed(
        [
          [3, z],
          [6, z],
          [6, z + 2],
          [3, z + 2],
        ],
        36,
        12,
      );
      return [corners.map(([x, y, height]) => [turn * x, turn * y, height]), faces];
    };
    expect(modelHoles(await placed(together(lifted(0, 1), lifted(4, -1))))).toEqual([]);
  });

  test("the text gives a hexagon's width across flats", () => {
    const cwd = folderWith({ "a.obj": objOf(plate(polygon([15, 15], 5.5 / Math.sqrt(3), 6))) });
    expect(durer("holes a.obj", { cwd }).stdout).toContain("(hexagon, 5.5 across flats) through");
  });

  test("H shows them all, and then each", async () => {
    const model = await placed(plate(polygon([8, 8], 2, 24), polygon([20, 20], 3, 24)));
    expect(screenOf(after("H", { model })).text).toContain("2 holes: Ø4, Ø6");
    expect(screenOf(after("H H H", { model })).text).toContain("2 of 2  Ø6 through along z, 8 deep; at (20, 20, 4)");
  });

  const textOf = (mesh, command = "holes a.obj") =>
    durer(command, { cwd: folderWith({ "a.obj": objOf(mesh) }) }).stdout;
  const shaped = (steps, radiusAt) =>
    polygon([0, 0], 1, steps).map(([x, y], i) => [x, y].map((part) => 15 + part * radiusAt((2 * Math.PI * i) / steps)));

  test.each([
    ["crush ribs", shaped(96, (angle) => 3.1 + 0.15 * Math.cos(8 * angle)), 6.2, 5.9],
    ["an oval", polygon([0, 0], 1, 48).map(([x, y]) => [15 + 4.2 * x, 15 + 3.9 * y]), 8.1, 7.8],
    ["a longer oval", polygon([0, 0], 1, 48).map(([x, y]) => [15 + 2.75 * x, 15 + 2.5 * y]), 5.25, 5],
    ["three lobes", shaped(48, (angle) => 2.5 + 0.125 * Math.cos(3 * angle)), 5, 4.75],
    ["three ribs", shaped(96, (angle) => (Math.cos(3 * angle) > 0.99 ? 3.9 : 4.2)), 8.4, 7.8],
    ["two flats", polygon([15, 15], 2.5, 96).map(([x, y]) => [x, Math.min(16.5, Math.max(13.5, y))]), 5, 3],
    ["one flat", polygon([15, 15], 2.5, 96).map(([x, y]) => [x, Math.min(17, y)]), 5, 4.5],
    [
      "two points",
      polygon([15, 15], 2.5, 48).flatMap(([x, y], i) =>
        i % 24 === 12 ? [[15, 15 + (y - 15) * Math.SQRT2]] : Math.abs((i % 24) - 12) < 6 ? [] : [[x, y]],
      ),
      5,
      null,
    ],
  ])("a hole with %s is one hole, however the part lies", (_, outline, diameter, acrossFlats) =>
    always(
      [moves],
      async (move) => {
        expect(modelHoles(await placed(plate(outline), move))).toMatchObject([
          {
            diameter: expect.closeTo(diameter, 1),
            acrossFlats: acrossFlats && expect.closeTo(acrossFlats, 1),
            through: true,
          },
        ]);
      },
      3,
    ),
  );

  test("a tapered socket over a straight bore is one blind hole, and the text gives its taper", () => {
    expect(
      textOf(
        turned([
          [6, 8],
          [5.5, 3],
          [5.5, 1],
          [0, 1],
          [0, 0],
        ]),
      ),
    ).toContain("1 hole\nØ11 blind along z, 2 deep; counterbore Ø11.5 (tapers from 12 to 11), 5 deep\n");
  });

  test("a hole that narrows slightly at its far end goes through", async () => {
    expect(
      modelHoles(
        await placed(
          turned([
            [4, 8],
            [4, 1],
            [3.9, 0],
          ]),
        ),
      ),
    ).toMatchObject([{ through: true }]);
  });

  test("a tapered nut trap is found", () =>
    always([moves], async (move) => {
      const holes = modelHoles(
        await placed(
          turned(
            [
              [3.4, 8],
              [3.15, 5],
              [0, 5],
              [0, 0],
            ],
            6,
          ),
          move,
        ),
      );
      expect(holes).toMatchObject([{ sides: 6, diameter: expect.closeTo(6.55, 2), taper: expect.closeTo(0.5, 2) }]);
      expect(holes[0].acrossFlats).toBeCloseTo(6.55 * Math.cos(Math.PI / 6), 2);
    }));

  test("two pockets that face each other across a gap are two", async () => {
    const pockets = [
      [0, 7],
      [3, 7],
      [3, 5],
      [9, 5],
      [9, 3],
      [3, 3],
      [3, 1],
      [0, 1],
    ];
    const outside = lathed(
      [
        [0, 0],
        [12, 0],
        [12, 8],
        [0, 8],
      ],
      48,
    );
    const holes = modelHoles(await placed(together(outside, lathed(pockets, 48))));
    expect(holes.filter(({ diameter }) => diameter < 7)).toMatchObject(Array(2).fill({ depth: expect.closeTo(2) }));
  });

  test("a slot with coarse ends has its width between the flat sides", async () => {
    // Ten sides leave no vertex across the slot, so its sides are cos 18° as far apart as its circle is wide.
    const ends = [...arc([19, 15], 4, -72, 72, 4), ...arc([11, 15], 4, 108, 252, 4)];
    expect(modelHoles(await placed(plate(ends)))).toMatchObject([
      { length: expect.closeTo(16), acrossFlats: expect.closeTo(8 * Math.cos(Math.PI / 10)) },
    ]);
  });

  test("the slot of a keyhole is counted as an opening", () => {
    const keyhole = [...arc([15, 10], 4, 120, 420, 40), [17, 21], [13, 21]];
    expect(textOf(plate(keyhole))).toContain("1 hole and 1 other opening");
  });

  test("a square window in the floor of a round pocket is counted as an opening", () => {
    const [corners, faces] = turned([
      [6, 8],
      [6, 4],
      [2, 4],
      [2, 0],
    ]);
    const squared = ([x, y, z]) =>
      Math.hypot(x, y) > 3 ? [x, y, z] : [...[x, y].map((part) => (2 * part) / Math.max(Math.abs(x), Math.abs(y))), z];
    expect(textOf([corners.map(squared), faces])).toContain("1 hole and 1 other opening");
  });

  /** A tube from radius 10 in to `inner`, in three bands, with a window through the middle band at each of some steps. */
  function windowed(inner, steps, windows) {
    const heights = [0, 3, 5, 8];
    const outer = polygon([0, 0], 10, steps);
    const corners = [outer, inner].flatMap((ring) => heights.flatMap((z) => ring.map((point) => [...point, z])));
    const at = (side, level, step) => (4 * side + level) * steps + (step % steps);
    const faces = [...Array(steps).keys()].flatMap((step) => {
      const quad = (from, to) => [at(...from, step), at(...from, step + 1), at(...to, step + 1), at(...to, step)];
      const round = (low, high) => [
        ...heights
          .slice(low, high)
          .flatMap((_, i) => [quad([0, low + i], [0, low + i + 1]), quad([1, low + i + 1], [1, low + i])]),
        quad([0, high], [1, high]),
        quad([1, low], [0, low]),
      ];
      const jamb = (each) => [at(0, 1, each), at(1, 1, each), at(1, 2, each), at(0, 2, each)];
      const jambs = [
        ...(windows.includes(step - 1) ? [] : [jamb(step)]),
        ...(windows.includes(step + 1) ? [] : [jamb(step + 1).reverse()]),
      ];
      return windows.includes(step) ? [...round(0, 1), ...round(2, 3), ...jambs] : round(0, 3);
    });
    return [corners, faces];
  }

  test("two holes of one size that cross leave no other opening", () => {
    expect(durer(["holes", quirk("crossing-holes.off")]).stdout).toContain(": 2 holes\n");
  });

  test("each window in the wall of a bore is counted as an opening", () => {
    expect(textOf(windowed(polygon([0, 0], 8, 32), 32, [0, 9, 20]))).toContain("1 hole and 3 other openings");
  });

  test("a shaft's flat is measured though a way for a set screw breaks it at half its depth", async () => {
    const flatted = polygon([0, 0], 3, 32).map(([x, y]) => [Math.min(x, 2), y]);
    expect(modelHoles(await placed(windowed(flatted, 32, [0])))).toMatchObject([
      { diameter: expect.closeTo(6, 2), acrossFlats: expect.closeTo(5, 1) },
    ]);
  });

  test("a flat countersink of twelve sides has the diameter of its vertices", async () => {
    expect(
      modelHoles(
        await placed(
          turned(
            [
              [5, 8],
              [1.6, 6],
              [1.6, 0],
            ],
            12,
          ),
        ),
      ),
    ).toMatchObject([{ countersink: expect.closeTo(10, 3) }]);
  });

  test("a sealed cavity in the shape of a ring is no way through", () => {
    const cavity = lathed(
      [
        [4, 2],
        [4, 6],
        [8, 6],
        [8, 2],
      ],
      4,
    );
    expect(
      textOf(
        together(
          turned([
            [0, 8],
            [0, 0],
          ]),
          cavity,
        ),
      ),
    ).toContain("no holes through it");
  });

  test("a thread with flat crests and roots is an opening, and no hole of either diameter", () => {
    // Each column of vertices is a share of the pitch higher than the last, and ends on the faces.
    const [steps, turns] = [24, 8];
    const tooth = [
      [2.5, 0],
      [2.5, 0.25],
      [3, 0.55],
      [3, 0.7],
    ];
    const rows = tooth.length * (turns + 2);
    const inner = (step, row) => {
      const [radius, rise] = tooth[row % tooth.length];
      const z = Math.floor(row / tooth.length) + rise + step / steps - 1.01;
      return [...polygon([0, 0], radius, steps)[step % steps], Math.min(turns - 1, Math.max(0, z))];
    };
    const outer = (step, z) => [...polygon([0, 0], 8, steps)[step % steps], z];
    const quads = [...Array(steps).keys()].flatMap((step) => {
      const column = (at) => [
        outer(at, 0),
        outer(at, turns - 1),
        ...Array.from({ length: rows }, (_, i) => inner(at, rows - 1 - i)),
      ];
      const [left, right] = [column(step), column(step + 1)];
      return left.map((_, i) => [left[i], right[i], right[(i + 1) % left.length], left[(i + 1) % left.length]]);
    });
    const faces = quads.flatMap((_, i) => [
      [4 * i, 4 * i + 1, 4 * i + 2],
      [4 * i, 4 * i + 2, 4 * i + 3],
    ]);
    expect(textOf([quads.flat(), faces])).toMatch(/openings? through it, but no round hole/);
  });

  test("a hexagon with round corners is a window, and no round hole", () => {
    const rounded = polygon([15, 15], 4.7, 6).flatMap((centre, i) => arc(centre, 2.2, 60 * i - 30, 60 * i + 30, 10));
    expect(textOf(plate(rounded))).toContain("1 opening through it, but no round hole");
  });

  test("a shallow pocket with a rounded mouth is found where its two rims are divided differently", async () => {
    const mouth = arc([3.4, 3.8], 0.2, 90, 180, 8);
    const profile = [[0, 0], [10, 0], [10, 4], ...mouth, [3.2, 2.8], [0, 2.8]];
    const [corners, quads] = lathed(profile, 48);
    const [cosine, sine] = polygon([0, 0], 1, 96)[1];
    const twisted = corners.map(([x, y, z]) =>
      z === 2.8 ? [x * cosine - y * sine, x * sine + y * cosine, z] : [x, y, z],
    );
    const faces = quads.flatMap(([a, b, c, d]) => [
      [a, b, d],
      [b, c, d],
    ]);
    expect(modelHoles(await placed([twisted, faces]))).toMatchObject([
      { diameter: expect.closeTo(6.4, 2), depth: expect.closeTo(1.2, 1), through: false },
    ]);
  });

  test("a nut trap is found though its rims have vertices along each side", async () => {
    const corners = polygon([15, 15], 3.175, 6);
    const outline = corners.flatMap((corner, i) =>
      [0, 0.3, 0.7].map((share) => along(corner, corners[(i + 1) % 6], share)),
    );
    expect(modelHoles(await placed(plate(outline)))).toMatchObject([{ sides: 6, acrossFlats: expect.closeTo(5.5, 2) }]);
  });

  /** A plate 8 thick, with a bore of 3.4 that ends in a pocket 3 deep. */
  function pocketed(outline) {
    const bore = polygon([15, 15], 1.7, 32);
    const layer = (from, to, [outer, inner], isKept) => {
      const [corners, faces] = extruded(to - from, outer, inner);
      const raised = corners.map(([x, y, z]) => [x, y, z + from]);
      return [raised, faces.filter((face) => isKept(face.map((corner) => raised[corner][2])))];
    };
    const isAtFloor = (heights) => heights.every((z) => z === 5);
    return together(
      layer(0, 5, [rectangle(30, 30), bore], (heights) => !isAtFloor(heights)),
      layer(5, 8, [rectangle(30, 30), outline], (heights) => !isAtFloor(heights)),
      layer(0, 5, [outline, bore], isAtFloor),
    );
  }
  const atCorners = (radius, shapeAt) => polygon([15, 15], radius, 6).flatMap((corner, i) => shapeAt(corner, 60 * i));

  test.each([
    ["round", atCorners(3.2 - 0.6 / Math.cos(Math.PI / 6), (centre, way) => arc(centre, 0.6, way - 30, way + 30, 6))],
    ["drilled", atCorners(3.2, (corner, way) => arc(corner, 0.4, way - 120, way + 120, 20))],
    [
      "pointed",
      atCorners(3.2, (corner, way) => {
        const [before, after] = arc(corner, 0.7, way - 120, way + 120, 1);
        return [before, arc(corner, 0.3, way, way, 1)[0], after];
      }),
    ],
  ])("a nut trap with %s corners is one hexagon", (_, outline) =>
    always([moves], async (move) => {
      expect(modelHoles(await placed(pocketed(outline), move))).toMatchObject([
        { diameter: expect.closeTo(3.4, 3), depth: expect.closeTo(5, 3), through: true },
        { sides: 6, acrossFlats: expect.closeTo(3.2 * Math.sqrt(3), 3), depth: expect.closeTo(3, 3), through: false },
      ]);
    }),
  );

  test("a square pocket on a bore is no nut trap", async () => {
    expect(modelHoles(await placed(pocketed(polygon([15, 15], 4, 4))))).toHaveLength(1);
  });

  test("a nut trap whose flats are inside its bore is on the bore's line", () => {
    expect(textOf(pocketed(polygon([15, 15], 1.97, 6)))).toMatch(/1 hole\n.*Ø3.4 through.*; nut trap Ø3.94/);
  });

  test("a bore is found though each strip of its wall ends in T-junctions", () =>
    always([moves], async (move) => {
      const [corners, faces] = plate(polygon([15, 15], 2.5, 24));
      const split = faces.flatMap((face, i) => {
        if (face.length === 3) return [face];
        const [a, b, c, d] = face;
        const share = i % 2 ? 0.3 : 0.6;
        const [right, left] = [along(corners[b], corners[c], share), along(corners[a], corners[d], share)].map(
          (point) => corners.push(point) - 1,
        );
        return [
          [a, b, right, left],
          [left, right, c, d],
        ];
      });
      expect(modelHoles(await placed([corners, split], move))).toMatchObject([
        { diameter: expect.closeTo(5, 3), depth: expect.closeTo(8, 3), through: true },
      ]);
    }));

  test.each([
    [4.3, 48],
    [2.7, 24],
    [3.4, 32],
  ])("a teardrop of %f whose two points are cut off has that diameter, at %i sides", (diameter, sides) => {
    const [radius, top] = [diameter / 2, diameter / 2 + 0.2];
    const half = [
      ...arc([0, 0], radius, -45, 45, sides / 4),
      ...[1, -1].map((way) => [way * (radius * Math.SQRT2 - top), top]),
    ];
    const outline = [1, -1].flatMap((way) => half.map((point) => point.map((part) => 15 + way * part)));
    return always([moves], async (move) => {
      expect(modelHoles(await placed(plate(outline), move))).toMatchObject([{ diameter: expect.closeTo(diameter, 3) }]);
    });
  });

  test.each([12, 16, 20])("a teardrop with two blunt points has its diameter, at only %i sides", (sides) => {
    const steps = Math.floor(sides / 8);
    const angle = (steps * 360) / sides;
    const half = [...arc([0, 0], 2, -angle, angle, 2 * steps), [0.2, 2.6], [-0.2, 2.6]];
    const outline = [1, -1].flatMap((way) => half.map((point) => point.map((part) => 15 + way * part)));
    return always([moves], async (move) => {
      expect(modelHoles(await placed(plate(outline), move))).toMatchObject([{ diameter: expect.closeTo(4, 3) }]);
    });
  });

  test("a wide bore whose wall is a little uneven has its true axis and depth", async () => {
    const [corners, faces] = extruded(6, rectangle(200, 200), polygon([100, 100], 80, 96));
    // The top rim is out of round, and slightly to one side.
    const uneven = corners.map(([x, y, z], i) =>
      z > 0 && Math.hypot(x - 100, y - 100) < 81 ? [x + 0.003 + 0.01 * Math.sin(7 * i), y, z] : [x, y, z],
    );
    expect(modelHoles(await placed([uneven, faces]))).toMatchObject([{ axis: [0, 0, 1], depth: expect.closeTo(6, 4) }]);
  });

  test("a countersink through a sheet is found where the faces left a vertex on each of its chords", () => {
    const [corners, faces] = turned(
      [
        [5.7, 8],
        [2.1, 0],
      ],
      32,
    );
    const isInner = (i) => Math.hypot(corners[i][0], corners[i][1]) < 6;
    const middles = new Map();
    const middleOf = (a, b) => {
      const key = [a, b].sort().join();
      if (!middles.has(key)) middles.set(key, corners.push(along(corners[a], corners[b], 0.5)) - 1);
      return middles.get(key);
    };
    const split = faces.map((face) =>
      face.flatMap((a, i) => {
        const b = face[(i + 1) % face.length];
        return isInner(a) && isInner(b) && corners[a][2] === corners[b][2] ? [a, middleOf(a, b)] : [a];
      }),
    );
    expect(textOf([corners, split])).toContain("Ø4.2 through along z, 8 deep, countersink Ø11.4");
  });

  test("a double countersink is found though a text file's rounding has tilted the needles in its walls", async () => {
    const rim = (z) =>
      polygon([0, 0], 2.45, 128)
        .flatMap((point, i, all) => [point, along(point, all[(i + 1) % 128], 0.008)])
        .map((point) => [...point, z]);
    const throat = polygon([0, 0], 1.7, 128).map((point) => [...point, 0.75]);
    const [outside, faces] = extruded(
      1.5,
      polygon([0, 0], 20, 4),
      rim(0).map(([x, y]) => [x, y]),
    );
    const rings = [0, 1.5].map((z) =>
      rim(z).map((point) => outside.findIndex((corner) => corner.join() === point.join())),
    );
    const cones = rings.flatMap((ring, isTop) =>
      throat.flatMap((_, i) => {
        const [own, next] = [i, (i + 1) % 128].map((each) => outside.length + each);
        const [start, near, end] = [0, 1, 2].map((step) => ring[(2 * i + step) % 256]);
        return [
          [start, near, own],
          [near, next, own],
          [near, end, next],
        ].map((face) => (isTop ? face : face.toReversed()));
      }),
    );
    const mesh = [
      [...outside, ...throat],
      [...faces.slice(0, -256), ...cones],
    ];
    const saved = (point) => point.map((part) => Number((part + 110).toPrecision(6)));
    expect(modelHoles(await placed(mesh, saved))).toMatchObject([{ diameter: expect.closeTo(3.4, 2), through: true }]);
  });

  test("two clips that an open groove joins are two holes", async () => {
    const open = [...Array(17).keys()];
    const [corners, faces] = windowed(polygon([0, 0], 1, 32), 32, open);
    const stretched = corners.map(([x, y, z]) => [x, y, z > 4 ? z + 20 : z]);
    const holes = modelHoles(await placed([stretched, faces]));
    expect(holes.map(({ depth, centre }) => [depth, centre[2]])).toEqual([close([3, 1.5]), close([3, 26.5])]);
  });

  test("the text puts holes on one line that differ only by the file's rounding", () => {
    const holes = [5.1, 5.0992].map((diameter, i) => polygon([8 + 12 * i, 15], diameter / 2, 64));
    expect(textOf(plate(...holes))).toContain("2 × Ø5.1 through");
  });

  test("the text keeps the hundredths of a large hole", () => {
    expect(textOf(plate(polygon([15, 15], 28.01 / 2, 128)))).toContain("Ø28.01 through");
  });

  test("the leaning cone of an offset reducer is no countersink", async () => {
    const [corners, faces] = turned([
      [7, 8],
      [3, 4],
      [3, 0],
    ]);
    const leaning = corners.map(([x, y, z]) => [z === 8 && Math.hypot(x, y) < 8 ? x + 2 : x, y, z]);
    const holes = await Promise.all([corners, leaning].map(async (each) => modelHoles(await placed([each, faces]))));
    expect(holes).toMatchObject([[{ countersink: expect.closeTo(14, 2) }], [{ countersink: null }]]);
  });

  test.each([32, 36, 40])("no band round a ball's socket of %i sides is a hole", async (sides) => {
    const rings = arc([0, 6.5], 6, 90 - 180 / sides, 180 / sides - 90, sides / 2 - 1).filter(([, z]) => z < 9.5);
    const profile = [[12, 0], [12, rings[0][1]], ...rings, [0, rings.at(-1)[1]], [0, 0]];
    expect(modelHoles(await placed(lathed(profile, sides)))).toEqual([]);
  });

  test.each([0.2, 0.3, 0.4])(
    "a bore with eight ribs that stand %f high has the diameter that was drawn",
    async (height) => {
      const ribbed = shaped(96, (angle) => 3.1 - height * Math.max(0, Math.cos(8 * angle)));
      expect(modelHoles(await placed(plate(ribbed)))).toMatchObject([
        { diameter: expect.closeTo(6.2, 3), acrossFlats: expect.closeTo(6.2 - 2 * height, 1) },
      ]);
    },
  );

  test("the lip of a ball's socket is no hole", async () => {
    const socket = arc([0, 6.5], 4.5, Math.asin(1.5 / 4.5) * (180 / Math.PI), -70, 12);
    const holes = modelHoles(await placed(turned([...socket, [socket.at(-1)[0], 0]])));
    expect(holes.map(({ diameter }) => diameter)).toEqual(close([2 * socket.at(-1)[0]], 3));
  });

  test("a bent channel is one opening, and no row of holes", () => {
    const steps = [...Array(9).keys()];
    const count = 24;
    // A square bar is bent through 80°, with a round bore along it.
    const section = [
      ...polygon([0, 0], 5, count).map(([x, y]) =>
        [x, y].map((part) => (4 * part) / Math.max(Math.abs(x), Math.abs(y))),
      ),
      ...polygon([0, 0], 1, count),
    ];
    const corners = steps.flatMap((step) =>
      section.map(([x, z]) => [...polygon([0, 0], 20 + x, 1, (step * Math.PI) / 18)[0], z]),
    );
    const at = (step, ring, i) => 2 * count * step + ring * count + (i % count);
    const loop = [...steps.map((step) => [step, 0]), ...steps.toReversed().map((step) => [step, 1])];
    const faces = loop.flatMap((from, k) => {
      const to = loop[(k + 1) % loop.length];
      return [...Array(count).keys()].map((i) => [at(...from, i), at(...to, i), at(...to, i + 1), at(...from, i + 1)]);
    });
    expect(textOf([corners, faces])).toContain("1 opening through it, but no round hole");
  });

  test.each([
    [9, true],
    [6, false],
  ])("the straight mouth of a bent channel with %i of 9 stretches has through: %s", async (stretches, through) => {
    const count = 24;
    const round = [...Array(count).keys()];
    // A rod runs straight for 12, and then bends by 10° at a time.
    const ring = (step, radius) =>
      polygon([20, 0], radius, count).map(([x, z]) =>
        step === 0 ? [x, -12, z] : [...polygon([0, 0], x, 1, ((step - 1) * Math.PI) / 18)[0], z],
      );
    const upTo = (last) => [...Array(last + 1).keys()];
    const rings = [
      ...upTo(stretches)
        .reverse()
        .map((step) => ring(step, 1)),
      ...upTo(9).map((step) => ring(step, 4)),
    ];
    const at = (k, i) => (k % rings.length) * count + (i % count);
    const bands = upTo(rings.length - (through ? 1 : 2)).flatMap((k) =>
      round.map((i) => [at(k, i), at(k + 1, i), at(k + 1, i + 1), at(k, i + 1)]),
    );
    const caps = through ? [] : [round, round.map((i) => at(rings.length - 1, i)).reverse()];
    expect(modelHoles(await placed([rings.flat(), [...bands, ...caps]]))).toMatchObject([
      { diameter: expect.closeTo(2, 2), through },
    ]);
  });

  test("a slot with one end far deeper than the other has the depth that both share", async () => {
    const [corners, faces] = plate([...arc([20, 15], 2, -90, 90, 12), ...arc([10, 15], 2, 90, 270, 12)]);
    const stepped = corners.map(([x, y, z]) => [x, y, x > 15 ? 5 * z : z]);
    expect(modelHoles(await placed([stepped, faces]))).toMatchObject([
      { length: expect.closeTo(14, 3), depth: expect.closeTo(8, 3), centre: close([15, 15, 4], 3) },
    ]);
  });

  test("a bore has its own diameter beside a rough band that is a little wider", async () => {
    const band = [5, 4.8, 4.6, 4.4, 4.2, 4].map((z) => [10.04, z]);
    const profile = [[10, 0], [20, 0], [20, 5], ...band, [10, 4]];
    const [corners, quads] = lathed(profile, 72);
    const [cosine, sine] = polygon([0, 0], 1, 144)[1];
    const staggered = corners.map(([x, y, z]) =>
      z === 4.2 || z === 4.6 ? [x * cosine - y * sine, x * sine + y * cosine, z] : [x, y, z],
    );
    const faces = quads.flatMap(([a, b, c, d]) =>
      [4.2, 4.6].includes(corners[a][2])
        ? [
            [a, b, c],
            [a, c, d],
          ]
        : [
            [a, b, d],
            [b, c, d],
          ],
    );
    expect(modelHoles(await placed([staggered, faces]))).toMatchObject([{ diameter: expect.closeTo(20, 3) }]);
  });

  test("a countersink right through a sheet has the diameter of its narrow end", () =>
    always([moves], async (move) => {
      const sheet = lathed(
        [
          [1.7, 0],
          [10, 0],
          [10, 1.5],
          [3.2, 1.5],
        ],
        48,
      );
      expect(modelHoles(await placed(sheet, move))).toMatchObject([
        {
          diameter: expect.closeTo(3.4, 3),
          depth: expect.closeTo(1.5, 3),
          countersink: expect.closeTo(6.4, 1),
          through: true,
        },
      ]);
    }));

  const plateWith = (...windows) => extruded(4, rectangle(80, 80), ...windows);
  const MIDDLE = [40, 40];

  test("a ring of windows round a hub is no hole", async () => {
    const arc = (radius, quarter) => polygon(MIDDLE, radius, 64).slice(16 * quarter + 1, 16 * quarter + 16);
    const windows = [0, 1, 2, 3].map((quarter) => [...arc(20, quarter), ...arc(14, quarter).reverse()]);
    const holes = modelHoles(await placed(plateWith(polygon(MIDDLE, 5, 32), ...windows)));
    expect(holes.map(({ diameter }) => diameter)).toEqual(close([10]));
  });

  test("a square with very round corners is no hole", async () => {
    const corners = polygon(MIDDLE, 9, 4, Math.PI / 4);
    const round = polygon([0, 0], 20, 48);
    const outline = corners.flatMap(([x, y], i) =>
      [...round, round[0]].slice(12 * i, 12 * i + 13).map(([dx, dy]) => [x + dx, y + dy]),
    );
    expect(modelHoles(await placed(plateWith(outline)))).toEqual([]);
  });

  test.each([
    [16, 1.85],
    [60, 1.1],
  ])("a shaft's hole of %i sides has two flats at %f from its axis", async (sides, flat) => {
    const round = polygon(MIDDLE, 2.7, sides);
    const isKept = ([, y]) => Math.abs(y - 40) < flat;
    const outline = round.flatMap((point, i) => {
      const next = round[(i + 1) % sides];
      const level = 40 + flat * Math.sign(point[1] + next[1] - 80);
      const crossing = along(point, next, (level - point[1]) / (next[1] - point[1]));
      return [...(isKept(point) ? [point] : []), ...(isKept(point) === isKept(next) ? [] : [crossing])];
    });
    expect(modelHoles(await placed(plateWith(outline)))).toMatchObject([
      { diameter: expect.closeTo(5.4, 3), acrossFlats: expect.closeTo(2 * flat, 3), through: true },
    ]);
  });

  test("an oval counterbore is listed with its oval hole, and neither is a slot", async () => {
    const profile = [
      [1.7, 0],
      [10, 0],
      [10, 8],
      [3.1, 8],
      [3.1, 5],
      [1.7, 5],
    ];
    const holes = modelHoles(await placed(lathed(profile, 40), ([x, y, z]) => [1.06 * x, y, z]));
    expect(holes).toMatchObject([3.4, 6.2].map((size) => ({ diameter: expect.closeTo(1.03 * size, 1), length: null })));
  });

  test("a ledge inside a bore's circle does not hide its countersink", async () => {
    const profile = [
      [1.7, 0],
      [10, 0],
      [10, 5],
      [3.5, 5],
      [1.73, 3.2],
      [1.7, 3.2],
    ];
    expect(modelHoles(await placed(lathed(profile, 32)))).toMatchObject([
      { depth: expect.closeTo(5, 3), countersink: expect.closeTo(7, 1) },
    ]);
  });

  test("a funnel's spout is a hole", async () => {
    const inside = [
      [5, 70],
      [7, 40],
      [35, 0],
    ];
    const funnel = lathed([...inside, ...inside.map(([radius, z]) => [radius + 1.2, z]).reverse()], 64);
    expect(modelHoles(await placed(funnel))).toMatchObject([{ diameter: expect.closeTo(12, 0), through: true }]);
  });

  test("the overlap at the top of a countersink is no counterbore", async () => {
    const profile = [
      [1.75, 0],
      [10, 0],
      [10, 4],
      [3.5, 4],
      [3.5, 3.99],
      [1.75, 2.24],
    ];
    expect(modelHoles(await placed(lathed(profile, 32)))).toMatchObject([{ countersink: expect.closeTo(7, 1) }]);
  });

  test("a wide recess of one layer is a blind hole", async () => {
    const profile = [
      [0, 0],
      [60, 0],
      [60, 4],
      [50, 4],
      [50, 3.8],
      [0, 3.8],
    ];
    expect(modelHoles(await placed(lathed(profile, 64)))).toMatchObject([
      { diameter: expect.closeTo(100, 2), depth: expect.closeTo(0.2, 3), through: false },
    ]);
  });

  test("a groove inside a bore is no counterbore", () => {
    const profile = [
      [5, 0],
      [15, 0],
      [15, 20],
      [5, 20],
      [5, 10.5],
      [6.5, 10.5],
      [6.5, 8],
      [5, 8],
    ];
    const cwd = folderWith({ "a.obj": objOf(lathed(profile, 48)) });
    expect(durer("holes a.obj", { cwd }).stdout).toContain("20 deep; groove Ø13, 2.5 deep");
  });

  test("a sealed slit round a bore is no second hole", async () => {
    const slit = lathed(
      rectangle(0.1, 4)
        .map(([radius, z]) => [radius + 3, z + 2])
        .reverse(),
      32,
    );
    const holes = modelHoles(await placed(together(lathed(tube(2), 32), slit)));
    expect(holes.map(({ diameter }) => diameter)).toEqual(close([4]));
  });

  test("a groove round a post is no hole", async () => {
    const groove = [
      [0, 0],
      [10, 0],
      [10, 5],
      [7, 5],
      [7, 3],
      [5.5, 3],
      [5.5, 5],
      [0, 5],
    ];
    expect(modelHoles(await placed(lathed(groove, 48)))).toEqual([]);
  });

  test("a hole that slants through a sheet is no opening besides", () => {
    const [corners, faces] = plate(polygon([0, 0], 2, 48).map(([x, y]) => [15 + x * Math.SQRT2, 15 + y]));
    expect(textOf([corners.map(([x, y, z]) => [x + z / 4, y, z / 4]), faces])).toMatch(/: 1 hole\nØ4 through/);
  });

  test("windows are counted as openings, in the text and on a sheet", () => {
    const window = (x) => rectangle(4, 6).map(([dx, y]) => [x + dx, 20 + y]);
    expect(textOf(plate(window(3)))).toContain("1 opening through it, but no round hole");
    expect(textOf(plate(window(3), window(12), polygon([8, 8], 2, 24)))).toContain("1 hole and 2 other openings");
    expect(textOf(plate(window(3)), "render a.obj --layout third-angle --size 120x40")).toContain(
      "1 opening, not sized",
    );
    expect(textOf(plate())).toContain("no holes");
  });

  test("a counterbore is on its hole's line, though bridging layers lie between them", () => {
    const [corners, faces] = lathed(
      [
        [1.6, 0],
        [10, 0],
        [10, 8],
        [3, 8],
        [3, 5],
        [2, 5],
        [2, 4.4],
        [1.6, 4.4],
      ],
      32,
    );
    // The layers have a square window.
    const squared = corners.map(([x, y, z], i) =>
      [5, 6].includes(i % 8)
        ? [...[x, y].map((part) => (1.8 * part) / Math.max(Math.abs(x), Math.abs(y))), z]
        : [x, y, z],
    );
    expect(textOf([squared, faces])).toContain("1 hole\nØ3.2 through along z, 4.4 deep; counterbore Ø6, 3 deep");
  });

  test("the text groups repeats, and puts a counterbore on its hole's line", () => {
    expect(textOf(plate(...[6, 12, 18, 24].map((x) => polygon([x, 8], 1.7, 32))))).toContain(
      "4 × Ø3.4 through along z, 8 deep",
    );
    const bored = lathed(
      [
        [1.6, 0],
        [10, 0],
        [10, 8],
        [2.8, 8],
        [2.8, 5],
        [1.6, 5],
      ],
      48,
    );
    expect(textOf(bored)).toMatch(/1 hole\nØ3.2 through along z, 5 deep; counterbore Ø5.6, 3 deep/);
  });

  test("a polygon's width across flats is given where it is 0.1 under the diameter", async () => {
    const holes = modelHoles(await placed(plate(polygon([8, 8], 4, 16), polygon([20, 20], 4.5, 32))));
    expect(holes.map(({ acrossFlats }) => acrossFlats)).toEqual([expect.closeTo(8 * Math.cos(Math.PI / 16), 4), null]);
  });

  test("a label has a leader only where another point is about as near", () => {
    const leadersAmong = (rivals) => {
      const picture = new Picture({ columns: 40, rows: 10 });
      picture.labelBeside("1", [40, 20], "cursor", picture.frame, [[40, 20], ...rivals]);
      return picture.layers.length;
    };
    expect(leadersAmong([[5, 5]])).toBe(0);
    expect(leadersAmong(polygon([40, 20], 5, 8))).toBe(1);
  });
});
