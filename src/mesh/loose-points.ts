import { indicesOf } from "./lists.js";
import type { Mesh } from "./mesh.js";
import { markUsed } from "./weld.js";

/** A few unused vertices are only left over, and so are many where faces have been deleted. A cloud has more than both. */
const [LEAST_LOOSE, LOOSE_AMONG_FACES, LOOSE_AMONG_LINES] = [20, 3 / 4, 1 / 2];

/** Makes points of the vertices that nothing uses, where there are so many, and so large a share, that the file is a cloud. */
export function keepLoosePoints(mesh: Mesh): Mesh {
  const { triangles, lines, points, positions } = mesh;
  if (triangles.length + lines.length === 0 || points.length > 0) return mesh;
  const used = new Uint8Array(positions.length / 3);
  for (const indices of [triangles, lines]) markUsed(indices, used);
  const loose = indicesOf(used, 0);
  const share = triangles.length > 0 ? LOOSE_AMONG_FACES : LOOSE_AMONG_LINES;
  return loose.length >= Math.max(LEAST_LOOSE, share * used.length) ? { ...mesh, points: loose } : mesh;
}
