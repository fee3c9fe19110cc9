import { radians } from "../../base/arithmetic.js";
import { distance } from "../vector.js";
import { endsOf } from "./faces.js";
import { IndexList, type Numbers } from "./lists.js";
import { DIAGONAL, type Mesh, STITCH, TRUE_EDGE } from "./mesh.js";

/** A hair over 30°, so that rounding does not pick some sides of a twelve-sided prism. */
export const CREASE_COSINE = Math.cos(radians(30.05));
/** In degrees. Our normals are no finer than this. */
const LEAST_CREASE = 0.8;
const HAIR = 0.05;
/** A triangle is a sliver when its height is below this share of its length: single precision's noise. */
const SLIVER = 2e-6;
const MAX_SLIVERS_IN_A_ROW = 32;
/** Normals are kept as 16-bit fractions, which halves the memory. */
const NORMAL_STEPS = 32767;

export interface Creases {
  /** A half-edge for each edge that is drawn from every side: creases, boundaries, and where a fin meets a face. */
  sharpEdges: Uint32Array;
  /** The same for edges whose faces are wound against each other, as somewhere on a Möbius strip they must be. */
  twistedEdges: Uint32Array;
  /** Pairs: a triangle too thin to have a direction, and the neighbour that it lies in. */
  slivers: Uint32Array;
}

/** With a least angle given, in degrees, that alone decides, and a CAD model's slighter edges are left out. */
export function findCreases(mesh: Mesh, twins: Int32Array, angle: number | null = null): Creases {
  const sharp = new IndexList();
  const twisted = new IndexList();
  const normals = new Int16Array(mesh.triangles.length);
  const slivers = fillNormals(mesh, twins, normals, NORMAL_STEPS);
  const cosine = angle === null ? CREASE_COSINE : Math.cos(radians(Math.max(LEAST_CREASE, angle - HAIR)));
  listEdges(mesh, twins, { normals, cosine, always: angle === null ? TRUE_EDGE : 0 }, sharp, twisted);
  return { sharpEdges: sharp.values(), twistedEdges: twisted.values(), slivers };
}

/**
 * Gives each triangle a normal of this length, and returns the pairs of a sliver and the neighbour whose normal it took.
 * Any triangle that is narrower than `leastWidth` is a sliver.
 */
export function fillNormals(
  mesh: Mesh,
  twins: Int32Array,
  normals: Numbers,
  length: number,
  leastWidth = 0,
): Uint32Array {
  const { positions, triangles, marks } = mesh;
  const thin = new IndexList();
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const size = Math.sqrt(x * x + y * y + z * z);
    const squares = ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz;
    if (marks[at] & STITCH || size <= SLIVER * squares || size * size < leastWidth * leastWidth * squares) {
      thin.push(at / 3);
      continue;
    }
    const factor = length / size;
    normals[at] = x * factor;
    normals[at + 1] = y * factor;
    normals[at + 2] = z * factor;
  }
  return lendNormals(mesh, twins, thin.values(), normals);
}

/** A sliver takes the direction of the face across its longest edge, so it neither makes a crease nor hides one. */
function lendNormals(mesh: Mesh, twins: Int32Array, thin: Uint32Array, normals: Numbers): Uint32Array {
  const isThin = new Uint8Array(mesh.triangles.length / 3);
  for (const triangle of thin) isThin[triangle] = 1;
  // A row of slivers is walked once from each of them, so each side is measured only once.
  const lengths = new Float64Array(thin.length > 0 ? twins.length : 0);
  const lengthOf = (halfEdge: number): number => (lengths[halfEdge] ||= distance(...endsOf(mesh, halfEdge)));

  const slivers = new IndexList();
  for (const sliver of thin) {
    let triangle = sliver;
    let entry = -1;
    for (let step = 0; step < MAX_SLIVERS_IN_A_ROW && isThin[triangle]; step++) {
      let exit = -1;
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++)
        if (side !== entry && twins[side] >= 0 && (exit < 0 || lengthOf(side) > lengthOf(exit))) exit = side;
      if (exit < 0) break;
      entry = twins[exit];
      triangle = (entry / 3) | 0;
    }
    if (isThin[triangle]) continue;
    normals.copyWithin(3 * sliver, 3 * triangle, 3 * triangle + 3);
    slivers.push(sliver);
    slivers.push(triangle);
  }
  return slivers.values();
}

function listEdges(
  { triangles, marks }: Mesh,
  twins: Int32Array,
  { normals, cosine, always }: { normals: Int16Array; cosine: number; always: number },
  sharp: IndexList,
  twisted: IndexList,
): void {
  const flatEnough = (cosine * NORMAL_STEPS * NORMAL_STEPS) | 0;
  for (let at = 0; at < twins.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    for (let halfEdge = at; halfEdge < at + 3; halfEdge++) {
      const twin = twins[halfEdge];
      if (twin < halfEdge) {
        if (twin < 0) sharp.push(halfEdge);
        continue;
      }
      const other = 3 * ((twin / 3) | 0);
      const agreement =
        Math.imul(x, normals[other]) + Math.imul(y, normals[other + 1]) + Math.imul(z, normals[other + 2]);
      const isTwisted = triangles[halfEdge] === triangles[twin];
      if (isTwisted) twisted.push(halfEdge);
      const isBent = (isTwisted ? -agreement : agreement) < flatEnough;
      if (isBent ? !(marks[halfEdge] & marks[twin] & DIAGONAL) : marks[halfEdge] & always) sharp.push(halfEdge);
    }
  }
}
