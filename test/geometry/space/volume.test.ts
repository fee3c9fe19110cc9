import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { modelFacts, modelParts, render } from "../../../src/index.js";
import { carvedProject } from "../../support/3mf.js";
import { durer, withModel } from "../../support/cli.js";
import { dotsOf } from "../../support/dots.js";
import { binaryStl, boxes, boxTriangles, facts, obj, read, rigidly } from "../../support/models.js";
import { extruded, placed, together } from "../../support/shapes.js";

const SIDE = 5;
const span = fc.uniqueArray(fc.nat(SIDE), { minLength: 2, maxLength: 2 }).map((ends) => ends.toSorted());
const box = fc.tuple(span, span, span).map((spans) => [0, 1].map((end) => spans.map((ends) => ends[end])));
const wound = fc.tuple(box, fc.boolean()).map(([corners, inverted]) => [...corners, inverted]);
const angles = fc.tuple(...[0, 1].map(() => fc.integer({ min: 1, max: 600 }).map((step) => step / 100)));

const VOXELS = Array.from({ length: SIDE ** 3 }, (_, i) =>
  [1, SIDE, SIDE ** 2].map((unit) => (Math.floor(i / unit) % SIDE) + 0.5),
);
const holds = ([min, max], point) => point.every((value, axis) => min[axis] <= value && value <= max[axis]);
const sizeOf = (each) => VOXELS.filter((voxel) => holds(each, voxel)).length;

/** A box is a cavity where the smallest box round it is wound the other way, as things stand, and has material to give. */
function countVoxels(list) {
  const signs = new Map();
  for (const each of list.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
    const around = [...signs.keys()].filter(
      (other) => sizeOf(other) > sizeOf(each) && holds(other, each[0]) && holds(other, each[1]),
    );
    const nearest = around.at(-1);
    const winding = around.reduce((sum, other) => sum + signs.get(other), 0);
    signs.set(each, winding > 0 && (each[2] === nearest[2] ? 1 : -1) * signs.get(nearest) < 0 ? -1 : 1);
  }
  return VOXELS.filter((voxel) => list.reduce((sum, each) => sum + (holds(each, voxel) ? signs.get(each) : 0), 0) !== 0)
    .length;
}

/** Two boxes of one size round a third leave open which is its nearest. */
const distinctSizes = (item) => fc.uniqueArray(item, { minLength: 2, maxLength: 5, selector: sizeOf });

describe("the volume of boxes that overlap, touch and nest is their count of voxels", () => {
  test("in any winding, with vertices of their own", async () => {
    await fc.assert(
      fc.asyncProperty(distinctSizes(wound), async (list) => {
        expect((await facts(boxes(...list))).volume).toBeCloseTo(countVoxels(list), 9);
      }),
      { numRuns: 400 },
    );
  });

  test("in any winding, in an STL, where they share vertices", async () => {
    await fc.assert(
      fc.asyncProperty(distinctSizes(wound), async (list) => {
        expect((await facts(binaryStl(...boxTriangles(...list)))).volume).toBeCloseTo(countVoxels(list), 9);
      }),
      { numRuns: 400 },
    );
  });

  test("at any angle, in doubles and in an STL's floats, with the triangles in any order", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(box, { minLength: 2, maxLength: 5 }), angles, fc.nat(), async (list, turn, seed) => {
        const [corners, faces] = boxTriangles(...list);
        const placed = corners.map(rigidly(turn, [7, -3, 20]));
        const shuffled = faces
          .map((face, i) => [Math.sin(seed + i * i), face])
          .sort(([a], [b]) => a - b)
          .map(([, face]) => face);
        const wanted = countVoxels(list.map((each) => [...each, false]));
        expect((await facts(obj(placed, shuffled))).volume).toBeCloseTo(wanted, 8);
        expect((await facts(binaryStl(placed, shuffled))).volume).toBeCloseTo(wanted, 3);
      }),
      { numRuns: 200 },
    );
  });

  test("less the negative volumes", async () => {
    await fc.assert(
      fc.asyncProperty(
        box,
        fc.array(box, { minLength: 1, maxLength: 3 }),
        fc.oneof(angles, fc.constant([0, 0])),
        async (body, voids, turn) => {
          const wanted = VOXELS.filter(
            (voxel) => holds(body, voxel) && !voids.some((each) => holds(each, voxel)),
          ).length;
          fc.pre(wanted > 0);
          const [corners, faces] = boxTriangles(body, ...voids);
          expect((await facts(carvedProject(corners.map(rigidly(turn)), faces))).volume).toBeCloseTo(wanted, 6);
        },
      ),
      { numRuns: 300 },
    );
  });
});

test("a finely divided bore that breaks through a wall leaves a closed part", async () => {
  const [side, radius, steps] = [25.6, 9, 360];
  const hundredths = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((each) => each / 100);
  await fc.assert(
    fc.asyncProperty(hundredths(1, 8), hundredths(10, 15), async (x, y) => {
      const [cube, sides] = boxTriangles([
        [0, 0, 0],
        [side, side, side],
      ]);
      const rim = Array.from({ length: steps }, (_, i) => (2 * Math.PI * i) / steps).map((angle) => [
        x + radius * Math.cos(angle),
        y + radius * Math.sin(angle),
      ]);
      const bore = [[x, y], ...rim].flatMap((place) => [0, side].map((z) => [...place, z]));
      const walls = rim.flatMap((_, i) => {
        const [from, to] = [10 + 2 * i, 10 + 2 * ((i + 1) % steps)];
        return [
          [8, to, from],
          [9, from + 1, to + 1],
          [from, to, to + 1],
          [from, to + 1, from + 1],
        ];
      });
      const corners = [...cube, ...bore].map(([dx, ...rest]) => [90 + dx, ...rest].map(Math.fround));
      const { volume } = await facts(carvedProject(corners, [...sides, ...walls], 12, walls.length));
      // A circle, less the segment beyond the wall. The flats take a part in 20,000 off that.
      const area = radius ** 2 * (Math.PI - Math.acos(x / radius)) + x * Math.sqrt(radius ** 2 - x ** 2);
      expect(Math.abs(volume - side * (side ** 2 - area))).toBeLessThan(0.5);
    }),
    { numRuns: 25 },
  );
});

const [CORNERS, FACES] = boxTriangles([
  [0, 0, 0],
  [10, 10, 10],
]);
const [a, b, c] = FACES[0];
const halfway = (i, j) => CORNERS[i].map((value, axis) => (value + CORNERS[j][axis]) / 2);

test.each([
  ["a repeated triangle", CORNERS, [...FACES, FACES[3]], /3 edges where 3 or more faces meet; 1 repeated triangle/],
  ["a triangle repeated backwards", CORNERS, [FACES[3].toReversed(), ...FACES], /1 repeated triangle/],
  ["every triangle on both sides", CORNERS, FACES.flatMap((face) => [face, face.toReversed()]), /12 repeated/],
  [
    "a T-junction",
    [...CORNERS, halfway(a, b)],
    [[a, 8, c], [8, b, c], ...FACES.slice(1)],
    /no: 3 open edges, along cracks/,
  ],
  [
    "a crack of one float",
    [...CORNERS, CORNERS[b].with(1, 10.000001)],
    [[a, 8, c], ...FACES.slice(1)],
    /no: 4 open edges, along cracks/,
  ],
  [
    "a flap of two triangles, back to back",
    [...CORNERS, [-5, 5, -5]],
    [...FACES, [a, b, 8], [b, a, 8]],
    /no: 1 edge where 3 or more/,
  ],
  ["a fin", [...CORNERS, [-5, 5, -5]], [...FACES, [a, b, 8]], /no: 2 open edges, where the surface stops/],
])("a cube with %s has its volume, and is told why it is not watertight", async (_, corners, faces, why) => {
  const input = binaryStl(corners, faces);
  expect(await facts(input)).toMatchObject({ volume: expect.closeTo(1000, 3), watertight: false });
  expect(durer("info model", withModel(input)).stdout).toMatch(why);
});

test("a repeated triangle adds no area, and a far collapsed one no size", async () => {
  expect(await facts(binaryStl([...CORNERS, [99, 99, 99]], [...FACES, FACES[0], [8, 8, 8]]))).toMatchObject({
    area: 600,
    size: [10, 10, 10],
  });
});

test("one shell that passes through itself counts the overlap once", async () => {
  // A bar of section 1 whose path crosses itself: 4 + 3 + 2 + 3 squares of floor, one of them twice.
  const outline = [
    [0, 1],
    [4, 1],
    [4, 4],
    [1, 4],
    [1, 0],
    [2, 0],
    [2, 3],
    [3, 3],
    [3, 2],
    [0, 2],
  ];
  const corners = [0, 1].flatMap((z) => outline.map(([x, y]) => [x, y, z]));
  const strip = [
    [0, 1, 8, 9],
    [1, 2, 7, 8],
    [2, 3, 6, 7],
    [3, 4, 5, 6],
  ];
  const faces = [
    ...strip.flatMap((quad) => [quad.toReversed(), quad.map((i) => i + 10)]),
    ...outline.map((_, i) => [i, (i + 1) % 10, ((i + 1) % 10) + 10, i + 10]),
  ];
  expect(await facts(obj(corners, faces))).toMatchObject({ watertight: true, volume: expect.closeTo(10, 9) });
});

test("with a hole in one of two bodies there is no volume, and a reason", async () => {
  const [corners, faces] = boxTriangles(
    [
      [0, 0, 0],
      [1, 1, 1],
    ],
    [
      [3, 0, 0],
      [4, 1, 1],
    ],
  );
  expect(await facts(obj(corners, faces.slice(1)))).toMatchObject({
    volume: null,
    noVolume: "the surface is not closed",
  });
});

test("a skin whose faces are separate groups is one closed solid", async () => {
  let face = 0;
  const loaded = await read(
    boxes([
      [0, 0, 0],
      [1, 2, 3],
    ]).replace(/^f/gm, () => `g side ${face++}\nf`),
  );
  expect(modelFacts(loaded)).toMatchObject({ parts: 6, watertight: true, volume: expect.closeTo(6, 9), vertices: 8 });
  expect(modelParts(loaded).map(({ volume }) => volume)).toEqual(new Array(6).fill(null));
});

test("a negative volume is drawn as the hole that it makes", async () => {
  const [body, bore] = [
    [
      [0, 0, 0],
      [20, 20, 20],
    ],
    [
      [4, 4, -1],
      [16, 16, 21],
    ],
  ];
  const rims = obj(
    [0, 4].flatMap((low) => [
      [low, low, 20],
      [20 - low, low, 20],
      [20 - low, 20 - low, 20],
      [low, 20 - low, 20],
    ]),
    [],
  );
  const seen = async (content) => dotsOf(render(await read(content), { view: "top", up: "z" }));
  expect(await seen(carvedProject(...boxTriangles(body, bore)))).toEqual(await seen(`${rims}l 1 2 3 4 1\nl 5 6 7 8 5`));
});

test("an inside-out body is a cavity only where none of it comes out, whichever corner that is", async () => {
  const ell = extruded(10, [
    [0, 0],
    [20, 0],
    [20, 10],
    [10, 10],
    [10, 20],
    [0, 20],
  ]);
  const volumeWith = async (x, y, turns) => {
    const square = [
      [x, y],
      [x + 6, y],
      [x + 6, y + 6],
      [x, y + 6],
    ];
    const [corners, faces] = extruded(4, [...square.slice(turns), ...square.slice(0, turns)]);
    const inverted = [corners.map(([a, b, c]) => [a, b, c + 3]), faces.map((face) => face.toReversed())];
    return modelFacts(await placed(together(ell, inverted))).volume;
  };
  for (const turns of [0, 1, 2, 3]) {
    expect(await volumeWith(2, 2, turns)).toBeCloseTo(3000 - 6 * 6 * 4, 6);
    expect(await volumeWith(7, 7, turns)).toBeCloseTo(3000 + 3 * 3 * 4, 6);
  }
});
