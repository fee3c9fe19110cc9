import { add, between, dot, normalized, scaled, subtract, type Vec3 } from "../../geometry/vector.js";
import { areaVector, middleOfFace } from "../../mesh/faces.js";
import type { Solid } from "../../mesh/mesh.js";
import { Nearest } from "../../space/nearest.js";
import { eachCrossing, isBuried, isInside, type OnCrossing } from "../../space/winding.js";
import { Sags } from "./sag.js";

export interface Fineness {
  tolerance: number;
  /** The size of the pieces. */
  step: number;
  /** A curve's flats may stand off by their own sag, so that it can be divided anew. */
  allowsSag: boolean;
}

/** A face is in a slit if a point over it is within this share of its height from the surface. */
const CRAMPED = 0.9;

/** Measures points of one surface against another. */
export class Gauge {
  /** On the other. It keeps the foot of the point that was last measured. */
  readonly nearest: Nearest;
  private readonly ownNearest: Nearest;
  private readonly hasInside: boolean;
  private readonly ownSags: Sags;
  private readonly otherSags: Sags;

  constructor(
    readonly own: Solid,
    private readonly mayOverlap: boolean,
    private readonly other: Solid,
    readonly fineness: Fineness,
  ) {
    this.nearest = new Nearest(other, fineness.tolerance / 50);
    this.ownNearest = new Nearest(own);
    this.hasInside = other.shells.some(({ hollow }) => hollow);
    this.ownSags = new Sags(own);
    this.otherSags = new Sags(other);
  }

  /** How far a point of a triangle stands off, or 0 if that may be no change. */
  offAt(point: Vec3, triangle: number): number {
    const { tolerance, allowsSag } = this.fineness;
    const gap = this.nearest.find(point, tolerance);
    return this.isChange(gap, triangle) && !(allowsSag && gap <= this.otherSags.around(this.nearest.triangle))
      ? gap
      : 0;
  }

  isChange(gap: number, triangle: number): boolean {
    const { tolerance, allowsSag } = this.fineness;
    return gap > tolerance && !(allowsSag && gap <= this.ownSags.around(triangle));
  }

  /** For the point that was last measured. */
  isInOther(point: Vec3): boolean {
    const { other, nearest } = this;
    if (!this.hasInside) return false;
    if (other.shells.length > 1 || !other.shells[0].closed) return isInside(other, point);
    // With one shell, it is enough to see which side of a face the point looks at.
    if (nearest.isOnFace) return dot(subtract(point, nearest.point), areaVector(other, nearest.triangle)) < 0;
    const direction = subtract(between(nearest.point, middleOfFace(other, nearest.triangle), 0.001), point);
    let [least, turnThere] = [Infinity, 0];
    const note: OnCrossing = (_, turn, __, t) => {
      if (t < least) [least, turnThere] = [t, turn];
    };
    eachCrossing(other, { origin: point, direction }, 0, note, 1.001);
    return least <= 1.001 ? turnThere > 0 : isInside(other, point);
  }

  /** A face inside the model's own material is no part of its shape, nor is the side or the floor of a hairline slit. */
  isShutIn(point: Vec3, triangle: number, isNarrow: boolean): boolean {
    const { own, ownNearest } = this;
    const { tolerance } = this.fineness;
    const normal = normalized(areaVector(own, triangle));
    const isCramped = (height: number): boolean =>
      ownNearest.find(add(point, scaled(normal, height)), CRAMPED * height, height) < CRAMPED * height;
    // A floor is told by the walls beside it. For a side, this only spares a long ray through all the fins before it.
    if (isNarrow ? isCramped(tolerance) : this.mayOverlap && isCramped(tolerance / 2)) return true;
    return isBuried(own, { origin: point, direction: normal }, tolerance, this.mayOverlap);
  }
}
