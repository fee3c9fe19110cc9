// Flat convex polygons in space.

import { add, between, cross, distance, dot, length, normalized, scaled, subtract, type Vec3 } from "./vector.js";

export type Polygon = Vec3[];

export const normalOfTriangle = ([a, b, c]: Polygon): Vec3 => normalized(cross(subtract(b, a), subtract(c, a)));

export const sidesOfTriangle = ([a, b, c]: Polygon): Vec3 => [distance(a, b), distance(b, c), distance(c, a)];

export const areaOfPolygon = (corners: Polygon): number => length(areaVectorOfPolygon(corners)) / 2;

/** Twice the area, as a vector along the normal. */
export function areaVectorOfPolygon(corners: Polygon): Vec3 {
  const x = corners[0][0];
  const y = corners[0][1];
  const z = corners[0][2];
  const sum: Vec3 = [0, 0, 0];
  for (let i = 2; i < corners.length; i++) {
    const from = corners[i - 1];
    const to = corners[i];
    sum[0] += (from[1] - y) * (to[2] - z) - (from[2] - z) * (to[1] - y);
    sum[1] += (from[2] - z) * (to[0] - x) - (from[0] - x) * (to[2] - z);
    sum[2] += (from[0] - x) * (to[1] - y) - (from[1] - y) * (to[0] - x);
  }
  return sum;
}

/** x, y, z of three corners for each triangle of a fan over each polygon. */
export function fansOf(polygons: readonly Polygon[]): Float64Array {
  const fans = new Float64Array(9 * polygons.reduce((sum, corners) => sum + corners.length - 2, 0));
  let at = 0;
  for (const corners of polygons) {
    for (let i = 2; i < corners.length; i++, at += 9) {
      fans.set(corners[0], at);
      fans.set(corners[i - 1], at + 3);
      fans.set(corners[i], at + 6);
    }
  }
  return fans;
}

/**
 * The parts of a polygon, or of a segment, above and below the plane `normal`·p = `level`. Corners within the
 * tolerance are on the plane, and a side that is only touched gets null. What lies wholly on the plane is below it.
 */
export function splitAt(
  corners: Polygon,
  normal: Vec3,
  level: number,
  tolerance = 0,
): [Polygon | null, Polygon | null] {
  let highest = -Infinity;
  let lowest = Infinity;
  for (let i = 0; i < corners.length; i++) {
    const height = dot(normal, corners[i]) - level;
    highest = Math.max(highest, height);
    lowest = Math.min(lowest, height);
  }
  if (highest <= tolerance) return [null, corners];
  if (lowest >= -tolerance) return [corners, null];
  const above: Polygon = [];
  const below: Polygon = [];
  const sides = corners.length === 2 ? 1 : corners.length;
  for (let i = 0; i < corners.length; i++) {
    const next = corners[(i + 1) % corners.length];
    const here = dot(normal, corners[i]) - level;
    const there = dot(normal, next) - level;
    if (here >= -tolerance) above.push(corners[i]);
    if (here <= tolerance) below.push(corners[i]);
    if (i >= sides || Math.min(here, there) >= -tolerance || Math.max(here, there) <= tolerance) continue;
    const crossing = between(corners[i], next, here / (here - there));
    above.push(crossing);
    below.push(crossing);
  }
  return [above, below];
}

/** The part of a polygon that a triangle meets as it moves by a step, or null. */
export function partSweptBy(triangle: Polygon, step: Vec3, polygon: Polygon): Polygon | null {
  const normal = normalOfTriangle(triangle);
  const sign = Math.sign(dot(normal, step));
  const ahead = scaled(normal, sign);
  const bounds: [Vec3, Vec3][] = [
    [scaled(ahead, -1), triangle[0]],
    [ahead, add(triangle[0], step)],
    ...triangle.map((corner, i): [Vec3, Vec3] => [
      scaled(cross(subtract(triangle[(i + 1) % 3], corner), step), sign),
      corner,
    ]),
  ];
  let part = sign === 0 ? null : polygon;
  for (const [outward, point] of bounds) part &&= splitAt(part, outward, dot(outward, point))[1];
  return part;
}
