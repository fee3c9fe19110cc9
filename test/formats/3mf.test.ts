import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { CORNERS, close, FACES, facts, read, TETRAHEDRON } from "../support/models.js";

function mesh(...shifts) {
  const vertices = shifts.flatMap((shift) =>
    CORNERS.map(([x, y, z]) => `<vertex x="${x + shift}" y="${y}" z="${z}"/>`),
  );
  const triangles = shifts.flatMap((_, n) =>
    FACES.map((face) => `<triangle ${face.map((v, i) => `v${i + 1}="${v + 4 * n}"`).join(" ")}/>`),
  );
  return `<mesh><vertices>\n${vertices.join("\n")}</vertices><triangles>\n${triangles.join("\n")}</triangles></mesh>`;
}
const object = (id, content) => `<object id="${id}">${content}</object>`;
const group = (id, ...components) =>
  object(id, `<components>${components.map((each) => `<component ${each}/>`).join("")}</components>`);
const moved = (x) => `transform="1 0 0 0 1 0 0 0 1 ${x} 0 0"`;
const model = (objects, items = ['objectid="1"'], unit = "") =>
  `<model ${unit} xmlns:p="urn:production"><resources>${objects}</resources><build>${items.map((item) => `<item ${item}/>`).join("")}</build></model>`;
const archive = (root, others = {}) =>
  zipSync(
    Object.fromEntries(
      Object.entries({ "3D/3dmodel.model": root, ...others }).map(([name, text]) => [name, Buffer.from(text)]),
    ),
  );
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
  ["no 3MF model", zipSync({ "notes.txt": Buffer.from("hello") })],
])("refuses with %j", async (cause, bytes) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});
