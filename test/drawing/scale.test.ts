import { expect, test } from "vitest";
import { render } from "../../src/index.js";
import { arrange } from "../../src/model/arrangement.js";
import { withoutCrowding } from "../../src/model/crowding.js";
import { modelOf } from "../../src/model/model.js";
import { dotsOf } from "../support/dots.js";
import { obj, read } from "../support/models.js";

/** A ring of 60,000 triangles, whose skin is this rough. */
function ring(roughness) {
  const [around, across] = [300, 100];
  let seed = 1;
  const corners = Array.from({ length: around * across }, (_, at) => {
    const [u, v] = [(2 * Math.PI * Math.floor(at / across)) / around, (2 * Math.PI * at) / across];
    seed = (seed * 48271) % 2147483647;
    const tube = 10 + roughness * (seed / 2147483647 - 0.5);
    return [(30 + tube * Math.cos(v)) * Math.cos(u), tube * Math.sin(v), (30 + tube * Math.cos(v)) * Math.sin(u)];
  });
  const index = (i, j) => (i % around) * across + (j % across);
  const faces = corners.flatMap((_, at) => {
    const [i, j] = [Math.floor(at / across), at % across];
    return [
      [index(i, j), index(i, j + 1), index(i + 1, j)],
      [index(i + 1, j), index(i, j + 1), index(i + 1, j + 1)],
    ];
  });
  return read(obj(corners, faces));
}

test("roughness finer than a dot draws nothing, and comes back on zooming in", async () => {
  const [smooth, rough] = [await ring(0), await ring(0.6)];
  const lit = (model, options) => dotsOf(render(model, { columns: 100, rows: 30, ...options })).size;
  expect(lit(rough, {})).toBeLessThan(2 * lit(smooth, {}));
  const near = { view: "front", zoom: 12 };
  expect(lit(rough, near)).toBeGreaterThan(lit(smooth, near) + 1000);
});

test("a fold is drawn from the crease angle up", async () => {
  const rise = Math.tan((20 * Math.PI) / 180);
  const sheet = await read(
    obj(
      [
        [-1, 0, 0],
        [0, 0, 0],
        [0, 1, 0],
        [-1, 1, 0],
        [1, 0, rise],
        [1, 1, rise],
      ],
      [
        [0, 1, 2, 3],
        [1, 4, 5, 2],
      ],
    ),
  );
  const isDrawn = (crease) =>
    /\S/.test(render(sheet, { view: "front", crease }).split("\n")[12].slice(30, 50).replaceAll("\u2800", ""));
  expect([undefined, 21, 19].map(isDrawn)).toEqual([false, false, true]);
});

test("a finned part is drawn from a lighter copy in a picture of any small size", async () => {
  const fins = 20_000;
  const rim = (i, z) => {
    const [radius, angle] = [10 + 0.3 * (i % 2), (2 * Math.PI * i) / fins];
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  const corners = Array.from({ length: 2 * fins }, (_, i) => rim(i >> 1, 30 * (i % 2)));
  const faces = Array.from({ length: fins }, (_, i) => [0, 2, 3, 1].map((step) => (2 * i + step) % (2 * fins)));
  const { surface } = modelOf(arrange(await read(obj(corners, faces))));
  for (const dotLength of [0.3, 1, 3])
    expect(withoutCrowding(surface, dotLength, false).triangles.length).toBeLessThan(surface.triangles.length / 2);
  expect(withoutCrowding(surface, 0.001, false)).toBe(surface);
});
