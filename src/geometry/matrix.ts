import { mat4d } from "wgpu-matrix";
import { degrees, radians } from "../base/arithmetic.js";
import { type Axis, cross, dot, length, type Vec3, type Vec4 } from "./vector.js";

/** Sixteen numbers, row by row, for row vectors: [x y z 1]·M = [X Y Z W]. */
export type Matrix = Float64Array;

export const identity = (): Matrix => mat4d.identity();
export const translation = (by: Vec3): Matrix => mat4d.translation(by);
export const scaling = (by: Vec3): Matrix => mat4d.scaling(by);
export const inverse = (matrix: Matrix): Matrix => mat4d.inverse(matrix);
export const transposed = (matrix: Matrix): Matrix => mat4d.transpose(matrix);
export const fromRows = (...rows: Vec4[]): Matrix => Float64Array.from(rows.flat());

/** Quarter turns are exact, so that a zero in the textbook is a zero here. */
export function rotation(axis: Axis, angle: number): Matrix {
  const matrix = [mat4d.rotationX, mat4d.rotationY, mat4d.rotationZ][axis](radians(angle % 360)) as Matrix;
  return angle % 90 === 0 ? matrix.map(Math.round) : matrix;
}

/** Gives a point's coordinates along three unit vectors. */
export const intoAxes = (x: Vec3, y: Vec3, z: Vec3): Matrix =>
  transposed(fromRows([...x, 0], [...y, 0], [...z, 0], [0, 0, 0, 1]));

/** Anticlockwise, seen from where the axis points. */
export const rotationAbout = (axis: Vec3, angle: number): Matrix => mat4d.axisRotation(axis, radians(angle));

/** The matrix that does each of these in turn. */
export function chain(...steps: Matrix[]): Matrix {
  return steps.reduce((first, next) => mat4d.multiply(next, first));
}

export function rowsOf(m: Matrix): Vec4[] {
  return [0, 4, 8, 12].map((at) => [m[at], m[at + 1], m[at + 2], m[at + 3]]);
}

export function columnOf(m: Matrix, column: number): Vec4 {
  return [m[column], m[4 + column], m[8 + column], m[12 + column]];
}

/** [x y z w]·M. A w of 0 makes the point a direction. */
export function transform(m: Matrix, point: Vec3, w = 1): Vec4 {
  const x = point[0];
  const y = point[1];
  const z = point[2];
  return [
    x * m[0] + y * m[4] + z * m[8] + w * m[12],
    x * m[1] + y * m[5] + z * m[9] + w * m[13],
    x * m[2] + y * m[6] + z * m[10] + w * m[14],
    x * m[3] + y * m[7] + z * m[11] + w * m[15],
  ];
}

/** The point after the divide: (X/W, Y/W, Z/W). */
export function project(m: Matrix, point: Vec3): Vec3 {
  const image = transform(m, point);
  return [image[0] / image[3], image[1] / image[3], image[2] / image[3]];
}

/** What an affine matrix multiplies volumes by. It is negative for a mirror. */
export function volumeScale(m: Matrix): number {
  return dot(cross([m[0], m[1], m[2]], [m[4], m[5], m[6]]), [m[8], m[9], m[10]]);
}

export const isIdentity = (m: Matrix): boolean => m.every((value, at) => value === (at % 5 === 0 ? 1 : 0));

/** A flat list of x, y, z moved by an affine matrix, written into `out` from `start`. */
export function moved(
  positions: Float64Array,
  m: Matrix,
  out: Float64Array = new Float64Array(positions.length),
  start = 0,
): Float64Array {
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    out[start + at] = x * m[0] + y * m[4] + z * m[8] + m[12];
    out[start + at + 1] = x * m[1] + y * m[5] + z * m[9] + m[13];
    out[start + at + 2] = x * m[2] + y * m[6] + z * m[10] + m[14];
  }
  return out;
}

/** The least turn that makes a unit vector point down, along -y. One that points up is turned about x. */
export function standingOn(down: Vec3): Matrix {
  const axis: Vec3 = [down[2], 0, -down[0]];
  const angle = degrees(Math.atan2(length(axis), -down[1]));
  const turn = rotationAbout(length(axis) > 0 ? axis : [1, 0, 0], angle);
  return down.every(Number.isInteger) ? turn.map((value) => Math.round(value) + 0) : turn;
}

/** Whether an affine matrix keeps all angles, to the seven digits that files store matrices with. */
export function isSimilarity(m: Matrix): boolean {
  const rows = [0, 4, 8].map((at): Vec3 => [m[at], m[at + 1], m[at + 2]]);
  const squared = dot(rows[0], rows[0]);
  return rows.every((a) => rows.every((b) => Math.abs(dot(a, b) - (a === b ? squared : 0)) < 1e-5 * squared));
}
