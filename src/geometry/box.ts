import { AXES, type Axis, between, length, subtract, type Vec3 } from "./vector.js";

export interface Box {
  min: Vec3;
  max: Vec3;
}

export const sizeOf = (box: Box): Vec3 => subtract(box.max, box.min);
export const centreOf = (box: Box): Vec3 => between(box.min, box.max, 0.5);
/** Half the diagonal. A single point gets 1, so that it can be framed. */
export const radiusOf = (box: Box): number => length(sizeOf(box)) / 2 || 1;

/** The box round a flat list of x, y, z. */
export function boxAround(positions: ArrayLike<number>): Box {
  let [left, bottom, back, right, top, front] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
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

export function encloses(outer: Box, inner: Box): boolean {
  return AXES.every((axis) => outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis]);
}

/** Corner i is at the high end of each axis whose bit is set in i. */
export function cornersOf({ min, max }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
}

/** The four edges that run along an axis, each from low to high. */
export function edgesAlong(box: Box, axis: Axis): [Vec3, Vec3][] {
  const corners = cornersOf(box);
  const bit = 1 << axis;
  return corners.flatMap((corner, i): [Vec3, Vec3][] => (i & bit ? [] : [[corner, corners[i | bit]]]));
}
