import { emptyBox, grown, reachOf } from "../geometry/box.js";
import type { Ray } from "../geometry/ray.js";
import { AXES, alongAxis, cross, dot, length, normalized, subtract } from "../geometry/vector.js";
import { once } from "../memo.js";
import { areaVector, type Faces, verticesOf } from "../mesh/faces.js";
import { IndexList } from "../mesh/lists.js";
import { BoxTree } from "./box-tree.js";
import type { TurnedBox } from "./turned-boxes.js";

/** Files mostly keep neighbours together. Boxing more at once makes the tree quicker to build, and slower to search. */
const longestRunIn = (triangles: number): number => (triangles > 100_000 ? 8 : 2);

/** A mesh's triangles in a tree of boxes. */
export class TriangleTree {
  /** The first triangle of each run, and then the count of all. */
  readonly starts: Uint32Array;
  readonly runs: BoxTree;

  constructor(mesh: Faces) {
    this.starts = findRuns(mesh.triangles);
    this.runs = new BoxTree(boxRuns(mesh, this.starts), (runs) => turnedAround(mesh, this.starts, runs));
  }

  /** Visits at least each triangle that a ray's line comes within `margin` of, between two values of t. */
  along(ray: Ray, margin: number, from: number, to: number, visit: (triangle: number) => void): void {
    const { starts } = this;
    this.runs.along(ray, margin, from, to, (run) => {
      for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++) visit(triangle);
    });
  }
}

export const treeOf = once((mesh: Faces) => new TriangleTree(mesh));

/** A run goes on while each triangle shares a vertex with the one before. */
function findRuns(triangles: Uint32Array): Uint32Array {
  const starts = new IndexList(triangles.length >> 4);
  const longest = longestRunIn(triangles.length / 3);
  for (let at = 0, length = longest; at < triangles.length; at += 3, length++) {
    if (
      length < longest &&
      (has(triangles, at, triangles[at - 1]) ||
        has(triangles, at, triangles[at - 2]) ||
        has(triangles, at, triangles[at - 3]))
    )
      continue;
    starts.push(at / 3);
    length = 0;
  }
  starts.push(triangles.length / 3);
  return starts.values();
}

function has(triangles: Uint32Array, at: number, vertex: number): boolean {
  return triangles[at] === vertex || triangles[at + 1] === vertex || triangles[at + 2] === vertex;
}

function boxRuns({ positions, triangles }: Faces, starts: Uint32Array): Float64Array {
  const boxes = new Float64Array(6 * (starts.length - 1));
  for (let run = 0; run < starts.length - 1; run++) {
    let left = Infinity;
    let bottom = Infinity;
    let back = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let front = -Infinity;
    for (let corner = 3 * starts[run], end = 3 * starts[run + 1]; corner < end; corner++) {
      const at = 3 * triangles[corner];
      left = Math.min(left, positions[at]);
      right = Math.max(right, positions[at]);
      bottom = Math.min(bottom, positions[at + 1]);
      top = Math.max(top, positions[at + 1]);
      back = Math.min(back, positions[at + 2]);
      front = Math.max(front, positions[at + 2]);
    }
    boxes[6 * run] = left;
    boxes[6 * run + 1] = bottom;
    boxes[6 * run + 2] = back;
    boxes[6 * run + 3] = right;
    boxes[6 * run + 4] = top;
    boxes[6 * run + 5] = front;
  }
  return boxes;
}

/** The box round some runs that lies along the longest side of one of their triangles, and flat on it. */
function turnedAround(mesh: Faces, starts: Uint32Array, runs: Uint32Array): TurnedBox {
  const { positions, triangles } = mesh;
  const guide = starts[runs[runs.length >> 1]];
  const [a, b, c] = verticesOf(mesh, guide);
  const side = [subtract(b, a), subtract(c, b), subtract(a, c)].reduce((p, q) => (dot(q, q) > dot(p, p) ? q : p));
  const across = normalized(cross(areaVector(mesh, guide), side));
  const along = normalized(side);
  const axes = length(across) > 0 ? [along, across, cross(along, across)] : AXES.map((axis) => alongAxis(axis));
  const { min, max } = emptyBox();
  for (const [axis, [x, y, z]] of axes.entries()) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < runs.length; i++) {
      for (let corner = 3 * starts[runs[i]], end = 3 * starts[runs[i] + 1]; corner < end; corner++) {
        const at = 3 * triangles[corner];
        const height = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
        low = Math.min(low, height);
        high = Math.max(high, height);
      }
    }
    min[axis] = low;
    max[axis] = high;
  }
  // Heights are rounded, and a ray must not slip past a flat box.
  return { axes, ...grown({ min, max }, 1e-12 * reachOf({ min, max })) };
}
