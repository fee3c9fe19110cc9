// How far a face of one version may be from a triangle of the other, and still be the same surface.

import { areaOfPolygon } from "../../geometry/polygon.js";
import { distance, dot, length, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { verticesOf } from "../../mesh/faces.js";
import { type ChordErrors, SHARPEST_CURVE } from "./chord-error.js";
import type { Face, Version } from "./version.js";

export interface Rules {
  tolerance: number;
  /** Curves may be meshed differently, and so be apart by their chord errors. */
  forgivesMeshing: boolean;
  /** Neither model was moved, so two circles of equal steps can be held to just what their steps explain. */
  isInPlace?: boolean;
  /** Most curves are meshed differently. Then a narrow fillet may be apart by more than its width, and face any way. */
  isRemeshed?: boolean;
}

/** Distances from the triangle: on its outer side, on its inner side, and past its edges. */
export interface Allowance {
  above: number;
  below: number;
  beyond: number;
}

/** An uneven mesh's chord error is known only to within this factor, and an even one's to within the second. */
const [DOUBT, EVEN_DOUBT] = [2, 1.1];
/** Facets whose errors and tilts differ by this share of the error are from different meshes. */
const UNLIKE = 0.25;
/** A flat strip may stand for an arc whose own facets have this many times less error. */
const FLAT_STRIP = 4;
const FACING_ALIKE = Math.cos(SHARPEST_CURVE);
/** As a share of a facet's width. Corners that have slid less than this are still in their places. */
const IN_PLACE = 0.02;
/** In radians. Faces that differ by less are parallel but for rounding. */
const PARALLEL = 1e-3;
/** Widths and radii within this share of each other are those of one curve before and after a small change. */
const LIKE_SIZE = 0.25;

export function allowanceFor(face: Face, other: Version, triangle: number, rules: Rules): Allowance {
  const { tolerance } = rules;
  const evenly = (most: number, beyond = most): Allowance => ({
    above: tolerance + most,
    below: tolerance + most,
    beyond: tolerance + beyond,
  });
  if (!rules.forgivesMeshing) return evenly(0);
  const [ours, theirs] = [face.version.chordErrors, other.chordErrors];
  const [a, b] = [ours.facets.facetOf[face.triangle], theirs.facets.facetOf[triangle]];
  const rimError = Math.max(ours.rimErrorOf(face.triangle), theirs.rimErrorOf(triangle));
  const isCurved = ours.isOnCurve[a] + theirs.isOnCurve[b] > 0;
  const normal = other.normalOf(triangle);
  // The walls of a boss or a slit face another way than the surface that they stand on.
  if (dot(face.normal, normal) < FACING_ALIKE) return evenly(rules.isRemeshed && isCurved ? DOUBT * rimError : 0);
  const angle = angleBetween(face, normal);
  if (rimError === 0 || (!isCurved && angle < PARALLEL)) return evenly(0, DOUBT * rimError);

  const corners = verticesOf(other.solid, triangle);
  const ownError = ours.errors[a] || errorAsChord(face.corners, theirs, b);
  const otherError = theirs.errors[b] || errorAsChord(corners, ours, a);
  const larger = Math.max(ownError, otherError);
  // This is nothing where the two are meshed alike.
  const unlikeness =
    (Math.abs(ownError - otherError) + (angle * Math.max(ours.widths[a], theirs.widths[b])) / 2) / larger || 0;
  let most = DOUBT * Math.min(1, unlikeness) * larger;
  if (rules.isRemeshed) most = Math.min(1, unlikeness / UNLIKE) * DOUBT * Math.max(larger, rimError);
  else if (unlikeness > UNLIKE) most = DOUBT * Math.max(larger, isCurved ? Math.min(rimError, FLAT_STRIP * larger) : 0);
  if (most > tolerance && !rules.isRemeshed)
    most = Math.min(most, slideBetween(face.corners, corners, normal, tolerance) * SHARPEST_CURVE);
  const loose = evenly(most, DOUBT * Math.max(rimError, larger));
  const step = ours.evenSteps[a];
  if (
    !rules.isInPlace ||
    step === 0 ||
    step !== theirs.evenSteps[b] ||
    !areAlike(radiusOf(ours, a), radiusOf(theirs, b))
  )
    return loose;
  // Both lie on the inner side of the true circle, each by up to its own error.
  const [outer, inner] = [otherError, ownError].map((error) => tolerance + Math.min(most, EVEN_DOUBT * error));
  return step > 0 ? { ...loose, above: outer, below: inner } : { ...loose, above: inner, below: outer };
}

const radiusOf = ({ errors, widths }: ChordErrors, facet: number): number => widths[facet] ** 2 / (8 * errors[facet]);
const areAlike = (first: number, second: number): boolean => Math.abs(first - second) < LIKE_SIZE * second;
const angleBetween = (face: Face, normal: Vec3): number => Math.acos(Math.min(1, dot(face.normal, normal)));

/** A short arc may have been meshed as one flat strip. Gives that strip's error, if the other mesh has an arc there. */
function errorAsChord(corners: Vec3[], curve: ChordErrors, facet: number): number {
  if (!curve.isOnCurve[facet]) return 0;
  const longest = Math.max(
    distance(corners[0], corners[1]),
    distance(corners[1], corners[2]),
    distance(corners[2], corners[0]),
  );
  const width = (2 * areaOfPolygon(corners)) / longest;
  const turn = width / radiusOf(curve, facet);
  return turn < DOUBT * SHARPEST_CURVE ? Math.min((width * turn) / 8, mostAsChord(curve, facet)) : 0;
}

const mostAsChord = ({ errors, largestLone }: ChordErrors, facet: number): number =>
  Math.min(FLAT_STRIP * errors[facet], largestLone);

/**
 * A bound on a triangle's allowances. None between two triangles passes the tolerance by more than the larger of their
 * reaches.
 */
export function reachOf(errors: ChordErrors, triangle: number): number {
  const facet = errors.facets.facetOf[triangle];
  return DOUBT * Math.max(errors.rimErrorOf(triangle), errors.isOnCurve[facet] * mostAsChord(errors, facet));
}

/** Whether a face is of the same facet of a curve as a triangle, only moved, or with a corner pulled in or out. */
export function isEditOf(face: Face, other: Version, triangle: number, { tolerance, isRemeshed }: Rules): boolean {
  const [ours, theirs] = [face.version.chordErrors, other.chordErrors];
  const widths = [ours.widths[ours.facets.facetOf[face.triangle]], theirs.widths[theirs.facets.facetOf[triangle]]];
  const normal = other.normalOf(triangle);
  if (areAlike(widths[0], widths[1]) && angleBetween(face, normal) < PARALLEL) return true;
  return (
    !isRemeshed &&
    slideBetween(face.corners, verticesOf(other.solid, triangle), normal, tolerance) < IN_PLACE * widths[1]
  );
}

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
