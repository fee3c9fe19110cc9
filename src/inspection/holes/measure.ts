// Measures a bore as a hole: its size, its depth and its ends. A bore that is part of some other shape gives none.

import { radians } from "../../base/arithmetic.js";
import { type Cone, heightAlong } from "../../geometry/circle.js";
import { genusOf } from "../../geometry/mesh/genus.js";
import { add, between, length, mainAxis, meanOf, normalized, scaled, type Vec3 } from "../../geometry/vector.js";
import { MOST_OF_A_WALL, polygonOf, usualStep } from "./angles.js";
import { type Bore, heightsOf, isBlocked, isGroove, pointOnAxis, rimOf, stepsOf } from "./bores.js";
import { type End, endOf } from "./ends.js";
import type { Hole } from "./hole.js";
import { shiftOf } from "./pairs.js";
import { CLOSED_REACH, clearanceIn, type Ring, ringOf, ringRound } from "./rings.js";
import type { Throat } from "./throats.js";
import type { LinkedMesh } from "./valleys.js";
import { areaOfPatch } from "./walls.js";

/** In a wall's lengths. A tapered wall that runs on smoothly for longer is part of some other shape. */
const LONG_RUN_ON = 1.5;
/** In radii. A wall this long is a hole all the same, as a funnel's spout is. */
const SPOUT = 3;
/** In radii: how far a channel must run straight from its mouth to be a hole. */
const LONG_MOUTH = 6;
/** As a share of a wall's length, which may take in the first ring of a fillet. */
const END_TO_END = 0.9;
/** In radii: how far past its end a hole must be free of other bodies to go through. */
const CLEARANCE = 0.25;
/** In diameters. A narrower cone at a mouth is only a chamfer. */
const LEAST_COUNTERSINK = 1.3;
/** Ends cut from a pentagon or a hexagon are points, and not round. */
const LEAST_SLOT_SIDES = 7;

export function holeOf(mesh: LinkedMesh, bore: Bore): Hole | null {
  const rim = rimOf(mesh, bore.walls);
  const ends = [-1, 1].map((way) => endOf(mesh, bore, rim, way, bore.high - bore.low));
  if (isInChannel(mesh, bore, ends) || isBand(mesh, bore, ends) || isGroove(mesh, bore)) return null;
  const hole = holeBetween(mesh, bore, ends);
  const steps = stepsOf(bore);
  if (steps.length === 0) return hole;
  const shape = polygonOf(steps);
  // This is where most of the wall is, and not among the narrower layers that bridge its end.
  const middle = heightAlong(bore, meanOf(bore.walls[0].corners));
  const ring = ringOf(mesh, bore, middle);
  const ofFacets = hole.diameter * Math.cos(radians(usualStep(steps) / 2));
  // A taper's sizes are all given at its middle.
  const growth = ring ? (2 * (bore.radius + bore.slope * heightAlong(bore, ring.centre))) / hole.diameter : 1;
  const acrossFlats = ring ? clearanceIn(ring, ring.centre, (growth * ofFacets) / 2) / growth : ofFacets;
  // A round wall with skew triangles may have only a few edges along its axis.
  const isPolygon = typeof shape === "number" && 2 * acrossFlats < ofFacets + hole.diameter;
  const isDeadEnd = ring !== null && ends.some(({ isBent }) => isBent) && !leadsThrough(mesh, ring);
  return { ...hole, through: hole.through && !isDeadEnd, sides: isPolygon ? shape : null, acrossFlats };
}

/** No ray can follow a bend, but cutting a ring out of a way through leaves the surface one way fewer. */
function leadsThrough({ twins }: LinkedMesh, ring: Ring): boolean {
  const isCut = new Uint8Array(twins.length / 3);
  const ways = genusOf(twins, isCut);
  for (const triangle of ring.triangles) isCut[triangle] = 1;
  return genusOf(twins, isCut) < ways;
}

export function coneOf(mesh: LinkedMesh, throat: Throat): Hole | null {
  const ends = [-1, 1].map((way, i) => endOf(mesh, throat, throat.rims[i], way, 0));
  const hole = holeBetween(mesh, { ...throat, low: 0, high: 0 }, ends);
  // The lip of a ball's socket is a sharp circle too.
  return hole.depth > 0 && !ends.some(({ isOnCurve }) => isOnCurve) ? hole : null;
}

function holeBetween(mesh: LinkedMesh, bore: Cone & Pick<Bore, "low" | "high">, [bottom, top]: End[]): Hole {
  const low = Math.min(bore.low, bottom.face ?? Infinity);
  const high = Math.max(bore.high, top.face ?? -Infinity);
  const middle = (low + high) / 2;
  const past = CLEARANCE * bore.radius;
  const isOpen = ({ isClosed, isBent }: End, beyond: number): boolean =>
    isBent || !(isClosed || isBlocked(mesh, bore, middle, beyond));
  const mouth = Math.max(bottom.mouth ?? 0, top.mouth ?? 0);
  return {
    diameter: 2 * (bore.radius + bore.slope * middle),
    centre: pointOnAxis(bore, middle),
    axis: bore.normal,
    depth: high - low,
    through: isOpen(bottom, low - past) && isOpen(top, high + past),
    sides: null,
    length: null,
    along: null,
    acrossFlats: null,
    countersink: mouth >= LEAST_COUNTERSINK * bore.radius ? 2 * mouth : null,
    taper: 2 * Math.abs(bore.slope) * (high - low) || null,
  };
}

/**
 * Whether a bore is only one ring of facets from a ball, a torus, a fillet or another hole's mouth. Such a ring fits a
 * cone too.
 */
function isBand(mesh: LinkedMesh, bore: Bore, ends: End[]): boolean {
  const { low, high, radius, slope, walls, coverage } = bore;
  const length = high - low;
  // A band at any slant round a ball, or a trough with round ends, has no mouth. A groove in a bore goes all round.
  const curvesShut = ({ isClosed, isOnCurve, smoothlyInto }: End): boolean =>
    isClosed && isOnCurve && (coverage <= MOST_OF_A_WALL || 4 * (smoothlyInto ?? 0) > length);
  if (ends.every(curvesShut)) return true;
  // Between two rims that are divided differently, a cylinder's triangles lean a little, but run from end to end.
  const isEndToEnd = (triangle: number): boolean => {
    const own = heightsOf(mesh, bore, [triangle]);
    return slope === 0 && own.high - own.low > END_TO_END * length;
  };
  const isCurved =
    length < radius / 2 && !walls.some(({ isStraight, triangles }) => isStraight || triangles.some(isEndToEnd));
  const blends = ends.filter(
    ({ isOnCurve, smoothlyInto }) => isOnCurve && (isCurved || 2 * (smoothlyInto ?? 0) > length),
  );
  const runsOn = ({ smoothlyInto }: End): boolean =>
    length < SPOUT * radius && (smoothlyInto ?? 0) > LONG_RUN_ON * length;
  if (slope !== 0 || isCurved) return blends.length > 0 || ends.some(runsOn);
  return blends.length === 2 || (length < radius / 2 && blends.some(({ isClosed }) => isClosed));
}

/** Whether a bore is one of the stretches of a bent channel. A long straight one at its mouth is still a hole. */
function isInChannel(mesh: LinkedMesh, { walls, radius, coverage }: Bore, ends: End[]): boolean {
  const bends = ends.filter(({ isBent }) => isBent).length;
  if (bends !== 1) return bends === 2;
  // A wall runs on into the bend along two of its sides, so its length is taken from its area.
  const area = walls.reduce((sum, { triangles }) => sum + areaOfPatch(mesh, triangles), 0);
  return area / (radians(coverage) * radius) < LONG_MOUTH * radius;
}

export function slotOf(mesh: LinkedMesh, halves: [Bore, Bore]): Hole | null {
  const [first, second] = halves.map((half) => holeOf(mesh, half));
  if (!first || !second || (first.sides ?? Infinity) < LEAST_SLOT_SIDES) return null;
  // Where one end runs on much deeper than the other, that part of it is no slot.
  const [short, long] = first.depth < second.depth ? [first, second] : [second, first];
  const isStepped = short.depth < long.depth / 2;
  const span = shiftOf(short, long);
  const along = normalized(span);
  const [half] = halves;
  const middle = (half.low + half.high) / 2;
  const ring = ringRound(mesh, half, half.walls[0].triangles, middle, CLOSED_REACH * half.radius + length(span));
  const inside = add(pointOnAxis(half, middle), scaled(shiftOf(first, second), 0.5));
  return {
    ...first,
    centre: between(short.centre, isStepped ? add(short.centre, span) : long.centre, 0.5),
    depth: (isStepped ? short : long).depth,
    through: first.through && second.through,
    sides: null,
    acrossFlats: ring && clearanceIn(ring, inside, first.diameter / 2),
    length: length(span) + first.diameter,
    along: along.map((part) => part * Math.sign(along[mainAxis(along)]) + 0) as Vec3,
  };
}
