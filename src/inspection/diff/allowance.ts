// How far a face of one version may be from a triangle of the other, and still be the same surface.

import { distance, dot, length, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { verticesOf } from "../../mesh/faces.js";
import { SHARPEST_CURVE } from "./chord-error.js";
import type { Face, Version } from "./version.js";

export interface Rules {
  tolerance: number;
  /**
   * How much of a curve's chord error is forgiven: none; enough for any two meshes of one curve; or the same, but
   * where both are circles of equal steps only what those can explain. That needs the models exactly in place.
   */
  meshing: "none" | "loose" | "tight";
}

/** Distances from the triangle: on its outer side, on its inner side, and past its edges. */
export interface Allowance {
  above: number;
  below: number;
  beyond: number;
}

/** An uneven mesh's chord error is known only to within this factor, and an even one's to within the second. */
const [DOUBT, EVEN_DOUBT] = [2, 1.1];
/** In radians. */
const PARALLEL = 1e-3;
/** Parallel facets whose widths are within this share of each other are one facet before and after a change. */
const LIKE_WIDTH = 0.25;

export function allowanceFor(face: Face, other: Version, triangle: number, { tolerance, meshing }: Rules): Allowance {
  const plain = { above: tolerance, below: tolerance, beyond: tolerance };
  if (meshing === "none") return plain;
  const [ours, theirs] = [face.version.chordErrors, other.chordErrors];
  const rimError = Math.max(ours.rimErrorOf(face.triangle), theirs.rimErrorOf(triangle));
  if (rimError === 0) return plain;
  const normal = other.normalOf(triangle);
  const angle = angleBetween(face, normal);
  // The walls of a boss or a slit face another way than the surface that they stand on.
  if (angle > SHARPEST_CURVE) return plain;
  const [a, b] = [ours.facets.facetOf[face.triangle], theirs.facets.facetOf[triangle]];
  const [ownError, otherError] = [ours.errors[a], theirs.errors[b]];
  const width = Math.max(ours.widths[a], theirs.widths[b]);
  const areFlats = angle < PARALLEL && !ours.isOnCurve[a] && !theirs.isOnCurve[b];
  // This is nothing where the two are meshed alike.
  const apart = areFlats
    ? 0
    : DOUBT * Math.min(Math.abs(ownError - otherError) + (angle * width) / 2, Math.max(ownError, otherError));
  let most = apart;
  if (most > 0)
    most = Math.min(
      most,
      slideBetween(face.corners, verticesOf(other.skin, triangle), normal, tolerance) * SHARPEST_CURVE,
    );
  const beyond = tolerance + DOUBT * rimError;
  const step = ours.evenSteps[a];
  if (meshing === "loose" || step === 0 || step !== theirs.evenSteps[b])
    return { above: tolerance + most, below: tolerance + most, beyond };
  // Both lie on the inner side of the true circle, each by up to its own error.
  const [outer, inner] = [otherError, ownError].map((error) => tolerance + Math.min(most, EVEN_DOUBT * error));
  return step > 0 ? { above: outer, below: inner, beyond } : { above: inner, below: outer, beyond };
}

/** The farthest that any allowance reaches. */
export const reachOf = (face: Face, other: Version, { tolerance, meshing }: Rules): number =>
  meshing === "none"
    ? tolerance
    : tolerance + DOUBT * Math.max(face.version.chordErrors.rimErrorOf(face.triangle), other.chordErrors.largest);

/** Whether a triangle is of the same step of a curve as the face, only moved. */
export function isSameStep(face: Face, other: Version, triangle: number): boolean {
  const [ours, theirs] = [face.version.chordErrors, other.chordErrors];
  const [own, width] = [
    ours.widths[ours.facets.facetOf[face.triangle]],
    theirs.widths[theirs.facets.facetOf[triangle]],
  ];
  return Math.abs(own - width) < LIKE_WIDTH * width && angleBetween(face, other.normalOf(triangle)) < PARALLEL;
}

const angleBetween = ({ version, triangle, move }: Face, normal: Vec3): number =>
  Math.acos(Math.min(1, dot(version.normalOf(triangle, move), normal)));

/**
 * For two triangles with a corner in common, how far the other corners have slid along the surface. Corners that have
 * only risen or sunk were edited, since a new mesh of the same curve keeps them on it.
 */
function slideBetween(own: Vec3[], others: Vec3[], normal: Vec3, tolerance: number): number {
  if (!own.some((corner) => others.some((other) => distance(corner, other) <= tolerance))) return Infinity;
  const slide = (from: Vec3, to: Vec3): number => {
    const way = subtract(to, from);
    return length(subtract(way, scaled(normal, dot(way, normal))));
  };
  const farthest = (from: Vec3[], to: Vec3[]): number =>
    Math.max(...from.map((corner) => Math.min(...to.map((each) => slide(corner, each)))));
  return Math.max(farthest(own, others), farthest(others, own));
}
