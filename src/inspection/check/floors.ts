// A level sheet is printed in layers, so it may be thinner than any wall.

import { radians } from "../../base/arithmetic.js";
import { pointsRound } from "../../geometry/circle.js";
import { areaVector } from "../../geometry/mesh/faces.js";
import { eachCrossing, type OnCrossing } from "../../geometry/space/winding.js";
import { add, dot, normalized, scaled, type Vec3 } from "../../geometry/vector.js";
import type { Balls, WedgedBall } from "./balls.js";

/** The cosines within which one face of a floor is level, and the other, which may be a facet of a level bore. */
const LEVEL = Math.cos(radians(5));
const NEARLY_LEVEL = Math.cos(radians(16));
/** In radians. Faces that meet at less are the two sides of a sheet, whose facets may differ. A steeper wedge loses only its very edge. */
export const LEAST_TAPER = radians(4);
/** The cosine of 30°. A ball at a floor's rim leans on the foot of the wall too. */
const UPRIGHT = Math.cos(radians(30));
/** A floor is looked for in so many directions. */
const DIRECTIONS = 12;
/** In diameters: how far a floor may be thicker than a ball that is wedged in it, which is not exactly centred. */
const PLAY = 1.05;

/** Whether a ball is in a level sheet of at least this thickness, or at the rim of one. A level bar is no sheet. */
export function isInFloor({ surface, wanted }: Balls, ball: WedgedBall, down: Vec3, least: number): boolean {
  const { centre, radius, across } = ball;
  const wayOut = (origin: Vec3, direction: Vec3): { t: number; facing: number } => {
    const first = { t: 2 * wanted, facing: 0 };
    const note: OnCrossing = (triangle, turn, _atStart, t) => {
      if (turn > 0 && t < first.t)
        Object.assign(first, { t, facing: dot(normalized(areaVector(surface, triangle)), direction) });
    };
    eachCrossing(surface, { origin, direction }, 0, note, first.t);
    return first;
  };
  const isSheetAt = (point: Vec3): boolean => {
    const under = wayOut(point, down);
    const over = wayOut(point, scaled(down, -1));
    const isLevel = Math.max(under.facing, over.facing) > LEVEL && Math.min(under.facing, over.facing) > NEARLY_LEVEL;
    // A ramp that runs out on the bed loses only its very edge.
    const isRamp = Math.abs(Math.acos(Math.min(1, under.facing)) - Math.acos(Math.min(1, over.facing))) > LEAST_TAPER;
    return isLevel && (isRamp || under.t + over.t >= least) && under.t + over.t <= PLAY * 2 * radius;
  };
  if (Math.abs(dot(across, down)) < UPRIGHT) return false;
  const ways = pointsRound({ centre: [0, 0, 0], radius: 1, normal: down }, DIRECTIONS);
  const isWideAt = (point: Vec3): boolean =>
    ways.slice(0, DIRECTIONS / 2).every((way) => wayOut(point, way).t + wayOut(point, scaled(way, -1)).t >= 2 * wanted);
  // At a corner the sheet is wide only a little way in.
  const isWideInwards = (way: Vec3): boolean => {
    const inner = add(centre, scaled(way, wanted));
    return wayOut(centre, way).t > wanted && isSheetAt(inner) && isWideAt(inner);
  };
  return (
    (isSheetAt(centre) || ways.some((way) => isSheetAt(add(centre, scaled(way, radius))))) &&
    (isWideAt(centre) || ways.some(isWideInwards))
  );
}
