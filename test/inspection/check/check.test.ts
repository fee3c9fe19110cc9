import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isClosedSolid } from "../../../src/formats/step/check.js";
import { StepText } from "../../../src/formats/step/entities.js";
import { productsOf } from "../../../src/formats/step/products.js";
import { triangleMesh } from "../../../src/geometry/mesh/builder.js";
import { checkModel, loadModel, modelFacts, modelParts } from "../../../src/index.js";
import { modelOf } from "../../../src/model/model.js";
import { archive, mesh as meshXml, model as modelXml, object } from "../../support/3mf.js";
import { durer, folderWith, json, quirk } from "../../support/cli.js";
import { boxes, boxTriangles, close, obj, read, rigidly } from "../../support/models.js";
import {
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
  turns,
} from "../../support/shapes.js";
import { viewer } from "../../support/terminal.js";
import { after, screenOf } from "../../support/viewer.js";

const OF_THE_POSE = ["overhang", "no-contact"];
const kinds = ({ findings }) =>
  Object.fromEntries(findings.flatMap(({ kind, count }) => (OF_THE_POSE.includes(kind) ? [] : [[kind, count]])));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error").map(({ kind }) => kind);
const checked = async (mesh, options = {}, move = undefined) =>
  checkModel(await placed(mesh, move), { up: "z", ...options });

describe("check", () => {
  test("finds a missing face and a flipped one, wherever the part is", () =>
    always([moves, fc.integer({ min: 0, max: 11 })], async (move, chosen) => {
      const [corners, faces] = boxTriangles(BLOCK);
      const points = faces[chosen].map((vertex) => move(corners[vertex]));
      const middle = [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis] / 3, 0));
      const sides = points.map((point, i) => point.map((value, axis) => (value + points[(i + 1) % 3][axis]) / 2));
      const holed = checkModel(await placed([corners, faces.toSpliced(chosen, 1)], move));
      expect([holed.printable, kinds(holed)]).toEqual([false, { hole: 1 }]);
      expect(Math.min(...sides.map((side) => gap(side, holed.findings[0].at[0])))).toBeLessThan(1e-6);
      const flipped = checkModel(await placed([corners, faces.with(chosen, faces[chosen].toReversed())], move));
      expect(flipped.findings.slice(0, 1)).toEqual([
        { kind: "flipped", severity: "error", count: 1, at: [close(middle, 6)] },
      ]);
    }));

  test.each([
    [
      "overlap",
      boxTriangles(BLOCK, [
        [20, 5, 5],
        [40, 15, 20],
      ]),
    ],
    [
      "speck",
      boxTriangles(BLOCK, [
        [40, 0, 0],
        [40.05, 0.05, 0.05],
      ]),
    ],
    ["inside-out", ((mesh) => [mesh[0], mesh[1].map((face) => face.toReversed())])(boxTriangles(BLOCK))],
    ["repeated", ((mesh) => [mesh[0], [...mesh[1], mesh[1][0]]])(boxTriangles(BLOCK))],
    [
      "crack",
      (([corners, [first, ...rest]]) => [
        [...corners, ...first.map((v) => corners[v].map((value) => value + 0.001))],
        [[8, 9, 10], ...rest],
      ])(boxTriangles(BLOCK)),
    ],
  ])("%s is only a note", async (kind, mesh) => {
    const verdict = checkModel(await placed(mesh));
    expect(verdict.printable).toBe(true);
    expect(kinds(verdict)).toHaveProperty(kind);
  });

  test("finds a thin place that is only where two long grooves cross", async () => {
    const [xs, ys] = [
      [-600, 1400],
      [-700, 1300],
    ];
    const grooved = (neck) => {
      const top = (x, y) => [x, y, neck / 2 + 0.02 * Math.abs(y)];
      const bottom = (x, y) => [x, y, -neck / 2 - 0.02 * Math.abs(x)];
      const corners = [
        ...xs.flatMap((x) => [ys[0], 0, ys[1]].map((y) => top(x, y))),
        ...ys.flatMap((y) => [xs[0], 0, xs[1]].map((x) => bottom(x, y))),
      ];
      const faces = [
        [0, 3, 4, 1],
        [1, 4, 5, 2],
        [6, 9, 10, 7],
        [7, 10, 11, 8],
        [0, 1, 2, 9, 6],
        [5, 4, 3, 8, 11],
        [3, 0, 6, 7, 8],
        [2, 5, 11, 10, 9],
      ];
      return [corners, faces];
    };
    const thinnest = async (neck) =>
      (await checked(grooved(neck), { minWall: 0.8 })).findings.find(({ kind }) => kind.startsWith("thin"))?.thickness;
    expect(await thinnest(0.5)).toBeCloseTo(0.5, 1);
    expect(await thinnest(1)).toBeUndefined();
  });

  test("finds a thin fin, but not where it is buried, nor a sharp edge", () =>
    always([moves], async (move) => {
      const fin = await placed(
        boxTriangles(BLOCK, [
          [5, 5, 5],
          [25, 5.5, 20],
        ]),
        move,
      );
      expect(
        [0.4, 0.5, 0.6].map(
          (minWall) => checkModel(fin, { minWall }).findings.find(({ kind }) => kind.startsWith("thin"))?.count,
        ),
      ).toEqual([undefined, undefined, 1]);
      const buried = await placed(
        boxTriangles(BLOCK, [
          [5, 5, 2],
          [25, 5.5, 8],
        ]),
        move,
      );
      expect(kinds(checkModel(buried, { minWall: 0.6 }))).toEqual({ overlap: 1 });
      expect(
        kinds(
          checkModel(
            await placed(
              lathed(
                [
                  [4, 0],
                  [14, 0],
                  [4, 10],
                ],
                24,
              ),
              move,
            ),
            { minWall: 0.6 },
          ),
        ),
      ).toEqual({});
    }));

  test("a wall is measured whole after a much thinner one", async () => {
    const steps = lathed(
      [
        [2, 0],
        [30, 0],
        [30, 0.01],
        [20, 0.01],
        [20, 5],
        [10, 5],
        [10, 0.9],
        [2, 0.9],
      ],
      24,
    );
    const model = await placed(steps);
    expect([0.8, 1].map((minWall) => kinds(checkModel(model, { minWall })).thin)).toEqual([1, 2]);
  });

  test("turns a bar to fit the bed", async () => {
    const bar = await read(
      boxes([
        [0, 0, 0],
        [250, 10, 5],
      ]),
    );
    const bedFor = (...bed) => checkModel(bar, { bed, up: "z" }).bed;
    // 250 cos t + 10 sin t ≤ 200 from t = 39.2°.
    expect([bedFor(250, 10, 5), bedFor(10, 250, 5), bedFor(200, 200, 5)].map(({ turn }) => turn)).toEqual([0, 90, 40]);
    expect([bedFor(180, 180, 5), bedFor(300, 300, 4)]).toEqual([
      { fits: false, turn: null },
      { fits: false, turn: null },
    ]);
  });

  test("a folder gives a table, and the status says no", () => {
    const [corners, faces] = boxTriangles(BLOCK);
    const cwd = folderWith({ "good.obj": obj(corners, faces), "bad.obj": obj(corners, faces.slice(1)) });
    expect(durer("check .", { cwd })).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/bad.obj +NO +gap 1.*\ngood.obj +yes/),
    });
    expect(durer("check good.obj", { cwd }).status).toBe(0);
  });

  test("d brings a gap on the far side into the middle of the screen", async () => {
    const [corners, faces] = boxTriangles(BLOCK);
    const underneath = faces.findIndex((face) => face.every((vertex) => corners[vertex][1] === 0));
    const state = after("d d", { model: await read(obj(corners, faces.toSpliced(underneath, 1))) });
    expect(state.view.pitch).toBeLessThan(0);
    expect(screenOf(state).text).toContain("1 of 1  error: gap");
  });
});

describe("thin", () => {
  const grooved = (left) =>
    profiled(10, [
      [0, 0],
      [20, 0],
      [20, 5],
      [13, 5],
      [10, left],
      [7, 5],
      [0, 5],
    ]);
  const rib = (height) =>
    boxTriangles(BLOCK, [
      [5, 10, 9],
      [25, 10.5, 10 + height],
    ]);
  const pin = (sides) =>
    together(boxTriangles(BLOCK), extruded(20, polygon([15, 10], 0.3 / Math.cos(Math.PI / sides), sides)));
  const wedge = (degrees) =>
    profiled(10, [
      [0, 0],
      [30, 0],
      [0, 30 * Math.tan((degrees * Math.PI) / 180)],
    ]);

  test.each([
    ["the neck under a groove", grooved(0.2), 0.2],
    ["a neck just under the limit", grooved(0.75), 0.75],
    [
      "the neck between two narrow grooves",
      profiled(10, [
        [0, 0],
        [9.5, 0],
        [10, 4.7],
        [10.5, 0],
        [20, 0],
        [20, 10],
        [10.8, 10],
        [10.3, 5.3],
        [9.8, 10],
        [0, 10],
      ]),
      Math.hypot(0.3, 0.6),
    ],
    [
      "the waist of an hourglass",
      lathed(
        [
          [0, 0],
          [5, 0],
          [0.3, 3],
          [3, 9],
          [0, 9],
        ],
        64,
      ),
      0.6,
    ],
    [
      "a strap between two blocks",
      boxTriangles(
        [
          [0, 0, 0],
          [10, 10, 10],
        ],
        [
          [12, 0, 0],
          [22, 10, 10],
        ],
        [
          [9, 4, 0],
          [13, 5.2, 0.3],
        ],
      ),
      0.3,
    ],
    ["the web between a hole and an edge", extruded(1.5, rectangle(20, 20), polygon([2.3, 10], 2, 40)), 0.3],
    [
      "the floor of a narrow pocket",
      lathed(
        [
          [0, 0],
          [9, 0],
          [9, 5],
          [0.6, 5],
          [0.6, 0.2],
          [0, 0.2],
        ],
        20,
      ),
      0.2,
    ],
    ["a round pin", pin(17), 0.6],
    ["a triangular pin", pin(3), 0.6],
    ["a rib over three diameters high", rib(2.8), 0.5],
    [
      "a low rim that is long and very thin",
      boxTriangles(BLOCK, [
        [1, 10, 9],
        [29, 10.2, 12],
      ]),
      0.2,
    ],
  ])("finds %s, however it lies", (_, mesh, thickness) =>
    always(
      [moves],
      async (move) => {
        const found = (await checked(mesh, { minWall: 0.8 }, move)).findings.find(({ kind }) =>
          kind.startsWith("thin"),
        );
        expect(found).toMatchObject({ count: 1, thickness: expect.closeTo(thickness, 1.5) });
      },
      4,
    ),
  );

  test.each([
    ["a knife edge", wedge(30)],
    [
      "a cone's tip",
      lathed(
        [
          [0, 0],
          [5, 0],
          [0, 12],
        ],
        30,
      ),
    ],
    ["a low rib", rib(2)],
    [
      "crossing strokes of a letter",
      boxTriangles(
        BLOCK,
        ...[8, 10].flatMap((at) => [
          [
            [5, at, 9],
            [13, at + 0.6, 10.8],
          ],
          [
            [at, 5, 9],
            [at + 0.6, 13, 10.8],
          ],
        ]),
      ),
    ],
    [
      "a faceted tube of exactly that wall",
      lathed(
        [
          [5, 0],
          [5.8, 0],
          [5.8, 9],
          [5, 9],
        ],
        24,
      ),
    ],
    [
      "two thin plates that lie face to face",
      boxTriangles(
        [
          [0, 0, 0],
          [20, 20, 0.5],
        ],
        [
          [0, 0, 0.5],
          [20, 20, 1],
        ],
      ),
    ],
  ])("passes %s, however it lies", (_, mesh) =>
    always(
      [moves],
      async (move) => {
        expect(kinds(await checked(mesh, { minWall: 0.8 }, move))).not.toHaveProperty("thin");
      },
      4,
    ),
  );

  test("finds an edge that tapers so slowly that it is a wall, unless it lies level as a ramp", async () => {
    expect(errorsOf(await checked(wedge(8), { minWall: 0.8, up: "y" }))).toEqual(["thin"]);
    expect(kinds(await checked(wedge(8), { minWall: 0.8 }))).toEqual({ "thin-floor": 1 });
  });
});

describe("how a part lies", () => {
  // A stem of 10 by 20 under a bar of 40 by 20.
  const TEE = profiled(20, [
    [15, 0],
    [25, 0],
    [25, 20],
    [40, 20],
    [40, 25],
    [0, 25],
    [0, 20],
    [15, 20],
  ]);

  test("is the same under any turn about the vertical, and in any unit", () =>
    always([turns, fc.constantFrom(["mm", 1], ["cm", 10], ["m", 1000], ["in", 25.4])], async (turn, [unit, size]) => {
      const hanging = boxTriangles([
        [50, 0, 5],
        [55, 0.5, 10],
      ]);
      const model = await loadModel(
        Buffer.from(objOf(together(TEE, hanging), (point) => turn(point).map((value) => value / size))),
        { unit },
      );
      const verdict = checkModel(model, { up: "z", minWall: 0.8, bed: [70, 70, 26] });
      expect(errorsOf(verdict)).toEqual(["floating", "thin"]);
      expect([verdict.contact * size ** 2, verdict.overhang * size ** 2]).toEqual(close([200, 602.5], 4));
      expect(verdict.findings[1].thickness * size).toBeCloseTo(0.5, 2);
      expect(checkModel(model, { up: "z", bed: [70, 70, 24] }).bed.fits).toBe(false);
    }));

  test("a tee is better on its head, and then has no better side", async () => {
    expect((await checked(TEE)).better).toEqual({ down: [0, 0, 1], contact: expect.closeTo(800, 6), overhang: 0 });
    expect(await checked(TEE, { up: "-z" })).toMatchObject({ overhang: 0, better: null, findings: [] });
  });

  test("a cone is not better on its blunt tip, though nothing would overhang", async () => {
    const cone = lathed(
      [
        [0, 0],
        [1, 0],
        [20, 40],
        [5, 40],
        [5, 38],
        [0, 38],
      ],
      12,
    );
    // On its base only the recess overhangs. A polygon of twelve sides has an area of 3r².
    expect((await checked(cone, { up: "x" })).better).toMatchObject({
      contact: expect.closeTo(3 * (20 ** 2 - 5 ** 2), 3),
      overhang: expect.closeTo(3 * 5 ** 2, 3),
    });
  });

  test("a tilted block is better on its largest side", async () => {
    const tilt = rigidly([0.3, 0.1]);
    const { better } = await checked(boxTriangles(BLOCK), {}, tilt);
    expect(better).toMatchObject({ contact: expect.closeTo(600, 6), overhang: 0 });
    expect(Math.abs(better.down.reduce((sum, part, i) => sum + part * tilt([0, 0, 1])[i], 0))).toBeCloseTo(1, 9);
  });

  test("a lean counts from a degree past the limit", async () => {
    const leaning = (degrees) =>
      profiled(10, [
        [0, 0],
        [10, 0],
        [10 + 10 * Math.tan((degrees * Math.PI) / 180), 10],
        [0, 10],
      ]);
    expect((await checked(leaning(45.9))).overhang).toBe(0);
    expect((await checked(leaning(60))).overhang).toBeCloseTo(200, 6);
    expect((await checked(leaning(60), { overhang: 60 })).overhang).toBe(0);
  });

  test("faces that another body covers are neither contact twice nor overhang", () =>
    always([turns], async (turn) => {
      const bodies = boxTriangles(
        [
          [0, 0, 0],
          [10, 10, 10],
        ],
        [
          [5, 0, 0],
          [15, 10, 4],
        ],
        [
          [0, 0, 10],
          [14, 10, 12],
        ],
        [
          [-3, 2, 5],
          [3, 8, 7],
        ],
      );
      expect(await checked(bodies, {}, turn)).toMatchObject({
        printable: true,
        contact: expect.closeTo(150, 1),
        overhang: expect.closeTo(40 + 18, 1),
      });
    }));

  test.each([
    [
      "0.25 over another",
      [
        [5, 5, 10.25],
        [9, 9, 14],
      ],
      [],
    ],
    [
      "0.55 over another",
      [
        [5, 5, 10.55],
        [9, 9, 14],
      ],
      ["floating"],
    ],
    [
      "beside another, within its box's reach",
      [
        [30.25, 20.25, 5],
        [35, 25, 9],
      ],
      ["floating"],
    ],
    [
      "inside another",
      [
        [5, 5, 3],
        [9, 9, 7],
      ],
      [],
    ],
    [
      "through another, with no corner near it",
      [
        [-5, 8, 3],
        [40, 9, 4],
      ],
      [],
    ],
    [
      "that is a speck",
      [
        [5, 5, 12],
        [5.05, 5.05, 12.05],
      ],
      [],
    ],
  ])("a body %s", async (_, box, errors) => {
    expect(errorsOf(await checked(boxTriangles(BLOCK, box)))).toEqual(errors);
  });

  test("the parts of an assembly are each set on the bed, and an OBJ's are not", async () => {
    const items = '<item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 1 300 0 50"/>';
    const project = await read(
      archive(modelXml(object(1, meshXml(0))).replace(/<build>.*<\/build>/s, `<build>${items}</build>`)),
    );
    expect(checkModel(project, { bed: [100, 100, 40] })).toMatchObject({
      printable: true,
      contact: expect.closeTo(4.5 * 3.25, 6),
    });
    expect(
      errorsOf(
        await checked(
          boxTriangles(BLOCK, [
            [300, 0, 50],
            [310, 10, 60],
          ]),
        ),
      ),
    ).toEqual(["floating"]);
  });

  test("the viewer shows the overhangs from below, then the better way up, and puts it back", async () => {
    const options = { model: await placed(TEE), view: { up: "z" } };
    expect(after("d d", options).view.pitch).toBeLessThan(0);
    expect(after("d d d", options).view.up).toBe("-z");
    expect(screenOf(after("d d d", options)).text).toContain(
      "Better with z down (--up -z): contact area 800, overhang area 0",
    );
    expect(["d d d d", "d d d escape"].map((keys) => after(keys, options).view.up)).toEqual(["z", "z"]);
  });
});

describe("size", () => {
  test("a model in metres is too small, and the text names the unit", () => {
    const cwd = folderWith({ "a.obj": objOf(boxTriangles(BLOCK), (point) => point.map((value) => value / 1000)) });
    expect(durer("check a.obj", { cwd })).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("in metres it is 30 × 20 × 10 mm (--unit m)"),
    });
    expect(durer("check a.obj --unit m --bed 31x21x21", { cwd }).status).toBe(0);
    expect(durer("check a.obj --unit m --bed 20x20x20", { cwd }).status).toBe(3);
  });

  test("one of under 9 mm³ may be in inches, unless its unit is known", async () => {
    const small = Buffer.from(
      boxes([
        [0, 0, 0],
        [4, 2, 1],
      ]),
    );
    expect(kinds(checkModel(await loadModel(small)))).toEqual({ units: 1 });
    expect(kinds(checkModel(await loadModel(small, { unit: "mm" })))).toEqual({});
  });

  test("a post that is too tall would fit lying down", async () => {
    const { bed } = await checked(
      boxTriangles([
        [0, 0, 0],
        [10, 10, 240],
      ]),
      { bed: [250, 210, 200] },
    );
    expect(bed).toMatchObject({ fits: false, fitsOn: [expect.any(Number), expect.any(Number), 0] });
    expect(
      (
        await checked(
          boxTriangles([
            [0, 0, 0],
            [10, 10, 400],
          ]),
          { bed: [250, 210, 200] },
        )
      ).bed,
    ).toEqual({ fits: false, turn: null });
  });

  test("a plate that fills the bed fits at the one turn that squares it", () =>
    always([fc.integer({ min: 1, max: 899 })], async (tenths) => {
      const angle = tenths / 10 + 0.013;
      const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
      // The notch makes it matter which points are on the hull.
      const plate = extruded(2, [
        [0, 0],
        [90, 0],
        [100, 30],
        [110, 0],
        [200, 0],
        [200, 100],
        [0, 100],
      ]);
      const { bed } = await checked(plate, { bed: [200, 100, 5] }, ([x, y, z]) => [
        x * cos - y * sin,
        x * sin + y * cos,
        z,
      ]);
      expect(bed.turn).toBeCloseTo(180 - angle, 6);
    }));
});

describe("is not blamed", () => {
  test("a part, for a sliver with no area or a flap with no thickness", async () => {
    const sliver = [
      [
        [0, 0, -5],
        [10, 0, -5],
        [20, 0, -5],
      ],
      [[0, 1, 2]],
    ];
    const flap = [
      [
        [30, 0, 0],
        [35, 0, 0],
        [30, 0, 10],
      ],
      [
        [0, 1, 2],
        [0, 2, 1],
      ],
    ];
    const model = await placed(together(boxTriangles(BLOCK), sliver, flap));
    expect(checkModel(model, { up: "z", minWall: 0.8 })).toMatchObject({ printable: true, contact: 600 });
    expect(modelParts(model)).toHaveLength(1);
  });

  test("a STEP solid, unless its own faces leave a gap", () => {
    const text = readFileSync(quirk("inch-mark.step"), "utf8");
    const solids = (step) => productsOf(step).leaves.map(({ id }) => isClosedSolid(step, id));
    expect(new Set(solids(new StepText(text)))).toEqual(new Set([true]));
    const lacking = text.replace(/(CLOSED_SHELL\s*\('[^']*',\s*\()#\d+,/, "$1");
    expect(solids(new StepText(lacking))).toContain(false);
    expect(errorsOf(json("check a.step", { cwd: folderWith({ "a.step": lacking }) })[0])).toEqual(["hole"]);
  });

  test("a closed STEP solid of which OpenCascade drops a face", () => {
    const text = readFileSync(quirk("inch-mark.step"), "utf8").replace(/PLANE\('',#\d+\)/, "SURFACE('')");
    const { stdout, stderr } = durer("check a.step --json", { cwd: folderWith({ "a.step": text }) });
    expect([errorsOf(JSON.parse(stdout)[0]), stderr]).toEqual([[], expect.stringContaining("are left out")]);
  });

  test("a sound solid one of whose faces the mesher laid down twice", () => {
    const [corners, faces] = together(
      boxTriangles(BLOCK),
      boxTriangles([
        [29, 0, 0],
        [50, 20, 0.01],
      ]),
    );
    const errorsFor = (isSoundSolid) => {
      const mesh = triangleMesh(Float64Array.from(corners.flat()), Uint32Array.from(faces.flat()));
      const origin = { format: "step", up: "z", unit: "millimeter", warnings: [] };
      return errorsOf(checkModel(modelOf([{ mesh, name: "lid", isSoundSolid }], origin)));
    };
    expect([true, false].map(errorsFor)).toEqual([[], ["thin"]]);
  });

  test("a sound solid whose mesh has a gap", () => {
    const [corners, faces] = boxTriangles(BLOCK);
    const verdictFor = (isSoundSolid) => {
      const mesh = triangleMesh(Float64Array.from(corners.flat()), Uint32Array.from(faces.slice(1).flat()));
      return checkModel(
        modelOf([{ mesh, name: "lid", isSoundSolid }], {
          format: "step",
          up: "z",
          unit: "millimeter",
          warnings: [],
        }),
      );
    };
    expect([true, false].map((isSound) => verdictFor(isSound).printable)).toEqual([true, false]);
  });
});

test("a shell with no concave edge may still pass through itself", async () => {
  // A pentagram turns the same way at every corner, and covers its middle twice.
  const star = Array.from({ length: 5 }, (_, i) => [Math.cos(0.8 * Math.PI * i), Math.sin(0.8 * Math.PI * i)]);
  const corners = [...star.map(([x, y]) => [20 * x, 20 * y, 0]), [0, 0, 10], [0, 0, -10]];
  const faces = star.flatMap((_, i) => [
    [i, (i + 1) % 5, 5],
    [(i + 1) % 5, i, 6],
  ]);
  expect(kinds(await checked([corners, faces]))).toEqual({ overlap: 1 });
});

test("a large shell that passes through itself is an overlap, and its volume counts that once", async () => {
  // A square ring whose last arm runs on through its first, in one outline.
  const outline = [
    [0, 0],
    [12, 0],
    [12, 12],
    [2, 12],
    [2, -2],
    [3, -2],
    [3, 11],
    [11, 11],
    [11, 1],
    [0, 1],
  ];
  const rings = Array.from({ length: 1101 }, (_, i) => outline.map(([x, y]) => [x, y, i / 100]));
  const sides = rings
    .slice(1)
    .flatMap((_, i) =>
      outline.map((_, j) => [j, (j + 1) % 10].map((k) => 10 * i + k)).map(([a, b]) => [a, b, b + 10, a + 10]),
    );
  const cap = [
    [0, 1, 8, 9],
    [1, 2, 7, 8],
    [2, 3, 6, 7],
    [3, 4, 5, 6],
  ];
  const model = await placed([
    rings.flat(),
    [...sides, ...cap.map((face) => face.toReversed()), ...cap.map((face) => face.map((i) => i + 11_000))],
  ]);
  expect(kinds(checkModel(model, { up: "z" }))).toEqual({ overlap: 1 });
  // Arms of 12, 11, 9 and 13, less the square that two of them share.
  expect(modelFacts(model).volume).toBeCloseTo(11 * (12 + 11 + 9 + 13 - 1), 6);
});

test("Esc ends a long check, and the viewer goes on", async () => {
  const terminal = viewer(["a.obj", "--min-wall", "0.0004"], {
    cwd: folderWith({ "a.obj": objOf(lathed(tube(9.9997), 600)) }),
  });
  await terminal.shows("20 × 20 × 8");
  await terminal.type("d").shows("Checking… Esc stops it.");
  await terminal.type("\x1b").shows("arrows turn");
  await terminal.type("i").shows("watertight");
});

describe("what a slicer refuses or drops", () => {
  const cup = (wall, floor) =>
    lathed(
      [
        [0, 0],
        [15, 0],
        [15, 10],
        [15 - wall, 10],
        [15 - wall, floor],
        [0, floor],
      ],
      48,
    );

  test("a cone on its tip and a block on its edge have no first layer, but a lying cylinder has", async () => {
    expect(
      errorsOf(
        await checked(
          lathed(
            [
              [0, 0],
              [10, 30],
              [0, 30],
            ],
            32,
          ),
        ),
      ),
    ).toEqual(["no-contact"]);
    expect(errorsOf(await checked(profiled(20, polygon([0, 0], 10, 4))))).toEqual(["no-contact"]);
    expect(errorsOf(await checked(profiled(20, polygon([0, 0], 10, 32))))).toEqual([]);
  });

  test("a cone on its tip has no first layer beside a block either, unless it is joined to that", async () => {
    const cone = lathed(
      [
        [0, 0],
        [10, 30],
        [0, 30],
      ],
      32,
    );
    const beside = (x) =>
      together(
        cone,
        boxTriangles([
          [x, -5, 0],
          [30, 5, 30],
        ]),
      );
    expect((await checked(beside(20))).findings[0]).toMatchObject({ kind: "no-contact", count: 1, at: [[0, 0, 0]] });
    expect(errorsOf(await checked(beside(8)))).toEqual([]);
    const raised = boxTriangles([
      [-5, -5, 0.25],
      [5, 5, 9],
    ]);
    expect(errorsOf(await checked(together(cone, raised)))).toEqual(["no-contact"]);
  });

  test.each([
    [0.008, []],
    [0.02, []],
    [0.2, ["hole"]],
  ])("a post whose end is %f short of its wall has the errors %j", async (slit, errors) => {
    const steps = [...Array(96).keys()];
    const even = steps.filter((i) => i % 2 === 0);
    const ring = (radius, z) => polygon([0, 0], radius, 96).map((point) => [...point, z]);
    // The end hangs on the wall by one edge, and has slivers round its rim.
    const end = (i) => (i % 96 < 2 ? i % 96 : 192 + i);
    const post = [
      [...ring(12, 0), ...ring(12, 60), ...ring(12 - slit, 0)],
      [
        ...even.map((i) => [end(i + 2), end(i + 1), end(i)]),
        even.map(end).reverse(),
        ...steps.map((i) => [i, (i + 1) % 96, 96 + ((i + 1) % 96), 96 + i]),
        steps.map((i) => 96 + i),
      ],
    ];
    expect(errorsOf(await checked(post, { minWall: 0.8 })).slice(0, 1)).toEqual(errors);
  });

  test("a wall under 0.12 is found by default, wherever the part is", () =>
    always([turns], async (turn) => {
      const { findings } = await checked(cup(0.1, 2), {}, turn);
      expect(findings[0]).toMatchObject({ kind: "thin", severity: "error", thickness: expect.closeTo(0.1, 2) });
      expect(errorsOf(await checked(cup(0.13, 2), {}, turn))).toEqual([]);
    }));

  test("it takes 20 mm² of sheet, and none that lies on another body", async () => {
    const withFin = (length) =>
      boxTriangles(BLOCK, [
        [2, 5, 10],
        [2 + length, 5.1, 12],
      ]);
    expect(errorsOf(await checked(withFin(9)))).toEqual([]);
    expect(errorsOf(await checked(withFin(11)))).toEqual(["thin"]);
    expect(
      errorsOf(
        await checked(
          boxTriangles(BLOCK, [
            [2, 2, 10],
            [28, 18, 10.1],
          ]),
        ),
      ),
    ).toEqual([]);
  });

  test("the text says when thicker walls were not checked", () => {
    const cwd = folderWith({ "a.obj": boxes(BLOCK) });
    expect(durer("check a.obj", { cwd }).stdout).toContain("Walls over 0.12 mm were not checked; --min-wall");
    expect(durer("check a.obj --min-wall 1", { cwd }).stdout).not.toContain("not checked");
  });

  test("a level floor is a note, unless it has no layer or stands on its side", async () => {
    const options = { minWall: 0.8 };
    const floored = await checked(cup(2, 0.4), options);
    expect([floored.printable, kinds(floored)["thin-floor"]]).toEqual([true, 1]);
    expect(errorsOf(await checked(cup(2, 0.08), options))).toEqual(["thin"]);
    expect(errorsOf(await checked(cup(2, 0.4), { ...options, up: "x" }))).toEqual(["thin"]);
  });

  test("a card is a floor into its corners", async () => {
    expect(
      errorsOf(
        await checked(
          boxTriangles([
            [0, 0, 0],
            [30, 30, 0.4],
          ]),
          { minWall: 0.8 },
        ),
      ),
    ).toEqual([]);
  });

  test("a wedge that lies flat is no thin sheet", async () => {
    expect(
      errorsOf(
        await checked(
          profiled(80, [
            [0, 0],
            [30, 0],
            [0, 3],
          ]),
        ),
      ),
    ).toEqual([]);
  });

  test("a level bar is no floor", async () => {
    expect(
      errorsOf(
        await checked(
          boxTriangles(BLOCK, [
            [30, 5, 0],
            [45, 5.6, 0.5],
          ]),
          { minWall: 0.8 },
        ),
      ),
    ).toEqual(["thin"]);
  });

  test.each([
    [
      "0.4 over another",
      [
        [5, 5, 10.4],
        [15, 15, 14],
      ],
      [],
    ],
    [
      "0.6 over another",
      [
        [5, 5, 10.6],
        [15, 15, 14],
      ],
      ["floating"],
    ],
    [
      "0.2 beside another",
      [
        [30.2, 5, 5],
        [40, 15, 9],
      ],
      ["floating"],
    ],
    [
      "against another",
      [
        [30, 5, 5],
        [40, 15, 9],
      ],
      [],
    ],
  ])("a body %s", async (_, box, errors) => {
    expect(errorsOf(await checked(boxTriangles(BLOCK, box)))).toEqual(errors);
  });
});
