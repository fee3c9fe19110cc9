import { LeastSquares } from "./solve.js";
import {
  add,
  alongAxis,
  cross,
  dot,
  length,
  mainAxis,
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
  const [u, v] = [subtract(b, a), subtract(c, a)];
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

/** The same with the axis free to tilt a little, by two rounds of Gauss and Newton. */
export function cylinderAlong(guess: Vec3, points: readonly Vec3[]): Circle {
  let circle = circleAlong(guess, points);
  for (let round = 0; round < 2; round++) {
    const { centre, radius, normal } = circle;
    const [across, up] = axesAcross(normal);
    const equations = new LeastSquares(5);
    for (const point of points) {
      const radial = radialTo(circle, point);
      const x = dot(radial, across) / (length(radial) || 1);
      const y = dot(radial, up) / (length(radial) || 1);
      const height = dot(subtract(point, centre), normal) / radius;
      equations.add([x * height, y * height, x, y, 1], length(radial) / radius - 1);
    }
    const [x, y] = equations.solve();
    circle = circleAlong(normalized(add(normal, add(scaled(across, x), scaled(up, y)))), points);
  }
  return circle;
}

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
