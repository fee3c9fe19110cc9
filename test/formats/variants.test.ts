import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { loadModel, modelFacts } from "../../src/index.js";
import { archive, boxMesh, mesh, model, object } from "../support/3mf.js";
import { DURER, durer, folderWith, json, quirk, ROOT, withModel } from "../support/cli.js";
import {
  binaryPly,
  binaryStl,
  boxTriangles,
  CORNERS,
  close,
  drawnSurface,
  facts,
  obj,
  off,
  read,
  readNamed,
  TETRAHEDRON,
  textPly,
  textStl,
} from "../support/models.js";

const CAD = join(ROOT, "node_modules/occt-import-js/test/testfiles");

test.each([
  ["little-endian.off", { size: [10, 20, 30], volume: 6000 }],
  ["ampersand.3mf", { volume: 6000, warnings: [] }],
  ["rtc-tile.glb", { min: [4e6, 1e6, 4.8e6], size: [10, 20, 30] }],
  ["packed-splats.ply", { points: 1024, size: close([0.5, 1, 0.5], 2) }],
  ["nan-points.ply", { points: 2700, warnings: [expect.stringMatching(/^300 points are left out/)] }],
  ["sparse-offset.gltf", { size: [1, 1, 3] }],
  ["boolean.3mf", { volume: expect.closeTo(1875, 9) }],
  ["zipped.stpZ", { format: "step", volume: expect.closeTo(1000, 9) }],
  ["inch-mark.step", { parts: 2, volume: expect.closeTo(2000, 9) }],
  ["touching.step", { parts: 2, volume: expect.closeTo(2000, 9), watertight: true }],
  ["rod.step", { size: close([20, 20, 50], 6), volume: expect.closeTo(Math.PI * 5000, 0) }],
])("%s has %j", async (name, wanted) => {
  expect(modelFacts(await loadModel(quirk(name)))).toMatchObject(wanted);
});

test("IGES is read in millimetres, and a cut one refused", async () => {
  const bytes = readFileSync(join(CAD, "cube-10x10mm/Cube 10x10.igs"));
  expect(await facts(bytes)).toMatchObject({ format: "iges", unit: "millimeter", volume: expect.closeTo(1000, 6) });
  await expect(read(bytes.subarray(0, 5000))).rejects.toThrow("cut short");
});

describe("a face on a vertex that is not finite", () => {
  const [corners, faces] = boxTriangles([
    [0, 0, 0],
    [1, 2, 3],
  ]);
  const [spoilt, all] = [
    [...corners, [Number.NaN, 0, 0]],
    [...faces, [0, 1, 8]],
  ];
  const rows = [spoilt.map((corner) => corner.join(" ")), all.map((face) => `3 ${face.join(" ")}`)].flat().join("\n");
  const files = {
    obj: obj(spoilt, all),
    "obj of Microsoft's": obj(spoilt, all).replace("NaN", "-1.#IND00"),
    stl: binaryStl(spoilt, all),
    off: `OFF\n9 13 0\n${rows}\n`,
    ply: `${textPly().split("end_header")[0].replace("vertex 4", "vertex 9").replace("face 4", "face 13")}end_header\n${rows}\n`,
    "3mf": archive(
      model(
        object(
          1,
          boxMesh([
            [0, 0, 0],
            [1, 2, 3],
          ]).replace("</vertices><triangles>", '<vertex x="nan" y="0" z="0"/>$&<triangle v1="0" v2="1" v3="8"/>'),
        ),
      ),
    ),
  };

  test.each(Object.entries(files))("is left out of an %s, with a warning", (_, input) => {
    const { stdout, stderr, status } = durer("info model --json", withModel(input));
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^durer: .*1 face or line is left out.*\n$/)]);
    expect(JSON.parse(stdout)[0]).toMatchObject({
      size: [1, 2, 3],
      triangles: 12,
      warnings: [expect.stringContaining("left out")],
    });
  });
});

test.each([
  ["a face of two corners", `${obj()}f 1 2\n`],
  ["words after endfacet", textStl().replaceAll("endfacet", "endfacet side 1")],
  ["more values than a PLY header names", textPly().replace(/^\d.*/gm, "$& 255 0 0")],
  ["a PLY's records on one line", textPly().replace(/(?<=^\d.*)\n/gm, " ")],
  [
    "several OFF vertices on a line",
    off()
      .replace(/(4\.5 0 0|3\.25 0)\n/g, "$1 ")
      .replace(/^3 .*/gm, "$& 1 0 0"),
  ],
  ["a count that is too high, of whole triangles", Buffer.from(binaryStl()).fill(9, 80, 81)],
  [
    "a zip of one model",
    zipSync({ "a/part.stl": binaryStl(), "__MACOSX/._part.stl": Buffer.of(0), "readme.txt": Buffer.of(65) }),
  ],
])("%s does not cost the file", async (_, content) => {
  expect(modelFacts(await readNamed(Buffer.from(content), "part.stl"))).toMatchObject(TETRAHEDRON);
});

test("broken slicer settings cost only themselves", async () => {
  const loaded = await facts(
    archive(model(object(1, mesh(0))), { "Metadata/model_settings.config": "<config><object id=1>" }),
  );
  expect(loaded).toMatchObject({ ...TETRAHEDRON, warnings: [expect.stringContaining("settings")] });
});

test.each([
  ["spaces, with normals", (point) => `${point.join(" ")} 0 0 1`, ""],
  ["commas, under a heading", (point) => `7,${point.join(",")}`, "id,x,y,z\n"],
  ["semicolons and decimal commas", (point) => point.join(";").replaceAll(".", ","), "//X;Y;Z\n4\n"],
  ["atoms", (point) => `C ${point.join(" ")}`, "4\nmethane, nearly\n"],
])("XYZ points with %s", async (_, line, head) => {
  const bytes = Buffer.from(`${head}${CORNERS.map(line).join("\n")}\n`);
  expect(modelFacts(await readNamed(bytes, "scan.xyz"))).toMatchObject({
    format: "xyz",
    points: 4,
    min: [0, 0, 0],
    max: TETRAHEDRON.max,
  });
});

test("an OBJ curve is drawn: a rational quarter circle stays on its circle", async () => {
  const text = `v 5 0 0\nv 5 5 0 ${Math.SQRT1_2}\nv 0 5 0\ncstype rat bspline\ndeg 2\ncurv 0 1 1 2 3\nparm u 0 0 0 1 1 1\nend\n`;
  const { positions, lines } = drawnSurface(await read(text));
  expect(lines.length).toBeGreaterThan(16);
  for (let at = 0; at < positions.length; at += 3)
    expect(Math.hypot(positions[at], positions[at + 1])).toBeCloseTo(5, 9);
  expect(
    (await facts("v 0 0 0\nv 1 2 0\nv 2 0 0\ncstype bezier\ndeg 2\ncurv 0 1 1 2 3\nparm u 0 1\nend\n")).max,
  ).toEqual([2, 1, 0]);
});

const DISPLACEMENT = 'xmlns:d="http://schemas.3mf.io/3dmanufacturing/displacement/2023/10"';

test.each([
  [
    "a.3mf",
    archive(model(object(1, mesh(0)), undefined, `${DISPLACEMENT} requiredextensions="p d"`)),
    /requires the 3MF extension "displacement"/,
  ],
  ["a.3mf", archive(model(object(1, "<d:displacementmesh/>"), undefined, DISPLACEMENT)), /"displacementmesh"/],
  ["a.gcode.3mf", archive(model("", []), { "Metadata/plate_1.gcode": "G1 X0" }), /sliced project, which holds G-code/],
  ["a.3mf", archive(model(object(1, mesh(0)), [])), /build places none/],
  ["a.stl", "; generated by PrusaSlicer 2.8\nM73 P0\n", /sliced G-code/],
  ["a.stp", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\n", /IFC/],
  ["a.stp", readFileSync(quirk("tessellated.step")), /tessellated/],
  ["a.stp", readFileSync(join(CAD, "cax-if/s1-c5-214/s1-c5-214.stp")), /other files.*"TAIL.stp", "HEAD.stp"/],
  ["a.obj", `${obj()}cstype taylor\ncurv 0 1 1 2\n`, /taylor curves/],
  ["a.obj", "v 0 0 0\nv 1 2\n", /line 2: expected a number, but the line ends/],
  ["a.stl", Buffer.alloc(500), /nothing but zeros/],
  ["a.stl", Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * i * 37 + i) % 251)), /not STL/],
  ["a.stl", Buffer.from("89504e470d0a1a0a0000000d", "hex"), /image/],
  ["a.stl", "\n\n", /only blank space/],
])("%s is refused for what it is (%#)", async (name, content, cause) => {
  const { message } = await readNamed(Buffer.from(content), name).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).not.toMatch(/cut short|empty|damaged/);
});

test("a folder's .stpZ files are found, zipped either way", () => {
  const step = readFileSync(quirk("touching.step"));
  const cwd = folderWith({ "a.stpZ": gzipSync(step), "b.STPZ": zipSync({ "b.stp": step }) });
  expect(json("info .", { cwd }).map(({ parts }) => parts)).toEqual([2, 2]);
});

test.runIf(process.platform === "linux")("names that are not UTF-8 open, in a folder and as arguments", async () => {
  const cwd = folderWith();
  const pathOf = (byte) => Buffer.concat([Buffer.from(`${cwd}/W`), Buffer.of(byte), Buffer.from("rfel.stl")]);
  writeFileSync(pathOf(0xfc), binaryStl());
  writeFileSync(pathOf(0xe4), binaryPly());
  expect(durer("info .", { cwd }).stdout).toMatch(/W\\xe4rfel.stl .*\nW\\xfcrfel.stl /);
  const named = execFileSync("sh", ["-c", `"${process.execPath}" "${DURER}" info --json W*`], {
    cwd,
    encoding: "utf8",
  });
  expect(JSON.parse(named).map(({ format }) => format)).toEqual(["ply", "stl"]);
});
