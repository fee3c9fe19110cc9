// Holes that are only roughly round: ovals, and those with crush ribs, splines, or two wide flats or points. No circle fits their
// walls, so each is judged by a ring across it.

import { radians } from "../../base/arithmetic.js";
import { type Circle, circleAlong, offCone } from "../../geometry/circle.js";
import { endsOf, verticesOf } from "../../geometry/mesh/faces.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { add, cross, distance, dot, meanOf, normalized, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { usualStep } from "./angles.js";
import { type Bore, boreFrom, tidyAxis } from "./bores.js";
import { CLOSED_REACH, clearanceIn, type Ring, ringFrom } from "./rings.js";
import type { Valleys } from "./valleys.js";
import { OUT_OF_ROUND, ROUND } from "./walls.js";

/** A bore whose radius is the mean of its wall's, or that of the circle that its ribs or flats stand on. */
export interface UnevenBore extends Bore {
  acrossFlats: number;
  /** Its wall has flats, or goes in and out more often than that of a letter O. */
  isNoLetter: boolean;
}

/** As a share of the mean radius: how far the wall may be from it. */
const MOST_UNEVEN = 0.12;
/** In radii. A longer straight side is that of a window, such as a square with round corners. */
const LONGEST_SIDE = 0.6;
/** As a sine: how far a wall may lean along its axis, as a moulded one does. */
const MOST_LEAN = 0.06;
/** The cosine within which two triangles are of one flat side. */
const ONE_SIDE = 1 - 1e-6;
/** An oval crosses its mean circle four times, and a square with round corners eight. */
const [OVAL_CROSSINGS, SQUARE_CROSSINGS] = [4, 8];
/** As a share of the height of a wall's waves or ribs: how near to its widest a corner is, to count as outermost. */
const OUTERMOST = 0.15;
/** A wall has ribs if this share of it is outermost. A sine wave has a quarter there. */
const RIBBED = 0.3;
/** The four corners of any rectangle are on a circle. */
const LEAST_ARC_CORNERS = 5;
/** In radii: the least length of two arcs together. The round corners of a hexagon are on a circle too. */
const LEAST_ARCS = 1;
/** Two points that are cut off have four corners. A letter O has more, between any two stretches that fit a circle. */
const MOST_TIPS = 4;
/** The cosine of 1°. Rounding bends a straight side by less. */
const STRAIGHT = Math.cos(radians(1));
/** In radii. Flats that are nearer to the axis make a slit. */
const NEAREST_FLAT = 0.35;
/** The share by which the whole chords of a circle may differ. */
const WHOLE_STEP = 0.01;
/** In steps. A longer side is a flat or the side of a point, though its ends are on the circle. */
const LONGEST_STEP = 1.1;
/** Among so few sides, the steps of the arcs may be outnumbered by the pieces of the points. */
const FEW_SIDES = 24;
/** The cosine of 25°, within which the ends of two arcs are across from each other. */
const OPPOSITE = 0.9;

type Shape = Pick<Circle, "centre" | "radius"> & Pick<UnevenBore, "isNoLetter">;

/** `isTaken` marks the triangles of the holes that are known, and is marked with those that are tried. */
export function unevenBoresOf(valleys: Valleys, isTaken: Uint8Array): UnevenBore[] {
  const { mesh } = valleys;
  return valleys.seeds.flatMap((seed) => {
    if (isTaken[triangleOf(seed)]) return [];
    const normal = normalized(valleys.wayOf(seed));
    const isUpright = (triangle: number): boolean => Math.abs(dot(valleys.normalOf(3 * triangle), normal)) < MOST_LEAN;
    const plane = { centre: meanOf(endsOf(mesh, seed)), radius: 0, normal };
    const ring = ringFrom(mesh, triangleOf(seed), plane, (triangle) => {
      const isNew = !isTaken[triangle] && isUpright(triangle);
      if (isNew) isTaken[triangle] = 1;
      return isNew;
    });
    return (ring && boreOf(valleys, ring)) ?? [];
  });
}

function boreOf(valleys: Valleys, ring: Ring): UnevenBore | null {
  const { mesh } = valleys;
  const normals = ring.triangles.map((triangle) => valleys.normalOf(3 * triangle));
  // A ring leaves each triangle at the point of the same number. Only the corners are on the true wall.
  const turns = [...normals.keys()].filter((i) => dot(normals[i], normals[(i + 1) % normals.length]) < ONE_SIDE);
  const corners = turns.map((i) => ring.points[i]);
  const facing = turns.map((i) => normals[i]);
  const sides = corners.map((corner, i) => distance(corner, corners.at(i - 1) as Vec3));
  // The wall as a whole gives a truer axis than the one edge that was followed.
  const way = tidyAxis(normalized(normals.map((normal, i) => cross(normals.at(i - 1) as Vec3, normal)).reduce(add)));
  const isHollow =
    corners.reduce((sum, corner, i) => sum + sides[i] * dot(facing[i], subtract(corners[0], corner)), 0) > 0;
  if (!isHollow) return null;
  const steps = [usualStep(sides), ...(sides.length <= FEW_SIDES ? sides : [])];
  const shape =
    steps.reduce<Shape | null>((found, step) => found ?? twoArcs(corners, sides, facing, way, step), null) ??
    roughlyRound(corners, sides);
  if (!shape) return null;
  const { centre, radius, isNoLetter } = shape;
  const cone = { centre, radius, normal: way, slope: 0 };
  const triangles = new Set(ring.triangles);
  for (const triangle of triangles) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const other = triangleOf(mesh.twins[edge]);
      const isUpright = mesh.twins[edge] >= 0 && Math.abs(dot(valleys.normalOf(3 * other), way)) < MOST_LEAN;
      if (
        isUpright &&
        verticesOf(mesh, other).every((vertex) => Math.abs(offCone(cone, vertex)) <= MOST_UNEVEN * radius)
      )
        triangles.add(other);
    }
  }
  return {
    ...boreFrom(mesh, cone, [...triangles]),
    acrossFlats: clearanceIn(ring, centre, radius),
    isNoLetter,
  };
}

/** Each side ends at the corner of the same number. */
function roughlyRound(corners: Vec3[], sides: number[]): Shape | null {
  const perimeter = sides.reduce((sum, each) => sum + each, 0);
  const weights = sides.map((side, i) => (side + sides[(i + 1) % sides.length]) / 2 / perimeter);
  const centre = corners.reduce<Vec3>((sum, corner, i) => add(sum, scaled(corner, weights[i])), [0, 0, 0]);
  const radius = corners.reduce((sum, corner, i) => sum + weights[i] * distance(corner, centre), 0);
  const offsets = corners.map((corner) => distance(corner, centre) - radius);
  if (sides.some((side, i) => side > LONGEST_SIDE * radius || Math.abs(offsets[i]) > MOST_UNEVEN * radius)) return null;
  // Noise must not make waves of a wall that runs along the mean.
  const signs = offsets.filter((offset) => Math.abs(offset) > ROUND * radius).map(Math.sign);
  const crossings = signs.filter((sign, i) => sign !== signs.at(i - 1)).length;
  const isWavy = crossings > OVAL_CROSSINGS && crossings !== SQUARE_CROSSINGS;
  const isPolygon = !isWavy && crossings > OVAL_CROSSINGS && offsets.some((offset) => offset > OUT_OF_ROUND * radius);
  const [least, most] = [Math.min, Math.max].map((pick) => offsets.reduce((a, b) => pick(a, b)));
  const isOutermost = (i: number): boolean => (offsets.at(i) as number) > most - OUTERMOST * (most - least);
  const arcs = sides.reduce((sum, side, i) => sum + (isOutermost(i) && isOutermost(i - 1) ? side : 0), 0);
  // Ribs stand on a true circle, which is the size that was drawn.
  const isRibbed = isWavy && arcs > RIBBED * perimeter;
  return isPolygon ? null : { centre, radius: radius + (isRibbed ? most : 0), isNoLetter: isWavy };
}

/**
 * Two arcs of one circle, with a shaft's flats or a teardrop's points between them. Those may cut a chord short, so
 * the ends of the whole chords, whose length is `step`, give the circle.
 */
function twoArcs(corners: Vec3[], sides: number[], facing: Vec3[], axis: Vec3, step: number): Shape | null {
  const isWhole = (i: number): boolean => Math.abs(sides[i % sides.length] - step) < WHOLE_STEP * step;
  const onArcs = corners.filter((_, i) => isWhole(i) || isWhole(i + 1));
  if (onArcs.length < LEAST_ARC_CORNERS) return null;
  const { centre, radius } = circleAlong(axis, onArcs);
  const isRound = onArcs.every((corner) => Math.abs(distance(corner, centre) - radius) < ROUND * radius);
  if (!isRound || step > LONGEST_SIDE * radius) return null;
  const apothem = Math.sqrt(radius ** 2 - step ** 2 / 4);
  const reaches = corners.map((corner) => distance(corner, centre));
  const isOnChord = reaches.map((reach) => reach > (1 - ROUND) * apothem && reach < (1 + ROUND) * radius);
  const isArc = sides.map((side, i) => side < LONGEST_STEP * step && isOnChord[i] && isOnChord.at(i - 1));
  const ends = corners.filter((_, i) => isArc[i] && !isArc[(i + 1) % sides.length]);
  const arcs = sides.reduce((sum, side, i) => sum + (isArc[i] ? side : 0), 0);
  const tips = facing.filter(
    (way, i) => !isArc[i] && !isArc.at(i - 1) && dot(way, facing.at(i - 1) as Vec3) < STRAIGHT,
  );
  if (ends.length !== 2 || arcs < LEAST_ARCS * radius || tips.length > MOST_TIPS) return null;
  const [first, second] = ends.map((end) => normalized(subtract(end, centre)));
  const isCompact = corners.every(
    (corner, i) =>
      reaches[i] < CLOSED_REACH * radius &&
      (sides[i] < LONGEST_STEP * step || dot(facing[i], subtract(centre, corner)) > NEAREST_FLAT * radius),
  );
  return isCompact && dot(first, second) < -OPPOSITE ? { centre, radius, isNoLetter: true } : null;
}
