// Finds the faces that only one solid cell has.

import { boxAround, radiusOf } from "../../geometry/box.js";
import { IndexList } from "../../geometry/mesh/lists.js";
import { scrambled, TripleSet } from "../../geometry/mesh/triple-set.js";
import { GRID_OFFSET } from "../../geometry/mesh/weld.js";
import { type Axis, otherAxes, type Vec3 } from "../../geometry/vector.js";
import { CellCursor, type CellGeometry } from "./cell-mesh.js";
import { withoutCoveredFaces } from "./covered-faces.js";
import type { CellFace } from "./shapes.js";

/** Points closer than this share of the mesh's radius are in one place. */
const SAME_PLACE = 2e-9;

export interface OuterFaces {
  /** Pairs: a cell, and the number of one of its faces. */
  faces: Uint32Array;
  /** Whether a face of the present cell is also a face of some solid cell, outside or in. */
  isOfSolid(cursor: CellCursor, face: CellFace): boolean;
}

/** `mask` has 0 for each cell that is to be left out. */
export function outerFacesOf(mesh: CellGeometry, mask?: Uint8Array): OuterFaces {
  if (mesh.grid) return { faces: mask ? facesInGrid(mesh.grid, mask) : sidesOfGrid(mesh.grid), isOfSolid: () => false };
  const cursor = new CellCursor(mesh);
  let places: Uint32Array | undefined;
  let known: TripleSet | undefined;
  const numberOf = ({ nodes }: CellCursor, { corners }: CellFace, mayAdd: boolean): number => {
    places ??= placeNumbersOf(mesh.positions);
    known ??= new TripleSet(2.1 * mesh.cellCount);
    // Its two lowest corners, and a sum over all of them, name a face. Where a cell is collapsed, some are the same.
    let lowest = NONE;
    let second = NONE;
    let sum = 0;
    let count = 0;
    for (let i = 0; i < corners.length; i++) {
      const place = places[nodes[corners[i]]];
      if (place === places[nodes[corners[i > 0 ? i - 1 : corners.length - 1]]]) continue;
      second = Math.min(second, Math.max(lowest, place));
      lowest = Math.min(lowest, place);
      sum = (sum + scrambled(place)) | 0;
      count++;
    }
    return count < 3 ? -1 : known.numberOf(lowest, second, sum, mayAdd);
  };
  // For each face, the first cell that has it, and its number there until a second cell has it too.
  const owners = new IndexList();
  const sides = new IndexList();
  for (let cell = 0; cell < mesh.cellCount; cell++) {
    if (mask?.[cell] === 0) continue;
    const { dimension, faces } = cursor.moveTo(cell);
    for (let side = 0; dimension === 3 && side < faces.length; side++) {
      const number = numberOf(cursor, faces[side], true);
      if (number === owners.length) {
        owners.push(cell);
        sides.push(side);
      } else if (number >= 0) sides.data[number] = NONE;
    }
  }
  const faces = new IndexList();
  for (let number = 0; number < owners.length; number++) {
    if (sides.data[number] === NONE) continue;
    faces.push(owners.data[number]);
    faces.push(sides.data[number]);
  }
  return {
    faces: places ? withoutCoveredFaces(mesh, faces.values(), places) : faces.values(),
    isOfSolid: (flat, face) => owners.length > 0 && numberOf(flat, face, false) >= 0,
  };
}

const NONE = 2 ** 30;

/** Numbers the places that points are in. Each piece of a parallel run, and in some codes each cell, has its own points. */
export function placeNumbersOf(positions: Float64Array): Uint32Array {
  const box = boxAround(positions);
  const places = new TripleSet(positions.length / 3);
  const side = SAME_PLACE * radiusOf(box);
  const step = (at: number, axis: number): number => ((positions[at + axis] - box.min[axis]) / side + GRID_OFFSET) | 0;
  return new Uint32Array(positions.length / 3).map((_, point) =>
    places.numberOf(step(3 * point, 0), step(3 * point, 1), step(3 * point, 2)),
  );
}

/** A hexahedron's faces are numbered from its low x to its high z. */
function sidesOfGrid(points: Vec3): Uint32Array {
  const counts = points.map((count) => count - 1);
  const strides = [1, counts[0], counts[0] * counts[1]];
  const faces = new IndexList(4 * (counts[0] * counts[1] + counts[1] * counts[2] + counts[2] * counts[0]));
  for (let side = 0; side < 6; side++) {
    const axis = (side >> 1) as Axis;
    const [u, v] = otherAxes(axis);
    const first = (side & 1) * (counts[axis] - 1) * strides[axis];
    for (let j = 0; j < counts[v]; j++) {
      for (let i = 0; i < counts[u]; i++) {
        faces.push(first + i * strides[u] + j * strides[v]);
        faces.push(side);
      }
    }
  }
  return faces.values();
}

/** The faces of a grid's chosen cells that have no chosen neighbour. */
function facesInGrid(points: Vec3, mask: Uint8Array): Uint32Array {
  const counts = points.map((count) => count - 1);
  const strides = [1, counts[0], counts[0] * counts[1]];
  const faces = new IndexList();
  for (let cell = 0; cell < mask.length; cell++) {
    for (let side = 0; mask[cell] && side < 6; side++) {
      const axis = side >> 1;
      const isAtEnd = Math.floor(cell / strides[axis]) % counts[axis] === (side & 1) * (counts[axis] - 1);
      if (!isAtEnd && mask[cell + (side & 1 ? 1 : -1) * strides[axis]]) continue;
      faces.push(cell);
      faces.push(side);
    }
  }
  return faces.values();
}
