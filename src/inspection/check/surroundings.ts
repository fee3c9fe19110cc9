// Tells a wall, a neck or a pin from thin material that prints well enough, such as low lettering. From a wedged ball,
// others set off through the middle of the wall in a fan of directions, and report what they come to.

import { clamp } from "../../base/arithmetic.js";
import { axesAcross } from "../../geometry/circle.js";
import { TripleSet } from "../../geometry/mesh/triple-set.js";
import { eachCrossing } from "../../geometry/space/winding.js";
import {
  AXES,
  add,
  alongAxis,
  between,
  cross,
  distance,
  dot,
  length,
  normalized,
  scaled,
  subtract,
  type Vec3,
} from "../../geometry/vector.js";
import { awayFrom, type Ball, type Balls, LEAST_GROWTH, type WedgedBall } from "./balls.js";

/** An edge that is nearer than about 6° to the way across a wall gives no direction along the wall. */
const LEAST_SINE = 0.1;
/** A ball must be this many times the widest so far to show that the wall is getting thicker. */
const WIDENING = 1.02;
/** In radii: a step that keeps the centre within the ball, and so within the material. */
const SAFE_STEP = 0.75;

/** A full-sized ball; or the material ends; or it is still thin at the end of the walk. */
type Arrival = Ball | "ends" | "goes on";

/** A thin place is left in this many directions, 30° apart, to look for thicker material. */
const DIRECTIONS = 12;
const STEPS = AXES.flatMap((axis) => [alongAxis(axis), alongAxis(axis, -1)]);
/** In radii of the wanted ball: thin material may reach three diameters from a thicker place. */
const LONGEST_REACH = 1 / LEAST_GROWTH - 1;
/** In radii of the wanted ball. A longer ridge is no letter, and may reach only half as far if it is under half a wall thick. */
const LONG_RIM = 50;
/** The sine of the angle at which a walk that meets a face has ended. At a slighter one it follows the face. */
const HEAD_ON = 0.35;
/** The cosine within which a thick place counts as lying in the direction of the walk that found it. */
const AHEAD = 0.5;
/** A walk has come to the tip of a taper when its ball has shrunk to this share. */
const PINCHED_OFF = 0.25;

/**
 * Whether a thin place joins two thicker ones, or is far from any. `along` is the way that a nearby edge runs, and
 * `span` how far apart its balls are.
 */
export function isWeak(balls: Balls, start: WedgedBall, along: Vec3, span: number): boolean {
  const side = cross(start.across, along);
  const first = length(side) > LEAST_SINE * length(along) ? normalized(side) : axesAcross(start.across)[0];
  const second = cross(start.across, first);
  const arrivals = Array.from({ length: DIRECTIONS }, (_, i) => {
    const angle = (2 * Math.PI * i) / DIRECTIONS;
    return walk(balls, start, add(scaled(first, Math.cos(angle)), scaled(second, Math.sin(angle))));
  });
  const isSlenderRim = span > LONG_RIM * balls.wanted && 2 * start.radius <= balls.wanted;
  const reach = (isSlenderRim ? LONGEST_REACH / 2 : LONGEST_REACH) * balls.wanted;
  const isNear = (arrival: Arrival): boolean => isThick(arrival) && reachFrom(balls, arrival, start) <= reach;
  // A spot that is smaller than a wall is thick, with material all round it, prints as a pinhole at the worst.
  if (span < 2 * balls.wanted && !arrivals.includes("ends") && arrivals.some(isNear)) return false;
  return !arrivals.some(isNear) || joinsThickPlaces(balls, start, arrivals);
}

const isThick = (arrival: Arrival): arrival is Ball => typeof arrival !== "string";

/**
 * A membrane has thick material on opposite sides and no free edge. A neck has thick places between its free edges that
 * only it joins, while those round a rib are all joined through its base.
 */
function joinsThickPlaces(balls: Balls, thin: Ball, arrivals: Arrival[]): boolean {
  if (!arrivals.includes("ends"))
    return arrivals.some((arrival, i) => isThick(arrival) && isThick(arrivals[(i + DIRECTIONS / 2) % DIRECTIONS]));
  const known = arrivals.filter((arrival) => arrival !== "goes on");
  const [first, ...others] = known.filter(
    (arrival, i): arrival is Ball => isThick(arrival) && known.at(i - 1) === "ends",
  );
  return others.some((other) => !canRoll(balls, first, other, thin));
}

/** Whether a full-sized ball can get from one place to another without going much farther from the thin ball. */
function canRoll(balls: Balls, from: Ball, to: Ball, thin: Ball): boolean {
  const reach = Math.max(distance(from.centre, thin.centre), distance(to.centre, thin.centre)) + 2 * balls.wanted;
  // Two full-sized balls this near each other leave a waist between them that is wider than the thin ball.
  const stride = clamp(Math.sqrt(balls.wanted ** 2 - thin.radius ** 2), balls.wanted / 4, balls.wanted / 2);
  const cellOf = (place: Vec3): Vec3 => subtract(place, thin.centre).map((part) => Math.round(part / stride)) as Vec3;
  /** Notes the cells that a ball gets to, and says whether one is among the goals. */
  const spread = (start: Vec3, towards: Vec3, goals: TripleSet, reached: TripleSet): boolean => {
    const tried = new TripleSet(1 << 8);
    const frontier = [start];
    for (let centre = frontier.pop(); centre; centre = frontier.pop()) {
      if (goals.find(...cellOf(centre)) >= 0) return true;
      reached.add(...cellOf(centre));
      const onward = STEPS.map((step) => add(centre, scaled(step, stride)))
        .filter((place) => distance(place, thin.centre) <= reach && tried.add(...cellOf(place)))
        .map((place) => balls.about(place))
        .map((ball) => (ball.radius > balls.wanted / 4 ? balls.grown(ball) : ball))
        .flatMap((ball) => (balls.fits(ball) ? [ball.centre] : []));
      frontier.push(...onward.sort((a, b) => distance(b, towards) - distance(a, towards)));
    }
    return false;
  };
  const target = new TripleSet(4);
  const reached = new TripleSet(1 << 8);
  target.add(...cellOf(to.centre));
  // A ball finds its way out of a tight passage more surely than into it, so both ends get a try.
  return spread(from.centre, to.centre, target, reached) || spread(to.centre, from.centre, reached, target);
}

/** How far the thin ball's far side is from the thick ball, once that has come as near as it fits. */
function reachFrom(balls: Balls, thick: Ball, thin: Ball): number {
  let fitting = thick.centre;
  let stuck = thin.centre;
  while (distance(fitting, stuck) > balls.wanted / 20) {
    const middle = between(fitting, stuck, 0.5);
    if (balls.fits(balls.about(middle))) fitting = middle;
    else stuck = middle;
  }
  return distance(fitting, thin.centre) + thin.radius - balls.wanted;
}

function walk(balls: Balls, start: Ball, outset: Vec3): Arrival {
  let ball = start;
  let heading = outset;
  let widest = start.radius;
  for (let travelled = 0; travelled < (LONGEST_REACH + 2) * balls.wanted; ) {
    const step = freeStep(balls, ball, heading);
    travelled += step;
    const ahead = balls.about(add(ball.centre, scaled(heading, step)));
    if (balls.fits(ahead)) return ahead;
    const away = awayFrom(ahead);
    const facing = Math.min(0, dot(away, heading));
    ball = balls.tangentAt(ahead.contact, away);
    heading = normalized(subtract(heading, scaled(away, facing)));
    if (ball.radius > WIDENING * widest || balls.fits(ball)) {
      widest = ball.radius;
      const full = balls.grown(ball);
      if (balls.fits(full) && dot(normalized(subtract(full.centre, start.centre)), outset) > AHEAD) return full;
    }
    if (facing < -HEAD_ON || ball.radius < PINCHED_OFF * start.radius) return "ends";
  }
  return "goes on";
}

/**
 * How far a ball can move in one step. A step within the ball is always safe, and in a very thin wall a ray shows how
 * much farther is.
 */
function freeStep({ surface, wanted }: Balls, { centre, radius }: Ball, direction: Vec3): number {
  let free = wanted;
  if (2 * SAFE_STEP * radius < free)
    eachCrossing(
      surface,
      { origin: centre, direction },
      0,
      (_triangle, _turn, _atStart, t) => {
        free = Math.min(free, t);
      },
      free,
    );
  return Math.max(SAFE_STEP * radius, free / 2);
}
