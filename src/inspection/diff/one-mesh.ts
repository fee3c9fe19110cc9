// Whether two results are on one mesh, so that their values can be paired by number.

import type { Numbers } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { resolutionOf } from "../../geometry/mesh/resolution.js";
import type { CellMesh } from "../../model/cells/cell-mesh.js";
import { allPositionsOf } from "../../model/cells/points.js";
import type { Model, Part } from "../../model/model.js";

/** The points must be in the same places, to within their digits, and points and cells in the same order. */
export function areOnOneMesh(old: Model, now: Model): boolean {
  if (old.parts.length !== now.parts.length) return false;
  const partnerOf = new Map<Solid, Solid>();
  return now.parts.every((after, i) => {
    const before = old.parts[i];
    if (!areEqual(before.matrix, after.matrix) || before.body?.triangles.length !== after.body?.triangles.length)
      return false;
    if (partnerOf.has(after.solid)) return partnerOf.get(after.solid) === before.solid;
    partnerOf.set(after.solid, before.solid);
    return haveOneMesh(before, after);
  });
}

function haveOneMesh(old: Part, now: Part): boolean {
  const areInPlace = (before: Float64Array, after: Float64Array): boolean =>
    areEqual(before, after) ||
    (before.length === after.length && areEqual(before, after, resolutionOf(old.solid) + resolutionOf(now.solid)));
  if (!areInPlace(old.solid.positions, now.solid.positions)) return false;
  if (old.cells && now.cells)
    return (
      old.solid.triangles.length === now.solid.triangles.length &&
      haveSameCells(old.cells, now.cells) &&
      // A lattice's outside says where all its points are.
      (Boolean(old.cells.lattice && now.cells.lattice) ||
        areInPlace(allPositionsOf(old.cells), allPositionsOf(now.cells)))
    );
  // A volume's skin has only some of its values.
  if (old.cells?.hasSolids || now.cells?.hasSolids) return false;
  return (["triangles", "lines", "points"] as const).every((list) => areEqual(old.solid[list], now.solid[list]));
}

const haveSameCells = (old: CellMesh, now: CellMesh): boolean =>
  old.grid?.join() === now.grid?.join() &&
  (["kinds", "starts", "nodes"] as const).every((list) => areEqual(old[list], now[list]));

export function areEqual(a: Numbers, b: Numbers, play = 0): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (Math.abs(a[at] - b[at]) > play) return false;
  return true;
}
