import { describe, expect, test } from "vitest";
import { triangleMesh } from "../../../src/geometry/mesh/builder.js";
import { diffModels, modelHoles } from "../../../src/index.js";
import { modelOf } from "../../../src/model/model.js";
import { durer, folderWith } from "../../support/cli.js";
import { boxes, close, read } from "../../support/models.js";
import { BLOCK, extruded, lathed, objOf, placed, polygon, rectangle, tube } from "../../support/shapes.js";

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

  const textOf = (...meshes) =>
    durer("diff a.obj b.obj", { cwd: folderWith({ "a.obj": objOf(meshes[0]), "b.obj": objOf(meshes[1]) }) }).stdout;

  test("gives a countersink's new diameter", () => {
    const sunk = (radius) => lathed([...tube(2).slice(0, 3), [radius, 8], [2, 10 - radius]], 64);
    expect(textOf(sunk(3.2), sunk(3.5))).toContain("\nhole Ø4, countersink Ø6.4 → Ø7\n");
  });

  test("gives the width that is left where a blunt point was cut flat", () => {
    const diamond = (half) => {
      const side = [
        [half, -3 * (25 - half)],
        [half, 3 * (25 - half)],
        [0, 75],
      ].slice(Number(half === 25));
      return extruded(5, [...side, ...side.map(([x, y]) => [-x, -y])]);
    };
    expect(textOf(diamond(25), diamond(24.5))).toContain("\nwidth (x) 50 → 49\n");
  });

  test("does not say that a pocket came and went where it rose with its face", () => {
    const block = (top) =>
      lathed(
        [
          [0, 0],
          [10, 0],
          [10, top],
          [3, top],
          [3, top - 2],
          [0, top - 2],
        ],
        32,
      );
    expect(textOf(block(8), block(11))).toMatch(/\nheight \(z\) 8 → 11\n1 region added/);
  });

  test("names no change of a hole that the mesher left a face out of, and names the others", async () => {
    const drilled = (radius) =>
      extruded(4, rectangle(60, 30), polygon([10, 10], radius, 32), polygon([50, 10], radius, 32));
    const [corners, polygons] = drilled(2);
    const faces = polygons.slice(0, -1).flatMap(([a, b, c, d]) => (d === undefined ? [a, b, c] : [a, b, c, a, c, d]));
    const now = await placed(drilled(2.5));
    const placesFor = (isSoundSolid) => {
      const mesh = triangleMesh(Float64Array.from(corners.flat()), Uint32Array.from(faces));
      const origin = { format: "step", up: "z", unit: "millimeter", warnings: [] };
      const { edits } = diffModels(modelOf([{ mesh, name: "bar", isSoundSolid }], origin), now);
      return edits.map((edit) => Math.round(edit.new.centre[0])).sort();
    };
    expect([true, false].map(placesFor)).toEqual([[10], [10, 50]]);
  });

  const slot = (x, width, length) =>
    polygon([x, 15], width / 2, 32, Math.PI / 32).map(([px, y]) => [
      px + (Math.sign(px - x) * (length - width)) / 2,
      y,
    ]);

  test.each([
    [slot(20, 4, 12), slot(20, 4, 14), "slot 4×12 → 4×14"],
    [slot(20, 4, 12), polygon([20, 15], 3, 32), "hole Ø6 added\nslot 4×12 gone"],
    [polygon([20, 15], 3, 6), polygon([20, 15], 3.2, 6), "hole hex 5.2 across flats → hex 5.54 across flats"],
  ])("tells of slots and hexagons in plain words (%#)", (old, now, text) => {
    expect(textOf(...[old, now].map((outline) => extruded(4, rectangle(40, 30), outline)))).toContain(`\n${text}\n`);
  });

  test("puts the hole that changed most first", () => {
    const [old, now] = [{}, { x: 10.5, radius: 1.65 }].map(plate);
    const cwd = folderWith({ "a.obj": old, "b.obj": now });
    expect(durer("diff a.obj b.obj", { cwd }).stdout).toContain("\nhole Ø5 moved 0.5 along x\n3 × hole Ø3.2 → Ø3.3\n");
  });

  test("names a bore that grew by the thickness of its wall, though nearly all the surface changed", () => {
    const sleeve = (radius) =>
      lathed(
        [
          [radius, 0],
          [radius + 2, 0],
          [radius + 2, 30],
          [radius, 30],
        ],
        64,
      );
    expect(textOf(sleeve(18), sleeve(20))).toContain("\nhole Ø36 → Ø40\n");
  });

  test("does not say that a hole came and went where it moved along its axis with a thin web", () => {
    const webbed = (z) =>
      lathed(
        [
          [9, 0],
          [10, 0],
          [10, 8],
          [9, 8],
          [9, z + 0.2],
          [3, z + 0.2],
          [3, z],
          [9, z],
        ],
        32,
      );
    expect(textOf(webbed(3), webbed(3.3))).not.toContain("Ø6");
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

  test("gives no new size to an oval bore whose vertices are only spread otherwise", async () => {
    const plateWith = (height, crowding) => {
      const angles = Array.from({ length: 160 }, (_, i) => (i * Math.PI) / 80).map(
        (a) => a + crowding * Math.sin(2 * a),
      );
      return placed(
        extruded(
          height,
          rectangle(40, 40),
          angles.map((a) => [20 + 10.2 * Math.cos(a), 20 + 10 * Math.sin(a)]),
        ),
      );
    };
    const [old, now] = await Promise.all([plateWith(8, 0.4), plateWith(9, -0.4)]);
    expect(modelHoles(now)[0].diameter - modelHoles(old)[0].diameter).toBeGreaterThan(0.05);
    expect(diffModels(old, now).edits).toMatchObject([{ kind: "size", axis: "z" }]);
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
