// Where triangles pass through or touch each other.

import { type Box, boxAroundAll, grown } from "../geometry/box.js";
import { between, distance, type Vec3 } from "../geometry/vector.js";
import { areaVector } from "../mesh/faces.js";
import { type Mesh, nextInTriangle, type Shell, type Solid, triangleOf } from "../mesh/mesh.js";
import { type BoxQuery, BoxTree, touching } from "./box-tree.js";
import { treeOf } from "./triangle-tree.js";

export type Segment = [Vec3, Vec3];

/** Told of two triangles whose boxes meet, once for each pair. */
export type OnPair = (first: number, second: number) => void;

/** Visits the pairs of nearby triangles that are in different shells. Only the smaller of two shells is gone through. */
export function eachPairAcrossShells(
  solid: Solid,
  takesPart: (shell: Shell) => boolean,
  margin: number,
  visit: OnPair,
): void {
  const { shells, shellOf } = solid;
  if (shells.length < 2) return;
  const taking = shells.map(takesPart);
  const outranks = (other: number, shell: number): boolean =>
    taking[other] && (shells[other].triangles.length - shells[shell].triangles.length || other - shell) > 0;
  const shellTree = BoxTree.around(shells);
  const rivalsOf = (shell: number): Box | null => {
    let rivals: Box | null = null;
    shellTree.search(touching(grown(shells[shell].box, margin)), (other) => {
      if (outranks(other, shell)) rivals = boxAroundAll([rivals ?? shells[other].box, shells[other].box]);
    });
    return rivals;
  };
  for (const [shell, { triangles }] of shells.entries()) {
    const rivals = taking[shell] && rivalsOf(shell);
    if (rivals) eachPairNear(solid, triangles, rivals, margin, (other) => outranks(shellOf[other], shell), visit);
  }
}

/** The same within one shell, leaving out neighbours. */
export function eachPairWithin(solid: Solid, shell: number, margin: number, visit: OnPair): void {
  const { shells, shellOf, twins } = solid;
  const across = (halfEdge: number): number => triangleOf(twins[halfEdge]);
  const { triangles, box } = shells[shell];
  eachPairNear(
    solid,
    triangles,
    box,
    margin,
    (other, least) => other > least && shellOf[other] === shell,
    (a, b) => {
      if (a < b && across(3 * a) !== b && across(3 * a + 1) !== b && across(3 * a + 2) !== b) visit(a, b);
    },
  );
}

const BATCH = 8;

function eachPairNear(
  solid: Solid,
  members: Uint32Array,
  region: Box,
  margin: number,
  isRival: (triangle: number, leastMember: number) => boolean,
  visit: OnPair,
): void {
  const { runs, starts } = treeOf(solid);
  /** The box of each triangle in the batch, and then the box round them all. */
  const own = new Float64Array(6 * BATCH + 6);
  const next = new Float64Array(6);
  const theirs = new Float64Array(6);
  const inRegion = touching(region);
  const batch = new Uint32Array(BATCH);
  let size = 0;
  const inReach: BoxQuery<boolean> = (boxes, at) => boxesMeet(own, 6 * BATCH, boxes, at);
  const meet = (run: number): void => {
    for (let other = starts[run]; other < starts[run + 1]; other++) {
      if (!isRival(other, batch[0])) continue;
      boxTriangle(solid, other, 0, theirs, 0);
      if (!inReach(theirs, 0)) continue;
      for (let i = 0; i < size; i++) if (boxesMeet(own, 6 * i, theirs, 0)) visit(batch[i], other);
    }
  };
  // Neighbours share one search of the tree.
  const flush = (): void => {
    if (size > 0) runs.search(inReach, meet);
    size = 0;
  };
  for (let i = 0; i < members.length; i++) {
    boxTriangle(solid, members[i], margin, next, 0);
    if (!inRegion(next, 0)) continue;
    if (size === BATCH || !inReach(next, 0)) flush();
    for (let side = 0, all = 6 * BATCH; side < 6; side++) {
      const [held, added] = [own[all + side], next[side]];
      own[6 * size + side] = added;
      own[all + side] = size === 0 ? added : side < 3 ? Math.min(held, added) : Math.max(held, added);
    }
    batch[size++] = members[i];
  }
  flush();
}

function boxTriangle(
  { positions, triangles }: Mesh,
  triangle: number,
  margin: number,
  out: Float64Array,
  at: number,
): void {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  for (let axis = 0; axis < 3; axis++) {
    out[at + axis] = Math.min(positions[a + axis], positions[b + axis], positions[c + axis]) - margin;
    out[at + 3 + axis] = Math.max(positions[a + axis], positions[b + axis], positions[c + axis]) + margin;
  }
}

function boxesMeet(a: Float64Array, atA: number, b: Float64Array, atB: number): boolean {
  const gap = Math.max(a[atA] - b[atB + 3], a[atA + 1] - b[atB + 4], a[atA + 2] - b[atB + 5]);
  return Math.max(gap, b[atB] - a[atA + 3], b[atB + 1] - a[atA + 4], b[atB + 2] - a[atA + 5]) <= 0;
}

const heights: Vec3 = [0.5, 0, 0];
const normal: Vec3 = [0.5, 0, 0];
const ends: Segment = [
  [0.5, 0, 0],
  [0.5, 0, 0],
];

/** Whether a triangle has an edge in the plane of `base`, or passes through it. Leaves its corners' heights. */
function reachesPlane(mesh: Mesh, base: number, triangle: number, tolerance: number): boolean {
  const { positions, triangles } = mesh;
  areaVector(mesh, base, normal);
  const size = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  const origin = 3 * triangles[3 * base];
  let above = 0;
  let below = 0;
  for (let corner = 0; corner < 3; corner++) {
    const at = 3 * triangles[3 * triangle + corner];
    let height =
      normal[0] * (positions[at] - positions[origin]) +
      normal[1] * (positions[at + 1] - positions[origin + 1]) +
      normal[2] * (positions[at + 2] - positions[origin + 2]);
    if (height > tolerance * size) above++;
    else if (height < -tolerance * size) below++;
    else height = 0;
    heights[corner] = height;
  }
  return size > 0 && (above + below === 1 || above * below > 0);
}

/** Whether a triangle has at most a corner in the plane of `base`, and the rest on one side. */
export function standsOff(mesh: Mesh, base: number, triangle: number, tolerance: number): boolean {
  return !reachesPlane(mesh, base, triangle, tolerance) && (heights[0] !== 0 || heights[1] !== 0);
}

/** The line that one triangle leaves on another. Triangles in one plane leave none. */
export function traceOn(mesh: Mesh, base: number, other: number, tolerance: number): Segment | null {
  if (!reachesPlane(mesh, base, other, tolerance)) return null;
  findEnds(mesh, other);
  const { positions, triangles } = mesh;
  const from = ends[0];
  const to = ends[1];
  let enter = 0;
  let exit = 1;
  // Without a vector made for each step, as a rough scan has millions of such pairs.
  for (let halfEdge = 3 * base; halfEdge < 3 * base + 3; halfEdge++) {
    const at = 3 * triangles[halfEdge];
    const next = 3 * triangles[nextInTriangle(halfEdge)];
    const ux = positions[next] - positions[at];
    const uy = positions[next + 1] - positions[at + 1];
    const uz = positions[next + 2] - positions[at + 2];
    // Inwards from this side.
    const x = normal[1] * uz - normal[2] * uy;
    const y = normal[2] * ux - normal[0] * uz;
    const z = normal[0] * uy - normal[1] * ux;
    const play = tolerance * Math.sqrt(x * x + y * y + z * z);
    const start =
      x * (from[0] - positions[at]) + y * (from[1] - positions[at + 1]) + z * (from[2] - positions[at + 2]) + play;
    const end = x * (to[0] - positions[at]) + y * (to[1] - positions[at + 1]) + z * (to[2] - positions[at + 2]) + play;
    if (start < 0 && end < 0) return null;
    if (start < 0) enter = Math.max(enter, start / (start - end));
    if (end < 0) exit = Math.min(exit, start / (start - end));
  }
  if ((exit - enter) * distance(from, to) <= 16 * tolerance) return null;
  return [between(from, to, enter), between(from, to, exit)];
}

/** Leaves the two places where a triangle's sides have a height of zero. */
function findEnds({ positions, triangles }: Mesh, triangle: number): void {
  for (let corner = 0, found = 0; corner < 3; corner++) {
    const next = corner === 2 ? 0 : corner + 1;
    if (heights[corner] !== 0 && !(heights[corner] * heights[next] < 0)) continue;
    const share = heights[corner] && heights[corner] / (heights[corner] - heights[next]);
    const from = 3 * triangles[3 * triangle + corner];
    const to = 3 * triangles[3 * triangle + next];
    for (let axis = 0; axis < 3; axis++)
      ends[found][axis] = positions[from + axis] + (positions[to + axis] - positions[from + axis]) * share;
    found++;
  }
}
