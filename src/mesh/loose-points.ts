import { indicesOf } from "./lists.js";
import type { Mesh } from "./mesh.js";

/** A file is a cloud if its faces and lines use under this share of its vertices, and leave at least so many. */
const [MOST_USED, LEAST_LOOSE] = [1 / 4, 20];

/** Makes points of the vertices that nothing uses, where they are most of a mesh. A few such vertices are only left over. */
export function keepLoosePoints(mesh: Mesh): Mesh {
  const { triangles, lines, points, positions } = mesh;
  const count = positions.length / 3;
  // A surface has about six corners to a vertex, so most meshes need no count.
  if (triangles.length + lines.length === 0 || points.length > 0 || triangles.length > 6 * MOST_USED * count)
    return mesh;
  const used = new Uint8Array(count);
  for (const indices of [triangles, lines]) for (const vertex of indices) used[vertex] = 1;
  const loose = indicesOf(used, 0);
  return loose.length >= Math.max(LEAST_LOOSE, (1 - MOST_USED) * count) ? { ...mesh, points: loose } : mesh;
}
