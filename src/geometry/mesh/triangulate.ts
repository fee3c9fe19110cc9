import earcut from "earcut";
import { mainAxis, type Vec3 } from "../vector.js";

/** The two ways to halve a quadrilateral. */
const FROM_FIRST = [0, 1, 2, 0, 2, 3];
const FROM_SECOND = [1, 2, 3, 1, 3, 0];

/** Twice the area from the first corner, which is at the origin, to two others. */
const turnIn = (flat: number[], b: number, c: number): number =>
  flat[2 * b] * flat[2 * c + 1] - flat[2 * b + 1] * flat[2 * c];

/** Cuts a polygon into triangles that keep its winding. The result counts the polygon's own corners from 0. */
export function triangulate(positions: Float64Array, polygon: Uint32Array): readonly number[] {
  const flat = flatten(positions, polygon);
  const count = polygon.length;
  if (count === 4) return turnIn(flat, 1, 2) > 0 && turnIn(flat, 2, 3) > 0 ? FROM_FIRST : FROM_SECOND;

  const ears = flat.every(Number.isFinite) ? earcut(flat) : [];
  const corners: number[] = [];
  // Corners in rising order run the way the polygon does.
  for (let at = 0; at < ears.length; at += 3) corners.push(...ears.slice(at, at + 3).sort((a, b) => a - b));
  if (corners.length === 3 * (count - 2)) return corners;

  // earcut skips corners on a straight side. Flat triangles put them back, or the neighbours would not join up.
  const used = corners.length > 0 ? [...new Set(corners)].sort((a, b) => a - b) : [0, count - 1];
  for (const [i, from] of used.entries()) {
    const to = used[i + 1] ?? used[0] + count;
    for (let skipped = from + 1; skipped < to; skipped++) corners.push(from, skipped % count, (skipped + 1) % count);
  }
  return corners;
}

/** A file may have millions of quadrilaterals, which take turns in this. */
const flatQuadrilateral = new Array<number>(8).fill(0.5);

/** The polygon seen along the axis nearest its normal (by Newell's sum), running anticlockwise. */
function flatten(positions: Float64Array, polygon: Uint32Array): number[] {
  const first = 3 * polygon[0];
  let x = 0;
  let y = 0;
  let z = 0;
  for (let i = 2; i < polygon.length; i++) {
    const b = 3 * polygon[i - 1];
    const c = 3 * polygon[i];
    const ux = positions[b] - positions[first];
    const uy = positions[b + 1] - positions[first + 1];
    const uz = positions[b + 2] - positions[first + 2];
    const vx = positions[c] - positions[first];
    const vy = positions[c + 1] - positions[first + 1];
    const vz = positions[c + 2] - positions[first + 2];
    x += uy * vz - uz * vy;
    y += uz * vx - ux * vz;
    z += ux * vy - uy * vx;
  }
  const normal: Vec3 = [x, y, z];
  const axis = mainAxis(normal);
  const across = (axis + 1) % 3;
  const up = (axis + 2) % 3;
  const flat = polygon.length === 4 ? flatQuadrilateral : new Array<number>(2 * polygon.length);
  for (let i = 0; i < polygon.length; i++) {
    flat[2 * i] = positions[3 * polygon[i] + across] - positions[first + across];
    flat[2 * i + 1] = Math.sign(normal[axis]) * (positions[3 * polygon[i] + up] - positions[first + up]);
  }
  return flat;
}
