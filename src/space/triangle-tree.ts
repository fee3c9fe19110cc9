import { once } from "../memo.js";
import { IndexList } from "../mesh/lists.js";
import type { Mesh } from "../mesh/mesh.js";
import { type BoxQuery, BoxTree } from "./box-tree.js";

/** Files mostly keep neighbours together. Boxing more at once makes the tree quicker to build, and slower to search. */
const longestRunIn = (triangles: number): number => (triangles > 100_000 ? 8 : 2);

/** A mesh's triangles in a tree of boxes. */
export class TriangleTree {
  /** The first triangle of each run, and then the count of all. */
  readonly starts: Uint32Array;
  readonly runs: BoxTree;
  /** How many triangles all searches have come to. */
  visits = 0;

  constructor({ positions, triangles }: Pick<Mesh, "positions" | "triangles">) {
    this.starts = findRuns(triangles);
    this.runs = new BoxTree(boxRuns(positions, triangles, this.starts));
  }

  /** Visits at least each triangle whose box passes a test. */
  search(passes: BoxQuery<boolean>, visit: (triangle: number) => void): void {
    const { starts } = this;
    this.runs.search(passes, (run) => {
      this.visits += starts[run + 1] - starts[run];
      for (let triangle = starts[run]; triangle < starts[run + 1]; triangle++) visit(triangle);
    });
  }
}

export const treeOf = once((mesh: Pick<Mesh, "positions" | "triangles">) => new TriangleTree(mesh));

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

function boxRuns(positions: Float64Array, triangles: Uint32Array, starts: Uint32Array): Float64Array {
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
