// Whether two faces may be one curve, meshed in two ways. No rule can tell a coarse curve from a shallow crease, so
// what this forgives is bounded by a cap.

import type { Matrix } from "../../geometry/matrix.js";
import { verticesOf } from "../../geometry/mesh/faces.js";
import { between, distance, dot, subtract, type Vec3 } from "../../geometry/vector.js";
import { SHARPEST_CURVE } from "./chord-error.js";
import type { Allowance } from "./stencil.js";
import { type Face, NOTHING_FOUND, type Probe, SEARCH_PRECISION, type Version } from "./version.js";

export interface Rules {
  /** Surfaces that are nearer than this are the same. */
  floor: number;
  /** Two meshes of one curve are the same up to this distance. Without it, meshing excuses nothing. */
  cap: number | null;
  /** For a move of the old model: whether a triangle, in the new one's coordinates, was edited, however it is meshed. */
  editedWalls(move: Matrix | null): (corners: Vec3[]) => boolean;
}

const FACING_ALIKE = Math.cos(SHARPEST_CURVE);
/** The cosine of a thousandth of a radian. Faces that differ by less are parallel but for rounding. */
export const PARALLEL = Math.cos(1e-3);
/** Parallel facets whose widths and errors agree to within this share are one facet, before and after a small edit. */
const LIKENESS = 0.05;
/** In floors. Two files that have one facet put it this near to itself. */
const SAME_FACET = 0.1;
/** As a share of a face's shortest side. A vertex that has slid less along the surface is the same vertex. */
const SAME_VERTEX = 0.25;

/** How far meshing can explain that a face is over or under a triangle of the other version, and past its edges. */
export function meshingErrorOf(face: Face, other: Version, triangle: number): Allowance {
  const ours = face.version.chordErrors;
  const theirs = other.chordErrors;
  const cosine = dot(face.normal, other.normalOf(triangle));
  const areFlat = !ours.isOnCurve(face.triangle) && !theirs.isOnCurve(triangle);
  const beyond = Math.max(ours.rimErrorOf(face.triangle), theirs.rimErrorOf(triangle));
  // The flat walls of a boss or a slit face another way than the surface that they stand on.
  if (cosine < FACING_ALIKE) return areFlat ? { height: 0, beyond: 0 } : { height: beyond, beyond };
  if (areFlat && cosine > PARALLEL) return { height: 0, beyond };
  return { height: Math.max(ours.errorOf(face.triangle), theirs.errorOf(triangle)), beyond };
}

/** The most that meshing could explain between a face and any triangle of the other version. */
export const mostMeshingError = (face: Face, other: Version): number =>
  Math.max(face.version.chordErrors.rimErrorOf(face.triangle), other.chordErrors.largest);

/** Whether a point of a face is no farther from the other version than their facets explain, however far that is. */
export function isWithinMeshing(point: Vec3, face: Face, other: Version, floor: number): boolean {
  const { nearest } = other;
  const reach = floor + mostMeshingError(face, other);
  const gap = nearest.find(point, floor, reach * (1 + SEARCH_PRECISION));
  if (gap <= floor || gap > reach) return gap <= floor;
  const error = meshingErrorOf(face, other, nearest.triangle);
  const height = Math.abs(dot(subtract(point, nearest.point), other.normalOf(nearest.triangle)));
  // A face that runs smoothly into no other is a true plane, and no mesh of a plane leaves it. Only where its rim
  // is curved can a wall that faces another way be the same.
  const [ours, theirs] = [face.version.chordErrors, other.chordErrors];
  const isOfPlane =
    dot(face.normal, other.normalOf(nearest.triangle)) >= FACING_ALIKE
      ? Math.min(ours.errorOf(face.triangle), theirs.errorOf(nearest.triangle)) === 0
      : Math.min(ours.rimErrorOf(face.triangle), theirs.rimErrorOf(nearest.triangle)) === 0;
  return height <= floor + (isOfPlane ? 0 : error.height) && gap <= floor + error.beyond;
}

const shortestSideOf = ([a, b, c]: Vec3[]): number => Math.min(distance(a, b), distance(b, c), distance(c, a));

/** As shares of the way to a face's middle: where, beside a corner, the other version is asked for the same facet. An edit may cross one. */
const BESIDE_CORNER = [0.1, 0.01];

/**
 * Whether a face was edited and not meshed anew: the other version keeps its facet, or has that or its vertices at
 * another height. `middle` is from the face's middle to the other version.
 */
export function isEdited(face: Face, other: Version, floor: number, middle: Probe): boolean {
  const { corners, normal, version, triangle } = face;
  const { solid } = other;
  const isParallel = (probe: Probe): boolean => dot(normal, other.normalOf(probe.triangle)) > PARALLEL;
  const shortest = shortestSideOf(corners);
  const isLike = (own: number, theirs: number): boolean => Math.abs(own - theirs) < LIKENESS * own;
  if (
    isParallel(middle) &&
    isLike(shortest, shortestSideOf(verticesOf(solid, middle.triangle))) &&
    isLike(version.chordErrors.errorOf(triangle), other.chordErrors.errorOf(middle.triangle)) &&
    Math.abs(dot(subtract(middle.foot, corners[0]), normal)) > floor
  )
    return true;

  const probeOnOther = (point: Vec3): Probe | null => {
    const probe = other.probe(point, 0, SAME_FACET * floor);
    return probe.gap < NOTHING_FOUND * SAME_FACET * floor ? probe : null;
  };
  const isKeptBeside = (corner: Vec3): boolean =>
    BESIDE_CORNER.some((share) => {
      const probe = probeOnOther(between(corner, middle.point, share));
      return probe && isParallel(probe);
    });
  // The other version has a curve's facet as it is, but for something that was added to it or cut from it. Two meshes
  // that share their vertices often share a plane beside one or two, so it must be kept beside all that remain.
  const remaining = version.chordErrors.isOnCurve(triangle) ? corners.filter(probeOnOther) : [];
  // The facets of a freeform curve may lose a corner to meshing too, but those of a circle's equal steps cannot.
  if (remaining.length >= (version.chordErrors.isEven(triangle) ? 1 : 3) && remaining.every(isKeptBeside)) return true;

  // A mesh's vertices lie on the true surface, so two meshes of one curve agree wherever both have a vertex.
  let hasRisen = false;
  for (const [i, corner] of corners.entries()) {
    const probe = other.probe(corner);
    const slide = Math.min(...verticesOf(solid, probe.triangle).map((vertex) => distance(vertex, probe.foot)));
    if (slide > SAME_VERTEX * shortest) return false;
    const isTrue = !version.chordErrors.isOnSeam[version.solid.triangles[3 * triangle + i]];
    hasRisen ||= isTrue && probe.gap > floor + slide * Math.tan(SHARPEST_CURVE);
  }
  return hasRisen;
}
