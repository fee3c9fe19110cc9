// A ring is the closed line along which a plane across a hole cuts its wall, whatever the wall's shape.

import { modulo } from "../../base/arithmetic.js";
import { type Circle, type Cone, heightAlong } from "../../geometry/circle.js";
import { verticesOf } from "../../geometry/mesh/faces.js";
import { triangleOf } from "../../geometry/mesh/mesh.js";
import { AXES, between, distance, nearestOnSegment, type Vec3 } from "../../geometry/vector.js";
import { angleAbout } from "./angles.js";
import { type Bore, pointOnAxis } from "./bores.js";
import type { LinkedMesh } from "./valleys.js";

/** In radii. The flats or points that close a hole are within this distance of its axis. */
export const CLOSED_REACH = 1.6;
/** As shares of a bore's length. */
const OTHER_HEIGHTS = [0.25, 0.75, 0.1, 0.9];

export interface Ring {
  /** Where it crosses edges, in order. */
  points: Vec3[];
  triangles: number[];
}

/**
 * Follows the plane of a circle round from a triangle that it cuts. Null if the line is open, or comes to a triangle
 * and a point on it that are not accepted.
 */
export function ringFrom(
  mesh: LinkedMesh,
  start: number,
  plane: Circle,
  accepts: (triangle: number, point: Vec3) => boolean,
): Ring | null {
  const ring: Ring = { points: [], triangles: [] };
  for (let triangle = start; triangle !== start || ring.points.length === 0; ) {
    const corners = verticesOf(mesh, triangle);
    const heights = corners.map((corner) => heightAlong(plane, corner));
    const side = AXES.find((i) => heights[i] <= 0 && heights[(i + 1) % 3] > 0);
    if (side === undefined || 3 * ring.triangles.length > mesh.triangles.length) return null;
    const next = (side + 1) % 3;
    const point = between(corners[side], corners[next], heights[side] / (heights[side] - heights[next]));
    const twin = mesh.twins[3 * triangle + side];
    if (twin < 0 || !accepts(triangle, point)) return null;
    ring.points.push(point);
    ring.triangles.push(triangle);
    triangle = triangleOf(twin);
  }
  return ring;
}

/** The ring at a height on a wall, if it closes round the axis within a distance of it. */
export function ringRound(mesh: LinkedMesh, cone: Cone, wall: number[], height: number, reach: number): Ring | null {
  const plane = { ...cone, centre: pointOnAxis(cone, height) };
  const start = wall.find((triangle) => {
    const heights = verticesOf(mesh, triangle).map((corner) => heightAlong(plane, corner));
    return Math.min(...heights) <= 0 && Math.max(...heights) > 0;
  });
  const isNear = (_triangle: number, point: Vec3): boolean => distance(point, plane.centre) <= reach;
  const ring = start === undefined ? null : ringFrom(mesh, start, plane, isNear);
  return ring && turnsRound(plane, ring) !== 0 ? ring : null;
}

/** The ring of a bore at a height, and its middle. Where a set screw or a window breaks that one, it is at another height. */
export function ringOf(mesh: LinkedMesh, bore: Bore, height: number): (Ring & { centre: Vec3 }) | null {
  const { low, high, radius, walls } = bore;
  for (const each of [height, ...OTHER_HEIGHTS.map((share) => low + share * (high - low))]) {
    const ring = ringRound(mesh, bore, walls[0].triangles, each, CLOSED_REACH * radius);
    if (ring) return { ...ring, centre: pointOnAxis(bore, each) };
  }
  return null;
}

/** How many times a ring goes round a circle's axis. The sign tells a hole from a pin. */
export function turnsRound(circle: Circle, { points }: Ring): number {
  const angles = points.map(angleAbout(circle));
  const steps = angles.map((angle, i) => modulo(angles[(i + 1) % angles.length] - angle + 180, 360) - 180);
  return Math.round(steps.reduce((sum, step) => sum + step, 0) / 360);
}

/** The width of the largest pin that a ring clears: on the axis, or between one flat and a wall of this radius opposite. */
export function clearanceIn({ points }: Ring, centre: Vec3, radius: number): number {
  const footFrom = (place: Vec3): Vec3 =>
    points
      .map((from, i) => nearestOnSegment(place, from, points[(i + 1) % points.length]))
      .reduce((a, b) => (distance(b, place) < distance(a, place) ? b : a));
  const foot = footFrom(centre);
  const room = distance(foot, centre);
  const aside = between(centre, foot, Math.min(0, room - radius) / 2 / room || 0);
  return 2 * Math.max(room, distance(footFrom(aside), aside));
}
