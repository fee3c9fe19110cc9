import { boxAround, grown } from "../../geometry/box.js";
import { distanceBetweenTriangles } from "../../geometry/proximity.js";
import { dot, type Vec3 } from "../../geometry/vector.js";
import { verticesOf } from "../../mesh/faces.js";
import { type Body, facesOf } from "../../space/bodies.js";
import { BoxTree, touching } from "../../space/box-tree.js";
import { treeOf } from "../../space/triangle-tree.js";
import { isInside } from "../../space/winding.js";

/** The bodies that are not within a gap of the bed, nor of a body that rests. The bed is under the lowest of them. */
export function floatingBodies(bodies: Body[], down: Vec3, gap: number, onBody: (share: number) => void): Body[] {
  if (bodies.length < 2) return [];
  const depths = bodies.map((body) => dot(lowestPointOf(body, down), down));
  const bed = depths.reduce((most, depth) => Math.max(most, depth));
  const resting = new Set(bodies.filter((_, i) => depths[i] >= bed - gap));
  const tree = BoxTree.around(bodies);
  for (const support of resting) {
    onBody(resting.size / bodies.length);
    tree.search(touching(grown(support.box, gap)), (i) => {
      if (!resting.has(bodies[i]) && areWithin(bodies[i], support, gap)) resting.add(bodies[i]);
    });
  }
  return bodies.filter((body) => !resting.has(body));
}

export function lowestPointOf({ solid: { positions, triangles }, members }: Body, [x, y, z]: Vec3): Vec3 {
  let [lowest, depth] = [0, -Infinity];
  for (const triangle of members) {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const at = 3 * triangles[corner];
      const own = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (own > depth) [lowest, depth] = [at, own];
    }
  }
  return [positions[lowest], positions[lowest + 1], positions[lowest + 2]];
}

function areWithin(first: Body, second: Body, gap: number): boolean {
  const [small, large] = first.members.length < second.members.length ? [first, second] : [second, first];
  const faces = facesOf(large);
  const isNearLarge = (triangle: number): boolean => {
    const corners = verticesOf(small.solid, triangle);
    let isNear = false;
    treeOf(faces).within(grown(boxAround(corners.flat()), gap), (other) => {
      isNear ||= distanceBetweenTriangles(corners, verticesOf(faces, other)) <= gap;
    });
    return isNear;
  };
  // Surfaces that are nowhere near each other may still be one inside the other.
  const holds = (outer: Body, inner: Body): boolean =>
    outer.hasInside && isInside(facesOf(outer), verticesOf(inner.solid, inner.members[0])[0]);
  return small.members.some(isNearLarge) || holds(large, small) || holds(small, large);
}
