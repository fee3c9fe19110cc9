import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { castRay, modelFacts, modelParts, projectionMatrix, render } from "../../../src/index.js";
import { explodedShifts } from "../../../src/model/parts/explode.js";
import { renderCommand } from "../../../src/viewer/panels/render-command.js";
import { twoPlates } from "../../support/3mf.js";
import { durer, folderWith, json, withModel } from "../../support/cli.js";
import { dotsOf, isLitNear, onScreen } from "../../support/dots.js";
import { binaryStl, boxes, boxTriangles, obj, read, textStl } from "../../support/models.js";
import { after, screenOf } from "../../support/viewer.js";

const cubeAt = (x, side = 2) => [
  [x, 0, 0],
  [x + side, side, side],
];

/** An OBJ of boxes, with a line such as "o name" before the faces of each. */
function named(entries) {
  let face = 0;
  const heads = Object.keys(entries);
  return boxes(...Object.values(entries)).replace(/^f/gm, () =>
    face++ % 6 === 0 ? `${heads[(face - 1) / 6]}\nf` : "f",
  );
}
const KIT = named({ "o base": cubeAt(0, 4), "o Bolts\ng bolt (left)": cubeAt(5), "g bolt*": cubeAt(8) });
const namesOf = (model, options) => modelParts(model, options).map(({ name }) => name);

test("OBJ objects and groups, and a text STL's solids, are parts", async () => {
  expect(modelParts(await read(KIT))).toMatchObject([
    { name: "base", count: 1, size: [4, 4, 4], volume: 64, colour: null, plate: null, hidden: false },
    { name: "bolt (left)", groups: ["Bolts"], volume: 8 },
    { name: "bolt*", groups: ["Bolts"] },
  ]);
  expect(namesOf(await read(textStl() + textStl().replaceAll("part", "lid 2")))).toEqual(["part", "lid 2"]);
});

test("an OBJ's part has the colour of its material", () => {
  const cwd = folderWith({
    "a.obj": `mtllib my lib.mtl\nusemtl red\n${KIT}`,
    "my lib.mtl": "newmtl red\nKd 1 0.2 0\n",
  });
  expect(json("parts a.obj", { cwd })[0].colour).toBe("#ff3300");
});

test("a file with no parts gives its bodies, each with its cavities", async () => {
  const model = await read(
    binaryStl(
      ...boxTriangles(
        cubeAt(0, 9),
        [[1, 1, 1], [8, 8, 8], "inverted"],
        [
          [3, 3, 3],
          [4, 4, 4],
        ],
        cubeAt(9),
      ),
    ),
  );
  expect(modelParts(model).map(({ name, volume }) => [name, volume])).toEqual([
    ["body 1", 729 - 343],
    ["body 2", 1],
    ["body 3", 8],
  ]);
  expect(modelFacts(model, { hide: ["body 1"] })).toMatchObject({ parts: 2, volume: 9, min: [3, 0, 0] });
});

test.each([
  [{ part: ["BOLTS"] }, ["bolt (left)", "bolt*"]],
  [{ part: ["b?se", "*(left)"] }, ["base", "bolt (left)"]],
  [{ part: ["bolt\\*"] }, ["bolt*"]],
  [{ part: ["b*"], hide: ["bolt*"] }, ["base"]],
])("%j chooses %j", async (options, names) => {
  expect(namesOf(await read(KIT), options)).toEqual(names);
});

test.each(["info", "parts", "render", "project", "ray --origin 0,0 --direction 1,1"])(
  "%s lists the names when none matches",
  (command) => {
    expect(durer(`${command} model --hide nut`, withModel(KIT))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/"nut".*base, bolt \(left\), bolt\*, Bolts/),
    });
  },
);

test("a ray names the part that it hits", async () => {
  const ray = { origin: [20, 1, 1], direction: [-1, 0, 0] };
  expect(castRay(await read(KIT), ray)).toMatchObject({ t: 10, part: "bolt*" });
  expect(castRay(await read(KIT), ray, { hide: ["bolts"] })).toMatchObject({ t: 16, part: "base" });
});

test("no size in text spans two plates", () => {
  const cwd = folderWith({ "a.3mf": twoPlates(), "b.3mf": twoPlates() });
  for (const command of [
    "info a.3mf",
    "info .",
    "render . --size 120x24",
    "render a.3mf --layout third-angle --size 200x50",
  ]) {
    const { stdout } = durer(command, { cwd });
    expect([command, /40 ?[×m]/.test(stdout), stdout.includes("340")]).toEqual([command, true, false]);
  }
  expect(durer("info a.3mf --plate 3", { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("1, 2") });
});

test("exploded, any boxes are clear of each other, those with one centre too", () => {
  const corner = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 3, maxLength: 3 });
  const box = fc
    .tuple(corner, corner)
    .map(([min, size]) => ({ min, max: min.map((low, axis) => low + size[axis] + 1) }));
  fc.assert(
    fc.property(fc.array(box, { minLength: 2, maxLength: 9 }), (list) => {
      const shifts = explodedShifts(list, 1);
      const end = (i, side, axis) => list[i][side][axis] + shifts[i][axis];
      const areApart = (i, j) =>
        [0, 1, 2].some(
          (axis) => end(i, "max", axis) < end(j, "min", axis) || end(j, "max", axis) < end(i, "min", axis),
        );
      expect(list.every((_, i) => list.every((_, j) => i === j || areApart(i, j)))).toBe(true);
    }),
  );
});

test("bodies that pass through each other get a line where they meet", async () => {
  const model = await read(
    boxes(
      [
        [0, 0, 0],
        [10, 10, 10],
      ],
      [
        [3, 3, 5],
        [7, 7, 14],
      ],
    ),
  );
  const [dots, rows] = [dotsOf(render(model)), projectionMatrix(model)];
  for (const point of [
    [7, 4, 10],
    [7, 6, 10],
    [5, 7, 10],
  ])
    expect(isLitNear(dots, onScreen(rows, point))).toBe(true);
});

describe("the opening picture", () => {
  const chair = [
    [
      [0, 0, 0],
      [0.5, 0.45, 0.5],
    ],
    [
      [0, 0.45, 0],
      [0.5, 1, 0.1],
    ],
  ];
  const cloud = Array.from({ length: 500 }, (_, i) => [(i % 5) / 8, (i % 11) / 10, (i % 7) / 12]);
  const heightOf = async (content, options) => {
    const rows = projectionMatrix(await read(content), options);
    return onScreen(rows, [0, 0, 0])[1] - onScreen(rows, [0, 1, 0])[1];
  };

  test.each([
    [
      "a floor",
      boxes(...chair, [
        [-20, -0.05, -20],
        [20, 0, 20],
      ]),
    ],
    [
      "1 far body",
      boxes(...chair, [
        [60, 0, 0],
        [60.1, 0.1, 0.1],
      ]),
    ],
    ["2 stray points", obj([...cloud, [70, 0, 0], [0, -50, 9]], [])],
  ])("leaves out %s, says so, and can fit it all", async (words, input) => {
    expect(await heightOf(input)).toBeGreaterThan(40);
    expect(await heightOf(input, { whole: true })).toBeLessThan(8);
    expect(durer("render model", withModel(input)).stderr).toContain(words);
    const model = await read(input);
    expect([
      screenOf(after([], { model })).text.includes("F fit all"),
      screenOf(after("F", { model })).text.includes("F fit all"),
    ]).toEqual([true, false]);
    expect(Math.max(...modelFacts(model).size)).toBeGreaterThan(39);
  });

  test.each([
    [
      "a plate with a small part on it",
      boxes(
        [
          [0, 0, 0],
          [200, 2, 200],
        ],
        [
          [90, 2, 90],
          [100, 12, 100],
        ],
      ),
    ],
    ["two like parts far apart", boxes(cubeAt(0), cubeAt(90))],
  ])("keeps all of %s", (_, input) => {
    expect(durer("render model", withModel(input)).stderr).toBe("");
  });

  test.each([
    ["x", [1, 0, 0]],
    ["-x", [-1, 0, 0]],
    ["y", [0, 1, 0]],
    ["-y", [0, -1, 0]],
    ["z", [0, 0, 1]],
    ["-z", [0, 0, -1]],
  ])("with %s up has it up, unmirrored", async (up, axis) => {
    const rows = projectionMatrix(await read(KIT), { up, view: "front" });
    const [x, y, z] = rows.map((row) => row.slice(0, 3));
    const step = [0, 1].map((column) => axis.reduce((sum, share, i) => sum + share * rows[i][column], 0));
    const handedness =
      x[0] * (y[1] * z[2] - y[2] * z[1]) - x[1] * (y[0] * z[2] - y[2] * z[0]) + x[2] * (y[0] * z[1] - y[1] * z[0]);
    expect([Math.abs(step[0]), Math.sign(step[1]), Math.sign(handedness)]).toEqual([0, -1, 1]);
  });
});

describe("in the viewer", async () => {
  const model = await read(KIT);
  const shownAfter = (keys) => after(keys, { model }).figure.parts.map(({ name }) => name);

  test.each([
    ["o end enter", ["bolt*"]],
    ["o end enter o end enter", ["base", "bolt (left)", "bolt*"]],
    ["o space", ["bolt (left)", "bolt*"]],
    ["o space space", ["base", "bolt (left)", "bolt*"]],
    ["o enter o down space", ["base", "bolt (left)"]],
    ["o enter o space", ["base"]],
    ["o enter 4 escape", ["base", "bolt (left)", "bolt*"]],
  ])("%s shows %j", (keys, names) => {
    expect(shownAfter(keys)).toEqual(names);
  });

  test("the list, the status line and the command say what is shown", () => {
    const state = after("e e o space", { model });
    expect(screenOf(state).panel).toMatch(/\[ \] base.*\n.*\[x\] bolt \(left\)/);
    expect(screenOf(state).status).toMatch(/5 × 2 × 2.*2 of 3 parts +explode 0.5/);
    expect(renderCommand({ path: "a" }, state.selection, state.view, state.size)).toContain(
      "--hide base --explode 0.5",
    );
  });

  test("the ray cursor names the part, on a cut face too", () => {
    expect(screenOf(after("x r", { model })).text).toMatch(/(base|bolt\*): /);
    expect(
      screenOf(after("r", { model, view: { view: "front", cut: { axis: 2, at: 1 }, pan: [0.3, 0] } })).text,
    ).toMatch(/base: surface \(.*, 1\)/);
  });

  test("the wheel zooms towards the pointer", () => {
    const aimed = (...actions) => {
      const click = ["press", "release"].map((action) => ({ mouse: { action, column: 32, row: 13 } }));
      return after(["r", ...actions, ...click, "enter"]).marks[0].point.map((value) => value.toFixed(6));
    };
    const wheel = { mouse: { action: "wheel-up", column: 32, row: 13 } };
    expect(aimed(wheel, wheel, wheel)).toEqual(aimed());
  });
});
