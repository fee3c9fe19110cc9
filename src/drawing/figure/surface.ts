import { once, onceFor } from "../../base/memo.js";
import { boxAround } from "../../geometry/box.js";
import { linkEdges } from "../../geometry/mesh/adjacency.js";
import { attributeOf, ownerOf } from "../../geometry/mesh/attributes.js";
import { type Creases, findCreases } from "../../geometry/mesh/creases.js";
import { withTriangles } from "../../geometry/mesh/faces.js";
import { countingTo } from "../../geometry/mesh/lists.js";
import type { Mesh, Solid } from "../../geometry/mesh/mesh.js";
import { meetingsOf } from "../../geometry/space/meetings.js";

/** All that drawing and picking need of a solid. */
export interface Surface extends Mesh, Creases, Pick<Solid, "box" | "twins"> {
  /** The lines where bodies pass through each other: x, y, z of one end and then of the other. */
  meetings: Float64Array;
  /** It is a simplified copy, which has the creases of the true surface as lines. */
  isCoarse?: boolean;
}

/** A solid with its creases found. */
export const surfaceOf = once((solid: Solid): Surface => {
  const { shells, shellOf, flaws, ...mesh } = solid;
  return { ...mesh, ...findCreases(solid, solid.twins), meetings: meetingsOf(solid) };
});

/** A mesh that was made for a picture, and has no creases of its own. */
export function smoothSurface(mesh: Mesh, box = boxAround(mesh.positions)): Surface {
  const { twins } = linkEdges(mesh);
  return {
    ...mesh,
    box,
    twins,
    ...findCreases(mesh, twins),
    sharpEdges: new Uint32Array(),
    meetings: new Float64Array(),
  };
}

/** The same for one that lies in a plane, where no face turns from another. Its edges are paired only if that is asked for. */
export function flatSurface(mesh: Mesh): Surface {
  const none = new Uint32Array();
  let twins: Int32Array | undefined;
  return {
    ...mesh,
    box: boxAround(mesh.positions),
    get twins(): Int32Array {
      twins ??= linkEdges(mesh).twins;
      return twins;
    },
    sharpEdges: none,
    twistedEdges: none,
    slivers: none,
    meetings: new Float64Array(),
  };
}

/** What belongs to some of a surface's parts, by their numbers. */
export const surfaceOfParts = onceFor((surface: Surface, parts: readonly number[]): Surface => {
  const wanted = new Set(parts);
  const vertexOwners = attributeOf(surface, "vertexOwner");
  const isWanted = (vertex: number): boolean => wanted.has(vertexOwners?.[vertex] ?? 0);
  const triangles = countingTo(surface.triangles.length / 3).filter((triangle) =>
    wanted.has(ownerOf(surface, triangle)),
  );
  // A simplified copy's lines are its creases, and have no owners.
  const lines = surface.isCoarse ? new Uint32Array() : surface.lines.filter(isWanted);
  const mesh = { ...withTriangles(surface, triangles), lines, points: surface.points.filter(isWanted) };
  const { twins } = linkEdges(mesh);
  return { ...surface, ...mesh, twins, ...findCreases(mesh, twins), meetings: new Float64Array() };
}, 2);
