// Finds holes as people draw them: valleys give walls, walls give bores, and two half bores may be a slot.

import { type Circle, heightAlong, offCone } from "../../geometry/circle.js";
import { add, between, distance, mainAxis, normalized, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { onceWithProgress } from "../../memo.js";
import type { Hole } from "../../model/hole.js";
import { polygonOf, stepsBetween } from "./angles.js";
import { type Bore, boresOf, isBlocked, pointOnAxis, rimOf } from "./bores.js";
import { type End, endOf } from "./ends.js";
import { slotsAmong } from "./slots.js";
import type { LinkedMesh } from "./valleys.js";
import { OUT_OF_ROUND, ROUND, wallsOf } from "./walls.js";

/** In a wall's lengths. A tapered wall that runs on smoothly for longer is part of some other shape. */
const LONG_RUN_ON = 1.5;
/** As a share of the smallest diameter: differences under this do not decide the order. */
const SORTING_GRAIN = 1e-3;

export type { Hole };

/** In degrees. The end of a slot has 180. */
const LEAST_COVERAGE = 200;
/** In radii: how far past its end a hole must be free of other bodies to go through. */
const CLEARANCE = 0.25;

/** A mesh's holes, the smallest first. The surface must face outwards. */
export const holesOf = onceWithProgress((mesh: LinkedMesh, progress): Hole[] => {
  const bores = boresOf(mesh, wallsOf(mesh, progress), ROUND).filter((bore) => shapeOf(bore) !== "irregular");
  const slots = slotsAmong(mesh, bores);
  const inSlots = new Set(slots.flat());
  const rest = bores.filter((bore) => !inSlots.has(bore));
  const goesRound = ({ coverage }: Bore): boolean => coverage > LEAST_COVERAGE;
  // Between the grooves of a bore that is out of round, each piece of wall has a circle of its own.
  const pieces = rest.flatMap((bore) => (goesRound(bore) ? [] : bore.walls.filter(({ isStraight }) => isStraight)));
  const grooved = boresOf(mesh, pieces, OUT_OF_ROUND).filter((bore) => isWithin(bore, OUT_OF_ROUND));
  const whole = [...rest, ...grooved].filter(goesRound);
  return sorted([
    ...whole.flatMap((bore, i) => {
      progress("measuring holes", i / whole.length);
      const hole = holeOf(mesh, bore);
      // The bowl of a letter is nearly round too, and is told from a rod's bore by how shallow it is.
      return hole && (hole.through || hole.depth > hole.diameter || isWithin(bore, ROUND)) ? hole : [];
    }),
    ...slots.flatMap((halves) => slotOf(mesh, halves) ?? []),
  ]);
});

const cornersOf = ({ walls }: Bore): Vec3[] => walls.flatMap(({ corners }) => corners);

const isWithin = (bore: Bore, share: number): boolean =>
  cornersOf(bore).every((corner) => Math.abs(offCone(bore, corner)) <= share * bore.radius);

/**
 * Whether a bore is round or a regular polygon. Each wall may be turned its own way, so the one that goes farthest
 * round decides.
 */
function shapeOf(bore: Bore): ReturnType<typeof polygonOf> {
  const widest = bore.walls.reduce((a, b) => (b.coverage > a.coverage ? b : a));
  return polygonOf(stepsBetween(bore, widest.corners));
}

function holeOf(mesh: LinkedMesh, bore: Bore): Hole | null {
  const rim = rimOf(mesh, bore.walls);
  const [bottom, top] = [-1, 1].map((way) => endOf(mesh, bore, rim, way, bore.high - bore.low));
  if (isBand(bore, [bottom, top])) return null;
  const [low, high] = [Math.min(bore.low, bottom.face ?? Infinity), Math.max(bore.high, top.face ?? -Infinity)];
  const [middle, past] = [(low + high) / 2, CLEARANCE * bore.radius];
  const isOpen = ({ isClosed }: End, beyond: number): boolean => !isClosed && !isBlocked(mesh, bore, middle, beyond);
  const through = isOpen(bottom, low - past) && isOpen(top, high + past);
  const shape = shapeOf(bore);
  return {
    diameter: 2 * (bore.radius + bore.slope * middle),
    centre: pointOnAxis(bore, middle),
    axis: bore.normal,
    depth: high - low,
    through,
    sides: typeof shape === "number" ? shape : null,
    length: null,
    along: null,
  };
}

/**
 * Whether a bore is only one ring of facets from a ball, a torus, a fillet or another hole's mouth. Such a ring fits a
 * cone too.
 */
function isBand({ low, high, radius, slope, walls }: Bore, ends: End[]): boolean {
  const length = high - low;
  const isCurved = length < radius / 2 && !walls.some(({ isStraight }) => isStraight);
  const blends = ends.filter(
    ({ isOnCurve, smoothlyInto }) => isOnCurve && (isCurved || 2 * (smoothlyInto ?? 0) > length),
  );
  if (slope !== 0 || isCurved)
    return blends.length > 0 || ends.some(({ smoothlyInto }) => (smoothlyInto ?? 0) > LONG_RUN_ON * length);
  return blends.length === 2 || (length < radius / 2 && blends.some(({ isClosed }) => isClosed));
}

function slotOf(mesh: LinkedMesh, halves: [Bore, Bore]): Hole | null {
  const [first, second] = halves.map((half) => holeOf(mesh, half));
  if (!first || !second || (first.sides ?? Infinity) < LEAST_SLOT_SIDES) return null;
  const start = first.centre;
  const end = subtract(second.centre, scaled(first.axis, heightAlong({ ...halves[0], centre: start }, second.centre)));
  const along = normalized(subtract(end, start));
  return {
    ...first,
    centre: between(first.centre, second.centre, 0.5),
    depth: Math.max(first.depth, second.depth),
    through: first.through && second.through,
    sides: null,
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
