import type { Box } from "../box.js";
import { countingTo } from "../mesh/lists.js";
import type { Ray } from "../ray.js";
import type { Vec3 } from "../vector.js";
import { type OrientedBox, OrientedBoxes } from "./oriented-boxes.js";

/** A length that is too small to matter, and is not zero. */
const LEAST_PLAY = 1e-300;

/** A question about the box whose six numbers, the low corner and then the high one, start at `at`. */
export type BoxQuery<Answer> = (boxes: Float64Array, at: number) => Answer;

/** A node with no more items than this is not split, since testing them is as quick as testing two more boxes. */
const LEAF_ITEMS = 3;
/** Past this depth a node is halved by count, so that no run of ever smaller boxes makes a list of the tree. */
const EVEN_DEPTH = 48;
/** The two halves of a node get oriented bounding boxes where they are together this much wider than it. */
const OVERLAPPING = 1.6;
/** A node with fewer items gains nothing from them. */
const WORTH_TURNING = 12;

/** A bounding volume hierarchy. A node is split when a query first enters it, so one ray builds little of it. */
export class BoxTree {
  private readonly order: Uint32Array;
  private readonly bounds: Float64Array;
  /** For each node: the start and end of its items in `order`, its first child or 0, and its depth. */
  private readonly nodes: Uint32Array;
  private nodeCount = 0;
  private readonly orientedBoxes = new OrientedBoxes();
  /** Each node's oriented bounding box, or 0. */
  private readonly oriented: Uint32Array;
  /** The nodes that a query is still to enter, one for each level. `nearest` keeps their squared distances too. */
  private readonly waiting = new Float64Array(2 * (EVEN_DEPTH + 34));

  /** Upright boxes round long thin things that lie askew all overlap. `orientedBoxAround` gives a box that parts them. */
  constructor(
    readonly boxes: Float64Array,
    private readonly orientedBoxAround?: (items: Uint32Array) => OrientedBox,
  ) {
    const count = boxes.length / 6;
    this.oriented = new Uint32Array(2 * count + 1);
    this.order = countingTo(count);
    this.bounds = new Float64Array(6 * (2 * count + 1));
    this.nodes = new Uint32Array(4 * (2 * count + 1));
    this.addNode(0, count, 0);
  }

  static around(items: readonly { box: Box }[]): BoxTree {
    const boxes = new Float64Array(6 * items.length);
    for (const [i, { box }] of items.entries()) boxes.set([...box.min, ...box.max], 6 * i);
    return new BoxTree(boxes);
  }

  /** Visits each item whose box passes a test. With `near`, those that are sure to be far from its corners are left out. */
  search(passes: BoxQuery<boolean>, visit: (item: number) => void, near?: { corners: Vec3[]; margin: number }): void {
    const { order, bounds, nodes, boxes, oriented } = this;
    const stack = [0];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      if (!passes(bounds, 6 * node)) continue;
      if (near && oriented[node] && this.orientedBoxes.isClearOf(oriented[node], near.corners, near.margin)) continue;
      const child = nodes[4 * node + 2] || this.split(node);
      if (child) stack.push(child + 1, child);
      else {
        for (let at = nodes[4 * node]; at < nodes[4 * node + 1]; at++) {
          if (passes(boxes, 6 * order[at])) visit(order[at]);
        }
      }
    }
  }

  /** Visits each item that a ray's line may come within `margin` of, between two values of t. */
  along(ray: Ray, margin: number, from: number, to: number, visit: (item: number) => void): void {
    const { order, bounds, nodes, boxes, waiting, oriented } = this;
    const { origin, direction } = ray;
    const x = origin[0];
    const y = origin[1];
    const z = origin[2];
    const perX = 1 / direction[0];
    const perY = 1 / direction[1];
    const perZ = 1 / direction[2];
    // A zero in the direction gives infinities, which compare properly. With no play at all it could give NaN.
    const play = Math.max(margin, LEAST_PLAY);
    const isMissed: BoxQuery<boolean> = (box, at) => {
      const left = (box[at] - x - play) * perX;
      const bottom = (box[at + 1] - y - play) * perY;
      const back = (box[at + 2] - z - play) * perZ;
      const right = (box[at + 3] - x + play) * perX;
      const top = (box[at + 4] - y + play) * perY;
      const front = (box[at + 5] - z + play) * perZ;
      return (
        Math.max(from, Math.min(left, right), Math.min(bottom, top), Math.min(back, front)) >
        Math.min(to, Math.max(left, right), Math.max(bottom, top), Math.max(back, front))
      );
    };
    waiting[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = waiting[--top] | 0;
      if (isMissed(bounds, 6 * node)) continue;
      if (oriented[node] && this.orientedBoxes.isMissed(oriented[node], ray, margin, from, to)) continue;
      const child = nodes[4 * node + 2] || this.split(node);
      if (child) {
        waiting[top++] = child + 1;
        waiting[top++] = child;
        continue;
      }
      for (let at = nodes[4 * node]; at < nodes[4 * node + 1]; at++) {
        if (!isMissed(boxes, 6 * order[at])) visit(order[at]);
      }
    }
  }

  /** Visits the items whose boxes are within a squared distance of a point, the nearer first. Each visit gives the new limit. */
  nearest(point: Vec3, visit: (item: number) => number, start = Infinity): void {
    const { order, bounds, nodes, boxes, waiting, oriented } = this;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    let limit = start;
    let top = 0;
    for (let node = 0; ; ) {
      const child = nodes[4 * node + 2] || this.split(node);
      if (child) {
        let first = squaredDistance(x, y, z, bounds, 6 * child);
        let second = squaredDistance(x, y, z, bounds, 6 * child + 6);
        if (oriented[child]) {
          first = Math.max(first, this.orientedBoxes.squaredDistance(oriented[child], point));
          second = Math.max(second, this.orientedBoxes.squaredDistance(oriented[child + 1], point));
        }
        node = first <= second ? child : child + 1;
        if (Math.max(first, second) < limit) {
          waiting[top++] = 2 * child + 1 - node;
          waiting[top++] = Math.max(first, second);
        }
        if (Math.min(first, second) < limit) continue;
      } else {
        for (let at = nodes[4 * node]; at < nodes[4 * node + 1]; at++)
          if (squaredDistance(x, y, z, boxes, 6 * order[at]) < limit) limit = visit(order[at]);
      }
      while (top > 0 && !(waiting[top - 1] < limit)) top -= 2;
      if (top === 0) return;
      top -= 2;
      node = waiting[top] | 0;
    }
  }

  /** Divides a node by whichever side of its items' boxes is most spread, which also parts large from small. Gives 0 for a leaf. */
  private split(node: number): number {
    const { order, nodes, boxes } = this;
    const start = nodes[4 * node];
    const end = nodes[4 * node + 1];
    if (end - start <= LEAF_ITEMS) return 0;
    const stride = 1 + ((end - start) >> 6);
    let side = 0;
    let widest = -1;
    let middle = 0;
    for (let each = 0; each < 6; each++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = start; at < end; at += stride) {
        low = Math.min(low, boxes[6 * order[at] + each]);
        high = Math.max(high, boxes[6 * order[at] + each]);
      }
      if (high - low <= widest) continue;
      side = each;
      widest = high - low;
      middle = (low + high) / 2;
    }
    const axis = side % 3;
    let divide = start;
    for (let at = start; at < end; at++) {
      const item = order[at];
      if (boxes[6 * item + side] >= middle) continue;
      order[at] = order[divide];
      order[divide++] = item;
    }
    const depth = nodes[4 * node + 3] + 1;
    if (divide === start || divide === end || depth > EVEN_DEPTH) divide = (start + end) >> 1;
    const child = this.addNode(start, divide, depth);
    this.addNode(divide, end, depth);
    nodes[4 * node + 2] = child;
    if (
      this.orientedBoxAround &&
      end - start >= WORTH_TURNING &&
      this.widthOf(child, axis) + this.widthOf(child + 1, axis) > OVERLAPPING * this.widthOf(node, axis)
    ) {
      this.oriented[child] = this.orientedBoxes.add(this.orientedBoxAround(order.subarray(start, divide)));
      this.oriented[child + 1] = this.orientedBoxes.add(this.orientedBoxAround(order.subarray(divide, end)));
    }
    return child;
  }

  private widthOf(node: number, axis: number): number {
    return this.bounds[6 * node + 3 + axis] - this.bounds[6 * node + axis];
  }

  private addNode(start: number, end: number, depth: number): number {
    const { order, bounds, nodes, boxes } = this;
    const node = this.nodeCount++;
    nodes[4 * node] = start;
    nodes[4 * node + 1] = end;
    nodes[4 * node + 3] = depth;
    let left = Infinity;
    let bottom = Infinity;
    let back = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let front = -Infinity;
    for (let i = start; i < end; i++) {
      const at = 6 * order[i];
      left = Math.min(left, boxes[at]);
      bottom = Math.min(bottom, boxes[at + 1]);
      back = Math.min(back, boxes[at + 2]);
      right = Math.max(right, boxes[at + 3]);
      top = Math.max(top, boxes[at + 4]);
      front = Math.max(front, boxes[at + 5]);
    }
    bounds[6 * node] = left;
    bounds[6 * node + 1] = bottom;
    bounds[6 * node + 2] = back;
    bounds[6 * node + 3] = right;
    bounds[6 * node + 4] = top;
    bounds[6 * node + 5] = front;
    return node;
  }
}

export function touching({ min, max }: Box): BoxQuery<boolean> {
  return (boxes, at) =>
    boxes[at] <= max[0] &&
    boxes[at + 3] >= min[0] &&
    boxes[at + 1] <= max[1] &&
    boxes[at + 4] >= min[1] &&
    boxes[at + 2] <= max[2] &&
    boxes[at + 5] >= min[2];
}

function squaredDistance(x: number, y: number, z: number, boxes: Float64Array, at: number): number {
  const dx = Math.max(boxes[at] - x, 0, x - boxes[at + 3]);
  const dy = Math.max(boxes[at + 1] - y, 0, y - boxes[at + 4]);
  const dz = Math.max(boxes[at + 2] - z, 0, z - boxes[at + 5]);
  return dx * dx + dy * dy + dz * dz;
}
