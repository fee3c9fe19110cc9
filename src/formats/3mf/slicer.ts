import type { Archive } from "./archive.js";
import type { Part, Resource } from "./part.js";

/** Bambu Studio and OrcaSlicer, then PrusaSlicer. */
const SETTINGS = ["Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"];
const PRINTED = ["normal_part", "ModelPart"];

/** A piece of an object: one of its components by id, or a range of its triangles. */
interface Volume {
  id?: string;
  first: number;
  last: number;
  printed: boolean;
}

/** Slicers store modifier, negative and support volumes as ordinary meshes, and say which they are elsewhere. */
export function dropUnprintedVolumes(archive: Archive, root: Part): void {
  for (const path of SETTINGS.filter((each) => archive.has(each))) {
    for (const [id, volumes] of volumesOf(archive, path)) {
      const object = root.objects.get(id);
      if (object && volumes.some((volume) => !volume.printed)) dropFrom(object, volumes);
    }
  }
}

function volumesOf(archive: Archive, path: string): Map<string, Volume[]> {
  const objects = new Map<string, Volume[]>();
  let volumes: Volume[] = [];
  archive.parse(path, (name, { id, subtype, firstid, lastid, key, value = "" }, parent) => {
    if (name === "object") {
      volumes = [];
      objects.set(id ?? "", volumes);
    } else if (name === "part" || name === "volume") {
      volumes.push({
        id,
        first: Number(firstid),
        last: Number(lastid),
        printed: !subtype || PRINTED.includes(subtype),
      });
    } else if (name === "metadata" && (parent === "part" || parent === "volume")) {
      const unprinted = key === "volume_type" ? !PRINTED.includes(value) : key === "modifier" && value === "1";
      if (unprinted) volumes[volumes.length - 1].printed = false;
    }
  });
  return objects;
}

function dropFrom(object: Resource, volumes: Volume[]): void {
  // Two volumes may share a mesh, and so an id; then only their order tells them apart.
  const inOrder = object.components.every(({ id }, i) => volumes[i]?.id === id);
  object.components = object.components.filter(
    ({ id }, i) => (inOrder ? volumes[i] : volumes.find((volume) => volume.id === id))?.printed ?? true,
  );
  const { triangles } = object.mesh;
  for (const { first, last } of volumes.filter((volume) => !volume.printed).sort((a, b) => b.first - a.first)) {
    const end = Math.min(triangles.length, 3 * last + 3);
    if (!(first >= 0 && 3 * first < end)) continue;
    triangles.data.copyWithin(3 * first, end, triangles.length);
    triangles.length -= end - 3 * first;
  }
}
