import { LeastSquares } from "./solve.js";
import {
  add,
  alongAxis,
  cross,
  dot,
  length,
  mainAxis,
  meanOf,
  normalized,
  otherAxes,
  scaled,
  subtract,
  type Vec3,
} from "./vector.js";

export interface Circle {
  centre: Vec3;
  radius: number;
  /** A unit vector. */
  normal: Vec3;
}

/** Null for three points in a line. */
export function circleThrough(a: Vec3, b: Vec3, c: Vec3): Circle | null {
  const u = subtract(b, a);
  const v = subtract(c, a);
  const normal = cross(u, v);
  if (length(normal) <= 1e-7 * length(u) * length(v)) return null;
  const offset = scaled(cross(subtract(scaled(v, dot(u, u)), scaled(u, dot(v, v))), normal), 0.5 / dot(normal, normal));
  return { centre: add(a, offset), radius: length(offset), normal: normalized(normal) };
}

/** Two unit vectors that make a right-handed frame with a third. */
export function axesAcross(normal: Vec3): [Vec3, Vec3] {
  const first = normalized(cross(alongAxis(otherAxes(mainAxis(normal))[1]), normal));
  return [first, cross(normal, first)];
}

/** The circle about an axis of this direction that points are nearest to, by Kåsa's linear fit. */
export function circleAlong(normal: Vec3, points: readonly Vec3[]): Circle {
  const [across, up] = axesAcross(normal);
  const size = points.reduce((most, point) => Math.max(most, length(cross(subtract(point, points[0]), normal))), 0);
  const equations = new LeastSquares(3);
  for (const point of points) {
    const offset = scaled(subtract(point, points[0]), 1 / size);
    const x = dot(offset, across);
    const y = dot(offset, up);
    equations.add([2 * x, 2 * y, 1], x * x + y * y);
  }
  const [x, y, rest] = equations.solve();
  const centre = add(points[0], add(scaled(across, x * size), scaled(up, y * size)));
  return { centre, radius: size * Math.sqrt(rest + x * x + y * y), normal };
}

/** A circle, and how much its radius grows for each unit along its normal. A cylinder has a slope of zero. */
export interface Cone extends Circle {
  slope: number;
}

export const heightAlong = ({ centre, normal }: Circle, point: Vec3): number => dot(subtract(point, centre), normal);

/** How far a point is outside a cone, measured from the axis. */
export const offCone = (cone: Cone, point: Vec3): number =>
  length(radialTo(cone, point)) - cone.radius - cone.slope * heightAlong(cone, point);

/** The cone nearest to some points, by rounds of Gauss and Newton from a guess. A cylinder stays one. */
export function fittedCone(guess: Cone, points: readonly Vec3[]): Cone {
  const middle = meanOf(points);
  let cone = guess;
  for (let round = 0; round < MOST_FITTING_ROUNDS; round++) {
    // About the middle of the points, a tilt and a shift are least alike.
    const shift = heightAlong(cone, middle);
    cone = { ...cone, centre: add(cone.centre, scaled(cone.normal, shift)), radius: cone.radius + cone.slope * shift };
    const { centre, radius, normal, slope } = cone;
    const [across, up] = axesAcross(normal);
    const equations = new LeastSquares(6);
    for (const point of points) {
      const offset = subtract(point, centre);
      const x = dot(offset, across);
      const y = dot(offset, up);
      const size = Math.sqrt(x * x + y * y) || 1;
      const height = dot(offset, normal) / radius;
      const lever = (height + (slope * size) / radius) / size;
      equations.add(
        [x * lever, y * lever, x / size, y / size, 1, slope ? height : 0],
        size / radius - 1 - slope * height,
      );
    }
    const steps = equations.solve();
    const inPlane = (at: number, factor: number): Vec3 =>
      add(scaled(across, factor * steps[at]), scaled(up, factor * steps[at + 1]));
    cone = {
      normal: normalized(add(normal, inPlane(0, 1))),
      centre: add(centre, inPlane(2, radius)),
      radius: radius * (1 + steps[4]),
      slope: slope + steps[5],
    };
    if (!steps.some((step) => Math.abs(step) > 1e-5)) break;
  }
  return cone;
}

const MOST_FITTING_ROUNDS = 12;

/** From the circle's axis to a point, the shortest way. */
export function radialTo({ centre, normal }: Circle, point: Vec3): Vec3 {
  const offset = subtract(point, centre);
  return subtract(offset, scaled(normal, dot(offset, normal)));
}

export function pointsRound({ centre, radius, normal }: Circle, count: number): Vec3[] {
  const [across, up] = axesAcross(normal);
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return add(centre, add(scaled(across, radius * Math.cos(angle)), scaled(up, radius * Math.sin(angle))));
  });
}
