import { between, cross, length, meanOf, subtract, type Vec3 } from "../../geometry/vector.js";

/** A convex part of a triangle. */
export class Piece {
  readonly middle: Vec3;
  /** The longest side of its box. */
  readonly width: number = -1;
  private readonly axis: number = 0;
  private readonly halfway: number = 0;

  constructor(
    readonly corners: Vec3[],
    readonly triangle: number,
    readonly isWhole: boolean,
    /** How many times its own area it stands for. */
    public weight = 1,
  ) {
    this.middle = meanOf(corners);
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = 0; i < corners.length; i++) {
        low = Math.min(low, corners[i][axis]);
        high = Math.max(high, corners[i][axis]);
      }
      if (high - low <= this.width) continue;
      this.axis = axis;
      this.width = high - low;
      this.halfway = (low + high) / 2;
    }
  }

  halves(): [Piece, Piece] {
    const { corners, axis, halfway, triangle, weight } = this;
    const above: Vec3[] = [];
    const below: Vec3[] = [];
    for (let i = 0; i < corners.length; i++) {
      const next = corners[(i + 1) % corners.length];
      const here = corners[i][axis] - halfway;
      const there = next[axis] - halfway;
      if (here >= 0) above.push(corners[i]);
      if (here <= 0) below.push(corners[i]);
      if (here * there >= 0) continue;
      const crossing = between(corners[i], next, here / (here - there));
      above.push(crossing);
      below.push(crossing);
    }
    return [new Piece(above, triangle, false, weight), new Piece(below, triangle, false, weight)];
  }

  area(): number {
    const { corners } = this;
    let sum = 0;
    for (let i = 2; i < corners.length; i++) sum += areaWithin(corners[0], corners[i - 1], corners[i]);
    return sum;
  }
}

export const areaWithin = (a: Vec3, b: Vec3, c: Vec3): number => length(cross(subtract(b, a), subtract(c, a))) / 2;
