// How far a piece of one surface is from another surface, at the most.

import { boxAround, centreOf, radiusOf, sizeOf } from "../../geometry/box.js";
import type { Faces } from "../../geometry/mesh/faces.js";
import { type Polygon, splitAt } from "../../geometry/polygon.js";
import { alongAxis, distance, mainAxis, meanOf } from "../../geometry/vector.js";
import { Stencil } from "./stencil.js";
import type { Version } from "./version.js";

/** The distance is exact to this share of itself where it is greatest at a corner or on a flat, as it mostly is. */
const PRECISION = 0.002;
/** Elsewhere it may be short by the lesser of these shares, of the model's radius and of itself. */
const SLACK_OF_RADIUS = 0.001;
const SLACK_OF_DISTANCE = 0.02;

/**
 * The greater of `known` and the farthest that a piece is from the other surface. No point of it is farther from any
 * one triangle than its corners are, so it is halved only where they might win. `triangle` is one to try first.
 */
export function farthestIn(other: Version, piece: Polygon, triangle: number, known: number): number {
  const { nearest, solid } = other;
  const isBeaten = (by: number, farthest: number): boolean => {
    nearest.triangle = by;
    return nearest.isAllNearLast(piece, (1 + PRECISION) * farthest);
  };
  if (isBeaten(triangle, known)) return known;
  const middle = meanOf(piece);
  const radius = piece.reduce((most, corner) => Math.max(most, distance(corner, middle)), 0);
  const gap = nearest.find(middle, Math.max(0, known - radius));
  const own = nearest.triangle;
  let farthest = Math.max(known, gap);
  if (gap + radius <= (1 + PRECISION) * farthest || isBeaten(own, farthest)) return farthest;
  for (const corner of piece) farthest = Math.max(farthest, nearest.find(corner, farthest));
  const slack = Math.min(SLACK_OF_RADIUS * radiusOf(solid.box), SLACK_OF_DISTANCE * farthest);
  if (gap + radius <= farthest + slack || isBeaten(own, farthest + slack)) return farthest;
  for (const part of partsOf(piece, solid, own, slack)) farthest = farthestIn(other, part, own, farthest);
  return farthest;
}

/** Splits a piece into what is over a triangle and what is not, or in halves where that would leave it whole. */
function partsOf(piece: Polygon, mesh: Faces, triangle: number, slack: number): Polygon[] {
  const stencil = new Stencil(piece);
  const patch = stencil.patchOf(mesh, triangle, { height: Infinity, beyond: slack / 2 });
  if (
    patch &&
    stencil.depthIn(patch, meanOf(piece)) > slack / 4 &&
    piece.some((corner) => stencil.depthIn(patch, corner) < -slack / 4)
  )
    return [stencil.polygonOf(patch.outline), ...stencil.without([patch], 0)];
  const box = boxAround(piece.flat());
  const axis = mainAxis(sizeOf(box));
  return splitAt(piece, alongAxis(axis), centreOf(box)[axis]).filter((half) => half !== null);
}
