// A k-d tree for the nearest of many points. It keeps them in its own order, so that a search reads memory in runs,
// which makes it several times as quick as a tree of boxes that are listed elsewhere.

import { boxAround } from "../box.js";
import { countingTo, FloatList, IndexList } from "../mesh/lists.js";

/** A node with no more points than this is not split. */
const LEAF_POINTS = 24;

export class PointTree {
  /** The points' numbers, in an order that keeps neighbours together. */
  readonly order: Uint32Array;
  /** x, y, z of each, in that order. */
  readonly positions: Float64Array;
  /** For each node, the low corner of its points and then the high one. */
  private readonly bounds = new FloatList();
  /** For each node: the start and end of its points, and its first child or 0. */
  private readonly nodes = new IndexList();
  private readonly from = new Float64Array(3);
  private least = Infinity;
  private lastLeaf = 0;

  constructor(positions: Float64Array) {
    this.positions = new Float64Array(positions);
    this.order = countingTo(positions.length / 3);
    const waiting = [this.addNode(0, this.order.length)];
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      const child = this.split(node);
      if (child) waiting.push(child + 1, child);
    }
  }

  /** The distance from a place to the nearest point. */
  distanceFrom(x: number, y: number, z: number): number {
    this.from[0] = x;
    this.from[1] = y;
    this.from[2] = z;
    this.least = Infinity;
    // The last answer's leaf is nearly always close, and rules out most others at once.
    this.search(this.lastLeaf);
    this.search(0);
    return Math.sqrt(this.least);
  }

  private search(node: number): void {
    const { positions, from } = this;
    const nodes = this.nodes.data;
    const child = nodes[3 * node + 2];
    if (child) {
      const first = this.squaredDistanceTo(child);
      const second = this.squaredDistanceTo(child + 1);
      if (Math.min(first, second) < this.least) this.search(first <= second ? child : child + 1);
      if (Math.max(first, second) < this.least) this.search(first <= second ? child + 1 : child);
      return;
    }
    // A longer leaf is one point many times over.
    const end = 3 * Math.min(nodes[3 * node + 1], nodes[3 * node] + LEAF_POINTS);
    let { least } = this;
    for (let at = 3 * nodes[3 * node]; at < end; at += 3) {
      const dx = positions[at] - from[0];
      const dy = positions[at + 1] - from[1];
      const dz = positions[at + 2] - from[2];
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared < least) least = squared;
    }
    if (least < this.least) this.lastLeaf = node;
    this.least = least;
  }

  private squaredDistanceTo(node: number): number {
    const bounds = this.bounds.data;
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const below = bounds[6 * node + axis] - this.from[axis];
      const above = this.from[axis] - bounds[6 * node + 3 + axis];
      // This is whichever of them is positive, or else zero, with no branch to mispredict.
      const gap = (below + Math.abs(below) + (above + Math.abs(above))) / 2;
      sum += gap * gap;
    }
    return sum;
  }

  /** Divides a node across the middle of its longest side. Gives its first child, or 0 for a leaf. */
  private split(node: number): number {
    const { positions, order } = this;
    const start = this.nodes.data[3 * node];
    const end = this.nodes.data[3 * node + 1];
    if (end - start <= LEAF_POINTS) return 0;
    const bounds = this.bounds.data;
    const widthAlong = (axis: number): number => bounds[6 * node + 3 + axis] - bounds[6 * node + axis];
    let axis = widthAlong(1) > widthAlong(0) ? 1 : 0;
    if (widthAlong(2) > widthAlong(axis)) axis = 2;
    if (widthAlong(axis) === 0) return 0;
    const low = bounds[6 * node + axis];
    const halfway = low + widthAlong(axis) / 2;
    // Between two neighbouring numbers, the middle may round up to the higher.
    const middle = halfway < bounds[6 * node + 3 + axis] ? halfway : low;
    let left = start;
    for (let right = end - 1; ; ) {
      while (positions[3 * left + axis] <= middle) left++;
      while (positions[3 * right + axis] > middle) right--;
      if (left > right) break;
      for (let i = 0; i < 3; i++) {
        const value = positions[3 * left + i];
        positions[3 * left + i] = positions[3 * right + i];
        positions[3 * right + i] = value;
      }
      const point = order[left];
      order[left] = order[right];
      order[right] = point;
    }
    const child = this.addNode(start, left);
    this.addNode(left, end);
    this.nodes.data[3 * node + 2] = child;
    return child;
  }

  private addNode(start: number, end: number): number {
    const { min, max } = boxAround(this.positions.subarray(3 * start, 3 * end));
    this.bounds.push3(...min);
    this.bounds.push3(...max);
    this.nodes.push3(start, end, 0);
    return this.nodes.length / 3 - 1;
  }
}
