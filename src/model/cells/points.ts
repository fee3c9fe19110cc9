// Where the points of a simulation's mesh are. Those of a regular grid are not listed, but follow from their numbers.

import { identity, type Matrix, moved } from "../../geometry/matrix.js";
import { sharedArray } from "../../geometry/mesh/lists.js";
import { newVector, type Vec3 } from "../../geometry/vector.js";

/** The points where three lists of coordinates cross, with the first running fastest, and then moved by a matrix. */
export interface Lattice {
  axes: Float64Array[];
  matrix: Matrix;
}

export interface CellPoints {
  /** x, y and z of each. It is empty where there is a lattice. */
  positions: Float64Array;
  lattice?: Lattice;
}

/** A lattice must fill a volume and never turn back, so that a plane which misses a block's corners misses the block. */
export function gridPoints(coordinates: ArrayLike<number>[], matrix = identity()): CellPoints {
  const axes = coordinates.map((each) => Float64Array.from(each));
  const isSteady = (values: Float64Array): boolean =>
    values.length > 1 &&
    values.every(
      (value, i) => Number.isFinite(value) && (i === 0 || (value - values[i - 1]) * (values[1] - values[0]) > 0),
    );
  const points = { positions: new Float64Array(), lattice: { axes, matrix } };
  return axes.every(isSteady) && matrix.every(Number.isFinite) ? points : { positions: allPositionsOf(points) };
}

export const pointCountOf = ({ positions, lattice }: CellPoints): number =>
  lattice ? lattice.axes[0].length * lattice.axes[1].length * lattice.axes[2].length : positions.length / 3;

/** Writes x, y and z of a point from a place in a list. */
export function writePlace(
  { positions, lattice }: CellPoints,
  point: number,
  out: Float64Array | Vec3,
  at: number,
): void {
  if (!lattice) {
    for (let axis = 0; axis < 3; axis++) out[at + axis] = positions[3 * point + axis];
    return;
  }
  const { axes, matrix: m } = lattice;
  const row = (point / axes[0].length) | 0;
  const layer = (row / axes[1].length) | 0;
  const x = axes[0][point - row * axes[0].length];
  const y = axes[1][row - layer * axes[1].length];
  const z = axes[2][layer];
  for (let axis = 0; axis < 3; axis++) out[at + axis] = x * m[axis] + y * m[4 + axis] + z * m[8 + axis] + m[12 + axis];
}

export function placeOfPoint(points: CellPoints, point: number): Vec3 {
  const place = newVector();
  writePlace(points, point, place, 0);
  return place;
}

/** The list of them all, for the work that needs one. */
export function allPositionsOf(points: CellPoints): Float64Array {
  if (!points.lattice) return points.positions;
  const [xs, ys, zs] = points.lattice.axes;
  const positions = sharedArray(Float64Array, 3 * pointCountOf(points));
  for (let k = 0, at = 0; k < zs.length; k++) {
    for (let j = 0; j < ys.length; j++) {
      for (let i = 0; i < xs.length; i++) {
        positions[at++] = xs[i];
        positions[at++] = ys[j];
        positions[at++] = zs[k];
      }
    }
  }
  return moved(positions, points.lattice.matrix, positions);
}
