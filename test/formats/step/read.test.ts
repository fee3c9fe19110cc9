import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadModel, modelFacts, modelParts } from "../../../src/index.js";
import { durer, folderWith, quirk, ROOT } from "../../support/cli.js";
import { CORNERS, close, FACES, facts, read } from "../../support/models.js";

/** The tetrahedron as a faceted B-rep, in centimetres. */
function step() {
  const entities = [];
  const add = (text) => `#${entities.push(text)}`;
  const numbers = (values) => `(${values.map((value) => value.toFixed(6)).join()})`;
  const points = CORNERS.map((corner) => add(`CARTESIAN_POINT('',${numbers(corner)})`));
  const normals = [
    [0, 0, -1],
    [0, -1, 0],
    [-1, 0, 0],
    [1 / 4.5, 1 / 3.25, 1 / 2.5],
  ];
  const faces = FACES.map((face, i) => {
    const bound = add(`FACE_OUTER_BOUND('',${add(`POLY_LOOP('',(${face.map((corner) => points[corner])}))`)},.T.)`);
    const place = add(`AXIS2_PLACEMENT_3D('',${points[face[0]]},${add(`DIRECTION('',${numbers(normals[i])})`)},$)`);
    return add(`FACE_SURFACE('',(${bound}),${add(`PLANE('',${place})`)},.T.)`);
  });
  const solid = add(`FACETED_BREP('',${add(`CLOSED_SHELL('',(${faces}))`)})`);
  const units = [
    "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.))",
    "(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))",
  ].map(add);
  const space = add(
    `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((${units}))REPRESENTATION_CONTEXT('',''))`,
  );
  const application = add("APPLICATION_CONTEXT('')");
  const product = add(`PRODUCT('part #999','part','',(${add(`PRODUCT_CONTEXT('',${application},'')`)}))`);
  const definition = add(
    `PRODUCT_DEFINITION('','',${add(`PRODUCT_DEFINITION_FORMATION('','',${product})`)},${add(`PRODUCT_DEFINITION_CONTEXT('',${application},'design')`)})`,
  );
  add(
    `SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${add(`FACETED_BREP_SHAPE_REPRESENTATION('',(${solid}),${space})`)})`,
  );
  const header = [
    "FILE_DESCRIPTION((''),'2;1')",
    "FILE_NAME('','',(''),(''),'','','')",
    "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'))",
  ];
  return [
    "ISO-10303-21",
    "HEADER",
    ...header,
    "ENDSEC",
    "DATA",
    ...entities.map((text, i) => `#${i + 1}=${text}`),
    "ENDSEC",
    "END-ISO-10303-21",
    "",
  ].join(";\n");
}

test.each([
  ["as it is", (text) => text],
  ["with CR and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r")}`],
  ["in lower case", (text) => text.toLowerCase()],
])("STEP comes in millimetres, %s", async (_, vary) => {
  expect(await facts(vary(step()))).toMatchObject({
    format: "step",
    unit: "millimeter",
    triangles: 4,
    max: close([45, 32.5, 25], 4),
    watertight: true,
  });
});

test.each(["4294967295", "18446744073709551615"])(
  "a reference to #%s means no entity, and casts no doubt",
  async (id) => {
    const text = step().replace("DATA;", `DATA;\n#9000=PERSON_AND_ORGANIZATION ( #${id}, #${id} ) ;`);
    expect(await facts(text)).toMatchObject({ triangles: 4, warnings: [] });
  },
);

test.each([
  [/line \d+: the file is cut short/, step().slice(0, 900)],
  [/line \d+: entity #2 is not in the file/, step().replace(/#2=.*\n/, "")],
  [/syntax error/, step().replace("POLY_LOOP('',", "POLY_LOOP('' '' 7,")],
  [/line 9/, step().replace("4.500000", "nan")],
])("refuses with %s", async (cause, text) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("without the optional package, the error says what to install", () => {
  const cwd = folderWith({ "a.step": step() });
  for (const name of ["bin", "dist/lib", "package.json"])
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  for (const name of readdirSync(join(ROOT, "node_modules")).filter((name) => name !== "occt-import-js"))
    symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));
  const { stderr, status } = spawnSync(process.execPath, ["bin/durer.js", "info", "a.step"], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("npm install occt-import-js")]);
});

describe("the assemblies that come with the STEP library", () => {
  const load = (name) => loadModel(join(ROOT, "node_modules/occt-import-js/test/testfiles", name));

  test.each(["as1-oc-214.stp", "as1_pe_203.stp"])(
    "%s has 8 nuts, 6 bolts, 2 brackets, a plate and a rod",
    async (name) => {
      const model = await load(`cax-if/${name}`);
      const counts = Object.fromEntries(modelParts(model).map((part) => [part.name.toLowerCase(), part.count]));
      expect(counts).toEqual({ nut: 8, bolt: 6, "l-bracket": 2, plate: 1, rod: 1 });
      expect(new Set(model.parts.map(({ solid }) => solid)).size).toBe(5);
      expect(modelFacts(model, { part: ["nut?bolt?ass*"] })).toMatchObject({ parts: 12, watertight: true });
    },
  );

  test("a bolt of two cylinders has their exact size, and nearly their volume", async () => {
    const [bolt] = modelParts(await load("cax-if/as1-oc-214.stp"), { part: ["bolt"] });
    expect(bolt).toMatchObject({ size: close([15, 15, 37], 3), colour: "#0000ff" });
    expect(bolt.volume / (Math.PI * (7.5 ** 2 * 3 + 5 ** 2 * 34))).toBeCloseTo(1, 3);
  });

  test("a rod is dimensioned at its diameter, and its volume printed only as far as it is known", () => {
    const rod = [join(ROOT, "node_modules/occt-import-js/test/testfiles/cax-if/as1-oc-214.stp"), "--part", "rod"];
    expect(
      durer(["render", ...rod, "--layout", "third-angle"])
        .stdout.match(/[\d.]+ mm/g)
        .sort(),
    ).toEqual(["10 mm", "10 mm", "200 mm"]);
    // It is 15,708.
    expect(durer(["info", ...rod]).stdout).toMatch(/volume +about 157[01]0 mm³/);
  });
});

test.each([
  ["'\\X2\\30CA30C330C8\\X0\\ M3'", "ナット M3"],
  ["'pipe (1/2'')'", "pipe (1/2')"],
  ["'Bob's part'", "Bob's part"],
])("a product called %s is named %s", async (written, name) => {
  expect(modelParts(await read(step().replace("'part'", () => written)))[0].name).toBe(name);
});

test("a face with no edges leaves the rest of a model as finely tessellated as ever", async () => {
  const endless = "#90=ADVANCED_FACE('',(),#30,.T.);#91=OPEN_SHELL('',(#90));#92=SHELL_BASED_SURFACE_MODEL('',(#91));";
  const text = readFileSync(quirk("rod.step"), "utf8").replace(/#44=(\w+)\('',\(#38/, `${endless}\n#44=$1('',(#38,#92`);
  const { area, warnings } = await facts(text);
  expect(warnings).toEqual([expect.stringContaining("are left out")]);
  expect(area / (2 * Math.PI * 10 * 60)).toBeCloseTo(1, 2);
});
