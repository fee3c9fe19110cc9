import { mat4d } from "wgpu-matrix";
import { type Axis, cross, dot, pointOf, radians, type Vec3, type Vec4 } from "./vector.js";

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
export function transform(m: Matrix, [x, y, z]: Vec3, w = 1): Vec4 {
  return [
    x * m[0] + y * m[4] + z * m[8] + w * m[12],
    x * m[1] + y * m[5] + z * m[9] + w * m[13],
    x * m[2] + y * m[6] + z * m[10] + w * m[14],
    x * m[3] + y * m[7] + z * m[11] + w * m[15],
  ];
}

/** The point after the divide: (X/W, Y/W, Z/W). */
export function project(m: Matrix, point: Vec3): Vec3 {
  const [x, y, z, w] = transform(m, point);
  return [x / w, y / w, z / w];
}

export function mirrors(m: Matrix): boolean {
  const [x, y, z] = rowsOf(m).map((row) => pointOf(row, 0));
  return dot(cross(x, y), z) < 0;
}
