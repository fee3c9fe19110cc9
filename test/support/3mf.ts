import { zipSync } from "fflate";
import { boxTriangles, CORNERS, FACES } from "./models.js";

export function meshOf(corners, faces) {
  const vertices = corners.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`);
  const triangles = faces.map((face) => `<triangle ${face.map((v, i) => `v${i + 1}="${v}"`).join(" ")}/>`);
  return `<mesh><vertices>\n${vertices.join("\n")}</vertices><triangles>\n${triangles.join("\n")}</triangles></mesh>`;
}

/** A tetrahedron at each of these distances along x. */
export const mesh = (...shifts) =>
  meshOf(
    shifts.flatMap((shift) => CORNERS.map(([x, y, z]) => [x + shift, y, z])),
    shifts.flatMap((_, n) => FACES.map((face) => face.map((v) => v + 4 * n))),
  );
export const boxMesh = (...list) => meshOf(...boxTriangles(...list));
export const object = (id, content, more = "") => `<object id="${id}" ${more}>${content}</object>`;
export const group = (id, ...components) =>
  object(id, `<components>${components.map((each) => `<component ${each}/>`).join("")}</components>`);
export const moved = (x) => `transform="1 0 0 0 1 0 0 0 1 ${x} 0 0"`;
export const model = (objects, items = ['objectid="1"'], more = "") =>
  `<model ${more} xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"><resources>${objects}</resources><build>${items.map((item) => `<item ${item}/>`).join("")}</build></model>`;
export const archive = (root, others = {}) =>
  zipSync(
    Object.fromEntries(
      Object.entries({ "3D/3dmodel.model": root, ...others }).map(([name, text]) => [name, Buffer.from(text)]),
    ),
  );

/** A PrusaSlicer project of one object, whose first box is material and whose others are negative volumes. */
export function carvedProject(corners, faces, materialFaces = 12, each = 12) {
  const volume = (first, last, type) =>
    `<volume firstid="${first}" lastid="${last}"><metadata key="volume_type" value="${type}"/></volume>`;
  const voids = Array.from({ length: (faces.length - materialFaces) / each }, (_, i) =>
    volume(materialFaces + each * i, materialFaces + each * (i + 1) - 1, "NegativeVolume"),
  );
  const settings = `<config><object id="1">${volume(0, materialFaces - 1, "ModelPart")}${voids.join("")}</object></config>`;
  return archive(model(object(1, meshOf(corners, faces))), { "Metadata/Slic3r_PE_model.config": settings });
}

/** A Bambu project with a 10 cube on plate 1, and its second instance and a 20 cube on plate 2. */
export function twoPlates() {
  const objects =
    object(
      1,
      boxMesh([
        [0, 0, 0],
        [10, 10, 10],
      ]),
    ) +
    object(
      2,
      boxMesh([
        [0, 0, 0],
        [20, 20, 20],
      ]),
    );
  const entry = (key, value) => `<metadata key="${key}" value="${value}"/>`;
  const instance = (id, number) =>
    `<model_instance>${entry("object_id", id)}${entry("instance_id", number)}</model_instance>`;
  const settings = `<config><object id="1">${entry("name", "lid")}</object><object id="2">${entry("name", "base")}${entry("extruder", 2)}</object>
    <plate>${entry("plater_id", 1)}${instance(1, 0)}</plate><plate>${entry("plater_id", 2)}${instance(2, 0)}${instance(1, 1)}</plate></config>`;
  return archive(model(objects, ['objectid="1"', `objectid="1" ${moved(300)}`, `objectid="2" ${moved(320)}`]), {
    "Metadata/model_settings.config": settings,
    "Metadata/project_settings.config": '{"filament_colour": ["#FF8000", "#00AE42"]}',
  });
}
