// Finds the walls, necks and pins that are too thin. Between flat faces the thinnest and the farthest places are on
// their edges, so balls are started along every edge and in every face. Most grow to full size at once. Those that
// stay wedged are gathered into places, and `surroundings.ts` judges each place.

import { radians } from "../../base/arithmetic.js";
import type { Progress } from "../../base/progress.js";
import { boxAround, radiusOf } from "../../geometry/box.js";
import { DisjointSets } from "../../geometry/mesh/disjoint-sets.js";
import { areaVector, middleOfFace, verticesOf } from "../../geometry/mesh/faces.js";
import { OPEN, type Solid, triangleOf } from "../../geometry/mesh/mesh.js";
import { TripleSet } from "../../geometry/mesh/triple-set.js";
import { noiseOf } from "../../geometry/mesh/weld.js";
import { Nearest } from "../../geometry/space/nearest.js";
import { directionOff, isInside } from "../../geometry/space/winding.js";
import {
  add,
  between,
  distance,
  dot,
  length,
  meanOf,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { clustersOf } from "../clusters.js";
import { Balls, LEAST_GROWTH, type WedgedBall } from "./balls.js";
import { isInFloor } from "./floors.js";
import { isWeak } from "./surroundings.js";

/** In radii: how far a ball's centre is moved to find the face on each side of it. */
const NUDGE = 0.1;
/** The share of the way to a face's middle that takes a point clear of its edges. */
const INTO_FACE = 0.01;

/** In full radii: a ball touches nothing farther than this from the edge where it starts, since it grows as it moves. */
const BALL_REACH = 6 + Math.ceil(1 / LEAST_GROWTH);

export interface ThinPlace {
  /** It is a level sheet, which is printed in layers and needs no wall. */
  isFloor: boolean;
  /** The least, and a point on the surface where it is. */
  thickness: number;
  at: Vec3;
  /** The balls that are wedged in it. */
  balls: WedgedBall[];
}

export interface ThinRules {
  minWall: number;
  minFloor: number;
  widestCrack: number;
  down: Vec3;
}

/** Where a ball starts: a point of a triangle, the way into the material, and the way that the nearest edge runs. */
interface Seed {
  triangle: number;
  point: Vec3;
  inwards: Vec3;
  along: Vec3;
  /** At the bottom of a groove, the narrowest way through may be well off to one side. */
  isInGroove: boolean;
}

type Wedged = WedgedBall & { seed: Seed };

/** A faceted tube's wall is a little under the size that it was drawn at. */
const GRACE = 0.02;
/** Balls in one wall differ in size by under this share. */
const ONE_WALL = 0.25;
/** As cosines: faces that meet more flatly than the first are one, and more flatly than the second one curve. */
const [FLAT, SMOOTH] = [0.1, 20].map((angle) => Math.cos(radians(angle)));

/**
 * The places that are thinner than `minWall`, the thinnest first. The skin must face outwards, and have no buried
 * faces. A level sheet of `minFloor` or more is a floor.
 */
export function thinPlaces(skin: Solid, rules: ThinRules, progress: Progress): ThinPlace[] {
  const { minWall, minFloor, widestCrack, down } = rules;
  const balls = new Balls(skin, ((1 - GRACE) * minWall) / 2);
  const noise = 4 * noiseOf(skin.box);
  if (!(balls.wanted > noise)) return [];
  const hasOpenEdge = (triangle: number): boolean => skin.twins.subarray(3 * triangle, 3 * triangle + 3).includes(OPEN);
  const wedged: Wedged[] = [];
  eachSeed(skin, balls.wanted, progress, (seed) => {
    const most = (seed.isInGroove ? 2 : 1) * balls.wanted;
    const tangent = balls.tangentAt(seed.point, seed.inwards, most);
    const ball = tangent.radius < most && tangent.radius > noise && balls.wedgedNear(tangent);
    // A ball may stick between the two lips of a crack, which are no wall.
    const isInCrack = ball && 2 * ball.radius < widestCrack && [seed.triangle, ball.triangle].some(hasOpenEdge);
    if (ball && !isInCrack) wedged.push({ ...ball, seed });
    return Boolean(ball);
  });

  // Where a shell passes through itself, some of its faces are inside the material, and bound no wall.
  const isBuried = ({ centre, across, radius }: Wedged): boolean =>
    [NUDGE, -NUDGE].some((nudge) => {
      const { contact, triangle } = balls.about(add(centre, scaled(across, nudge * radius)), Infinity);
      const normal = normalized(areaVector(skin, triangle));
      const onFace = between(contact, middleOfFace(skin, triangle), INTO_FACE);
      return isInside(skin, add(onFace, scaled(normal, noise / 4)), directionOff(normal));
    });
  const inFloors = new Set(wedged.filter((ball) => isInFloor(balls, ball, down, (1 - GRACE) * minFloor)));
  const inWalls = wedged.filter((ball) => !inFloors.has(ball));
  const groups = [inWalls, [...inFloors]].flatMap((some) => gathered(skin, some, 2 * balls.wanted));
  const places = groups.flatMap((group, i): ThinPlace[] => {
    const span = 2 * radiusOf(boxAround(group.flatMap(({ centre }) => centre)));
    const thinnest = group
      .sort((a, b) => a.radius - b.radius)
      .find((ball, done) => {
        progress("judging thin places", (i + done / group.length) / groups.length);
        return isWeak(balls, ball, ball.seed.along, span) && !isBuried(ball);
      });
    return thinnest
      ? [{ isFloor: inFloors.has(thinnest), thickness: 2 * thinnest.radius, at: thinnest.contact, balls: group }]
      : [];
  });
  return places.sort((a, b) => a.thickness - b.thickness);
}

/**
 * Visits the places where balls start, about `spacing` apart. Of those in one cube of that side which lead the same
 * way, only the first is visited. `visit` tells whether it found anything.
 */
function eachSeed(skin: Solid, spacing: number, progress: Progress, visit: (seed: Seed) => boolean): void {
  const nearest = new Nearest(skin);
  const cubes = new TripleSet(1 << 12);
  const waysTaken = [] as number[];
  const isFirst = (point: Vec3, way: number): boolean => {
    const cube = cubes.numberOf((point[0] / spacing) | 0, (point[1] / spacing) | 0, (point[2] / spacing) | 0);
    const taken = waysTaken[cube] ?? 0;
    waysTaken[cube] = taken | way;
    return !(taken & way);
  };
  const count = skin.triangles.length / 3;
  for (let triangle = 0; triangle < count; triangle++) {
    if (triangle % 256 === 0) progress("measuring walls", triangle / count);
    const corners = verticesOf(skin, triangle);
    const normal = normalized(areaVector(skin, triangle));
    if (length(normal) === 0) continue;
    for (let side = 0; side < 3; side++) {
      const from = corners[side];
      const to = corners[(side + 1) % 3];
      const apex = corners[(side + 2) % 3];
      const twin = skin.twins[3 * triangle + side];
      const other = twin < 0 ? ([0, 0, 0] as Vec3) : normalized(areaVector(skin, triangleOf(twin)));
      const along = subtract(to, from);
      const cosine = dot(normal, other);
      if (cosine > FLAT || (cosine > SMOOTH && length(along) < spacing)) continue;
      const isInGroove = dot(subtract(apex, from), other) > 0;
      const inwards = scaled(isInGroove ? normalized(add(normal, other)) : normal, -1);
      const way = bitFor(inwards, isInGroove);
      const steps = Math.ceil(length(along) / spacing);
      for (let step = 0; step < steps; step++) {
        const onEdge = between(from, to, (step + 0.5) / steps);
        // No ball fits right at a ridge, so there the seed is a little way into the face.
        const point = isInGroove ? onEdge : between(onEdge, apex, Math.min(0.5, spacing / distance(onEdge, apex)));
        const isSound = isFirst(point, way) && !visit({ triangle, point, inwards, along, isInGroove });
        if (!isSound || steps < 4 * BALL_REACH) continue;
        // As far as only the edge's own two faces are within reach, every ball would do the same.
        const room = nearest.findApartFrom(onEdge, [triangle, triangleOf(twin)]);
        step += Math.max(0, Math.floor(room / spacing) - BALL_REACH);
      }
    }
    const point = meanOf(corners);
    const inwards = scaled(normal, -1);
    if (isFirst(point, bitFor(inwards, false)))
      visit({ triangle, point, inwards, along: subtract(corners[1], corners[0]), isInGroove: false });
  }
}

/** One of 26 bits for the ways to the faces, edges and corners of a cube. Seeds in grooves have four of their own. */
const bitFor = ([x, y, z]: Vec3, isInGroove: boolean): number =>
  1 <<
  (isInGroove
    ? 27 + Number(x > 0) + 2 * Number(y + z > 0)
    : 13 + 9 * Math.round(x) + 3 * Math.round(y) + Math.round(z));

/**
 * Groups wedged balls into thin places. Two are in one place if they are near each other, or are of about one size and
 * started from neighbouring triangles.
 */
function gathered({ twins }: Solid, wedged: Wedged[], reach: number): Wedged[][] {
  const clusters = clustersOf(wedged, ({ centre }) => [centre], reach);
  const sets = new DisjointSets(clusters.length);
  const lastOn = new Map<number, { cluster: number; radius: number }>();
  for (const [cluster, balls] of clusters.entries()) {
    for (const { seed, radius } of balls) {
      const twinsAround = twins.subarray(3 * seed.triangle, 3 * seed.triangle + 3).filter((twin) => twin >= 0);
      for (const triangle of [seed.triangle, ...twinsAround.map(triangleOf)]) {
        const other = lastOn.get(triangle);
        if (other && Math.abs(other.radius - radius) < ONE_WALL * radius) sets.merge(cluster, other.cluster);
      }
      lastOn.set(seed.triangle, { cluster, radius });
    }
  }
  return sets.gathered(clusters).map((group) => group.flat());
}
