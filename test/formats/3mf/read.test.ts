import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { modelFacts, modelParts, render } from "../../../src/index.js";
import { archive, boxMesh, group, mesh, model, moved, object, twoPlates } from "../../support/3mf.js";
import { close, facts, read, TETRAHEDRON } from "../../support/models.js";

const PLAIN = model(object(1, mesh(0)));

test("the unit is the stated one, else millimetres", async () => {
  expect(await facts(archive(PLAIN))).toMatchObject({ ...TETRAHEDRON, unit: "millimeter", format: "3mf" });
  expect(await facts(archive(model(object(1, mesh(0)), undefined, 'unit="inch"')))).toMatchObject({
    ...TETRAHEDRON,
    unit: "inch",
  });
});

test("the relationships name the root part, which may be UTF-16", async () => {
  const rels =
    '<Relationships><Relationship Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel" Target="/3D/My%20Part.model"/></Relationships>';
  expect(
    await facts(archive("", { "_rels/.rels": rels, "3d/my part.model": Buffer.from(`\ufeff${PLAIN}`, "utf16le") })),
  ).toMatchObject(TETRAHEDRON);
});

test("a component's transform comes before its item's", async () => {
  const root = model(object(1, mesh(0)) + group(2, `objectid="1" ${moved(10)}`), [
    'objectid="2" transform="2 0 0 0 1 0 0 0 1 0 0 0"',
    'objectid="1"',
  ]);
  expect(await facts(archive(root))).toMatchObject({ triangles: 8, max: close([29, 3.25, 2.5]) });
});

test("object ids belong to their part", async () => {
  const root = model(group(1, 'p:path="/3D/a.model" objectid="1"', 'p:path="/3D/b.model" objectid="1"'));
  const parts = { "3D/a.model": model(object(1, mesh(0)), []), "3D/b.model": model(object(1, mesh(10)), []) };
  expect(await facts(archive(root, parts))).toMatchObject({ triangles: 8, max: [14.5, 3.25, 2.5] });
});

test.each(["modifier_part", "negative_part", "support_blocker", "support_enforcer"])(
  "Bambu's %s is left out",
  async (subtype) => {
    const root = model(object(2, mesh(0)) + group(1, 'objectid="2"', `objectid="2" ${moved(10)}`));
    const settings = `<config><object id="1"><part id="2" subtype="normal_part"/><part id="2" subtype="${subtype}"/></object></config>`;
    expect(await facts(archive(root, { "Metadata/model_settings.config": settings }))).toMatchObject(TETRAHEDRON);
  },
);

test.each(["ParameterModifier", "NegativeVolume", "SupportBlocker"])("Prusa's %s is left out", async (type) => {
  const volume = (first, value) =>
    `<volume firstid="${first}" lastid="${first + 3}"><metadata type="volume" key="volume_type" value="${value}"/></volume>`;
  const settings = `<config><object id="1">${volume(0, type)}${volume(4, "ModelPart")}${volume(8, type)}</object></config>`;
  expect(
    await facts(archive(model(object(1, mesh(10, 0, 20))), { "Metadata/Slic3r_PE_model.config": settings })),
  ).toMatchObject(TETRAHEDRON);
});

const CURA = (name) => `<metadatagroup><metadata name="cura:${name}">True</metadata></metadatagroup>`;

test.each([
  ["an unprintable item", object(2, mesh(10)), 'printable="0"'],
  ["a support", object(2, mesh(10), 'type="support"'), ""],
  ["Cura's blocker", object(2, CURA("anti_overhang_mesh") + mesh(10)), ""],
  ["Cura's modifier", object(2, CURA("cutting_mesh") + mesh(10)), ""],
])("%s is listed, but not measured unless it is asked for", async (_, second, more) => {
  const loaded = await read(archive(model(object(1, mesh(0)) + second, ['objectid="1"', `objectid="2" ${more}`])));
  expect(modelFacts(loaded)).toMatchObject({ ...TETRAHEDRON, parts: 1 });
  expect(modelFacts(loaded, { part: ["object *"] }).parts).toBe(1);
  expect(modelParts(loaded).map(({ hidden }) => hidden)).toEqual([false, true]);
  expect(modelFacts(loaded, { part: ["object 2"] }).min).toEqual([10, 0, 0]);
});

test("objects have names, groups and colours", async () => {
  const palette =
    '<basematerials id="9"><base displaycolor="#000000"/><base displaycolor="#12AB34FF"/></basematerials>';
  const pair = group(2, 'objectid="1"', `objectid="1" ${moved(10)}`).replace('id="2"', 'id="2" name="pair"');
  const root = model(palette + object(1, mesh(0), 'name="wedge" pid="9" pindex="1"') + pair, ['objectid="2"']);
  expect(modelParts(await read(archive(root)))).toMatchObject([
    { name: "wedge", count: 2, colour: "#12ab34", groups: ["pair"] },
  ]);
});

test("a negative volume cuts its own object, and no other", async () => {
  const objects = [
    [
      [0, 0, 0],
      [10, 10, 10],
    ],
    [
      [5, -1, -1],
      [30, 11, 11],
    ],
    [
      [20, 0, 0],
      [22, 2, 2],
    ],
  ].map((box, i) => object(i + 2, boxMesh(box)));
  const root = model(objects.join("") + group(1, 'objectid="2"', 'objectid="3"'), ['objectid="1"', 'objectid="4"']);
  const settings =
    '<config><object id="1"><part id="2" subtype="normal_part"/><part id="3" subtype="negative_part"/></object></config>';
  const loaded = await read(archive(root, { "Metadata/model_settings.config": settings }));
  expect(modelFacts(loaded)).toMatchObject({ volume: expect.closeTo(508, 9), triangles: 24, watertight: true });
  expect(modelParts(loaded)[0].size).toEqual([5, 10, 10]);
});

test("each instance is on its own plate, in its filament's colour", async () => {
  const loaded = await read(twoPlates());
  expect(modelParts(loaded).map(({ name, plate, colour }) => [name, plate, colour])).toEqual([
    ["lid", 1, "#ff8000"],
    ["lid", 2, "#ff8000"],
    ["base", 2, "#00ae42"],
  ]);
  expect(modelFacts(loaded).plates).toEqual([
    { plate: 1, size: [10, 10, 10] },
    { plate: 2, size: [40, 20, 20] },
  ]);
  expect(modelFacts(loaded, { plate: 2 })).toMatchObject({ size: [40, 20, 20], volume: 9000, parts: 2 });
  expect(render(loaded)).toMatch(/plate 1: 10 × 10 × 10 mm +plate 2: 40 × 20 × 20 mm/);
});

const tower = (levels, copies) =>
  archive(
    model(
      Array.from({ length: levels }, (_, i) => group(i + 1, ...new Array(copies).fill(`objectid="${i + 2}"`))).join(
        "",
      ) + object(levels + 1, mesh(0)),
    ),
  );

test("components may nest 1,000 deep", async () => {
  expect(await facts(tower(999, 1))).toMatchObject(TETRAHEDRON);
});

test.each([
  ["50 million", tower(40, 2)],
  ["1,000 levels", tower(1001, 1)],
  ["cycle", archive(model(group(1, 'objectid="1"')))],
  ["object 5 is not in", archive(model(object(1, mesh(0)), ['objectid="5"']))],
  ["3D/3dmodel.model, line 9: vertex 8 is out of range", archive(PLAIN.replace('v1="1"', 'v1="8"'))],
  ['line 3: "NaN" is not a finite number', archive(PLAIN.replace("4.5", "NaN"))],
  ["cut short", archive(PLAIN.slice(0, 150))],
  ["cut short", archive(PLAIN).subarray(0, 150)],
  ["no model in it", zipSync({ "notes.txt": Buffer.from("hello") })],
])("refuses with %j", async (cause, bytes) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});

test("a model part that is read in many pieces is whole, and its lines are counted from the start", async () => {
  const shifts = Array.from({ length: 2000 }, (_, i) => 10 * i);
  const text = model(object(1, mesh(...shifts), 'name="R&D"'));
  expect(await facts(archive(text))).toMatchObject({ triangles: 8000, vertices: 8000, watertight: true });
  const bad = text.replace('v1="7997"', 'v1="9000"');
  const line = bad.slice(0, bad.indexOf('v1="9000"')).split("\n").length;
  await expect(read(archive(bad))).rejects.toThrow(`line ${line}: vertex 9000 is out of range`);
});
