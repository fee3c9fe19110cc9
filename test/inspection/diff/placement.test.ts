import { describe, expect, test } from "vitest";
import { diffModels } from "../../../src/index.js";
import { guessesFor } from "../../../src/inspection/diff/guesses.js";
import { Version } from "../../../src/inspection/diff/version.js";
import { solidOf } from "../../../src/model/parts/merged.js";
import { durer, folderWith } from "../../support/cli.js";
import { boxTriangles, close } from "../../support/models.js";
import { extruded, gap, lathed, objOf, placed, polygon, profiled, rectangle, together } from "../../support/shapes.js";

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

  test("has not moved by half of a slight edit, which would hide that under the floor", async () => {
    const plate = (height) => placed(extruded(height, rectangle(52, 30), polygon([10, 10], 2, 32)));
    const { moved, edits } = diffModels(await plate(4), await plate(4.016));
    expect([moved, edits]).toEqual([null, [{ kind: "size", axis: "z", old: 4, new: expect.closeTo(4.016, 6) }]]);
  });

  test("has not turned where the old one was saved in metres", async () => {
    const bar = extruded(14, rectangle(20, 250));
    const inMetres = (point) => point.map((value) => value / 1000);
    expect(diffModels(await placed(bar, inMetres), await placed(bar, turnedBy(0))).moved).toBe(null);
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

describe("a part whose two ends are where they were", () => {
  test.each([35.05, 34.95, 35.15])("has not moved where a funnel's mouth has the radius %f", async (radius) => {
    const funnel = (mouth) =>
      placed(
        lathed(
          [
            [mouth, 0],
            [5, 40],
            [4, 65],
            [2.8, 65],
            [3.8, 40],
            [mouth - 1.2, 0],
          ],
          96,
        ),
      );
    expect(diffModels(await funnel(35), await funnel(radius))).toMatchObject({ same: false, moved: null });
  });

  test("has not turned where a washer's hole moved by less than the chord error of its rim", async () => {
    const washer = (x) => placed(extruded(2, polygon([0, 0], 10, 32), polygon([x, 0], 3, 32)));
    const { moved, edits } = diffModels(await washer(0), await washer(0.05));
    expect([moved, edits.map((edit) => edit.new.centre[0])]).toEqual([null, close([0.05], 4)]);
  });

  test("has not moved where a large upright slid along its base", async () => {
    const stand = (x) =>
      placed(
        profiled(30, [
          [0, 0],
          [40, 0],
          [40, 3],
          [x + 3, 3],
          [x + 3, 50],
          [x, 50],
          [x, 3],
          [0, 3],
        ]),
      );
    const { moved, regions, volumeChange } = diffModels(await stand(20), await stand(22.1));
    expect([moved, regions.map(({ min }) => min[0]).sort(), volumeChange]).toEqual([null, close([20, 23], 1), 0]);
  });

  test("was turned over where its counterbore is on the other side, and a little deeper", async () => {
    const washer = (depth) =>
      lathed(
        [
          [1.7, 0],
          [15, 0],
          [15, 5],
          [3, 5],
          [3, 5 - depth],
          [1.7, 5 - depth],
        ],
        40,
      );
    const { moved, edits } = diffModels(
      await placed(washer(2)),
      await placed(washer(2.4), ([x, y, z]) => [x, -y, 5 - z]),
    );
    expect(moved[2][2]).toBeCloseTo(-1, 6);
    expect(edits).toMatchObject([
      { step: "counterbore", old: { depth: expect.closeTo(2, 4) }, new: { depth: expect.closeTo(2.4, 4) } },
    ]);
  });
});

test.each([
  [0.2, 48],
  [1, 48],
  [0.5, 72],
])("a solid knob that was shifted and grew by %f all round stays on its axis, at %i sides", async (growth, sides) => {
  const knob = (radius, steps) =>
    lathed(
      [
        [0, 0],
        [radius + 4, 0],
        [radius + 4, 6],
        [radius, 6],
        [radius, 30],
        [0, 30],
      ],
      steps,
    );
  const shifted = ([x, y, z]) => [x + 40, y + 25, z + 7];
  const { moved } = diffModels(await placed(knob(12, 48)), await placed(knob(12 + growth, sides), shifted));
  expect(moved.flat()).toEqual(close([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 40, 25, 7, 1], 3));
});

describe("a part that was edited in place has not moved", () => {
  test("where a clip's bore grew and its foot went down, though a shift would match that foot", async () => {
    const clip = (radius) => {
      const arc = (size, from, to) =>
        polygon([0, 0], size, 48)
          .concat(polygon([0, 0], size, 48))
          .slice(from, to);
      const foot = [
        [-9, -radius - 0.6],
        [-9, -radius - 2.6],
        [9, -radius - 2.6],
        [9, -radius - 0.6],
      ];
      const outer = radius + 1.6;
      return extruded(10, [...arc(outer, 17, 32), ...foot, ...arc(outer, 41, 56), ...arc(radius, 18, 55).reverse()]);
    };
    expect(diffModels(await placed(clip(4)), await placed(clip(4.1))).moved).toBeNull();
  });

  test("where a column is twisted a little more, though a turn would halve its gaps", async () => {
    const column = (twist) => {
      const rings = Array.from({ length: 61 }, (_, i) =>
        polygon([0, 0], 30, 12, (twist * i * Math.PI) / 180 / 60).map((point) => [...point, i]),
      );
      const around = [...rings[0].keys()];
      const sides = rings.slice(1).flatMap((_, i) =>
        around.flatMap((j) => {
          const [a, b] = [12 * i + j, 12 * i + ((j + 1) % 12)];
          return [
            [a, b, b + 12],
            [a, b + 12, a + 12],
          ];
        }),
      );
      return [rings.flat(), [...sides, around.toReversed(), around.map((j) => 720 + j)]];
    };
    expect(diffModels(await placed(column(-60)), await placed(column(-61)))).toMatchObject({
      same: false,
      moved: null,
    });
  });
});

describe("a part that was edited, and may have been turned on the spot", () => {
  const knob = (height) =>
    lathed(
      [
        [2.65, 0],
        [15, 0],
        [15, height],
        [4.7, height],
        [4.7, height - 4],
        [2.65, height - 4],
      ],
      32,
    );

  test("was turned over, where a knob grew taller and its counterbore is now below", async () => {
    const { moved, edits } = diffModels(await placed(knob(12)), await placed(knob(13), ([x, y, z]) => [x, -y, 13 - z]));
    expect(moved[2][2]).toBe(-1);
    expect(edits).toMatchObject([{ kind: "size", axis: "z", old: 12, new: 13 }]);
  });

  test("was turned, where a gear grew thicker on the same bed", async () => {
    const gear = (height, phase) => {
      const outline = polygon([0, 0], 24, 120, phase).map((point, i) =>
        point.map((part) => part * (i % 4 < 2 ? 1 : 0.9)),
      );
      return extruded(height, outline, polygon([0, 0], 4, 32, phase));
    };
    const { moved, regions } = diffModels(await placed(gear(6, 0)), await placed(gear(8, 0.3)));
    expect(gap(moved[3], [0, 0, 0, 1])).toBeLessThan(0.01);
    expect(regions.filter(({ meshing }) => !meshing)).toMatchObject([
      { kind: "added", distance: expect.closeTo(2, 2) },
    ]);
  });

  test.each([
    ["over", ([x, y, z]) => [x, 50 - y, 3 - z], [1, -1, -1]],
    ["half round", ([x, y, z]) => [80 - x, 50 - y, z], [-1, -1, 1]],
  ])("was turned %s, where only a small hole in a thicker panel shows it", async (_way, move, diagonal) => {
    const panel = (height) => extruded(height, rectangle(80, 50), polygon([25, 15], 3, 32));
    const { moved, edits } = diffModels(await placed(panel(2)), await placed(panel(3), move));
    expect([0, 1, 2].map((axis) => moved[axis][axis])).toEqual(diagonal);
    expect(edits).toMatchObject([{ kind: "size", axis: "z", old: 2, new: 3 }]);
  });

  const reducer = (lower, upper, [from, to, top]) => {
    const outer = [
      [lower, 0],
      [lower, from],
      [upper, to],
      [upper, top],
    ];
    return lathed([...outer, ...outer.map(([radius, z]) => [radius - 2, z]).reverse()], 48);
  };

  test.each([
    ["a reducer's narrow end became its wide one", [16, 18], [20, 18], [10, 25, 35]],
    ["both ends of a reducer grew until one is as wide as the other was", [10, 11], [11, 12], [15, 20, 45]],
  ])("was not turned over, where %s", async (_edit, old, now, heights) => {
    expect(diffModels(await placed(reducer(...old, heights)), await placed(reducer(...now, heights))).moved).toBeNull();
  });

  test("has not moved, where a spacer grew from its middle", async () => {
    const spacer = (length) =>
      placed(extruded(length, polygon([0, 0], 3.5, 32), polygon([0, 0], 1.7, 32)), ([x, y, z]) => [
        x,
        y,
        z - length / 2,
      ]);
    const { moved, regions } = diffModels(await spacer(6), await spacer(8));
    expect(moved).toBeNull();
    expect(regions).toMatchObject(Array(2).fill({ kind: "added", distance: expect.closeTo(1, 2) }));
  });

  test("is tried at no turn that is as slight as the rounding of its files", async () => {
    const plate = (width) => extruded(4, rectangle(width, 20), polygon([8, 10], 2, 32));
    // Over this plate, 0.005° is under a third of the floor.
    const angle = (0.005 * Math.PI) / 180;
    const now = await placed(plate(32), ([x, y, z]) => [x - angle * y + 50, y + angle * x, z]);
    const [before, after] = [await placed(plate(30)), now].map((model) => new Version(solidOf(model), 1e-6, 0));
    const sines = guessesFor(before, after, 0.01, () => {}).flatMap((family) => family.map(({ move }) => move[1]));
    expect(new Set(sines.filter((sine) => Math.abs(sine) < 1e-3).map(Math.abs))).toEqual(new Set([0]));
  });
});
