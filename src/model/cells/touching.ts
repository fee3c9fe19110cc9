// A wall or a ridge that is just at a condition's level is kept with no thickness. Both of its sides are then found,
// which a volume needs, since they cancel. An area and a picture need only one.

import type { Relation } from "../../geometry/mesh/clip.js";
import { withTriangles } from "../../geometry/mesh/faces.js";
import { countingTo } from "../../geometry/mesh/lists.js";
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

/** A level with one of each pair of triangles that lie back to back. It is the same mesh where there are none. */
export function oneSided(level: Mesh): Mesh {
  const { triangles } = level;
  const seen = new TripleSet(triangles.length / 3);
  const firsts = countingTo(triangles.length / 3).filter((triangle) => {
    const a = triangles[3 * triangle];
    const b = triangles[3 * triangle + 1];
    const c = triangles[3 * triangle + 2];
    const low = Math.min(a, b, c);
    const high = Math.max(a, b, c);
    return seen.size === seen.numberOf(low, a + b + c - low - high, high);
  });
  return 3 * firsts.length === triangles.length
    ? level
    : { ...withTriangles(level, firsts), triangleCount: firsts.length };
}
