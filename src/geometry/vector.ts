import { clamp } from "../base/arithmetic.js";

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Vec4 = [number, number, number, number];
export type Axis = 0 | 1 | 2;

export const AXES: readonly Axis[] = [0, 1, 2];
export const AXIS_NAMES = ["x", "y", "z"] as const;

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scaled = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** Math.hypot is slow, and needed only where the squares would overflow or vanish. */
export function length(a: Vec3): number {
  const squared = dot(a, a);
  return squared > 1e-290 && squared < 1e290 ? Math.sqrt(squared) : Math.hypot(a[0], a[1], a[2]);
}
export function meanOf(points: readonly Vec3[]): Vec3 {
  const sum: Vec3 = [0, 0, 0];
  for (const point of points) for (let axis = 0; axis < 3; axis++) sum[axis] += point[axis];
  return scaled(sum, 1 / points.length);
}

export const distance = (a: Vec3, b: Vec3): number => length(subtract(a, b));
export const normalized = (a: Vec3): Vec3 => scaled(a, 1 / (length(a) || 1));

export function between(a: Vec3, b: Vec3, share: number): Vec3 {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function nearestOnSegment(point: Vec3, from: Vec3, to: Vec3): Vec3 {
  const way = subtract(to, from);
  return between(from, to, clamp(dot(subtract(point, from), way) / (dot(way, way) || 1), 0, 1));
}

export function alongAxis(axis: Axis, amount = 1): Vec3 {
  const vector: Vec3 = [0, 0, 0];
  vector[axis] = amount;
  return vector;
}

/** The axis of the largest component. */
export function mainAxis(a: Vec3): Axis {
  const best = Math.abs(a[1]) > Math.abs(a[0]) ? 1 : 0;
  return Math.abs(a[2]) > Math.abs(a[best]) ? 2 : best;
}

/** The other two axes, in right-handed order. */
export function otherAxes(axis: Axis): [Axis, Axis] {
  return [AXES[(axis + 1) % 3], AXES[(axis + 2) % 3]];
}

/** Point number `index` of a flat list of x, y, z. */
export function pointOf(positions: ArrayLike<number>, index: number): Vec3 {
  return [positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]];
}

export function pointsOf(positions: ArrayLike<number>): Vec3[] {
  const points: Vec3[] = [];
  for (let index = 0; 3 * index < positions.length; index++) points.push(pointOf(positions, index));
  return points;
}

/** A vector to write results into. It starts with a fraction, so that V8 stores it as doubles and never has to convert it. */
export const newVector = (): Vec3 => [0.5, 0, 0];
