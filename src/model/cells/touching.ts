// A wall or a ridge that is just at a condition's level is kept with no thickness. Both of its sides are then found,
// which a volume needs, since they cancel. An area and a picture need only one.

import type { Relation } from "../../geometry/mesh/clip.js";
import { withTriangles } from "../../geometry/mesh/faces.js";
import { indicesOf } from "../../geometry/mesh/lists.js";
import type { Mesh } from "../../geometry/mesh/mesh.js";
import { TripleSet } from "../../geometry/mesh/triple-set.js";
import { CellCursor, type CellMesh } from "./cell-mesh.js";
import { pointTest } from "./reading.js";

const STRICT: Partial<Record<Relation, Relation>> = { "<=": "<", ">=": ">" };

/** Whether a cell only touches the level of some condition. The level's own triangles then stand for its outer faces. */
export function touchingTest(cells: CellMesh): (cell: number) => boolean {
  const cursor = new CellCursor(cells);
  const tests = (cells.kept?.bounds ?? []).flatMap((bound) => {
    const relation = STRICT[bound.relation];
    if (!relation) return [];
    const meets = pointTest(cells, bound);
    return { isPast: pointTest(cells, { ...bound, relation }), fails: (node: number) => !meets(node) };
  });
  return (cell) => tests.some(({ isPast, fails }) => !cursor.hasNode(cell, isPast) && cursor.hasNode(cell, fails));
}

/**
 * A level without the triangles that lie back to back, or the same mesh where there are none. Such a pair is a sheet if
 * the level itself is kept, and one of them stays. Otherwise it is a crack of no width, and neither does.
 */
export function withoutTwins(level: Mesh, isLevelKept: boolean): Mesh {
  const { triangles } = level;
  const count = triangles.length / 3;
  const seen = new TripleSet(count);
  const firstOf = new Uint32Array(count);
  const isDropped = new Uint8Array(count);
  for (let triangle = 0; triangle < count; triangle++) {
    const a = triangles[3 * triangle];
    const b = triangles[3 * triangle + 1];
    const c = triangles[3 * triangle + 2];
    const low = Math.min(a, b, c);
    const high = Math.max(a, b, c);
    const known = seen.size;
    const number = seen.numberOf(low, a + b + c - low - high, high);
    if (number === known) firstOf[number] = triangle;
    else isDropped[triangle] = 1;
    if (number < known && !isLevelKept) isDropped[firstOf[number]] = 1;
  }
  if (seen.size === count) return level;
  const left = indicesOf(isDropped, 0);
  return { ...withTriangles(level, left), triangleCount: left.length };
}
