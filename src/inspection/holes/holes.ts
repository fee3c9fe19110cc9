// Finds holes as people draw them: valleys give walls, walls give bores, and two half bores may be a slot.

import { radians } from "../../base/arithmetic.js";
import { onceWithProgress } from "../../base/memo.js";
import type { Progress } from "../../base/progress.js";
import { millimetresIn } from "../../base/text/units.js";
import { radiusOf } from "../../geometry/box.js";
import { type Circle, type Cone, heightAlong, offCone } from "../../geometry/circle.js";
import { isIdentity, type Matrix, project, transform, volumeScale } from "../../geometry/matrix.js";
import { areaVector } from "../../geometry/mesh/faces.js";
import { genusOf } from "../../geometry/mesh/genus.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { normalOf } from "../../geometry/plane.js";
import {
  add,
  between,
  distance,
  dot,
  length,
  mainAxis,
  meanOf,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { CAD_DEFLECTION, type Model } from "../../model/model.js";
import { islandsOf } from "../../model/parts/islands.js";
import { isMostlyStraight, polygonOf, stepsBetween, usualStep } from "./angles.js";
import { type Bore, boresOf, heightsOf, isBlocked, isGroove, pointOnAxis, rimOf, tidyAxis } from "./bores.js";
import { type End, endOf } from "./ends.js";
import type { Hole, HoleSurvey } from "./hole.js";
import { clearanceIn, type Ring, ringRound } from "./rings.js";
import { slotsAmong } from "./slots.js";
import { type Throat, throatsOf } from "./throats.js";
import { unevenBoresOf } from "./uneven.js";
import { type LinkedMesh, valleysOf } from "./valleys.js";
import { OUT_OF_ROUND, ROUND, wallsOf } from "./walls.js";

/** In a wall's lengths. A tapered wall that runs on smoothly for longer is part of some other shape. */
const LONG_RUN_ON = 1.5;
/** In radii: how far a channel must run straight from its mouth to be a hole. */
const LONG_MOUTH = 6;
/** As a share of a wall's length, which may take in the first ring of a fillet. */
const END_TO_END = 0.9;
/** As a share of the smallest diameter: differences under this do not decide the order. */
const SORTING_GRAIN = 1e-3;

export type { Hole };

/** In degrees. The end of a slot has 180. */
const LEAST_COVERAGE = 200;
/** In radii: how far past its end a hole must be free of other bodies to go through. */
const CLEARANCE = 0.25;

/** In degrees. A circle that fits less of a wall that is out of round may be that of one side of an oval. */
const MOST_OF_A_WALL = 290;
/** In degrees. With less, a wall makes a hole only if flats or points close it within so many radii. */
const LEAST_CLOSED_COVERAGE = 110;
const CLOSED_REACH = 1.6;
/** In radii. A way through that reaches farther from a hole's axis is an opening of its own, as a keyhole's slot is. */
const WAY_REACH = 3;
/** As shares of a wall's length. A hole that another crosses is whole only near its ends. */
const RING_HEIGHTS = [0.02, 0.5, 0.98];
/** In diameters. A narrower cone at a mouth is only a chamfer. */
const LEAST_COUNTERSINK = 1.3;
/** In millimetres. Flats that take less than this from a hole do not change what fits. */
const LEAST_FLATS = 0.1;

/** The holes of a surface that faces outwards. Each has its width across flats, however little that takes. */
export const surveyOf = onceWithProgress((mesh: LinkedMesh, progress): HoleSurvey => {
  const valleys = valleysOf(mesh);
  const isWithin = (bore: Bore, share: number): boolean =>
    cornersOf(bore).every((corner) => Math.abs(offCone(bore, corner)) <= share * bore.radius + 4 * noiseOf(mesh.box));
  const isWindow = (bore: Bore, steps: number[]): boolean =>
    polygonOf(steps) === "irregular" || (isMostlyStraight(steps) && !isWithin(bore, ROUND));
  const bores = boresOf(mesh, wallsOf(valleys, progress), ROUND).filter((bore) => !isWindow(bore, stepsOf(bore)));
  const slots = slotsAmong(mesh, bores);
  const inSlots = new Set(slots.flat());
  const rest = bores.filter((bore) => !inSlots.has(bore));
  const goesRound = ({ coverage }: Bore): boolean => coverage > LEAST_COVERAGE;
  const partial = rest.filter((bore) => !goesRound(bore));
  // Between the grooves of a bore that is out of round, each piece of wall has a circle of its own.
  const pieces = partial.flatMap(({ walls }) => walls.filter(({ isStraight }) => isStraight));
  const grooved = boresOf(mesh, pieces, OUT_OF_ROUND).filter((bore) => isWithin(bore, OUT_OF_ROUND));
  const whole = [...rest, ...grooved].filter(goesRound);

  const holes: Hole[] = [];
  const isTaken = new Uint8Array(mesh.triangles.length / 3);
  // Without the rings round the holes, only the other ways through are left.
  const isInRing = new Uint8Array(isTaken.length);
  const note = (bore: Bore, hole: Hole | null, isNoLetter: boolean): void => {
    // Any sliver of a crack fits a circle that is as small as the noise.
    if (!hole || hole.diameter <= 8 * noiseOf(mesh.box)) return;
    // The bowl of a letter is nearly round too, and is told from a rod's bore by how shallow it is.
    if (!(isNoLetter || hole.through || hole.depth > hole.diameter)) return;
    holes.push(hole);
    for (const { triangles } of bore.walls) for (const triangle of triangles) isTaken[triangle] = 1;
    for (const triangle of ringsOf(mesh, bore, hole.length ?? 0)) isInRing[triangle] = 1;
  };
  const isSure = (bore: Bore): boolean => bore.coverage > MOST_OF_A_WALL || isWithin(bore, ROUND);
  const round = whole.filter(isSure);
  for (const [i, bore] of round.entries()) {
    progress("measuring holes", i / round.length);
    note(bore, holeOf(mesh, bore), isWithin(bore, ROUND));
  }
  for (const halves of slots) note(halves[0], slotOf(mesh, halves), true);
  for (const bore of unevenBoresOf(valleys, isTaken.slice())) {
    const hole = isTaken[bore.walls[0].triangles[0]] ? null : holeOf(mesh, bore);
    note(bore, hole && { ...hole, acrossFlats: bore.acrossFlats }, bore.isWavy);
  }
  // Several circles may fit parts of one wall that is out of round. The one that goes farthest round stands for it.
  const doubtful = [...whole.filter((bore) => !isSure(bore)), ...partial];
  for (const bore of doubtful.sort((a, b) => b.coverage - a.coverage)) {
    const own = goesRound(bore) ? bore.walls[0].triangles : closingRingOf(mesh, bore)?.triangles;
    if (own?.every((triangle) => !isTaken[triangle] && !isInRing[triangle]))
      note(bore, holeOf(mesh, bore), !goesRound(bore));
  }
  for (const throat of throatsOf(valleys)) {
    const hole = coneOf(mesh, throat);
    if (hole) holes.push(hole);
    for (const edge of hole ? throat.rims[0] : []) isInRing[triangleOf(edge)] = 1;
  }
  return {
    holes: sorted(holes),
    // Comparing two versions never asks for these.
    get openings(): number {
      return genusOf(mesh.twins, isInRing);
    },
  };
});

/** The same for surfaces that do not touch, of which copies are searched once. */
export function surveyOfAll(islands: { solid: LinkedMesh; matrix: Matrix }[], progress?: Progress): HoleSurvey {
  const surveys = islands.map(({ solid }) => surveyOf(solid, progress));
  return {
    holes: sorted(surveys.flatMap(({ holes }, i) => holes.map((hole) => movedHole(hole, islands[i].matrix)))),
    openings: surveys.reduce((sum, { openings }) => sum + openings, 0),
  };
}

export function movedHole(hole: Hole, matrix: Matrix): Hole {
  if (isIdentity(matrix)) return hole;
  const scale = Math.cbrt(Math.abs(volumeScale(matrix)));
  const turned = (way: Vec3): Vec3 => tidyAxis(normalized(normalOf(transform(matrix, way, 0))));
  const { length, along, acrossFlats, countersink } = hole;
  return {
    ...hole,
    diameter: scale * hole.diameter,
    centre: project(matrix, hole.centre),
    axis: turned(hole.axis),
    depth: scale * hole.depth,
    length: length && scale * length,
    along: along && turned(along),
    acrossFlats: acrossFlats && scale * acrossFlats,
    countersink: countersink && scale * countersink,
  };
}

/** A model's holes, with a width across flats only where it matters. The facets of a CAD file's curves are durer's own. */
export function holesIn(model: Model, progress?: Progress): HoleSurvey {
  const { box, unit, parts } = model;
  const { holes, openings } = surveyOfAll(islandsOf(model), progress);
  const isCad = parts.some(({ curvature }) => curvature);
  const least = Math.max(LEAST_FLATS / millimetresIn(unit), isCad ? 2 * CAD_DEFLECTION * 2 * radiusOf(box) : 0);
  const matters = ({ diameter, acrossFlats, sides }: Hole): boolean =>
    sides !== null || diameter - (acrossFlats ?? diameter) >= least;
  return { holes: holes.map((hole) => (matters(hole) ? hole : { ...hole, acrossFlats: null })), openings };
}

function closingRingOf(mesh: LinkedMesh, bore: Bore): Ring | null {
  const { walls, low, high, radius, coverage } = bore;
  // A few strips of an oval or of a fillet fit a circle too, but not on both sides of one axis.
  if (coverage < LEAST_CLOSED_COVERAGE || coverage > LEAST_COVERAGE || walls.length < 2) return null;
  return ringRound(mesh, bore, walls[0].triangles, (low + high) / 2, CLOSED_REACH * radius);
}

function ringsOf(mesh: LinkedMesh, bore: Bore, length: number): number[] {
  const rings = bore.walls.flatMap(({ triangles }) => {
    const { low, high } = heightsOf(mesh, bore, triangles);
    const reach = WAY_REACH * bore.radius + length;
    return RING_HEIGHTS.flatMap(
      (share) => ringRound(mesh, bore, triangles, low + share * (high - low), reach)?.triangles ?? [],
    );
  });
  // A hole that slants through a sheet has no ring across it, and its whole wall stands in for one.
  return rings.length > 0 || bore.coverage <= MOST_OF_A_WALL ? rings : bore.walls.flatMap(({ triangles }) => triangles);
}

const cornersOf = ({ walls }: Bore): Vec3[] => walls.flatMap(({ corners }) => corners);

/** Each wall may be turned its own way, so the one that goes farthest round decides. */
const stepsOf = (bore: Bore): number[] =>
  stepsBetween(bore, bore.walls.reduce((a, b) => (b.coverage > a.coverage ? b : a)).corners);

function holeOf(mesh: LinkedMesh, bore: Bore): Hole | null {
  const rim = rimOf(mesh, bore.walls);
  const ends = [-1, 1].map((way) => endOf(mesh, bore, rim, way, bore.high - bore.low));
  if (isInChannel(mesh, bore, ends) || isBand(mesh, bore, ends) || isGroove(mesh, bore)) return null;
  const hole = holeBetween(mesh, bore, ends);
  const steps = stepsOf(bore);
  if (steps.length === 0) return hole;
  const shape = polygonOf(steps);
  // This is where most of the wall is, and not among the narrower layers that bridge its end.
  const middle = heightAlong(bore, meanOf(bore.walls[0].corners));
  const ring = ringRound(mesh, bore, bore.walls[0].triangles, middle, CLOSED_REACH * bore.radius);
  const ofFacets = hole.diameter * Math.cos(radians(usualStep(steps) / 2));
  const acrossFlats = ring ? clearanceIn(ring, pointOnAxis(bore, middle), ofFacets / 2) : ofFacets;
  // A round wall with skew triangles may have only a few edges along its axis.
  const isPolygon = typeof shape === "number" && 2 * acrossFlats < ofFacets + hole.diameter;
  return { ...hole, sides: isPolygon ? shape : null, acrossFlats };
}

function coneOf(mesh: LinkedMesh, throat: Throat): Hole | null {
  const ends = [-1, 1].map((way, i) => endOf(mesh, throat, throat.rims[i], way, 0));
  const hole = holeBetween(mesh, { ...throat, low: 0, high: 0 }, ends);
  return hole.depth > 0 ? hole : null;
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
  };
}

/**
 * Whether a bore is only one ring of facets from a ball, a torus, a fillet or another hole's mouth. Such a ring fits a
 * cone too.
 */
function isBand(mesh: LinkedMesh, bore: Bore, ends: End[]): boolean {
  const { low, high, radius, slope, walls } = bore;
  const length = high - low;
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
  if (slope !== 0 || isCurved)
    return blends.length > 0 || ends.some(({ smoothlyInto }) => (smoothlyInto ?? 0) > LONG_RUN_ON * length);
  return blends.length === 2 || (length < radius / 2 && blends.some(({ isClosed }) => isClosed));
}

/** Whether a bore is one of the stretches of a bent channel. A long straight one at its mouth is still a hole. */
function isInChannel(mesh: LinkedMesh, { walls, radius, coverage }: Bore, ends: End[]): boolean {
  const bends = ends.filter(({ isBent }) => isBent).length;
  if (bends !== 1) return bends === 2;
  // A wall runs on into the bend along two of its sides, so its length is taken from its area.
  const area = walls
    .flatMap(({ triangles }) => triangles)
    .reduce((sum, triangle) => sum + length(areaVector(mesh, triangle)) / 2, 0);
  return area / (radians(coverage) * radius) < LONG_MOUTH * radius;
}

function slotOf(mesh: LinkedMesh, halves: [Bore, Bore]): Hole | null {
  const [first, second] = halves.map((half) => holeOf(mesh, half));
  if (!first || !second || (first.sides ?? Infinity) < LEAST_SLOT_SIDES) return null;
  // Where one end runs on much deeper than the other, that part of it is no slot.
  const [short, long] = first.depth < second.depth ? [first, second] : [second, first];
  const isStepped = short.depth < long.depth / 2;
  const start = short.centre;
  const end = subtract(long.centre, scaled(long.axis, dot(subtract(long.centre, start), long.axis)));
  const along = normalized(subtract(end, start));
  return {
    ...first,
    centre: between(start, isStepped ? end : long.centre, 0.5),
    depth: (isStepped ? short : long).depth,
    through: first.through && second.through,
    sides: null,
    acrossFlats: null,
    length: distance(start, end) + first.diameter,
    along: along.map((part) => part * Math.sign(along[mainAxis(along)]) + 0) as Vec3,
  };
}

/** Ends cut from a pentagon or a hexagon are points, and not round. */
const LEAST_SLOT_SIDES = 7;

function sorted(holes: Hole[]): Hole[] {
  const grain = SORTING_GRAIN * holes.reduce((least, { diameter }) => Math.min(least, diameter), Infinity);
  // Rounded, so that noise does not order one drill's holes.
  const keyed = holes.map((hole) => ({
    hole,
    key: [hole.diameter, mainAxis(hole.axis), ...hole.centre].map((value) => Math.round(value / grain)),
  }));
  return keyed.sort((a, b) => a.key.map((value, i) => value - b.key[i]).find(Boolean) ?? 0).map(({ hole }) => hole);
}

/** The circles at a hole's two ends. A slot's are about its middle. */
export const rimsOf = ({ centre, axis, depth, diameter }: Hole): Circle[] =>
  [-0.5, 0.5].map((share) => ({
    centre: add(centre, scaled(axis, share * depth)),
    radius: diameter / 2,
    normal: axis,
  }));
