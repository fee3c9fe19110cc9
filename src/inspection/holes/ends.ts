// What a hole comes to at each end. Half-planes through its axis each cut a profile out of the surface, as on a
// lathe drawing, and the profiles are followed from the wall's rim outwards.

import { radians } from "../../base/arithmetic.js";
import { axesAcross, type Cone, heightAlong, radialTo } from "../../geometry/circle.js";
import { endsOf } from "../../geometry/mesh/faces.js";
import { nextInTriangle } from "../../geometry/mesh/mesh.js";
import {
  add,
  between,
  cross,
  dot,
  length as lengthOf,
  scaled,
  subtract,
  type Vec2,
  type Vec3,
} from "../../geometry/vector.js";
import type { LinkedMesh } from "./valleys.js";
import { OUT_OF_ROUND, WIDEST_TAPER } from "./walls.js";

/** As a share of the step between profiles. It keeps them off the round angles, where corners are. */
const ODD_PHASE = 0.137;
/** A stretch of a profile is a sliver if more than this many would fit in the radius. */
const SLIVERS_IN_RADIUS = 1000;

export interface End {
  /** The height of the face or the flat floor along the axis, where that is past the wall's own end. */
  face: number | null;
  /** The radius at the face, where one straight cone widens to it. */
  mouth: number | null;
  /** It turns inwards: to a floor, a fillet, a cone, a ball or a narrower bore. */
  isClosed: boolean;
  /** It bends only slightly into the next stretch, which is this long; or null. */
  smoothlyInto: number | null;
  /** That stretch bends slightly again, so they are on a curve. */
  isOnCurve: boolean;
  /** It goes on smoothly in another direction, as a bent channel does. */
  isBent: boolean;
}

/** A straight stretch of a profile. Its angle is from the axis, and positive where the hole widens. */
interface Stretch {
  angle: number;
  length: number;
  /** The distance from the axis, and the height out of the hole. */
  end: Vec2;
  /** The half-edge that it ends on. */
  edge: number;
}

/** An end is judged by this many profiles round it, so that a slot or a second hole across a few does not decide. */
const PROFILES = 12;
/** In radii. A countersink ends within this distance of the axis, and a funnel or a bowl does not. */
const WIDEST_MOUTH = 3.5;
/** A share of the profiles. A face that is only slanted rises from half of the rim. */
const ALL_ROUND = 0.7;
/** A share of the profiles. At a bend, at least so many lean out, and so many lean in. */
const ONE_SIDE = 0.25;
/** In radians: a bend that is none, one that may be part of a curve, and the least angle of a face or a floor. */
const [STRAIGHT_ON, SLIGHT, FLAT] = [0.5, 35, 89].map(radians);
/** In radians: how far the triangles of one cone may differ in slope. */
const WOBBLE = radians(10);
/** In radii. A floor is narrower than this only at the tip of a cone or a ball. */
const NARROWEST_FLOOR = 0.25;
/** How much farther out an octagon's vertices are than its sides. A longer edge is no chord. */
const COARSEST_CHORD = 1 / Math.cos(Math.PI / 8);
/** A profile is followed over at most so many triangles, which is more than any fillet has. */
const MOST_STEPS = 400;

/**
 * What is at one end of a bore. `rim` has the half-edges round the wall, and `way` is 1 for the end that the axis
 * points to and -1 for the other.
 */
export function endOf(mesh: LinkedMesh, cone: Cone, rim: number[], way: number, wallLength: number): End {
  const [across, up] = axesAcross(cone.normal);
  const profiles = Array.from({ length: PROFILES }, (_, i) => {
    const angle = (2 * Math.PI * (i + ODD_PHASE)) / PROFILES;
    return profileAt(mesh, cone, rim, way, add(scaled(across, Math.cos(angle)), scaled(up, Math.sin(angle))));
  }).filter((profile) => profile.length > 0);
  const most = (test: (profile: Stretch[]) => boolean): boolean => 2 * profiles.filter(test).length > profiles.length;
  const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
  const isSmooth = ([first]: Stretch[]): boolean => Math.abs(first.angle) < SLIGHT;
  const leaning = (sign: number): number =>
    profiles.filter((profile) => isSmooth(profile) && sign * profile[0].angle > STRAIGHT_ON).length;
  const isBent = Math.min(leaning(-1), leaning(1)) >= ONE_SIDE * PROFILES;
  const isClosed = !isBent && most(closes);
  const faces = profiles.flatMap(
    (profile) => (isClosed ? floorIn(profile, cone) : mouthIn(profile, cone, wallLength)) ?? [],
  );
  const mouths = isClosed
    ? []
    : profiles.flatMap((profile) => {
        const flare = profile.slice(
          0,
          profile.findIndex(({ end }) => end[1] === mouthIn(profile, cone, wallLength)) + 1,
        );
        const isStraight = flare.length > 0 && flare.every(({ angle }) => Math.abs(angle - flare[0].angle) < WOBBLE);
        return isStraight ? { angle: flare[0].angle, radius: radiusAt(mesh, cone, flare[flare.length - 1]) } : [];
      });
  // A cone that leans to one side, as in an offset reducer, is not about this axis.
  const slope = median(mouths.map(({ angle }) => angle));
  const radii = mouths.flatMap(({ angle, radius }) => (Math.abs(angle - slope) < WOBBLE / 2 ? radius : []));
  return {
    face: faces.length > ALL_ROUND * profiles.length ? way * median(faces) : null,
    mouth: radii.length > ALL_ROUND * profiles.length ? Math.max(...radii) : null,
    isClosed,
    smoothlyInto: most(isSmooth) ? median(profiles.map(([first]) => first.length)) : null,
    isOnCurve: most((profile) => isSmooth(profile) && Math.abs(profile[1]?.angle - profile[0].angle) < SLIGHT),
    isBent,
  };
}

/** The radius of the circle that a stretch ends on. A profile crosses a chord of it, so the chord's ends are measured. */
function radiusAt(mesh: LinkedMesh, cone: Cone, { edge, end: [crossing] }: Stretch): number {
  const nearer = Math.min(...endsOf(mesh, edge).map((vertex) => lengthOf(radialTo(cone, vertex))));
  return nearer > crossing && nearer < COARSEST_CHORD * crossing ? nearer : crossing;
}

/** A straight bore that follows a taper leaves the answer to its own end. A slight lip at the mouth closes nothing. */
function closes(profile: Stretch[]): boolean {
  const rest = profile.slice(Number(Math.abs(profile[0].angle) <= STRAIGHT_ON));
  const pastLip = rest.find(({ angle }) => angle >= -STRAIGHT_ON || angle < -Math.atan(WIDEST_TAPER));
  return rest[0]?.angle < 0 && !(pastLip && pastLip.angle > STRAIGHT_ON);
}

/** The height at which a chamfer, a countersink or a rounded edge meets the face. */
function mouthIn(profile: Stretch[], { radius }: Cone, wallLength: number): number | null {
  const isFlare = ({ angle, length }: Stretch, i: number): boolean =>
    angle > Math.max(0, ...profile.slice(0, i).map((before) => before.angle - WOBBLE)) &&
    angle < FLAT &&
    (Math.tan(angle) > WIDEST_TAPER || length < wallLength / 2);
  const count = profile.findIndex((stretch, i) => !isFlare(stretch, i));
  const last = profile[count - 1];
  if (!last || last.end[0] > WIDEST_MOUTH * radius) return null;
  // A slope that goes on getting steeper is the side of a bowl, or of a bore that this one runs into.
  const { angle } = profile[count];
  const isBowl = angle < last.angle && angle > SLIGHT / 2 && (last.angle > 2 * SLIGHT || last.angle - angle < SLIGHT);
  return isBowl ? null : last.end[1];
}

/** The height of a flat floor beyond a fillet or a chamfer. A drill's point and a ball are not part of the depth. */
function floorIn(profile: Stretch[], { radius }: Cone): number | null {
  const count = profile.findIndex(({ angle }) => !(angle < -STRAIGHT_ON && angle > -FLAT));
  const last = profile[count - 1];
  return last && profile[count].angle <= -FLAT && last.end[0] > NARROWEST_FLOOR * radius ? last.end[1] : null;
}

function profileAt(mesh: LinkedMesh, cone: Cone, rim: number[], way: number, outwards: Vec3): Stretch[] {
  const sideways = cross(cone.normal, outwards);
  const crossingOf = (halfEdge: number): Vec2 | null => {
    const [from, to] = endsOf(mesh, halfEdge);
    const before = dot(subtract(from, cone.centre), sideways);
    const after = dot(subtract(to, cone.centre), sideways);
    if (before > 0 === after > 0) return null;
    const point = between(from, to, before / (before - after));
    return [dot(subtract(point, cone.centre), outwards), way * heightAlong(cone, point)];
  };
  let edge: number = -1;
  let place: Vec2 = [0, -Infinity];
  for (const halfEdge of rim) {
    const crossing = crossingOf(halfEdge);
    if (crossing && crossing[0] > 0 && crossing[1] > place[1]) [edge, place] = [halfEdge, crossing];
  }

  const stretches: Stretch[] = [];
  const wallAngle = Math.atan(way * cone.slope);
  for (let step = 0; step < MOST_STEPS && edge >= 0 && mesh.twins[edge] >= 0; step++) {
    const next = nextInTriangle(mesh.twins[edge]);
    edge = crossingOf(next) ? next : nextInTriangle(next);
    const end = crossingOf(edge) as Vec2;
    const out = end[0] - place[0];
    const rise = end[1] - place[1];
    const angle = Math.atan2(out, rise);
    const length = Math.hypot(out, rise);
    const last = stretches.at(-1);
    // A sliver has no direction of its own.
    if (length < cone.radius / SLIVERS_IN_RADIUS) continue;
    place = end;
    // A cone that has more sides than its bore leaves a ledge over each of the bore's flats.
    if (!last && angle >= FLAT && end[0] <= (1 + OUT_OF_ROUND) * cone.radius) continue;
    if (last && Math.abs(angle - last.angle) < STRAIGHT_ON)
      Object.assign(last, { end, edge, length: last.length + length });
    else if (last || Math.abs(angle - wallAngle) >= STRAIGHT_ON) stretches.push({ angle, length, end, edge });
    if (Math.abs(angle) >= FLAT || end[0] < 0 || end[0] > 2 * WIDEST_MOUTH * cone.radius) break;
  }
  return stretches;
}
