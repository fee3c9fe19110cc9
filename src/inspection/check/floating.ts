import { boxAround, grown } from "../../geometry/box.js";
import { verticesOf } from "../../geometry/mesh/faces.js";
import { areaOfPolygon, partSweptBy } from "../../geometry/polygon.js";
import { distanceBetweenTriangles } from "../../geometry/proximity.js";
import { type Body, facesOf } from "../../geometry/space/bodies.js";
import { BoxTree, touching } from "../../geometry/space/box-tree.js";
import { treeOf } from "../../geometry/space/triangle-tree.js";
import { isInside } from "../../geometry/space/winding.js";
import { add, dot, scaled, type Vec3 } from "../../geometry/vector.js";

/** In millimetres: how far a body may be from the bed, from one that is straight below it, and from one that it is joined to. */
const BED_GAP = 0.3;
const DROP = 0.5;
const JOINT_GAP = 0.01;
/** So that a body drawn at exactly such a gap rests, in spite of rounding. */
const SLACK = 1.0001;

export interface Unsupported {
  /** They rest neither on the bed nor on a body that rests. */
  floating: Body[];
  /** Each group reaches the bed, but only with bodies that cannot stand by themselves. */
  unsteady: Body[][];
}

/** The bed is under the lowest of the bodies. `stands` is asked of those that reach it. */
export function unsupportedAmong(
  bodies: Body[],
  down: Vec3,
  millimetre: number,
  stands: (body: Body) => boolean,
  onBody: (share: number) => void,
): Unsupported {
  const [gap, drop, joint] = [BED_GAP, DROP, JOINT_GAP].map((size) => SLACK * size * millimetre);
  if (bodies.length < 2) return { floating: [], unsteady: [] };
  const depths = bodies.map((body) => dot(lowestPointOf(body, down), down));
  const bed = depths.reduce((most, depth) => Math.max(most, depth));
  const onBed = bodies.filter((_, i) => depths[i] >= bed - gap);
  const tree = BoxTree.around(bodies);
  const resting = new Set<Body>();
  const withAllHeldBy = (feet: Body[]): Body[] => {
    const group = [...feet];
    for (const foot of feet) resting.add(foot);
    for (const support of group) {
      onBody(resting.size / bodies.length);
      tree.search(touching(grown(support.box, drop)), (i) => {
        const body = bodies[i];
        if (resting.has(body) || !(areWithin(body, support, joint) || dropsOnto(body, scaled(down, drop), support)))
          return;
        resting.add(body);
        group.push(body);
      });
    }
    return group;
  };
  withAllHeldBy(onBed.filter(stands));
  const unsteady = onBed.flatMap((body) => (resting.has(body) ? [] : [withAllHeldBy([body])]));
  return { floating: bodies.filter((body) => !resting.has(body)), unsteady };
}

export function lowestPointOf({ solid: { positions, triangles }, members }: Body, [x, y, z]: Vec3): Vec3 {
  let lowest = 0;
  let depth = -Infinity;
  for (const triangle of members) {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const at = 3 * triangles[corner];
      const own = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (own > depth) [lowest, depth] = [at, own];
    }
  }
  return [positions[lowest], positions[lowest + 1], positions[lowest + 2]];
}

/** Whether a body would meet another if it moved by a step. */
function dropsOnto(body: Body, step: Vec3, support: Body): boolean {
  const faces = facesOf(support);
  return body.members.some((triangle) => {
    const corners = verticesOf(body.solid, triangle);
    let isMet = false;
    treeOf(faces).within(boxAround(corners.flatMap((corner) => [...corner, ...add(corner, step)])), (other) => {
      const part = isMet ? null : partSweptBy(corners, step, verticesOf(faces, other));
      isMet ||= part !== null && areaOfPolygon(part) > 0;
    });
    return isMet;
  });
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
