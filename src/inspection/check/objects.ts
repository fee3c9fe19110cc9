import { once } from "../../base/memo.js";
import { type Box, boxAroundAll } from "../../geometry/box.js";
import { ownerOf } from "../../geometry/mesh/attributes.js";
import { placesOf } from "../../geometry/mesh/faces.js";
import { listUnder, picked } from "../../geometry/mesh/lists.js";
import type { Solid } from "../../geometry/mesh/mesh.js";
import { type Body, bodiesIn, membersOf } from "../../geometry/space/bodies.js";
import { pointOf } from "../../geometry/vector.js";
import type { Model, Part } from "../../model/model.js";
import { solidOf } from "../../model/parts/merged.js";

/** What a slicer sets on the bed by itself: an item of a 3MF, a part of an assembly, or all of a plain mesh. */
export interface PrintObject {
  solid: Solid;
  bodies: Body[];
  box: Box;
  /** Its first part. */
  part: Part;
}

export function objectsOf({ parts }: Model): PrintObject[] {
  const solid = solidOf({ parts });
  const groups = new Map<number, Body[]>();
  const partOf = ({ members }: Body): Part => parts[ownerOf(solid, members[0])];
  for (const body of bodiesIn(solid)) listUnder(groups, partOf(body).object, body);
  return [...groups.values()].map((bodies) => ({
    solid,
    bodies,
    box: boxAroundAll(bodies.map(({ box }) => box)),
    part: partOf(bodies[0]),
  }));
}

/** Some of an object's bodies, as an object of their own. */
export const pieceOf = (object: PrintObject, bodies: Body[]): PrintObject => ({
  ...object,
  bodies,
  box: boxAroundAll(bodies.map(({ box }) => box)),
});

export const trianglesOf = once(({ bodies }: PrintObject): Uint32Array => membersOf(bodies));

/** x, y, z of each of its vertices. */
export const positionsOf = once((object: PrintObject): Float64Array => {
  const { positions, triangles, lines, points } = object.solid;
  const members = trianglesOf(object);
  if (3 * members.length === triangles.length && lines.length + points.length === 0) return positions;
  return placesOf([...new Set(picked(triangles, members, 3))], (vertex) => pointOf(positions, vertex));
});
