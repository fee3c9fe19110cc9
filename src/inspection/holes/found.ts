// The holes that have been found on a surface so far, with the triangles that each accounts for.

import { genusOf } from "../../geometry/mesh/genus.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { MOST_OF_A_WALL } from "./angles.js";
import { type Bore, heightsOf, isInCavity, isWithin, rimOf } from "./bores.js";
import type { Hole } from "./hole.js";
import { ringRound } from "./rings.js";
import { isAlongWallOf } from "./stacks.js";
import type { LinkedMesh } from "./valleys.js";
import { OUT_OF_ROUND } from "./walls.js";

/** In radii. A way through that reaches farther from a hole's axis is an opening of its own, as a keyhole's slot is. */
const WAY_REACH = 2;
/** As shares of a wall's length. A hole that another crosses is whole only near its ends. */
const RING_HEIGHTS = [0.02, 0.5, 0.98];

export class FoundHoles {
  readonly holes: Hole[] = [];
  private readonly bores = new Map<Hole, Bore>();
  /** For each triangle, the radius of the hole whose wall it is in, or 0. */
  readonly radii: Float32Array;
  /** For each triangle, the number of the widest hole whose ring it is in, or -1. A ring takes in flats and ribs too. */
  private readonly ringOwners: Int32Array;
  /** Once a ring is cut out of each way that a hole makes, only the other ways through are left. */
  private readonly isCut: Uint8Array;

  constructor(private readonly mesh: LinkedMesh) {
    this.radii = new Float32Array(mesh.triangles.length / 3);
    this.ringOwners = new Int32Array(this.radii.length).fill(-1);
    this.isCut = new Uint8Array(this.radii.length);
  }

  readonly isInWall = (triangle: number): boolean => this.radii[triangle] > 0;

  isInRing(triangle: number): boolean {
    return this.ringOwners[triangle] >= 0;
  }

  /** `ring` has the triangles to cut out of the way that the hole makes. */
  add(hole: Hole, ring: number[] = []): void {
    this.holes.push(hole);
    for (const triangle of ring) this.isCut[triangle] = 1;
  }

  addBore(hole: Hole, bore: Bore): void {
    const { mesh, radii, ringOwners, holes } = this;
    const crossesItsLike = rimOf(mesh, bore.walls).some(
      (edge) => Math.abs(radii[triangleOf(mesh.twins[edge])] - bore.radius) < OUT_OF_ROUND * bore.radius,
    );
    for (const { triangles } of bore.walls) for (const triangle of triangles) radii[triangle] = bore.radius;
    const rings = ringsOf(mesh, bore, hole.length ?? 0);
    for (const triangle of rings.flat(2))
      if (hole.diameter > (holes[ringOwners[triangle]]?.diameter ?? 0)) ringOwners[triangle] = holes.length;
    this.bores.set(hole, bore);
    // A second ring on one wall would hide a window between the two, and a pocket's would hide one in its floor.
    const firsts = hole.through || bore.walls.length > 1 ? rings.map((own) => own.slice(0, 1)) : [];
    // Two holes of one size that cross may each keep one wall, and yet make three ways.
    this.add(hole, (crossesItsLike ? rings : firsts).flat(2));
  }

  /** Whether a hole is only a small arc in a wider one's wall, such as the relief at a nut trap's corner. */
  isRelief(hole: Hole): boolean {
    const bore = this.bores.get(hole);
    if (!bore || bore.coverage > MOST_OF_A_WALL) return false;
    return bore.walls[0].triangles.some(
      (triangle) => this.isInRing(triangle) && isAlongWallOf(hole, this.holes[this.ringOwners[triangle]]),
    );
  }

  /** Whether the corners of a hole's wall are all within a distance of its circle. */
  isRound(hole: Hole, play: number): boolean {
    const bore = this.bores.get(hole);
    return bore !== undefined && bore.walls[0].corners.length > 0 && isWithin(this.mesh, bore, play / bore.radius);
  }

  /** The other ways through. The loops of a sealed cavity lead nowhere. */
  countOpenings(): number {
    const { mesh, isCut } = this;
    return genusOf(
      mesh.twins,
      isCut.map((isOut, triangle) => isOut || Number(isInCavity(mesh, triangle))),
    );
  }
}

/** For each wall, the triangles of each of its rings. */
function ringsOf(mesh: LinkedMesh, bore: Bore, length: number): number[][][] {
  const rings = bore.walls.map(({ triangles }) => {
    const { low, high } = heightsOf(mesh, bore, triangles);
    const reach = WAY_REACH * bore.radius + length;
    const found = RING_HEIGHTS.flatMap(
      (share) => ringRound(mesh, bore, triangles, low + share * (high - low), reach) ?? [],
    );
    return found.map((ring) => ring.triangles);
  });
  // A hole that slants through a sheet has no ring across it, and its whole wall stands in for one.
  return rings.flat().length > 0 || bore.coverage <= MOST_OF_A_WALL
    ? rings
    : bore.walls.map(({ triangles }) => [triangles]);
}
