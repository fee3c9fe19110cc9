import { describe, expect, test } from "vitest";
import { brightnessOf } from "../../../src/base/text/colour.js";
import { shadesOn } from "../../../src/drawing/fields/colour-scale.js";
import { pointsOf } from "../../../src/geometry/vector.js";
import { castRay, modelField, modelFromPoints, modelsTogether, projectionMatrix, render } from "../../../src/index.js";
import { ground, las, vtu } from "../../bench/data.js";
import { colouredCellsOf, readData } from "../../support/data.js";
import { dotsOf, isLitNear, onScreen } from "../../support/dots.js";
import { drawn, motionLevelsOf } from "../../support/models.js";

const IN_COLOUR = { color: true, trueColor: true };
const plain = (text) => text.replace(/\x1b\[[\d;]*m/g, "");
const lightOf = ({ colour: [red, green, blue] }) => 0.3 * red + 0.59 * green + 0.11 * blue;
const ramp = () =>
  readData(
    "a.vtu",
    vtu(400, (x) => 10 * x),
  );
const groundPoints = (count) => [...ground(count)].filter((_, at) => at % 4 < 3);

describe("a field on a mesh", () => {
  test("has a contour at each round value, brighter as it rises, and a legend", async () => {
    const [model, view] = [await ramp(), { view: "front" }];
    const text = render(model, { ...view, ...IN_COLOUR, style: "outline" });
    const [matrix, cells] = [projectionMatrix(model, view), colouredCellsOf(text)];
    const lights = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((value) => {
      const [x, y] = onScreen(matrix, [value / 10, 0, 0.5]).map(Math.round);
      return lightOf(cells.find(({ column, row }) => column === x >> 1 && row === y >> 2));
    });
    expect(lights).toEqual([...new Set(lights)].sort((a, b) => a - b));
    expect(isLitNear(dotsOf(plain(text)), onScreen(matrix, [0.55, 0, 0.5]))).toBe(false);
    expect(plain(text)).toMatch(/T: 0 █+ 10/);
    expect(render(model, { range: [2, 4] })).toContain("T: 2 to 4, a contour every 0.2");
    expect(render(model, { field: "NONE" })).not.toContain("T:");
  });

  test("shows inside a cut", async () => {
    // T = 16·x(1-x)·z(1-z) on the middle plane, so it is a half where x(1-x) is an eighth.
    const [model, view] = [
      await readData("a.vtu", vtu(50_000)),
      { view: "front", cut: { axis: 1 }, columns: 160, rows: 60 },
    ];
    const [dots, matrix] = [dotsOf(render(model, view)), projectionMatrix(model, view)];
    expect(isLitNear(dots, onScreen(matrix, [(1 - Math.SQRT1_2) / 2, 0.5, 0.5]))).toBe(true);
    expect(isLitNear(dots, onScreen(matrix, [0.5, 0.5, 0.5]), 8)).toBe(false);
  });

  test("is read where a ray hits, and by a program", async () => {
    const model = await ramp();
    expect(castRay(model, { origin: [0.33, 0.6, 5], direction: [0, 0, -1] }).fields.T).toBeCloseTo(3.3, 6);
    const { values, positions } = modelField(model, "t");
    expect(values).toHaveLength(125);
    expect([...values]).toEqual([...values].map((_, point) => 10 * positions[3 * point]));
    expect(() => render(model, { field: "U" })).toThrow("the fields are T");
  });

  test("keeps a jump where vertices are welded", async () => {
    const header = ["x", "y", "z", "p"].map((name) => `property float ${name}\n`).join("");
    const model = await readData(
      "a.ply",
      `ply\nformat ascii 1.0\nelement vertex 6\n${header}element face 2\nproperty list uchar int vertex_indices\nend_header\n0 0 0 1\n1 0 0 1\n0 1 0 1\n1 0 0 5\n1 1 0 5\n0 1 0 5\n3 0 1 2\n3 3 4 5\n`,
    );
    expect([0.4, 0.6].map((at) => castRay(model, { origin: [at, at, 1], direction: [0, 0, -1] }).fields.p)).toEqual([
      1, 5,
    ]);
  });
});

describe("a cloud", () => {
  test("is coloured by height, and a cut keeps one side", () => {
    const model = modelFromPoints(groundPoints(20_000));
    const cells = colouredCellsOf(render(model, { view: "front", ...IN_COLOUR }));
    expect(lightOf(cells[0])).toBeGreaterThan(lightOf(cells.at(-1)) + 80);
    const view = { view: "top", cut: { axis: 0, at: 500, keep: "above" } };
    const [dots, matrix] = [dotsOf(render(model, view)), projectionMatrix(model, view)];
    expect([250, 750].map((x) => isLitNear(dots, onScreen(matrix, [x, 500, 0]), 3))).toEqual([false, true]);
  });

  test("lies flat whichever axis it is thin along", async () => {
    const text = (order) =>
      [...Array(50).keys()]
        .map((i) => order.map((axis) => [i % 7, (3 * i) % 11, 0.1 * (i % 2)][axis]).join(" "))
        .join("\n");
    const ply = (body) =>
      `ply\nformat ascii 1.0\nelement vertex 50\nproperty float x\nproperty float y\nproperty float z\nend_header\n${body}\n`;
    expect((await readData("a.ply", ply(text([0, 1, 2])))).up).toBe("z");
    expect((await readData("a.xyz", text([0, 2, 1]))).up).toBe("y");
  });

  test("keeps a lone point and a thin pole, in the level for motion too", () => {
    const pole = Array.from({ length: 30 }, (_, i) => [500, 500, 60 + 5 * i]);
    const cloud = modelFromPoints([...groundPoints(400_000), ...pole.flat(), 300, 700, 300]);
    const [matrix, dots] = [projectionMatrix(cloud), dotsOf(plain(render(cloud, IN_COLOUR)))];
    const [[{ surface: level }]] = motionLevelsOf(drawn(cloud));
    const kept = pointsOf(level.positions).filter(([, , z]) => z >= 60);
    expect(level.points.length).toBeLessThan(300_000);
    expect(kept).toEqual([...pole, [300, 700, 300]]);
    expect(kept.filter((point) => !isLitNear(dots, onScreen(matrix, point)))).toEqual([]);
  });

  test("names the classes of a LAS file", async () => {
    const model = await readData(
      "a.las",
      las(ground(500), { more: (file, at, point) => file.writeUInt8(point % 2 ? 2 : 6, at + 15) }),
    );
    const text = render(model, { field: "classification", ...IN_COLOUR });
    expect(plain(text)).toMatch(/█ 2 ground +█ 6 building/);
    expect(new Set(colouredCellsOf(text).map(({ colour }) => String(colour))).size).toBe(2);
  });

  test("in degrees is as wide as it is on the ground", async () => {
    const text = groundPoints(300)
      .map((value, at) => [10 + value / 55_660, 60 + value / 111_320, value][at % 3] + (at % 3 === 2 ? "\n" : " "))
      .join("");
    const matrix = projectionMatrix(await readData("a.xyz", text), { view: "front" });
    const [origin, east, up] = [
      [10, 60, 0],
      [10 + 100 / 55_660, 60, 0],
      [10, 60, 100],
    ].map((point) => onScreen(matrix, point));
    expect((east[0] - origin[0]) / (origin[1] - up[1])).toBeCloseTo(1, 2);
  });
});

test("files that are together each get a colour and a name", () => {
  const text = render(
    modelsTogether({
      "left.xyz": modelFromPoints([0, 0, 0, 0, 0, 1]),
      "right.xyz": modelFromPoints([3, 0, 0, 3, 0, 1]),
    }),
    { view: "front", ...IN_COLOUR },
  );
  const [left, right] = colouredCellsOf(text).map(({ colour }) => colour.join(";"));
  expect(left).not.toBe(right);
  expect(text).toMatch(new RegExp(`${left}m█.*left.xyz.*${right}m█.*right.xyz`));
});

test("the scale rises in brightness, and stands out from its ground", () => {
  for (const [name, paper] of [
    ["dark", 0],
    ["light", 1],
  ]) {
    const lights = shadesOn(name, 12).map(brightnessOf);
    expect(lights).toEqual(lights.toSorted((a, b) => a - b));
    expect(Math.min(...lights.map((light) => Math.abs(light - paper)))).toBeGreaterThan(0.25);
  }
});

describe("a legend", () => {
  const legendOf = (model, options = {}) =>
    plain(render(model, { ...IN_COLOUR, ...options }))
      .trimEnd()
      .split("\n")
      .slice(-2)
      .join("\n");
  const isInvalid = ({ colour }) => colour?.join() === "255,32,208";

  test("gives the true extreme at each end that values lie past", async () => {
    expect(legendOf(await ramp())).not.toContain("off scale");
    expect(legendOf(await ramp(), { range: [0, 9.999] })).toMatch(/T: 0 █+ 10$/);
    expect(legendOf(await ramp(), { range: [0, 5] })).toMatch(/T: 0 █+ 5 +off scale: max 10$/);
    expect(legendOf(await ramp(), { range: [2, 5], color: false, columns: 30 })).toMatch(/min 0, max 10$/);
  });

  test("of a cloud runs from the 2nd to the 98th percentile", () => {
    const heat = Array.from({ length: 1001 }, (_, i) => i);
    const cloud = modelFromPoints(groundPoints(1001), { fields: { heat } });
    expect(legendOf(cloud, { field: "heat" })).toMatch(/heat: 20 █+ 980 +off scale: min 0, max 1000$/);
  });

  test("of a cloud is the whole range where the percentiles differ only by rounding", () => {
    const heat = Array.from({ length: 1001 }, (_, i) => (i === 500 ? 4 : 1 + i * Number.EPSILON));
    expect(legendOf(modelFromPoints(groundPoints(1001), { fields: { heat } }), { field: "heat" })).toMatch(
      /heat: 1 █+ 4$/,
    );
  });

  test("never calls NaN zero", async () =>
    expect(
      legendOf(
        await readData(
          "a.vtu",
          vtu(6, () => Number.NaN),
        ),
      ),
    ).toMatch(/T: no finite value +█ 8 NaN or infinite/));

  test.each(["outline", "dashed", "mesh", "wire", "shaded", "solid"])(
    "counts invalid values, and %s shows them",
    async (style) => {
      const model = await readData(
        "a.vtu",
        vtu(400, (x, y, z) => (x === 0.5 && y === 0 && z === 0.5 ? Infinity : x)),
      );
      const picture = render(model, { ...IN_COLOUR, style, view: "front" })
        .trimEnd()
        .split("\n")
        .slice(0, -1)
        .join("\n");
      expect(legendOf(model, { style })).toContain("1 NaN or infinite");
      if (style === "solid") expect(picture).toMatch(/;2;2\d\d;[23]\d;(1[6-9]|20)\d[;m]/);
      else expect(colouredCellsOf(picture).some(isInvalid)).toBe(true);
    },
  );

  test("does not take a file that lacks the field for invalid", async () => {
    const both = modelsTogether({ a: await ramp(), b: modelFromPoints(groundPoints(9).map((value) => value / 500)) });
    const text = render(both, { ...IN_COLOUR, field: "T" });
    expect([text.includes("NaN"), colouredCellsOf(text).some(isInvalid)]).toEqual([false, false]);
  });
});
