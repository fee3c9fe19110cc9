import { FileError } from "../base/errors.js";
import { type Matrix, project } from "./matrix.js";
import { AXES, type Axis, add, between, length, scaled, subtract, type Vec3 } from "./vector.js";

export interface Box {
  min: Vec3;
  max: Vec3;
}

export const sizeOf = (box: Box): Vec3 => subtract(box.max, box.min);
export const centreOf = (box: Box): Vec3 => between(box.min, box.max, 0.5);
/** Half the diagonal. A single point gets 1, so that it can be framed. */
export const radiusOf = (box: Box): number => length(sizeOf(box)) / 2 || 1;

/** The largest coordinate, which says how coarse rounding is there. */
export const reachOf = ({ min, max }: Box): number => Math.max(...min.map(Math.abs), ...max.map(Math.abs));

/** The box round a flat list of x, y, z. */
export function boxAround(positions: ArrayLike<number>): Box {
  let left = Infinity;
  let bottom = Infinity;
  let back = Infinity;
  let right = -Infinity;
  let top = -Infinity;
  let front = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    left = Math.min(left, positions[at]);
    right = Math.max(right, positions[at]);
    bottom = Math.min(bottom, positions[at + 1]);
    top = Math.max(top, positions[at + 1]);
    back = Math.min(back, positions[at + 2]);
    front = Math.max(front, positions[at + 2]);
  }
  return { min: [left, bottom, back], max: [right, top, front] };
}

/** A box round nothing, to be stretched. */
export const emptyBox = (): Box => ({ min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] });

/** Makes a box take in the point whose x is at `at`. */
export function stretch({ min, max }: Box, positions: ArrayLike<number>, at = 0): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = positions[at + axis];
    if (value < min[axis]) min[axis] = value;
    if (value > max[axis]) max[axis] = value;
  }
}

export function boxAroundAll(boxes: Iterable<Box>): Box {
  const all = emptyBox();
  for (const { min, max } of boxes) {
    stretch(all, min);
    stretch(all, max);
  }
  return all;
}

export function grown({ min, max }: Box, margin: number): Box {
  return { min: subtract(min, [margin, margin, margin]), max: add(max, [margin, margin, margin]) };
}

export const overlap = (a: Box, b: Box): boolean => AXES.every((i) => a.min[i] < b.max[i] && b.min[i] < a.max[i]);
export const shifted = ({ min, max }: Box, by: Vec3): Box => ({ min: add(min, by), max: add(max, by) });

/** Whether it holds the point whose x is at `at`. */
export function contains({ min, max }: Box, positions: ArrayLike<number>, at = 0): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (!(positions[at + axis] >= min[axis] && positions[at + axis] <= max[axis])) return false;
  return true;
}

export function encloses(outer: Box, inner: Box): boolean {
  return AXES.every((axis) => outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis]);
}

/** Corner i is at the high end of each axis whose bit is set in i. */
export function cornersOf({ min, max }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
}

/** The box round a box that was moved. */
export const movedBox = (box: Box, move: Matrix): Box =>
  boxAround(cornersOf(box).flatMap((corner) => project(move, corner)));

/** The four edges that run along an axis, each from low to high. */
export function edgesAlong(box: Box, axis: Axis): [Vec3, Vec3][] {
  const corners = cornersOf(box);
  const bit = 1 << axis;
  return corners.flatMap((corner, i): [Vec3, Vec3][] => (i & bit ? [] : [[corner, corners[i | bit]]]));
}

/** Factors for the three axes in the ratio of `aspect`, under which a box keeps its radius. */
export function aspectWithin(box: Box, aspect: Vec3): Vec3 {
  const stretched = sizeOf(box).map((side, axis) => side * aspect[axis]) as Vec3;
  return scaled(aspect, length(sizeOf(box)) / length(stretched) || 1);
}

/** Beyond this, areas and volumes overflow. */
const LARGEST_COORDINATE = 1e75;

export function checkCoordinates({ min, max }: Box): void {
  if ([...min, ...max].every((bound) => Math.abs(bound) < LARGEST_COORDINATE)) return;
  throw new FileError("a coordinate is not a finite number, or is beyond 1e75");
}
