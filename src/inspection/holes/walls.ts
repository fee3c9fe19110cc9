// A valley suggests a cylinder or a cone. The suggestion is grown over the neighbours that agree with it, and fitted
// afresh to their corners, until it grows no more.

import { radians } from "../../base/arithmetic.js";
import { once } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { type Cone, circleAlong, fittedCone, heightAlong, offCone, radialTo } from "../../geometry/circle.js";
import { areaVector, endsOf, verticesOf } from "../../geometry/mesh/faces.js";
import { IndexSet } from "../../geometry/mesh/index-set.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { add, cross, dot, length, normalized, pointOf, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { coverageOf, stepsBetween } from "./angles.js";
import { FLATTEST, type LinkedMesh, type Valleys } from "./valleys.js";

/** As a share of the radius: a face whose plane is at least this far from the axis looks towards it. */
const FACING_AXIS = 0.9;
/** The cosine of 18°, within which an edge runs along the axis. It allows for a taper. */
const ALONG_AXIS = 0.95;

/** A connected piece of the wall of a hole. */
export interface Wall extends Cone {
  triangles: number[];
  /** Where its strips meet, which is on the true circle. */
  corners: Vec3[];
  /** In degrees. */
  coverage: number;
  /** Its strips are straight from end to end, unlike a band round a ball or a ring. */
  isStraight: boolean;
}

/** How far a corner may be off a round wall, as a share of the radius. */
export const ROUND = 0.003;
/** The same for a wall that is out of round. */
export const OUT_OF_ROUND = 0.03;
/** The slope of the widest taper. A wider cone is a chamfer or a countersink. */
export const WIDEST_TAPER = Math.tan(radians(12));
/** How far a triangle may lean along the axis, as a sine. A CAD mesher's triangles do lean. */
const LEAN = 0.12;
/** The same for a straight wall. */
const STRAIGHT = 0.003;
/** In radians: the bend between the sides of a polygon that has twelve or fewer. */
const POLYGON_BEND = radians(29);
/** Any three lines of corners lie on some circle, whatever their shape. */
const LEAST_LINES = 4;
/** In degrees. A wall that is out of round must go this much farther round than a round one, to be taken for it. */
const CLEARLY_MORE = 20;
/** A cone has six numbers to find. */
const LEAST_CONE_CORNERS = 8;
/** A patch that still grows after so many fits is following some other curve. */
const MOST_FITS = 8;
/** A triangle that has been in this many fits starts no more, so that a surface with no wall is soon given up. */
const MOST_TRIES = 6;

export function wallsOf(valleys: Valleys, progress: Progress): Wall[] {
  const finder = new WallFinder(valleys);
  const { mesh, seeds } = valleys;
  const walls = seeds.flatMap((halfEdge, i) => {
    if (i % 256 === 0) progress("looking for holes", i / seeds.length);
    return finder.wallAt(halfEdge) ?? [];
  });
  // A few strips of one wall may also fit some tilted cylinder. The wall that goes farther round keeps them.
  const isTaken = new Uint8Array(mesh.triangles.length / 3);
  return walls
    .sort((a, b) => b.coverage - a.coverage)
    .filter(({ triangles }) => {
      const isNew = 2 * triangles.filter((triangle) => isTaken[triangle]).length < triangles.length;
      if (isNew) for (const triangle of triangles) isTaken[triangle] = 1;
      return isNew;
    });
}

const triangleSetOf = once((mesh: LinkedMesh) => new IndexSet(mesh.triangles.length / 3));

/** The half-edges of some triangles that are within them, and those round them. */
export function halfEdgesOfPatch(mesh: LinkedMesh, triangles: readonly number[]): { inner: number[]; outer: number[] } {
  const { twins } = mesh;
  const members = triangleSetOf(mesh).emptied();
  for (const triangle of triangles) members.add(triangle);
  const inner: number[] = [];
  const outer: number[] = [];
  for (const triangle of triangles) {
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++)
      (twins[side] >= 0 && members.has(triangleOf(twins[side])) ? inner : outer).push(side);
  }
  return { inner, outer };
}

export const areaOfPatch = (mesh: LinkedMesh, triangles: readonly number[]): number =>
  triangles.reduce((sum, triangle) => sum + length(areaVector(mesh, triangle)) / 2, 0);

/** Whether corners are on a cone, to within a share of its radius and the file's rounding. */
export function areOnCone({ box }: LinkedMesh, cone: Cone, corners: Vec3[], share: number): boolean {
  const play = share * cone.radius + 4 * noiseOf(box);
  return corners.every((corner) => Math.abs(offCone(cone, corner)) <= play);
}

type Patch = Cone & Pick<Wall, "triangles" | "corners">;

class WallFinder {
  private readonly mesh: LinkedMesh;
  /** How many fits have covered each triangle. Seeds in one patch mostly lead to the same fit, so only a few get a try. */
  private readonly tries: Uint32Array;
  private readonly noise: number;
  private readonly vertices: IndexSet;

  constructor(readonly valleys: Valleys) {
    this.mesh = valleys.mesh;
    this.tries = new Uint32Array(this.mesh.triangles.length / 3);
    this.vertices = new IndexSet(this.mesh.positions.length / 3);
    this.noise = 4 * noiseOf(this.mesh.box);
  }

  wallAt(seed: number): Wall | null {
    if (Math.min(this.tries[triangleOf(seed)], this.tries[triangleOf(this.mesh.twins[seed])]) >= MOST_TRIES)
      return null;
    const nearby = this.valleys.patchAround(seed);
    const cylinder = this.wallFrom(seed, this.cylinderAt(seed, nearby));
    const guess = cylinder?.coverage === 360 && cylinder.isStraight ? null : this.coneAt(seed, nearby);
    const cone = guess && this.wallFrom(seed, guess);
    const wall = cone && cone.triangles.length > (cylinder?.triangles.length ?? 0) ? cone : cylinder;
    for (const triangle of wall?.triangles ?? []) this.tries[triangle] = MOST_TRIES;
    return wall;
  }

  /**
   * A cylinder through the nearby concave edges that are parallel to the seed, or failing those through the far sides
   * of its two strips.
   */
  private cylinderAt(seed: number, nearby: number[]): Cone {
    const { valleys, mesh } = this;
    const axis = normalized(valleys.wayOf(seed));
    const isParallel = (side: number): boolean => length(cross(valleys.wayOf(side), axis)) < this.noise;
    const lines = this.endsOfValleys(halfEdgesOfPatch(mesh, nearby).inner.filter(isParallel));
    const [start] = endsOf(mesh, seed);
    const widthAt = (corner: Vec3): number => length(cross(subtract(corner, start), axis));
    // A ragged rim leaves vertices in the middle of a strip, which on a polygon are well inside the circle.
    const strips = valleys.bendAt(seed) > POLYGON_BEND ? nearby : [];
    const farSideOf = (side: number): Vec3 =>
      strips
        .filter((triangle) => dot(valleys.normalOf(3 * triangle), valleys.normalOf(side)) >= FLATTEST)
        .flatMap((triangle) => verticesOf(mesh, triangle))
        .reduce((a, b) => (widthAt(b) > widthAt(a) + this.noise ? b : a), valleys.farCorner(side));
    const corners = lines.length >= 2 * LEAST_LINES ? lines : [start, farSideOf(seed), farSideOf(mesh.twins[seed])];
    return { ...circleAlong(axis, corners), slope: 0 };
  }

  /** A cone through the strips round a seed, or null where they have no taper. */
  private coneAt(seed: number, patch: number[]): Cone | null {
    const { valleys } = this;
    // The normals all lie nearly across the axis.
    const normal = valleys.normalOf(seed);
    const way = valleys.wayOf(seed);
    const turns = patch.map((triangle) => cross(normal, valleys.normalOf(3 * triangle)));
    const axis = normalized(turns.reduce((sum, turn) => add(sum, scaled(turn, Math.sign(dot(turn, way))))));
    const { inner, outer } = halfEdgesOfPatch(this.mesh, patch);
    // The patch of a polygon has only three sides, so the edges at its ends are needed too.
    const corners = this.endsOfValleys(valleys.bendAt(seed) > POLYGON_BEND ? [...inner, ...outer] : inner);
    if (corners.length < LEAST_CONE_CORNERS || length(axis) === 0) return null;
    const cone = fittedCone({ ...circleAlong(axis, corners), slope: Number.MIN_VALUE }, corners);
    return Math.abs(cone.slope) * length(way) > this.noise && Math.abs(cone.slope) < 2 * WIDEST_TAPER ? cone : null;
  }

  private endsOfValleys(sides: number[]): Vec3[] {
    const { mesh, valleys } = this;
    const vertices = this.vertices.emptied();
    for (const side of sides) {
      if (!valleys.isValley(side)) continue;
      vertices.add(mesh.triangles[side]);
      vertices.add(mesh.triangles[mesh.twins[side]]);
    }
    return vertices.members.map((vertex) => pointOf(mesh.positions, vertex));
  }

  private wallFrom(seed: number, guess: Cone): Wall | null {
    const loose = this.settled(seed, guess, OUT_OF_ROUND);
    if (!loose) return null;
    for (const triangle of loose.triangles) this.tries[triangle]++;
    const isRound = this.holds(loose, 0);
    const tight = isRound ? loose : (this.settled(seed, guess, ROUND) ?? this.settled(seed, loose, ROUND));
    const round = tight && this.holds(tight, ROUND) ? this.finished(tight) : null;
    const oval = !isRound && guess.slope === 0 && this.holds(loose, OUT_OF_ROUND) ? this.finished(loose) : null;
    const wall = oval?.isStraight && oval.coverage > (round?.coverage ?? 0) + CLEARLY_MORE ? oval : round;
    return wall && Math.abs(wall.slope) < WIDEST_TAPER ? wall : null;
  }

  private holds(patch: Patch, share: number): boolean {
    return areOnCone(this.mesh, patch, patch.corners, share);
  }

  private finished(patch: Patch): Wall {
    const lean = Math.sin(Math.atan(patch.slope));
    const straight = patch.triangles.filter(
      (each) => Math.abs(dot(this.valleys.normalOf(3 * each), patch.normal) - lean) <= STRAIGHT,
    );
    const isStraight = 2 * areaOfPatch(this.mesh, straight) > areaOfPatch(this.mesh, patch.triangles);
    // The first rings of a fine fillet are within the play too, and must not move the diameter.
    const corners =
      (isStraight && straight.length < patch.triangles.length && this.cornersOf(straight, patch)) || patch.corners;
    const cone = corners === patch.corners ? patch : fittedCone(patch, corners);
    return { ...patch, ...cone, corners, coverage: coverageOf(this.mesh, cone, patch.triangles), isStraight };
  }

  /**
   * Grows a wall from a guessed cone and fits the cone again. `share` is how far a corner may be off, as a share of the
   * radius.
   */
  private settled(seed: number, guess: Cone, share: number): Patch | null {
    let patch: Patch | null = null;
    for (let fit = 0; fit < MOST_FITS; fit++) {
      const cone: Cone = patch ?? guess;
      const triangles = this.grown(seed, cone, share * cone.radius + this.noise);
      if (triangles.length === patch?.triangles.length) break;
      const corners = this.cornersOf(triangles, cone);
      if (!corners) return null;
      patch = { ...fittedCone(cone, corners), triangles, corners };
    }
    return patch;
  }

  private grown(seed: number, cone: Cone, play: number): number[] {
    const { mesh, valleys } = this;
    const [lean, upright] = [Math.sin, Math.cos].map((part) => part(Math.atan(cone.slope)));
    // The middle of a strip is inside the circle by the chord error, and a cut may have left a vertex there.
    const apothem = Math.cos(valleys.bendAt(seed) / 2);
    const agrees = (triangle: number): boolean => {
      const normal = valleys.normalOf(3 * triangle);
      const hasArea = length(normal) > 0;
      if (hasArea && !(Math.abs(dot(normal, cone.normal) - lean) < LEAN)) return false;
      return verticesOf(mesh, triangle).every((vertex) => {
        const radial = radialTo(cone, vertex);
        const radius = cone.radius + cone.slope * heightAlong(cone, vertex);
        const facesAxis = -dot(radial, normal) > upright * Math.min(FACING_AXIS * radius, apothem * radius - play);
        return (facesAxis || !hasArea) && length(radial) < radius + play && length(radial) > apothem * radius - play;
      });
    };
    const patch = triangleSetOf(mesh).emptied();
    if (agrees(triangleOf(seed))) patch.add(triangleOf(seed));
    for (const triangle of patch.members) {
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const other = triangleOf(mesh.twins[side]);
        if (mesh.twins[side] >= 0 && !patch.has(other) && agrees(other)) patch.add(other);
      }
    }
    return patch.members;
  }

  /** The ends of the valleys within a patch, or where those are too few, along its sides too. Null if still too few. */
  private cornersOf(triangles: number[], cone: Cone): Vec3[] | null {
    const { mesh, valleys } = this;
    const { inner, outer } = halfEdgesOfPatch(mesh, triangles);
    const within = this.endsOfValleys(inner);
    if (stepsBetween(cone, within).length >= LEAST_LINES) return within;
    const runsAlong = (side: number): boolean =>
      Math.abs(dot(normalized(valleys.wayOf(side)), cone.normal)) > ALONG_AXIS;
    const all = this.endsOfValleys([...inner, ...outer.filter(runsAlong)]);
    return stepsBetween(cone, all).length >= LEAST_LINES ? all : null;
  }
}
